"""The state of a combat, as other programs read it."""

from typing import Any

from tracker.model.actions import ref_to_fields
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.performance import performance
from tracker.model.state import Reminder, State
from tracker.rules.geometry import position_of


def state_document(state: State) -> dict[str, Any]:
    document = {
        "round": state.round,
        "vehicles": {id: _vehicle(state, each) for id, each in state.vehicles.items()},
        "people": {id: _person(state, each) for id, each in state.people.items()},
        "reminders": [_reminder(each) for each in state.reminders],
    }
    return document | _if_set(turn=state.order.current and ref_to_fields(state.order.current))


def _if_set(**fields: Any) -> dict[str, Any]:
    """Leaves out what is false, empty or unset. A 0 stays."""
    return {name: value for name, value in fields.items() if value or type(value) is int}


def _vehicle(state: State, vehicle: Vehicle) -> dict[str, Any]:
    figures = performance(vehicle, state.ruleset)
    equipment = {id: {"degree": degree} for id, degree in vehicle.degree.items()}
    for id, stock in vehicle.stock.items():
        equipment[id][vehicle.design.item[id].stock_name] = stock
    extras = _if_set(
        wreck=vehicle.wreck,
        left_behind=vehicle.left_behind,
        tracks=dict(vehicle.tracks),
        shield=vehicle.shield,
        position=position_of(state, vehicle),
        conditions=_conditions(vehicle),
    )
    return {
        "speed": vehicle.speed,
        "max_speed": figures.max_speed,
        "handling": figures.handling,
        "can_steer": bool(figures.can_steer),
        "range": figures.range,
        "kits": vehicle.kits,
        "locations": {
            id: {"armour": armour, "structure": vehicle.structure[id]}
            for id, armour in vehicle.armour.items()
        },
        "equipment": equipment,
        **extras,
    }


def _person(state: State, person: Person) -> dict[str, Any]:
    held = state.attached.get(person.id)
    extras = _if_set(
        position=None if person.vehicle else position_of(state, person),
        left_behind=person.left_behind,
        conditions=_conditions(person),
        rounds=dict(person.rounds),
        tracks=dict(person.tracks),
    )
    return {"hp": person.hp, **extras, **_if_set(attached=held and {"to": held.vehicle, "how": held.how})}


def _conditions(holder: Combatant) -> list[dict[str, Any]]:
    return [
        ({"id": each.id} if each.id else {"text": each.text})
        | {"rounds": each.rounds}
        | _if_set(turns=each.turns)
        for each in holder.conditions
    ]


def _reminder(reminder: Reminder) -> dict[str, Any]:
    due: dict[str, dict[str, Any]] = {
        "crew_hit": {"force": reminder.force},
        "soak": {"fa": reminder.fa},
        "harm": {},
        "note": {"text": reminder.text},
        "request": {"text": reminder.text},
    }
    return {**ref_to_fields(reminder.ref), "kind": reminder.kind, **due[reminder.kind]}
