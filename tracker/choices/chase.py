"""Setting up a road, and what is about to happen on it."""

from collections.abc import Collection, Mapping, Sequence

from tracker.choices.shots import can_hit, source_fields, usable_weapons
from tracker.choices.sides import are_foes, are_friends, in_the_open, is_out
from tracker.history.log_change import append
from tracker.model.actions import Action, Attack, Follow, Move, NextRound, NextTurn, Speed, ref_to_fields
from tracker.model.answers import wait
from tracker.model.combatants import Combatant, Ref, Side, Vehicle
from tracker.model.facts import VehicleChanged
from tracker.model.performance import performance
from tracker.model.standing import is_beaten, is_party
from tracker.model.state import State
from tracker.model.step import Step, crashes_in, opens_a_round
from tracker.model.visibility import visibility
from tracker.rules.road import is_under_way, lead, metres_a_round, pace_of
from tracker.text.language import _

SPACING = 15  # metres between those who arrive together
_HEAD_START = 40


def on_the_road(state: State) -> list[Combatant]:
    """Everyone who has a position, the rearmost first."""
    placed = [each for each in in_the_open(state) if each.position is not None]
    return sorted(placed, key=lambda each: each.position or 0)


def road_groups(state: State, apart: Collection[Ref]) -> list[list[Combatant]]:
    """The road's marks, rearmost first. People who stand together share one, bar those set `apart`."""
    groups: dict[object, list[Combatant]] = {}
    for each in on_the_road(state):
        is_alone = isinstance(each, Vehicle) or each.ref in apart
        key = (
            each.ref if is_alone else (each.position, each.side, visibility(state, each), is_out(state, each))
        )
        groups.setdefault(key, []).append(each)
    return list(groups.values())


def proposed_positions(state: State) -> dict[Ref, int | None]:
    """Everyone's position or, with no road yet, a chase with the players ahead."""
    everyone = in_the_open(state)
    if on_the_road(state):
        return {each.ref: each.position for each in everyone}
    ahead = [each for each in everyone if is_party(each)]
    behind = [each for each in everyone if each not in ahead]
    positions: dict[Ref, int | None] = {each.ref: SPACING * n for n, each in enumerate(reversed(behind))}
    start = SPACING * (len(behind) - 1) + _HEAD_START if behind else 0
    positions |= {each.ref: start + SPACING * n for n, each in enumerate(reversed(ahead))}
    return {each.ref: positions[each.ref] for each in everyone}


def arrival_position(state: State, side: Side) -> int | None:
    """Where newcomers are proposed on a road: just behind their own side, or else well behind everyone."""
    placed = on_the_road(state)
    own = [each for each in placed if each.side == side]
    if not placed:
        return None
    return (own[0].position or 0) - SPACING if own else (placed[0].position or 0) - _HEAD_START


def quarry_of(state: State, pursuer: Vehicle) -> Vehicle | None:
    """The nearest moving foe ahead."""
    if pursuer.position is None:
        return None
    ahead = (each for each in on_the_road(state) if (each.position or 0) > pursuer.position)
    vehicles = (each for each in ahead if isinstance(each, Vehicle) and each.speed and not each.wreck)
    return next((each for each in vehicles if are_foes(pursuer, each)), None)


def lay_out_road(state: State, positions: Mapping[Ref, int | None], *, pursue: bool) -> list[Action]:
    """Moves everyone to their place. With `pursue`, each free vehicle then keeps pace with its quarry."""
    moves = [
        Move(**ref_to_fields(ref), position=to) for ref, to in positions.items() if to != state[ref].position
    ]
    laid = append(state, moves, wait).steps[-1].state if moves else state
    free = (each for each in laid.vehicles.values() if pursue and each.speed and each.leader is None)
    return [*moves, *(Follow(each.id, quarry.id) for each in free if (quarry := quarry_of(laid, each)))]


def before_the_turn_passes(steps: Sequence[Step]) -> list[Action]:
    """Keeps the chase true to the story: whoever has crashed drops out of it, and a wreck sets no pace."""
    vehicles = steps[-1].state.vehicles
    crashed = (vehicles[id] for id in _crashed_this_turn(steps) if id in vehicles)
    leaders = {each.leader for each in vehicles.values()}
    return [
        *(Follow(each.id, None) for each in crashed if each.leader and not each.speed),
        *(
            Speed(each.id, 0)
            for each in vehicles.values()
            if each.wreck and each.speed and each.id in leaders
        ),
    ]


def _crashed_this_turn(steps: Sequence[Step]) -> list[str]:
    """The vehicles that were stopped dead this turn, bar those that the GM has since told to keep pace."""
    crashed: list[str] = []
    resumed = set()
    for step in reversed(steps):
        if isinstance(step.action, Follow):
            resumed.add(step.action.target)
        stops = (each for each in step.facts if isinstance(each, VehicleChanged) and each.field == "speed")
        # As a round ends, a vehicle may also slow gently to a stop.
        stopped = (
            crashes_in(step) if opens_a_round(step) else [each.vehicle for each in stops if not each.after]
        )
        crashed += [id for id in dict.fromkeys(stopped) if id not in resumed and id not in crashed]
        if isinstance(step.action, NextTurn | NextRound):
            break
    return crashed


def roadblock_ahead(state: State, vehicle: Vehicle) -> Vehicle | None:
    """The first stopped vehicle, not of its own side, that it would pass as this round ends."""
    if vehicle.position is None or not is_under_way(vehicle):
        return None
    reach = vehicle.position + metres_a_round(state, pace_of(state, vehicle))
    stopped = [
        each
        for each in state.vehicles.values()
        if each.position is not None and not each.speed and vehicle.position < each.position <= reach
    ]
    blocks = (each for each in stopped if not are_friends(vehicle, each) and not each.wreck)
    return min(blocks, key=lambda each: each.position or 0, default=None)


def speed_warning(state: State, action: Speed) -> str | None:
    vehicle = state.vehicles[action.target]
    top = performance(vehicle, state.ruleset).max_speed
    if action.speed <= max(top, vehicle.speed):
        return None
    text = _("{name} is past its top speed of {top} km/h, and will slow each round.")
    return text.format(name=vehicle.label, top=top)


def speed_change(vehicle: Vehicle, speed: int) -> list[Action]:
    """Sets a speed. The vehicle then no longer keeps pace with another."""
    return [] if speed == vehicle.speed else [Speed(vehicle.id, speed, unfollow=vehicle.leader is not None)]


def is_left_behind(state: State, combatant: Combatant) -> bool:
    """Whether every foe is ahead of it, and too far for any of its weapons."""
    foes = [each for each in in_the_open(state) if are_foes(combatant, each) and not is_beaten(state, each)]
    arms = [each for each in usable_weapons(state, combatant) if not each.is_spent]
    if not foes or not arms or any((lead(state, each, combatant) or 0) <= 0 for each in foes):
        return False
    nearest = ref_to_fields(min(foes, key=lambda each: each.position or 0).ref)
    attacks = (Attack(**source_fields(state, combatant, arm), **nearest) for arm in arms)
    return not any(can_hit(state, each) for each in attacks)
