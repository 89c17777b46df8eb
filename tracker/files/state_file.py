"""The state of a combat, as other programs read it."""

from typing import Any

from tracker.model.performance import performance
from tracker.model.state import Reminder, State, Vehicle


def state_document(state: State) -> dict[str, Any]:
    return {
        "round": state.round,
        "vehicles": {id: _vehicle(each) for id, each in state.vehicles.items()},
        "people": {id: {"hp": each.hp} for id, each in state.people.items()},
        "reminders": [_reminder(each) for each in state.reminders],
    }


def _vehicle(vehicle: Vehicle) -> dict[str, Any]:
    figures = performance(vehicle)
    equipment = {id: {"degree": degree} for id, degree in vehicle.degree.items()}
    for id, stock in vehicle.stock.items():
        equipment[id]["rounds" if vehicle.design.item[id].kind == "ammo" else "count"] = stock
    return {
        "speed": vehicle.speed,
        "max_speed": figures.max_speed,
        "handling": figures.handling,
        "can_steer": figures.can_steer,
        "range": figures.range,
        "kits": vehicle.kits,
        "locations": {
            id: {"armour": armour, "structure": vehicle.structure[id]}
            for id, armour in vehicle.armour.items()
        },
        "equipment": equipment,
    }


def _reminder(reminder: Reminder) -> dict[str, Any]:
    due = {"crew_hit": {"force": reminder.force}, "soak": {"fa": reminder.fa}, "harm": {}}
    return {"who": reminder.who, "kind": reminder.kind, **due[reminder.kind]}
