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
from tracker.rules.resolution import Turn
from tracker.rules.roster import move


def set_figure(turn: Turn, action: Set) -> None:
    vehicle, figure, value = turn.vehicle(action.target), action.figure, action.value
    if value is not None and value < 0 and figure != "handling":
        raise Refused("{value} is negative.", "value", value=value)
    match figure:
        case "max_speed" | "handling" | "range" | "can_steer":
            before = int(getattr(performance(vehicle), figure))
            turn.tell("ruling", Overridden(vehicle.id, figure, before, value))
        case _ if value is None:
            raise Refused("“{field}” is missing.", field="value")
        case "kits":
            turn.change_vehicle("ruling", vehicle.id, "kits", value)
        case "armour" | "structure":
            id = find(vehicle.design.location, action.part or "", "part").id
            armour, structure = vehicle.armour[id], vehicle.structure[id]
            new = (value, structure) if figure == "armour" else (armour, value)
            turn.tell("ruling", Struck(vehicle.id, id, (armour, new[0]), (structure, new[1])))
        case "degree":
            _set_degree(turn, vehicle, action.part or "", value)
        case _:
            _set_stock(turn, vehicle, action, value)


def _set_degree(turn: Turn, vehicle: Vehicle, id: str, degree: int) -> None:
    item = find(vehicle.design.item, id, "part")
    if degree > DESTROYED:
        raise Refused("{value} is not from {low} to {high}.", "value", value=degree, low=0, high=DESTROYED)
    revived = item.kind == "battery" and vehicle.degree[id] == DESTROYED
    equipment.change(turn, "ruling", vehicle.id, item, degree, item.stock if revived else None)


def _set_stock(turn: Turn, vehicle: Vehicle, action: Set, stock: int) -> None:
    items = vehicle.design.of_kind("ammo" if action.figure == "rounds" else "battery")
    item = find({each.id: each for each in items}, action.part or "", "part")
    degree = vehicle.degree[item.id]
    if item.kind == "ammo":
        refuse_any(magazine_problems(item, stock))
    if stock and degree == DESTROYED:
        degree = 0  # what holds something is there again
    elif not stock and item.kind == "battery":
        degree = DESTROYED
    equipment.change(turn, "ruling", vehicle.id, item, degree, stock)


def tear_off(turn: Turn, action: TearOff) -> None:
    vehicle = turn.vehicle(action.target)
    id = find(vehicle.design.location, action.location, "location").id
    turn.tell("ruling", Struck(vehicle.id, id, (vehicle.armour[id], 0), (vehicle.structure[id], 0)))
    for item in vehicle.design.items_in(id):
        if person := turn.state.occupant(vehicle.id, item.id):
            move(turn, person, None, None)
        if vehicle.degree[item.id] < DESTROYED:
            equipment.change(turn, "ruling", vehicle.id, item, DESTROYED)


def wreck(turn: Turn, action: Wreck) -> None:
    turn.change_vehicle("wreck", action.target, "wreck", action.wreck)


def speed(turn: Turn, action: Speed) -> None:
    turn.change_vehicle("gm", action.target, "speed", action.speed)


def describe(turn: Turn, action: Describe) -> None:
    vehicle = turn.vehicle(action.target)
    for field, value in asdict(action).items():
        if field != "target" and value is not UNSET and value != getattr(vehicle, field):
            turn.change_vehicle("gm", vehicle.id, field, value)


def amend(turn: Turn, action: Amend) -> None:
    person = turn.person(action.who)
    for field, value in asdict(action).items():
        if field != "who" and value is not UNSET and value != getattr(person, field):
            turn.change_person("ruling", person.id, field, value)


def note(turn: Turn, action: Note) -> None:
    turn.tell("gm", Noted(action.text))


def done(turn: Turn, action: Done) -> None:
    person = turn.person(action.who)
    theirs = [index for index, each in enumerate(turn.state.reminders) if each.who == person.id]
    if action.number > len(theirs):
        raise Refused("{name} has no such reminder.", "number", name=person.label)
    turn.tell("gm", TickedOff(person.id, theirs[action.number - 1]))
