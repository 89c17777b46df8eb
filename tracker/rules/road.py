"""The road: positions, ranges, facings and keeping pace. Everyone heads toward higher positions."""

from tracker.model.actions import Follow, Move, Speed
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.performance import performance
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.model.tables import Facing
from tracker.rules.resolution import Resolution

ALONGSIDE = 10  # metres, either way


def lead(state: State, one: Combatant | None, other: Combatant) -> int | None:
    """How far one is ahead of the other, if both are on the road."""
    here, there = state.position_of(one) if one else None, state.position_of(other)
    return None if here is None or there is None else here - there


def range_steps(state: State, firer: Combatant | None, target: Combatant, reach: int | None) -> int:
    """How many times the range penalty counts: once past the weapon's range, twice past double that."""
    gap = lead(state, firer, target)
    return (abs(gap) - 1) // reach if gap and reach else 0


def facing(state: State, firer: Combatant | None, target: Combatant) -> Facing | None:
    """Where the target is fired at from."""
    gap = lead(state, firer, target)
    if gap is None:
        return None
    if abs(gap) <= ALONGSIDE:
        return "side"
    return "ahead" if gap > 0 else "behind"


def facing_table(state: State, firer: Combatant | None, target: Combatant) -> str | None:
    """The id of the target's first hit table for that facing, if it has one."""
    side = facing(state, firer, target)
    if side is None or isinstance(target, Person):
        return None
    return target.design.table_facing.get(side)


def metres_a_round(state: State, speed: int) -> int:
    return speed * 1000 // (60 * state.options.rounds_per_minute)


def move(res: Resolution, action: Move) -> None:
    combatant = res.combatant(action.ref)
    if isinstance(combatant, Person) and combatant.vehicle:
        raise Refused("{name} is aboard a vehicle, and is where it is.", "who", name=combatant.label)
    res.change("gm", combatant, "position", action.position)


def follow(res: Resolution, action: Follow) -> None:
    vehicle = res.vehicle(action.target)
    if action.leader is not None:
        check_leader(vehicle, res.vehicle(action.leader, "leader"))
    res.change("gm", vehicle, "leader", action.leader)


def check_leader(follower: Vehicle, leader: Vehicle) -> None:
    if follower.id == leader.id:
        raise Refused("{name} cannot keep pace with itself.", "leader", name=follower.label)
    for each in (follower, leader):
        if each.position is None:
            raise Refused("{name} has no position on the road.", "leader", name=each.label)


def set_speed(res: Resolution, action: Speed) -> None:
    vehicle = res.vehicle(action.target)
    res.change("gm", vehicle, "speed", action.speed)
    if action.unfollow and vehicle.leader:
        res.change("gm", vehicle, "leader", None)


def pace_of(state: State, vehicle: Vehicle) -> int:
    """The speed at which it will cover the coming round: its leader's, if it follows one and can."""
    leader = state.vehicles.get(vehicle.leader or "")
    if leader is None or lead(state, leader, vehicle) is None:
        return vehicle.speed
    top = performance(vehicle, state.ruleset).max_speed
    return vehicle.speed if vehicle.speed > top else min(leader.speed, top)


def is_under_way(vehicle: Vehicle) -> bool:
    return vehicle.position is not None and not vehicle.wreck and not vehicle.reserve


def advance_all(res: Resolution) -> None:
    before = res.state  # followers take the speeds that their leaders had as the round ended
    for vehicle in filter(is_under_way, before.vehicles.values()):
        speed = pace_of(before, vehicle)
        if speed != vehicle.speed:
            res.change("pace", vehicle, "speed", speed)
        if metres := metres_a_round(before, speed):
            res.change("advance", vehicle, "position", (vehicle.position or 0) + metres)


def slow_all(res: Resolution) -> None:
    for vehicle in res.state.vehicles.values():
        top, braking = performance(vehicle, res.ruleset).max_speed, vehicle.design.deceleration
        rule, loss = ("slowing", braking) if top else ("coasting", (braking + 1) // 2)
        if vehicle.speed > top and loss and not vehicle.reserve:
            res.change(rule, vehicle, "speed", max(top, vehicle.speed - loss))
