"""Keeping control of a vehicle."""

from tracker.model.actions import Control
from tracker.model.facts import AnyFact, ConditionChanged, ControlDue, ItemChanged, Tested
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


def loses_handling(fact: ItemChanged | ConditionChanged) -> bool:
    return any(
        after < before for figure, before, after in fact.effects if figure in ("handling", "can_steer")
    )


def upset_by(fact: AnyFact) -> str | None:
    """The id of the vehicle of which a fact calls for a control test, if it does."""
    if isinstance(fact, ControlDue) or (isinstance(fact, ItemChanged) and loses_handling(fact)):
        return fact.vehicle
    return fact.holder.id if isinstance(fact, ConditionChanged) and loses_handling(fact) else None
