"""What keeps a vehicle or a person from entering a combat with the figures that it was given."""

from collections.abc import Collection, Iterator

from tracker.model.combatants import SIGNED_FIGURES, Combatant, Person, Vehicle
from tracker.model.design import DESTROYED
from tracker.model.design_check import design_problems, magazine_problems
from tracker.model.refusal import N_, Problem, duplicates, problem, unknown, within
from tracker.model.state import State
from tracker.rules.geometry import has_own_place


def vehicle_problems(vehicle: Vehicle) -> Iterator[Problem]:
    design = vehicle.design
    if found := list(within(design_problems(design), "design")):
        yield from found
        return
    fields: dict[str, Collection[str]] = {
        "armour": design.location,
        "structure": design.location,
        "degree": design.item,
        "stock": [item.id for item in design.equipment if item.stock is not None],
    }
    for field, parts in fields.items():
        yield from (unknown(id, parts, field) for id in getattr(vehicle, field) if id not in parts)
    for id, degree in vehicle.degree.items():
        if degree > DESTROYED:
            yield problem("{value} is not from {low} to {high}.", "degree", id, value=degree, low=0, high=3)
    for magazine in design.of_kind("ammo"):
        yield from within(
            magazine_problems(magazine, vehicle.stock.get(magazine.id, 0)), "stock", magazine.id
        )
    for figure, value in vehicle.overrides.items():
        if value < 0 and figure not in SIGNED_FIGURES:
            yield problem("{value} is negative.", "overrides", figure, value=value)
    yield from _condition_problems(vehicle, design.location)


def person_problems(person: Person) -> Iterator[Problem]:
    yield from within(duplicates(each.id for each in person.weapons), "weapons")
    counted = [each.id for each in person.weapons if each.rounds is not None]
    yield from (unknown(id, counted, "rounds") for id in person.rounds if id not in counted)
    if person.vehicle and has_own_place(person):
        yield problem("{name} is aboard a vehicle, and is where it is.", "position", name=person.label)
    yield from _condition_problems(person, ())


def _condition_problems(holder: Combatant, locations: Collection[str]) -> Iterator[Problem]:
    for index, held in enumerate(holder.conditions):
        if held.id is None and not held.text:
            yield problem("Name the condition by either “id” or “text”.", "conditions", index)
        if held.location is not None and held.location not in locations:
            yield unknown(held.location, locations, "conditions", index, "location")


def order_problems(state: State, combatant: Combatant) -> Iterator[Problem]:
    """Orders that the combatant could never follow."""
    vehicle = state.vehicle_of(combatant)
    needs_wheels = combatant.orders == "ram" or (combatant.orders == "escape" and vehicle)
    if needs_wheels and not (vehicle and vehicle.design.max_speed):
        text = N_("{name} cannot follow these orders, which need a vehicle that moves.")
        yield problem(text, "orders", name=combatant.label)
    if isinstance(combatant, Vehicle) and combatant.arrives and not combatant.reserve:
        yield problem("{name} is not in reserve, so it cannot arrive.", "arrives", name=combatant.label)
