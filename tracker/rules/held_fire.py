"""Who has held their fire, and is owed a shot before a foe rams or goes past."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.actions import Action, Announce, Announced, NextRound, NextTurn, TryManoeuvre
from tracker.model.arms import can_fire
from tracker.model.combatants import Combatant, Ref, Vehicle
from tracker.model.manoeuvres import ALONGSIDE, HOLDING, Ram, TakePlace
from tracker.model.standing import are_foes, can_act, has_a_turn_left, is_out
from tracker.model.state import State
from tracker.rules.geometry import in_arc, is_placed, lead, metres_a_round, speed_of
from tracker.rules.road import is_under_way, pace_of


class HeldShot(NamedTuple):
    holder: Ref
    foe: Ref
    distance: int  # how far ahead of the foe it is fired from


def announced(state: State, action: Action) -> Action:
    """Returns the action or, if held fire comes first and has not been offered, its announcement."""
    if isinstance(action, Announced) and action != state.turn.interrupted and held_against(state, action):
        return Announce(action)
    return action


def owed_shots(state: State) -> list[HeldShot]:
    """Lists the shots for which an announced action still waits."""
    action = state.turn.interrupted
    named = (action.actor, action.aimed_at) if isinstance(action, TryManoeuvre) else ()
    if action is None or any(ref and ref not in state for ref in named):
        return []
    return [each for each in held_against(state, action) if not is_out(state, state[each.foe])]


def holders(state: State) -> list[Combatant]:
    everyone: list[Combatant] = [*state.people.ticking(), *state.vehicles.values()]
    holding = (
        each for each in everyone if each.conditions and any(held.id == HOLDING for held in each.conditions)
    )
    return [each for each in holding if can_act(state, each) and is_placed(state, each)]


def held_against(state: State, action: Action) -> list[HeldShot]:
    """Lists the shots that are owed before this action."""
    if not isinstance(action, NextTurn | NextRound | TryManoeuvre) or not (waiting := holders(state)):
        return []
    owed: dict[Ref, HeldShot] = {}
    for vehicle, metres in _charges(state, action):
        for holder in waiting:
            ahead = lead(state, holder, vehicle)
            is_passed = ahead is not None and min(0, metres) <= ahead <= max(0, metres) + ALONGSIDE
            # Someone who keeps pace is not passed as the round ends.
            is_met = isinstance(action, TryManoeuvre) or not speed_of(state, holder)
            if is_passed and is_met and are_foes(holder, vehicle):
                distance = _best_moment(state, holder, ahead or 0, metres)
                owed.setdefault(holder.ref, HeldShot(holder.ref, vehicle.ref, distance))
    return list(owed.values())


def _best_moment(state: State, holder: Combatant, ahead: int, metres: int) -> int:
    """The shot comes as the foe draws near or, for guns that only face the other way, once it is past."""
    distance, ride = ALONGSIDE if ahead >= 0 else -ALONGSIDE, state.vehicle_of(holder)
    guns = [each for each in ride.design.of_kind("weapon") if can_fire(ride, each)] if ride else []
    goes_past = (ahead - metres) * distance < 0
    return -distance if goes_past and guns and not any(in_arc(x, -distance) for x in guns) else distance


def _charges(state: State, action: NextTurn | NextRound | TryManoeuvre) -> Iterator[tuple[Vehicle, int]]:
    """Each vehicle that the action would move, and by how many metres."""
    if isinstance(action, TryManoeuvre):
        manoeuvre, vehicle = (
            state.ruleset.manoeuvre.get(action.id or ""),
            state.vehicle_of(state[action.actor]),
        )
        for effect in manoeuvre.passes if manoeuvre else ():
            if vehicle and action.aimed_at and isinstance(effect, Ram | TakePlace):
                beyond = effect.gap if isinstance(effect, TakePlace) else 0
                yield vehicle, (lead(state, state[action.aimed_at], vehicle) or 0) + beyond
    elif ends_the_round(state, action):
        for vehicle in filter(is_under_way, state.vehicles.values()):
            if metres := metres_a_round(state, pace_of(state, vehicle)):
                yield vehicle, metres


def held_shot_of(state: State, holder: Ref) -> HeldShot | None:
    return next((each for each in owed_shots(state) if each.holder == holder), None)


def ends_the_round(state: State, action: Action) -> bool:
    if isinstance(action, NextTurn):
        return not any(has_a_turn_left(state, ref) for ref in state.order.waiting())
    return isinstance(action, NextRound)
