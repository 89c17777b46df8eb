"""The pace that the program picks for a quarry."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.model.checks import check_of
from tracker.model.combatants import Vehicle
from tracker.model.facts import Scored
from tracker.model.performance import performance
from tracker.model.route import Stretch
from tracker.model.standing import are_friends
from tracker.model.state import State
from tracker.model.test_rule import Test
from tracker.moves.chase import paces_for
from tracker.rules.scores import PLAIN_CONTROL, at_pace, control_score

_CAUTION = 1.2  # how much more its own slip weighs than a pursuer's
_WORTH_A_CHANGE = 0.03


def best_pace(state: State, vehicle: Vehicle, pursuers: Sequence[Vehicle], *, is_fleeing: bool) -> int:
    """Weighs the ground that its pursuers would lose against the risk to itself and to its escort."""
    ruleset, ahead = state.ruleset, state.chase.next if state.chase else None
    test, gear = ruleset.options.test, ruleset.options.units.gear
    speeds = tuple(filter(None, (*paces_for(state, vehicle), vehicle.speed)))

    def troubles(each: Vehicle) -> tuple[float, ...]:
        control = control_score(state, each, PLAIN_CONTROL)
        return _troubles(test, gear, ahead, control, performance(each, ruleset).max_speed, speeds)

    escort = [troubles(x) for x in state.vehicles.values() if x.leader and are_friends(x, vehicle)]
    theirs = [*map(troubles, pursuers)] if is_fleeing else []
    gains = [sum(each) / len(each) for each in zip(*theirs, strict=True)] or [0] * len(speeds)
    risks = [*map(max, zip(*escort, strict=True))] or [0] * len(speeds)
    worth = {
        speed: gain - (_CAUTION * own + risk) + _WORTH_A_CHANGE * (speed == vehicle.speed)
        for speed, gain, own, risk in zip(speeds, gains, troubles(vehicle), risks, strict=True)
    }
    return max(worth, key=worth.__getitem__, default=0)


@lru_cache(maxsize=4096)
def _troubles(
    test: Test, gear: int, ahead: Stretch | None, control: Scored, top: int, speeds: tuple[int, ...]
) -> tuple[float, ...]:
    """A driver's chance of losing ground at each of these speeds."""

    def trouble(speed: int) -> float:
        if speed > top or not (ahead and ahead.is_tested_at(speed)):
            return speed > top
        return 1 - check_of(test, at_pace(test, gear, control, ahead, speed)).chance

    return tuple(map(trouble, speeds))
