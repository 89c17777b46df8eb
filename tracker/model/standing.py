"""The one definition of each of *no driver*, *stopped*, *cannot act* and *beaten*."""

from collections.abc import Iterator
from typing import Literal

from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.design import DESTROYED
from tracker.model.performance import conditions_of, engine_share, performance, power_share
from tracker.model.ruleset import Ruleset
from tracker.model.state import State

StopCause = Literal["engine", "power", "speed", "steering", "driver", "gutted"]
Inability = Literal["reserve", "condition", "down", "wreck", "gutted", "no_crew"]
PARTY, FOES = 0, 1
CAMPS = {"players": PARTY, "allies": PARTY, "enemies": FOES}  # neutrals are in neither
_FIRING_RANKS = {"gunner": 0, "driver": 2}


def is_party(combatant: Combatant) -> bool:
    """The players and their allies."""
    return CAMPS.get(combatant.side or "") == PARTY


def firing_rank(vehicle: Vehicle, person: Person) -> int:
    """Gunners fire first, and drivers last."""
    return _FIRING_RANKS.get(vehicle.design.item[person.seat or ""].role or "", 1)


def driver_of(state: State, vehicle: Vehicle) -> Person | None:
    """The first listed person who is up, in a driver's seat that is not destroyed."""
    for person in state.aboard(vehicle.id):
        seat = vehicle.design.item[person.seat or ""]
        if seat.role == "driver" and vehicle.degree[seat.id] < DESTROYED and not person.down:
            return person
    return None


def lacks_driver(state: State, vehicle: Vehicle) -> bool:
    return vehicle.design.needs_driver and driver_of(state, vehicle) is None


def is_steered(state: State, vehicle: Vehicle) -> bool:
    return bool(performance(vehicle, state.ruleset).can_steer) and not lacks_driver(state, vehicle)


def is_gutted(vehicle: Vehicle) -> bool:
    return not any(vehicle.structure.values())


def is_immobilised(vehicle: Vehicle, ruleset: Ruleset) -> bool:
    """Whether a vehicle was built to move, and has no top speed left."""
    return vehicle.design.max_speed > 0 and performance(vehicle, ruleset).max_speed == 0


def stop_cause(state: State, vehicle: Vehicle) -> StopCause | None:
    """Why the vehicle is *stopped*, if it is."""
    if vehicle.design.max_speed:
        figures = performance(vehicle, state.ruleset)
        if not figures.max_speed:
            if not engine_share(vehicle, state.ruleset)[0]:
                return "engine"
            return "speed" if power_share(vehicle)[0] else "power"
        if not figures.can_steer:
            return "steering"
        if lacks_driver(state, vehicle):
            return "driver"
    return "gutted" if is_gutted(vehicle) else None


def in_reserve(state: State, combatant: Combatant) -> bool:
    vehicle = state.vehicle_of(combatant)
    return vehicle is not None and vehicle.reserve


def inability(state: State, combatant: Combatant) -> Inability | None:
    """Why the combatant *cannot act*, if that is so."""
    if in_reserve(state, combatant):
        return "reserve"
    if combatant.conditions and any(each.stops for each in conditions_of(combatant, state.ruleset)):
        return "condition"
    if isinstance(combatant, Person):
        return "down" if combatant.down else None
    if combatant.wreck:
        return "wreck"
    if is_gutted(combatant):
        return "gutted"
    if combatant.design.of_kind("seat") and not any(_acting(state, combatant)):
        return "no_crew"
    return None


def can_act(state: State, combatant: Combatant) -> bool:
    return inability(state, combatant) is None


def acting_crew(state: State, vehicle: Vehicle) -> list[Person]:
    """Those who act in the vehicle's turn, having none of their own."""
    return list(_acting(state, vehicle))


def _acting(state: State, vehicle: Vehicle) -> Iterator[Person]:
    for person in state.aboard(vehicle.id):
        if can_act(state, person) and person.ref not in state.order.places:
            yield person


def is_out_for_good(state: State, combatant: Combatant) -> bool:
    """Whether a combatant holds a condition that stops it and has no end, such as having fled."""
    rules = state.ruleset.condition
    return any(
        each.rounds is None and rules[each.id].stops for each in combatant.conditions if each.id in rules
    )


def is_beaten(state: State, combatant: Combatant) -> bool:
    if combatant.conditions and is_out_for_good(state, combatant):
        return True
    if isinstance(combatant, Person):
        return combatant.down
    has_seats = bool(combatant.design.of_kind("seat"))
    lost_crew = has_seats and all(each.down for each in state.aboard(combatant.id))
    return combatant.wreck or lost_crew or stop_cause(state, combatant) is not None
