"""What the players may know. Their screen and the recap are made from this and nothing else."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.reports.combat import Combat
from tracker.rules import actions as a
from tracker.rules import events as e
from tracker.rules.engine import Step
from tracker.rules.state import Person, Shown, State, Vehicle
from tracker.words.conditions import Tag, person_tag, vague_condition
from tracker.words.language import _, few
from tracker.words.names import labelled

RECAP_LENGTH = 2000


class Seen(NamedTuple):
    name: str
    side: str
    condition: Tag
    exact: Vehicle | None  # only if the players see its figures


class Sight(NamedTuple):
    round: int
    vehicles: list[Seen]
    on_foot: list[Tag]
    state: State  # only the vehicles whose figures are shown, and the people in sight


def person_visibility(state: State, person: Person) -> Shown:
    aboard = state.vehicles[person.vehicle].visibility if person.vehicle else None
    if person.hidden or aboard == "hidden":
        return "hidden"
    own_side = person.vehicle and person.side == state.vehicles[person.vehicle].side
    return aboard if aboard and own_side else "exact" if person.side == "players" else "vague"


def sight(state: State) -> Sight:
    exact = {id: each for id, each in state.vehicles.items() if each.visibility == "exact"}
    shown = {id: person_visibility(state, each) for id, each in state.people.items()}
    people = {
        id: each
        if shown[id] == "exact"
        else replace(each, hp=0 if each.down else None, max_hp=None, breath=None)
        for id, each in state.people.items()
        if shown[id] != "hidden" and (each.vehicle is None or each.vehicle in exact)
    }
    due = tuple(each for each in state.reminders if shown[each.who] == "exact")
    known = State(state.round, state.options, exact, people, (due,))
    vehicles = [
        Seen(each.label, each.side, vague_condition(each), exact.get(id))
        for id, each in state.vehicles.items()
        if each.visibility != "hidden"
    ]
    on_foot = [person_tag(known, each) for each in known.aboard(None)]
    return Sight(state.round, vehicles, on_foot, known)


def _highlights(step: Step) -> Iterator[tuple[int, str]]:
    """What could be seen from outside, each with its weight in the story."""
    state = step.state
    for event in step.events:
        fact = event.fact
        vehicle = state.vehicles.get(getattr(fact, "vehicle", None) or "")
        if vehicle and vehicle.visibility != "hidden":
            if isinstance(fact, e.Exploded):
                yield 3, _("an explosion rocks {name}").format(name=vehicle.label)
            elif isinstance(fact, e.Struck) and fact.destroys:
                where = vehicle.design.location[fact.location].label
                yield 2, labelled(vehicle.label, _("{location} · destroyed").format(location=where))
            elif isinstance(fact, e.VehicleChanged) and fact.field == "wreck" and fact.after:
                yield 4, _("{name} is a wreck").format(name=vehicle.label)
            elif isinstance(fact, e.Struck) and fact.lost > 0 and event.rule != "ruling":
                yield 0, _("{name} is hit").format(name=vehicle.label)
        elif isinstance(fact, e.Wounded | e.Reminded):
            person = state.people[fact.who if isinstance(fact, e.Wounded) else fact.reminder.who]
            shown = person_visibility(state, person)
            if shown == "exact" or (shown == "vague" and not person.vehicle):
                text = _("{name} is down") if person.down else _("{name} is hit")
                yield 1 + 2 * person.down, text.format(name=person.label)


def _moment(step: Step) -> tuple[int, str] | None:
    highlights = sorted(_highlights(step), key=lambda each: -each[0])
    if not highlights:
        return None
    text = few(text for weight, text in highlights if weight or not highlights[0][0])
    attacker = step.state.vehicles.get(step.action.attacker or "") if isinstance(step.action, a.Hit) else None
    if attacker and attacker.visibility != "hidden":
        text = f"{attacker.label} → {text}"
    when = _("Round {number}").format(number=step.state.round)
    return highlights[0][0], labelled(when, " ".join(text.split()))


def recap(combat: Combat) -> str:
    """For the group's chat. If it would be too long, the lesser moments go first."""
    standing = [labelled(each.name, each.condition[0]) for each in sight(combat.steps[-1].state).vehicles]
    ending = labelled(_("At the end"), " · ".join(standing))
    ending = ending if len(ending) < 700 else ending[:699] + "…"
    started = combat.steps[-1].state.started  # if so, what came before was the GM's preparation
    played = ((number, step) for number, step in combat.numbered() if step.prior.started == started)
    moments = [(number, *moment) for number, step in played if (moment := _moment(step))]
    room = RECAP_LENGTH - len(combat.name) - len(ending) - 4
    kept = []
    for number, _weight, text in sorted(moments, key=lambda each: -each[1]):
        if len(text) + 1 <= room:
            kept.append((number, text))
            room -= len(text) + 1
    return "\n".join([combat.name, *(text for _number, text in sorted(kept)), ending])
