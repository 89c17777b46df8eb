"""What the order of play shows of each combatant."""

from typing import Literal, NamedTuple

from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.standing import (
    in_reserve,
    is_battered,
    is_beaten,
    is_left_behind,
    is_out,
    is_party,
    quarry_of,
)
from tracker.model.state import State
from tracker.model.tracks import is_tracked
from tracker.model.visibility import visibility
from tracker.moves.targets import target_keys
from tracker.rules.geometry import lead, on_the_road, speed_of
from tracker.tactics.picking import named_target
from tracker.text.game_words import card_name, measured
from tracker.text.language import _, capitalised, labelled
from tracker.text.names import Names
from tracker.text.status import (
    Tag,
    condition_tags,
    damage_word,
    gap_text,
    person_tags,
    status_tags,
    whereabouts,
)

_GRAVITY = ("bad", "warn", "plain", "good", "dim")


class OrderCard(NamedTuple):
    combatant: Combatant
    name: str
    tags: tuple[Tag, ...]  # its state in words, the gravest first
    turn: Literal["waiting", "now", "acted"]
    total: int | None  # of its initiative
    key: int | None
    is_out: bool
    is_left: bool = False  # behind


def order_cards(state: State, *, turns: bool) -> list[OrderCard]:
    order, names, keys = state.order, Names(state), target_keys(state)
    waiting = set(order.waiting() if turns else order.places)
    # Whoever acted aboard, and then got out, has had their turn.
    waiting -= {x for x in state.turn.deeds if turns and x.kind == "person" and x not in order.put_off}
    due = {each.ref for run in state.reminder_runs for each in run}
    acting = state.get(order.current) if turns else None
    placed = on_the_road(state)
    mark = quarry_of(state) or acting or next(filter(is_party, placed), None)  # gaps are measured from it
    cards = []
    for ref, total in order.places.items():
        each = state[ref]
        turn: Literal["waiting", "now", "acted"] = (
            "now" if each is acting else "waiting" if ref in waiting else "acted"
        )
        tags = (
            _vehicle_tags(state, each, due) if isinstance(each, Vehicle) else _person_tags(state, each, due)
        )
        if visibility(state, each) == "hidden" and not in_reserve(state, each):
            tags.append((_("Hidden"), "dim"))
        if turns and total and state.options.initiative_by == "cards":
            tags.append((card_name(total), "dim"))
        is_left = is_left_behind(state, each)
        is_with_another = isinstance(each, Person) and each.id in state.attached
        if not (is_with_another or is_left) and (place := _place(state, each, mark)):
            tags = [*(tag for tag in tags if tag[1] != "good"), (place, "dim")]
        if (
            turns
            and each.side != "players"
            and (prey := named_target(state, each))
            and not is_out(state, each)
        ):
            tags.append((_("after {name}").format(name=prey.label), "dim"))
        cards.append(
            OrderCard(
                each, names.of(ref), tuple(tags), turn, total, keys.get(ref), is_out(state, each), is_left
            )
        )
    return cards


def _place(state: State, combatant: Combatant, mark: Combatant | None) -> str:
    """Where a combatant is on the road, as seen from `mark`, who is told by its speed."""
    gap = lead(state, combatant, mark) if mark else None
    if gap is None or mark is None:
        return ""
    if state.unit_of(mark) is combatant:
        is_chased = (
            quarry_of(state) is combatant and speed_of(state, combatant) and not is_out(state, combatant)
        )
        text = _("chased, at {speed} km/h") if is_chased else _("at {speed} km/h")
        return (
            measured(state.ruleset, text, speed=combatant.speed)
            if isinstance(combatant, Vehicle) and not combatant.wreck
            else ""
        )
    return gap_text(state.ruleset, gap) or _("alongside")


def _person_tags(state: State, person: Person, due: set[Ref]) -> list[Tag]:
    tags = person_tags(state, person)
    if person.ref in due and not person.down:
        tags.append((_("Roll due"), "bad"))
    if person.hp and person.is_hurt and not person.tracks:
        tags.append((_("{hp} of {full} hit points").format(hp=person.hp, full=person.max_hp), "warn"))
    if person.vehicle or person.id in state.attached:
        tags.append((whereabouts(state, person), "dim"))
    return tags or [
        (capitalised(_("on foot")) if not is_tracked(person, state.ruleset) else _("Unhurt"), "good")
    ]


def _vehicle_tags(state: State, vehicle: Vehicle, due: set[Ref]) -> list[Tag]:
    tags = status_tags(state, vehicle)
    for person in state.aboard(vehicle.id):
        if person.ref not in state.order.places and not vehicle.wreck:
            own: list[Tag] = [(_("Down"), "bad")] if person.down else condition_tags(state.ruleset, person)
            own += [(_("Wounded"), "warn")] if not own and person.is_hurt else []
            own += [(_("Roll due"), "bad")] if person.ref in due and not person.down else []
            tags += [(labelled(person.label, text.lower()), tone) for text, tone in own]
    if vehicle.flees and is_battered(vehicle, state.ruleset) and not is_beaten(state, vehicle):
        tags.append((_("will flee"), "warn"))
    word = damage_word(vehicle, state.ruleset)
    last = [word] if not tags or (word[1] != "good" and word not in tags and not vehicle.wreck) else []
    return sorted([*tags, *last], key=lambda each: _GRAVITY.index(each[1]))
