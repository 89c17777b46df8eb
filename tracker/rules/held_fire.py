"""Who has held their fire, and is owed a shot before a foe rams or goes past."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.model.actions import Action, Announce, Announced, NextRound, NextTurn, TryManoeuvre
from tracker.model.arms import is_armed, working_guns
from tracker.model.combatants import Combatant, Ref, Vehicle
from tracker.model.manoeuvres import ALONGSIDE, HOLDING, Ram, TakePlace
from tracker.model.standing import are_foes, can_act, has_a_turn_left, is_out, pilot_of
from tracker.model.state import State
from tracker.model.step import manoeuvre_of
from tracker.rules.geometry import bears, in_arc, is_placed, lead, metres_a_round, speed_of
from tracker.rules.road import is_under_way, pace_of

_MOVES = ("manoeuvre", "free")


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
                distance = ALONGSIDE if (ahead or 0) >= 0 else -ALONGSIDE
                # Only a round's move is sure to take it past. An overtaking may fail, and is waited for.
                is_sure = not isinstance(action, TryManoeuvre) and ((ahead or 0) - metres) * distance < 0
                for each in (distance, -distance)[: 1 + is_sure]:
                    if _has_a_shot(state, holder, vehicle, each):
                        owed.setdefault(holder.ref, HeldShot(holder.ref, vehicle.ref, each))
    for shot in _once_past(state, waiting) if isinstance(action, NextTurn) else ():
        owed.setdefault(shot.holder, shot)
    return list(owed.values())


def _has_a_shot(state: State, holder: Combatant, foe: Vehicle, distance: int) -> bool:
    """Whether they are not left with only guns that face another way."""
    ride = state.vehicle_of(holder)
    if ride is None or (holder is not ride and is_armed(holder)):
        return True
    guns = working_guns(ride)
    return not guns or any(bears(state, ride, each, foe, -distance) for each in guns)


def _once_past(state: State, waiting: list[Combatant]) -> Iterator[HeldShot]:
    """Yields the shots of fixed guns at the foe whose turn is ending, if it has moved into their arc."""
    foe = state.get(state.order.current)
    if not (isinstance(foe, Vehicle) and state.turn.deeds.find(pilot_of(state, foe).ref) in _MOVES):
        return
    for holder in (each for each in waiting if are_foes(each, foe)):
        gap, ride = lead(state, holder, foe), state.vehicle_of(holder)
        guns = working_guns(ride) if ride else []
        if gap and abs(gap) <= 2 * ALONGSIDE and any(in_arc(x, -gap) and not in_arc(x, gap) for x in guns):
            yield HeldShot(holder.ref, foe.ref, gap)


def _charges(state: State, action: NextTurn | NextRound | TryManoeuvre) -> Iterator[tuple[Vehicle, int]]:
    """Each vehicle that the action would move, and by how many metres."""
    if isinstance(action, TryManoeuvre):
        manoeuvre, vehicle = manoeuvre_of(state, action), state.vehicle_of(state[action.actor])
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
