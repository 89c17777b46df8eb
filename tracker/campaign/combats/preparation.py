"""What is offered while a combat is being prepared."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.campaign.combats.lineup import is_ready
from tracker.campaign.designs.updates import differs, original_of
from tracker.campaign.records import Record
from tracker.files.rescaling import rescaled
from tracker.model import actions as a
from tracker.model.combatants import Vehicle, default_crew, has_stock_name
from tracker.model.design import Design
from tracker.model.ids import free_id
from tracker.model.state import State
from tracker.moves.ordering import ranked
from tracker.rules.roster import has_seat
from tracker.text.language import _, few
from tracker.text.mismatches import mismatches, odd_skill
from tracker.views.offer import Offer, Response


def preparation_offers(state: State, library: Sequence[Record[Design]]) -> list[Offer]:
    return [*_updates(state, library), *_warnings(state)]


def _updates(state: State, library: Sequence[Record[Design]]) -> Iterator[Offer]:
    """A fleet vehicle is refitted in Fleet."""
    copies = [each for each in state.vehicles.values() if not each.fleet]
    originals = {
        x: original_of(x, library, state.ruleset) for x in dict.fromkeys(each.design for each in copies)
    }
    for record in dict.fromkeys(filter(None, originals.values())):
        design = rescaled(record.body, state.ruleset)
        stale = [each for each in copies if originals[each.design] is record and differs(each.design, design)]
        if stale and is_ready(design):
            title = _("{name} has changed in the Garage").format(name=design.name)
            detail = _("This line-up still has the older design: {names}.").format(
                names=few(each.label for each in stale)
            )
            update = Response(_("Update"), tuple(_remade(state, stale, design)))
            yield Offer(("design", record.id, record.revision), title, detail, (update,), "warn")


def _remade(state: State, stale: Sequence[Vehicle], design: Design) -> Iterator[a.Action]:
    """Each leaves and comes back new, to its place in the order and on the road."""
    present, places = set(state.people), state.order.places
    for old in stale:
        new = replace(old, design=design, kits=design.kits, leader=None).as_new()
        aboard = state.aboard(old.id)
        own = [each for each in aboard if each.fleet or each.ref in places or not has_stock_name(old, each)]
        people = [
            each if has_seat(new, each.seat) else replace(each, vehicle=None, seat=None) for each in own
        ]
        for member in default_crew(design, old.id) if aboard else ():
            if all(each.seat != member.seat for each in people):
                people.append(replace(member, id=free_id(f"{old.id}-crew", present)))
        yield a.Leave(old.id)
        yield a.Join((new,), tuple(people))
    ids = {each.id for each in stale}
    for each in state.vehicles.values():
        if each.leader and ids & {each.id, each.leader}:
            yield a.Follow(each.id, each.leader)
    yield a.Order(tuple(state.vehicles))
    if all(
        has_seat(replace(old, design=design), each.seat) for old in stale for each in state.aboard(old.id)
    ):
        yield ranked(places.items())


def _warnings(state: State) -> Iterator[Offer]:
    for design in dict.fromkeys(each.design for each in state.vehicles.values()):
        found = list(mismatches(design, state.ruleset))
        if lacking := [each.text for each in found if each.field != "family"]:
            title = _("{name} was made for other rules").format(name=design.name)
            yield Offer(("ignored", design.name), title, " ".join(lacking[:2]), (), "plain")
    if odd := next(filter(None, (odd_skill(each, state.ruleset) for each in state.people.values())), ""):
        yield Offer("skill", _("A skill does not suit these rules"), odd, (), "warn")
