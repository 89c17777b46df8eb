"""Who has held their fire, and is owed a shot before a foe rams or goes past."""

from collections.abc import Iterator

from tracker.model.actions import Action, NextRound, NextTurn, TryManoeuvre
from tracker.model.combatants import Combatant, Ref, Vehicle
from tracker.model.manoeuvres import ALONGSIDE, HOLDING, Ram
from tracker.model.standing import are_foes, can_act
from tracker.model.state import State
from tracker.rules.manoeuvre_check import speed_of
from tracker.rules.road import is_under_way, metres_a_round, pace_of


def holders(state: State) -> list[Combatant]:
    everyone: list[Combatant] = [*state.people.ticking(), *state.vehicles.values()]
    holding = (
        each for each in everyone if each.conditions and any(held.id == HOLDING for held in each.conditions)
    )
    return [each for each in holding if can_act(state, each) and state.position_of(each) is not None]


def held_against(state: State, action: Action) -> list[tuple[Ref, Ref, int]]:
    """Each holder who is owed a shot before this action, with the foe and how far ahead of it they are."""
    if not isinstance(action, NextTurn | NextRound | TryManoeuvre) or not (waiting := holders(state)):
        return []
    owed: dict[Ref, tuple[Ref, Ref, int]] = {}
    for vehicle, end in _charges(state, action):
        low, high = sorted((vehicle.position or 0, end))
        for holder in waiting:
            here = state.position_of(holder) or 0
            # Someone who keeps pace is not passed as the round ends.
            is_met = isinstance(action, TryManoeuvre) or not speed_of(state, holder)
            if is_met and are_foes(holder, vehicle) and low < here + 1 and here <= high + ALONGSIDE:
                distance = ALONGSIDE if here >= (vehicle.position or 0) else -ALONGSIDE
                owed.setdefault(holder.ref, (holder.ref, vehicle.ref, distance))
    return list(owed.values())


def _charges(state: State, action: NextTurn | NextRound | TryManoeuvre) -> Iterator[tuple[Vehicle, int]]:
    """Each vehicle that the action would move, and where to."""
    if isinstance(action, TryManoeuvre):
        manoeuvre, vehicle = (
            state.ruleset.manoeuvre.get(action.id or ""),
            state.vehicle_of(state[action.actor]),
        )
        if (
            manoeuvre
            and vehicle
            and action.aimed_at
            and any(isinstance(each, Ram) for each in manoeuvre.passes)
        ):
            yield vehicle, state.position_of(state[action.aimed_at]) or 0
    elif isinstance(action, NextRound) or not any(
        can_act(state, state[ref]) for ref in state.order.waiting()
    ):
        for vehicle in filter(is_under_way, state.vehicles.values()):
            if metres := metres_a_round(state, pace_of(state, vehicle)):
                yield vehicle, (vehicle.position or 0) + metres
