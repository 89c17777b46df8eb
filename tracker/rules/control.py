"""Keeping control of a vehicle."""

from collections.abc import Iterable, Iterator

from tracker.model.actions import Control
from tracker.model.facts import ConditionChanged, ControlDue, Event, ItemChanged, Tested
from tracker.model.ruleset import LOSS_OF_CONTROL
from tracker.model.standing import able_driver, has_control
from tracker.rules import conditions, effects, riders
from tracker.rules.resolution import Resolution
from tracker.rules.scope import Scope
from tracker.rules.scores import control_score


def control(res: Resolution, action: Control) -> None:
    state, vehicle = res.state, res.vehicle(action.target)
    roller, result = able_driver(state, vehicle) or vehicle, None
    if has_control(state, vehicle):
        res.record("control", scored := control_score(state, vehicle, action))
        result = res.test("control", scored, vehicle.id, roller.ref)
    score, passed = result.check.score if result else None, result is not None and result.margin >= 0
    res.record("control", Tested("control", score, passed, vehicle.ref if res.depth else None))
    conditions.use_up_help(res, roller)
    if not passed:
        riders.throw_all(res, vehicle)
        effects.set_off(res, LOSS_OF_CONTROL, Scope(vehicle.ref))


def _loses_handling(fact: ItemChanged | ConditionChanged) -> bool:
    return any(
        after < before for figure, before, after in fact.effects if figure in ("handling", "can_steer")
    )


def upsets(events: Iterable[Event]) -> Iterator[str]:
    """Yields the id of each vehicle that owes a control test for these. A skid calls for no second one."""
    has_skidded = False
    for fact in (each.fact for each in events):
        if isinstance(fact, Tested):
            has_skidded = fact.purpose == "control" and not fact.passed
        elif isinstance(fact, ControlDue) or (isinstance(fact, ItemChanged) and _loses_handling(fact)):
            yield fact.vehicle
        elif isinstance(fact, ConditionChanged) and not has_skidded and _loses_handling(fact):
            yield fact.holder.id
