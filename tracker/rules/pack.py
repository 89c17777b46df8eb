"""A chase with a route: the pack moves together, meets each stretch, and sheds whoever cannot keep up."""

from bisect import bisect_left
from itertools import accumulate

from msgspec.structs import replace

from tracker.model import limits
from tracker.model.actions import SetRoute, SetStretch
from tracker.model.combatants import Combatant, Vehicle
from tracker.model.dice import Dice
from tracker.model.facts import ChaseChanged
from tracker.model.manoeuvres import DropBack
from tracker.model.refusal import Refused, find, located
from tracker.model.route import LOST, STEP, Chase, Stretch
from tracker.model.standing import (
    are_foes,
    has_control,
    in_reserve,
    is_beaten,
    is_moving,
    is_rolling,
    pilot_of,
    runner_of,
)
from tracker.model.state import State
from tracker.rules import conditions, road
from tracker.rules.geometry import is_placed, lead, metres_a_round, on_the_road
from tracker.rules.manoeuvres import apply_effects
from tracker.rules.move_effects import Attempt
from tracker.rules.resolution import Resolution
from tracker.rules.scores import check_for, stretch_score, too_fast

Owed = tuple[DropBack, Attempt]


def set_route(res: Resolution, action: SetRoute) -> None:
    with located("route"):
        res.record("route", ChaseChanged(road.chase_on(res.state, action.route) if action.route else None))


def set_stretch(res: Resolution, action: SetStretch) -> None:
    if (chase := res.state.chase) is None:
        raise Refused("There is no route. Start a chase first.")
    if action.id is None and not action.name:
        raise Refused("“{field}” is missing.", field="id")
    own = Stretch(id="own", name=action.name, terrain=chase.route.terrain, safe=action.safe)
    stretch = find(res.ruleset.stretch, action.id, "id") if action.id else own
    res.record("gm", ChaseChanged(replace(chase, next=stretch), "ahead"))


def drive_on(res: Resolution, chase: Chase) -> None:
    """Ends a round of the chase. While the quarry stands, the pack goes nowhere."""
    before, quarry = res.state, runner_of(res.state)
    for vehicle in filter(road.is_under_way, before.vehicles.values()):
        if (speed := road.pace_of(before, vehicle)) != vehicle.speed:
            res.change("pace", vehicle, "speed", speed)
    for vehicle in before.vehicles.values():
        if vehicle.wreck and is_rolling(before, vehicle):
            res.change("slowing", vehicle, "speed", 0)
    owed: list[Owed] = []
    if quarry and is_moving(quarry):
        chase = replace(chase, quarry=quarry.id, driven=chase.driven + 1, now=chase.next, next=None)
        res.record(chase.now.rule_id if chase.now else "route", ChaseChanged(chase, "entered"))
        if chase.now:
            owed = _meet(res, chase.now, quarry)
        if ahead := _roll_stretch(res, chase):
            res.record("route", ChaseChanged(replace(chase, next=ahead), "ahead"))
    if quarry and is_placed(res.state, quarry):
        _advance(res, res.state.vehicles[quarry.id])
        res.depth += 1
        for effect, attempt in owed:
            apply_effects(res, (effect,), attempt)
        res.depth -= 1
        _leave_behind(res, res.state.vehicles[quarry.id])
        for vehicle in before.vehicles.values():
            if vehicle.reserve and not vehicle.arrives:  # it shadows the quarry, until the GM brings it in
                gap, now = lead(before, vehicle, quarry), res.state.vehicles
                gained = (lead(res.state, now[vehicle.id], now[quarry.id]) or 0) - (gap or 0)
                road.advance(res, "advance", vehicle, -gained)


def _meet(res: Resolution, stretch: Stretch, quarry: Vehicle) -> list[Owed]:
    """Tests each driver who enters a stretch too fast and could fail, the quarry's first.

    Returns the ground that the quarry owes. It can lose only its lead, so the others move first.
    """
    has_passed, owed = True, list[Owed]()
    for id in dict.fromkeys([quarry.id, *res.state.vehicles]):
        state, vehicle = res.state, res.state.vehicles[id]
        if not (road.is_under_way(vehicle) and stretch.is_tested_at(vehicle.speed)):
            continue
        res.roll_group += 1
        driver, margin = pilot_of(state, vehicle), -limits.FIGURE
        if has_control(state, vehicle):
            if check_for(state, scored := stretch_score(state, vehicle, stretch)).chance >= 1:
                continue
            margin = res.test_of("stretch", stretch.rule_id, scored, driver).margin
            conditions.use_up_help(res, driver)
        if margin >= 0:
            continue
        has_passed &= id != quarry.id
        worse = stretch.fails_badly if res.options.test.fails_badly(margin) else ()
        worse = tuple(each for each in worse if each not in stretch.fails)
        # Those behind see the trouble coming, and can brake.
        blind = (
            too_fast(res.options.test, res.options.units.gear, stretch, vehicle.speed)
            if id == quarry.id
            else 0
        )
        attempt = Attempt(stretch.rule_id, driver.ref, vehicle.ref, None, too_fast=blind)
        effects = (*stretch.fails, *worse)
        if id == quarry.id:
            owed = [(each, attempt) for each in effects if isinstance(each, DropBack)]
            effects = tuple(each for each in effects if not isinstance(each, DropBack))
        res.depth += 1
        apply_effects(res, effects, attempt)
        if stretch.shakes and has_passed and worse and are_foes(vehicle, quarry):
            road.leave_behind(res, "loses_quarry", vehicle)
        res.depth -= 1
    return owed


def _roll_stretch(res: Resolution, chase: Chase) -> Stretch | None:
    """Rolls what comes next, which is never more of the same."""
    listed = res.ruleset.terrains.get(chase.route.terrain, [])
    others = [each for each in listed if each != chase.now] or listed
    if not others or chase.driven == chase.route.rounds:
        return None
    if len(others) == 1:
        return others[0]
    ids, ends = [each.id for each in others], [*accumulate(each.weight for each in others)]
    answer = res.ask("next_stretch", Dice(1, ends[-1]), "", lambda roll: ids[bisect_left(ends, roll)], ids)
    return res.ruleset.stretch[answer.outcome or ""]


def _advance(res: Resolution, quarry: Vehicle) -> None:
    """Moves all that is under way by the quarry's pace. One that is off it, or adrift, moves a step."""
    state = res.state
    pace = metres_a_round(state, quarry.speed) if is_moving(quarry) else 0
    for vehicle in filter(is_moving, state.vehicles.values()):
        if pace or not vehicle.leader:
            road.advance(res, "advance", vehicle, pace)
            is_adrift = pace and vehicle.leader and not has_control(state, vehicle)
            own = -STEP if is_adrift else metres_a_round(state, vehicle.speed) - pace
            road.advance(res, "falls_back", vehicle, max(-STEP, min(STEP, own)))


def _leave_behind(res: Resolution, quarry: Vehicle) -> None:
    for unit in on_the_road(res.state):
        behind, rider = lead(res.state, quarry, unit) or 0, res.state.carrier_of(unit) not in (None, unit)
        is_going = isinstance(unit, Vehicle) and is_moving(unit)
        has_stopped = not is_going and is_moving(quarry) and behind > STEP
        is_lost = is_going and abs(behind) >= (res.state.escape or LOST)
        if (has_stopped or is_lost) and not (
            rider or in_reserve(res.state, unit) or _is_boarded(res.state, unit)
        ):
            road.leave_behind(res, "left_behind", unit)


def _is_boarded(state: State, unit: Combatant) -> bool:
    """Whether foes are still fighting on a vehicle. It stays in the scene until they are done."""
    if not (isinstance(unit, Vehicle) and state.attached):
        return False
    crew = [each for each in state.aboard(unit.id) if not is_beaten(state, each)]
    boarders = (each for each in state.attached_to(unit.id, "clinging") if not is_beaten(state, each))
    return any(are_foes(boarder, each) for boarder in boarders for each in crew)
