"""How much the players see of each combatant."""

from tracker.model.combatants import Combatant, Shown, Vehicle, has_stock_name
from tracker.model.state import State


def visibility(state: State, combatant: Combatant) -> Shown:
    if isinstance(combatant, Vehicle):
        return combatant.visibility
    vehicle = state.vehicle_of(combatant)
    if combatant.hidden or (vehicle and vehicle.visibility == "hidden"):
        return "hidden"
    if vehicle and vehicle.side == combatant.side:
        return vehicle.visibility
    return "exact" if combatant.side == "players" else "vague"


def public_name(state: State, combatant: Combatant) -> str:
    """A mere “Driver” is told apart by its vehicle, whether or not another is hiding somewhere."""
    vehicle = state.vehicle_of(combatant)
    if vehicle and vehicle is not combatant and has_stock_name(vehicle, combatant):
        return f"{combatant.label} ({vehicle.label})"
    return combatant.label
