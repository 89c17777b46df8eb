"""What the players saw happen in a step. With their view of a state, it is all that they get."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.model import actions as a
from tracker.model import facts as e
from tracker.model.combatants import Ref, Vehicle
from tracker.model.standing import is_beaten
from tracker.model.state import State
from tracker.model.step import Step
from tracker.text.language import _, listed, ngettext
from tracker.text.narrator import Narrator, SeenShot
from tracker.text.outcomes import WEIGHTS
from tracker.views.cascade import StruckPart, struck_parts

_MOST_DICE = 6


class Moment(NamedTuple):
    round: int
    weight: int  # in the story: the lightest are left out first
    opening: str  # who did what
    outcome: str  # what came of it
    shot: SeenShot | None
    dice: list[tuple[str, int]]
    struck: str  # the name of whom to look at
    parts: list[StruckPart]
    hero: str = ""  # the players' character who fired
    felled: tuple[str, ...] = ()  # who it put out of the fight

    @property
    def is_grave(self) -> bool:
        return self.weight > WEIGHTS["damaged"]

    @property
    def is_plain_hit(self) -> bool:
        """Whether it is a shot that broke nothing."""
        return self.shot is not None and self.weight == 1

    @property
    def text(self) -> str:
        return f"{self.opening} {self.outcome}".strip()


def moment_of(step: Step) -> Moment | None:
    narrator = Narrator(step, for_players=True)
    if isinstance(step.action, a.Set | a.Amend | a.Describe | a.Join):
        new = narrator.arrivals()
        text = ngettext("{what} appears.", "{what} appear.", len(new)).format(what=listed(new)) if new else ""
        return Moment(step.state.round, 3, text, "", None, [], new[0], []) if new else None
    shot, opening, outcome = narrator.shot, narrator.opening(), narrator.outcome()[0]
    if not (opening or outcome):
        return None
    struck = _struck(narrator)
    lightest = int(shot.result == "hit" if shot else not isinstance(step.action, a.Control))
    news = [
        each
        for each in narrator.outcomes
        if each.kind == "wreck" or not _is_abandoned(step.prior, each.subject)
    ]
    lightest = lightest if news or not narrator.outcomes or shot else 0
    weight = max([lightest, *(WEIGHTS[each.kind] for each in news)])
    dice = list(_open_dice(narrator))[:_MOST_DICE] if opening else []
    parts = struck_parts(step, struck) if struck and narrator.shown(struck) == "exact" else []
    shooter = step.state.people.get(getattr(step.action, "shooter", None) or "")
    hero = narrator.name(shooter.ref) if shooter and shooter.side == "players" else ""
    felled = tuple(narrator.name(each.subject) for each in news if each.kind in ("down", "wreck", "beaten"))
    return Moment(
        step.state.round, weight, opening, outcome, shot, dice, narrator.name(struck), parts, hero, felled
    )


def _is_abandoned(state: State, ref: Ref) -> bool:
    """Whether it is a vehicle that was already out of the story, with nobody standing in it."""
    vehicle = state.get(ref)
    if not isinstance(vehicle, Vehicle) or not is_beaten(state, vehicle):
        return False
    return vehicle.wreck or all(each.down for each in state.aboard(vehicle.id))


def _struck(narrator: Narrator) -> Ref | None:
    """The vehicle, or the person on foot, to look at."""
    step = narrator.step
    aimed = [step.action.aimed_at] if isinstance(step.action, a.Shot) else []
    blows = [Ref("vehicle", each.vehicle) for each in step.facts if isinstance(each, e.Struck)]
    struck = map(step.state.get, (*aimed, *(each.subject for each in narrator.outcomes), *blows))
    units = (step.state.unit_of(each).ref for each in struck if each)
    return next(filter(narrator.name, units), None)


def _open_dice(narrator: Narrator) -> Iterator[tuple[str, int]]:
    """The dice that are rolled in front of the players."""
    shot = narrator.shot
    for event in narrator.step.events:
        match fact := event.fact:
            case e.Tested(purpose="to_hit" | "control") if event.answers and (shot is None or shot.firer):
                if (value := event.answers[-1].value) is not None:
                    yield _("roll to hit") if shot else _("control test"), value
            case e.Tested(purpose="manoeuvre") if event.answers and narrator.shown(fact.combatant) == "exact":
                if (value := event.answers[-1].value) is not None:
                    yield _("test"), value
            case e.DamageRolled() if shot and not event.depth:
                yield _("damage"), fact.total
            case e.Exploded() if narrator.shown(Ref("vehicle", fact.vehicle)) == "exact":
                yield _("explosion"), fact.total
