"""What the players may know. It is built from nothing, piece by piece, and is all that reaches them."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.combatants import Combatant, Person, Shown, Vehicle
from tracker.model.design import Design
from tracker.model.performance import performance
from tracker.model.state import State
from tracker.text.status import Occupant, Tag, person_tag, status_tags, vague_condition


class Inside(NamedTuple):
    """A vehicle whose exact figures are shown."""

    damage: Vehicle  # only its parts and their state
    crew: dict[str, Occupant]
    speed: int
    top_speed: int
    tags: list[Tag]


class SeenVehicle(NamedTuple):
    name: str
    side: str
    condition: Tag
    inside: Inside | None


class PlayersView(NamedTuple):
    round: int
    vehicles: list[SeenVehicle]
    on_foot: list[Tag]


def visibility(state: State, combatant: Combatant) -> Shown:
    if isinstance(combatant, Vehicle):
        return combatant.visibility
    vehicle = state.vehicle_of(combatant)
    if combatant.hidden or (vehicle and vehicle.visibility == "hidden"):
        return "hidden"
    if vehicle and vehicle.side == combatant.side:
        return vehicle.visibility
    return "exact" if combatant.side == "players" else "vague"


def players_view(state: State) -> PlayersView:
    vehicles = [_seen(state, each) for each in state.vehicles.values() if each.visibility != "hidden"]
    on_foot = [_tag(state, each) for each in state.people.on_foot() if visibility(state, each) != "hidden"]
    return PlayersView(state.round, vehicles, on_foot)


def _tag(state: State, person: Person) -> Tag:
    if visibility(state, person) == "exact":
        return person_tag(state, person)
    return (f"{person.label} ✕", "bad") if person.down else (person.label, "plain")


def _seen(state: State, vehicle: Vehicle) -> SeenVehicle:
    inside = _inside(state, vehicle) if vehicle.visibility == "exact" else None
    return SeenVehicle(vehicle.label, vehicle.side, vague_condition(state, vehicle), inside)


def _inside(state: State, vehicle: Vehicle) -> Inside:
    design = vehicle.design
    parts = Design(
        chassis=design.chassis,
        locations=tuple(replace(each, note="") for each in design.locations),
        hit_tables=tuple(replace(each, note="") for each in design.hit_tables),
        equipment=tuple(replace(each, note="") for each in design.equipment),
    )
    damage = Vehicle(
        id="",
        design=parts,
        armour=vehicle.armour,
        structure=vehicle.structure,
        degree=vehicle.degree,
        stock=vehicle.stock,
    )
    seen = (each for each in state.aboard(vehicle.id) if visibility(state, each) != "hidden")
    crew = {each.seat or "": Occupant("", _tag(state, each)) for each in seen}
    top_speed = performance(vehicle, state.ruleset).max_speed
    return Inside(damage, crew, vehicle.speed, top_speed, status_tags(state, vehicle))
