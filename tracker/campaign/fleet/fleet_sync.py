"""How fleet members go into a running combat, one at most, and come back from it."""

from collections.abc import Mapping

from msgspec import json, to_builtins
from msgspec.structs import replace

from tracker.campaign.documents import decode, encode
from tracker.files.upgrades import outdated_game, upgrade_skills
from tracker.model.actions import Begin, Start
from tracker.model.combatants import Combatant, HeldCondition, Link, Person, Vehicle, unscathed
from tracker.model.folding import folded
from tracker.model.people import People
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.rules.roster import can_sit
from tracker.storage.database import Transaction
from tracker.text.names import with_vehicle
from tracker.text.ruleset_words import condition_name

# For each member: the revision that the combat copied, and the one that it wrote back.
Returned = dict[int, tuple[int, int]]
_VEHICLE = json.Decoder(Vehicle)
_PERSON = json.Decoder(Person)
# What the GM chose for a person, and for a vehicle, while preparing the combat.
_PERSONS_STAGING = ("id", "side", "hidden", "position", "orders", "after", "left_behind", "flees")
STAGING = (
    "id",
    "side",
    "shown",
    "reserve",
    "key",
    "speed",
    "position",
    "leader",
    "parked",
    "orders",
    "after",
    "left_behind",
    "flees",
    "arrives",
    "arrival_gap",
)


def _members(state: State) -> list[tuple[Link, Combatant]]:
    return [(each.fleet, each) for each in (*state.departed, *state.combatants) if each.fleet]


def links(state: State) -> dict[int, int]:
    """The revision that was copied, for each fleet member in the combat."""
    return {link.member: link.revision for link, _entrant in _members(state)}


def obstacle(tx: Transaction, expected: dict[int, int]) -> Refused | None:
    for member, revision in expected.items():
        row = tx.records.get(member)
        if row.combat is not None:
            return Refused("{name} is already in a running combat.", name=row.name)
        if row.binned:
            return Refused("{name} is in the bin. Open the bin to put it back.", name=row.name)
        if row.head != revision:
            return Refused("{name} has changed in the fleet since then. Add it again.", name=row.name)
    return None


def exchange(tx: Transaction, combat: int, before: dict[int, int], after: dict[int, int]) -> None:
    """Takes those who have come into the combat, and frees those who have left it."""
    arriving = {member: revision for member, revision in after.items() if member not in before}
    if refusal := obstacle(tx, arriving):
        raise refusal
    for member in before.keys() ^ after.keys():
        tx.records.change(member, combat=combat if member in after else None)


def refresh_members(tx: Transaction, state: State) -> Start:
    """The fleet members of a prepared combat, read again if they have changed since they were added."""
    vehicles, people = {}, []
    for old in state.vehicles.values():
        if old.fleet and (row := tx.records.get(old.fleet.member)).head != old.fleet.revision:
            staging = {field: getattr(old, field) for field in STAGING}
            vehicles[old.id] = replace(
                for_combat(decode(_VEHICLE, row.body), Link(row.id, row.head)), **staging
            )
    for was in state.people.values():
        if was.fleet and (row := tx.records.get(was.fleet.member)).head != was.fleet.revision:
            refitted = vehicles.get(was.vehicle or "")
            seated = not refitted or can_sit(refitted, was.seat)
            place = {"vehicle": was.vehicle if seated else None, "seat": was.seat if seated else None}
            person = replace(decode(_PERSON, row.body), fleet=Link(row.id, row.head), **place)
            people.append(replace(person, **{field: getattr(was, field) for field in _PERSONS_STAGING}))
    return Start(tuple(vehicles.values()), tuple(people))


def with_members(tx: Transaction, begin: Begin, members: Mapping[tuple[str, str], int]) -> Begin:
    """Puts the fleet's own in place of the players' copies of them. `members` are by kind and folded name."""
    free = dict(members)

    def link(each: Combatant, *names: str) -> Link | None:
        keys = ((each.ref.kind, folded(name)) for name in names)
        key = next((x for x in keys if x in free), None) if each.side == "players" else None
        return Link(free.pop(key), 0) if key else None  # no revision, so that it is read afresh

    vehicles = {x.id: replace(x, fleet=link(x, x.label)) for x in begin.vehicles}
    people = People(
        replace(
            x,
            fleet=link(x, *([with_vehicle(x.name, vehicles[x.vehicle].label)] if x.vehicle else []), x.label),
        )
        for x in begin.people
    )
    fresh = refresh_members(tx, State(vehicles=vehicles, people=people))
    vehicles |= {each.id: each for each in fresh.vehicles}
    everyone = {each.id: each for each in (*people.values(), *fresh.people)}
    return replace(begin, vehicles=tuple(vehicles.values()), people=tuple(everyone.values()))


def write_back(tx: Transaction, combat: str, state: State, earlier: Returned) -> Returned:
    """What an `earlier` finish wrote is taken back from whoever is no longer in the log."""
    returned = {}
    for link, entrant in _members(state):
        row = tx.records.get(link.member)
        if isinstance(entrant, Vehicle):
            body = encode(vehicle_for_fleet(entrant, state.ruleset))
        else:
            usual = decode(_PERSON, row.body)  # a person keeps their usual seat
            body = encode(
                replace(person_for_fleet(entrant, state.ruleset), vehicle=usual.vehicle, seat=usual.seat)
            )
        returned[row.id] = (
            link.revision,
            tx.records.revise(row.id, link.revision, "combat", combat, entrant.label, body),
        )
    for member, (copied, written) in earlier.items():
        if member not in returned and not obstacle(tx, {member: written}):
            tx.records.change(member, head=copied)
    return returned


def for_combat(vehicle: Vehicle, link: Link) -> Vehicle:
    """A fleet vehicle as it enters a combat."""
    return replace(vehicle, fleet=link, last_ruleset=None)


def _lasting(holder: Combatant, ruleset: Ruleset) -> tuple[HeldCondition, ...]:
    """Each keeps its name, to stay as a label under a ruleset that lacks it."""
    kept = []
    for held in holder.conditions:
        known = ruleset.condition.get(held.id or "")
        came_from_the_fleet = held.id is not None and held.text != ""
        if known.lasting if known else came_from_the_fleet or held.track:
            kept.append(replace(held, text=condition_name(ruleset, held)))
    return tuple(kept)


def vehicle_for_fleet(vehicle: Vehicle, ruleset: Ruleset) -> Vehicle:
    """Without what belongs to one combat: its staging, its passing conditions, and the GM's overrides."""
    unstaged = {field: getattr(unscathed(vehicle.design), field) for field in STAGING if field != "side"}
    shield = None if vehicle.design.recharge else vehicle.shield  # it has time to recharge
    kept = replace(vehicle, **unstaged, name=vehicle.label, overrides={}, shield=shield, fleet=None)
    return replace(kept, conditions=_lasting(vehicle, ruleset), last_ruleset=ruleset).completed()


def person_for_fleet(person: Person, ruleset: Ruleset) -> Person:
    if game := outdated_game(to_builtins(ruleset)):  # a fight that began before the game had its own test
        upgrade_skills(skills := {"skill": person.skill, "driving": person.driving}, game)
        person = replace(person, **skills)
    kept = replace(person, id="person", name=person.label, conditions=_lasting(person, ruleset))
    kept = replace(kept, game=person.game or ruleset.key) if ruleset.options.harm else kept
    return replace(
        kept,
        breath=None,
        hidden=False,
        orders=None,
        after=None,
        left_behind=False,
        flees=False,
        position=None,
        fleet=None,
    )
