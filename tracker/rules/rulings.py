"""The GM has the last word."""

from msgspec import UNSET
from msgspec.structs import asdict

from tracker.model.actions import Amend, Describe, Done, Note, Set, Speed, TearOff, Wreck
from tracker.model.design_check import magazine_problems
from tracker.model.facts import Noted, Overridden, Struck, TickedOff
from tracker.model.performance import performance
from tracker.model.refusal import Refused, find, refuse_any
from tracker.model.state import DESTROYED, Vehicle
from tracker.rules import equipment
from tracker.rules.resolution import Resolution
from tracker.rules.roster import move


def set_figure(res: Resolution, action: Set) -> None:
    vehicle, figure, value = res.vehicle(action.target), action.figure, action.value
    if value is not None and value < 0 and figure != "handling":
        raise Refused("{value} is negative.", "value", value=value)
    match figure:
        case "max_speed" | "handling" | "range" | "can_steer":
            before = int(getattr(performance(vehicle), figure))
            res.record("ruling", Overridden(vehicle.id, figure, before, value))
        case _ if value is None:
            raise Refused("“{field}” is missing.", field="value")
        case "kits":
            res.change_vehicle("ruling", vehicle.id, "kits", value)
        case "armour" | "structure":
            id = find(vehicle.design.location, action.part or "", "part").id
            armour, structure = vehicle.armour[id], vehicle.structure[id]
            new = (value, structure) if figure == "armour" else (armour, value)
            res.record("ruling", Struck(vehicle.id, id, (armour, new[0]), (structure, new[1])))
        case "degree":
            _set_degree(res, vehicle, action.part or "", value)
        case _:
            _set_stock(res, vehicle, action, value)


def _set_degree(res: Resolution, vehicle: Vehicle, id: str, degree: int) -> None:
    item = find(vehicle.design.item, id, "part")
    if degree > DESTROYED:
        raise Refused("{value} is not from {low} to {high}.", "value", value=degree, low=0, high=DESTROYED)
    revived = item.kind == "battery" and vehicle.degree[id] == DESTROYED
    equipment.change(res, "ruling", vehicle.id, item, degree, item.stock if revived else None)


def _set_stock(res: Resolution, vehicle: Vehicle, action: Set, stock: int) -> None:
    items = vehicle.design.of_kind("ammo" if action.figure == "rounds" else "battery")
    item = find({each.id: each for each in items}, action.part or "", "part")
    degree = vehicle.degree[item.id]
    if item.kind == "ammo":
        refuse_any(magazine_problems(item, stock))
    if stock and degree == DESTROYED:
        degree = 0  # what holds something is there again
    elif not stock and item.kind == "battery":
        degree = DESTROYED
    equipment.change(res, "ruling", vehicle.id, item, degree, stock)


def tear_off(res: Resolution, action: TearOff) -> None:
    vehicle = res.vehicle(action.target)
    id = find(vehicle.design.location, action.location, "location").id
    res.record("ruling", Struck(vehicle.id, id, (vehicle.armour[id], 0), (vehicle.structure[id], 0)))
    for item in vehicle.design.items_in(id):
        if person := res.state.occupant(vehicle.id, item.id):
            move(res, person, None, None)
        if vehicle.degree[item.id] < DESTROYED:
            equipment.change(res, "ruling", vehicle.id, item, DESTROYED)


def wreck(res: Resolution, action: Wreck) -> None:
    res.change_vehicle("wreck", action.target, "wreck", action.wreck)


def speed(res: Resolution, action: Speed) -> None:
    res.change_vehicle("gm", action.target, "speed", action.speed)


def describe(res: Resolution, action: Describe) -> None:
    vehicle = res.vehicle(action.target)
    for field, value in asdict(action).items():
        if field != "target" and value is not UNSET and value != getattr(vehicle, field):
            res.change_vehicle("gm", vehicle.id, field, value)


def amend(res: Resolution, action: Amend) -> None:
    person = res.person(action.who)
    for field, value in asdict(action).items():
        if field != "who" and value is not UNSET and value != getattr(person, field):
            res.change_person("ruling", person.id, field, value)


def note(res: Resolution, action: Note) -> None:
    res.record("gm", Noted(action.text))


def done(res: Resolution, action: Done) -> None:
    person = res.person(action.who)
    theirs = [index for index, each in enumerate(res.state.reminders) if each.who == person.id]
    if action.number > len(theirs):
        raise Refused("{name} has no such reminder.", "number", name=person.label)
    res.record("gm", TickedOff(person.id, theirs[action.number - 1]))
