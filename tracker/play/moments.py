"""What the players saw happen in a step, in words. With their view of a state, it is all that they get."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.model import actions as a
from tracker.model import facts as e
from tracker.model.combatants import Vehicle
from tracker.model.design import DESTROYED
from tracker.play.players_view import visibility
from tracker.rules.perform import Step
from tracker.text.language import _, few, labelled, listed


class Moment(NamedTuple):
    round: int
    weight: int  # in the story: the lightest are left out first
    text: str


def _seen(step: Step, id: str | None) -> Vehicle | None:
    vehicle = step.state.vehicles.get(id or "")
    return vehicle if vehicle and vehicle.visibility != "hidden" else None


def _effects(step: Step) -> Iterator[tuple[int, str, str]]:
    """Each with its weight in the story, its sentence and its subject."""
    for event in step.events:
        fact = event.fact
        if isinstance(fact, e.Wounded) or (isinstance(fact, e.Reminded) and fact.reminder.kind != "note"):
            person = step.state.people[fact.who if isinstance(fact, e.Wounded) else fact.reminder.who]
            shown = visibility(step.state, person)
            if shown == "exact" or (shown == "vague" and not person.vehicle):
                yield (
                    (3, _("{names} down."), person.label)
                    if person.down
                    else (2, _("{names} hit."), person.label)
                )
        elif vehicle := _seen(step, getattr(fact, "vehicle", None)):
            design = vehicle.design
            if isinstance(fact, e.Exploded):
                yield 3, _("Explosion on {names}."), design.location[fact.location].label
            elif isinstance(fact, e.Struck) and fact.destroys:
                yield 2, _("{names} destroyed."), design.location[fact.location].label
            elif (
                isinstance(fact, e.ItemChanged)
                and vehicle.visibility == "exact"
                and fact.degree[1] > fact.degree[0]
            ):
                text = _("{names} destroyed.") if fact.degree[1] == DESTROYED else _("{names} damaged.")
                yield 1, text, design.item[fact.item].label


def _opening(step: Step) -> tuple[int, str]:
    """Who did what to whom. Nothing is told of an action on a hidden vehicle."""
    action = step.action
    struck = [each.fact.vehicle for each in step.events if isinstance(each.fact, e.Struck)]
    names = few(vehicle.label for id in struck if (vehicle := _seen(step, id)))
    target = _seen(step, getattr(action, "target", None))
    if isinstance(action, a.Wreck) and target and action.wreck:
        return 4, _("{name} is a wreck").format(name=target.label) + "."
    if isinstance(action, a.Collide) and names:
        return 1, labelled(_("Collision"), names) + "."
    if isinstance(action, a.Shot) and struck and target and (attacker := _seen(step, action.attacker)):
        return 0, _("{attacker} hits {target}.").format(attacker=attacker.label, target=target.label)
    if isinstance(action, a.Hit | a.Critical | a.Fall | a.TearOff) and target:
        return 0, _("{name} is hit").format(name=target.label) + "."
    return -1, ""


def moment_of(step: Step) -> Moment | None:
    weight, opening = _opening(step)
    groups: dict[str, list[str]] = {}
    for heavy, text, subject in _effects(step) if not isinstance(step.action, a.Set) else ():
        weight = max(weight, heavy)
        groups.setdefault(text, []).append(subject)
    sentences = " ".join([opening, *(text.format(names=listed(names)) for text, names in groups.items())])
    return Moment(step.state.round, weight, " ".join(sentences.split())) if weight >= 0 else None
