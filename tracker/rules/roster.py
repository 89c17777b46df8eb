"""Who is in the combat, where they sit and in what order they play."""

from collections.abc import Collection, Iterator
from itertools import count

from msgspec.structs import replace

from tracker.rules import limits
from tracker.rules.actions import Begin, Configure, Join, Leave, Order, Seat, Start
from tracker.rules.design_check import design_problems, magazine_problems
from tracker.rules.events import (
    OptionsSet,
    Ordered,
    PersonEntered,
    PersonLeft,
    Seated,
    VehicleEntered,
    VehicleLeft,
)
from tracker.rules.options import option_problems
from tracker.rules.refusal import Problem, Refused, find, problem, refuse_any, unknown, within
from tracker.rules.state import DESTROYED, Person, Vehicle
from tracker.rules.turn import Turn


def configure(turn: Turn, action: Begin | Configure) -> None:
    refuse_any(within(option_problems(action.options), "options"))
    turn.tell("gm", OptionsSet(action.options))


def begin(turn: Turn, action: Begin) -> None:
    configure(turn, action)
    join(turn, action)


def join(turn: Turn, action: Join) -> None:
    """Brings in newcomers. A start brings in the fleet's members again, as they now stand."""
    again = isinstance(action, Start)
    for index, vehicle in enumerate(action.vehicles):
        try:
            _enter_vehicle(turn, vehicle, again)
        except Refused as refusal:
            raise refusal.at("vehicles", index) from None
    if again:
        _clear_lost_seats(turn)
    for index, person in enumerate(action.people):
        try:
            _enter_person(turn, person, again)
        except Refused as refusal:
            raise refusal.at("people", index) from None


def _enter_vehicle(turn: Turn, vehicle: Vehicle, again: bool) -> None:
    others = [each for each in turn.state.vehicles.values() if not (again and each.id == vehicle.id)]
    _check_new(vehicle, others)
    if len(others) >= limits.VEHICLES:
        raise Refused("A combat holds at most {most} vehicles.", most=limits.VEHICLES)
    refuse_any(within(design_problems(vehicle.design), "design"))
    refuse_any(_condition_problems(vehicle))
    keys = {each.key for each in others}
    key = next(key for key in (vehicle.key, *range(1, limits.VEHICLES + 1)) if key and key not in keys)
    turn.tell("gm", VehicleEntered(replace(vehicle.completed(), key=key)))


def _check_new(entrant: Vehicle | Person, others: list[Vehicle] | list[Person]) -> None:
    for other in others:
        if other.id == entrant.id:
            raise Refused("Duplicate id: “{value}” is used twice.", "id", value=entrant.id)
        if entrant.fleet and other.fleet and entrant.fleet.member == other.fleet.member:
            raise Refused("{name} is already in this combat.", name=entrant.label)


def _condition_problems(vehicle: Vehicle) -> Iterator[Problem]:
    design = vehicle.design
    stocked = {item.id: item for item in design.equipment if item.stock is not None}
    fields: dict[str, Collection[str]] = {
        "armour": design.location,
        "structure": design.location,
        "degree": design.item,
        "stock": stocked,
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
        if value < 0 and figure != "handling":
            yield problem("{value} is negative.", "overrides", figure, value=value)


def _enter_person(turn: Turn, person: Person, again: bool) -> None:
    _check_new(person, [each for each in turn.state.people.values() if not (again and each.id == person.id)])
    sitting = _sitting_in(turn, person.vehicle, person.seat)
    if sitting and sitting.id != person.id:
        raise Refused("The seat “{seat}” is already taken.", "seat", seat=person.seat)
    side = person.side or (turn.vehicle(person.vehicle).side if person.vehicle else "neutral")
    max_hp = person.hp if person.max_hp is None else person.max_hp
    turn.tell("gm", PersonEntered(replace(person, side=side, max_hp=max_hp)))


def _clear_lost_seats(turn: Turn) -> None:
    for person in turn.state.people.values():
        if person.vehicle and not has_seat(turn.vehicle(person.vehicle), person.seat):
            move(turn, person, None, None)


def has_seat(vehicle: Vehicle, seat: str | None) -> bool:
    return any(each.id == seat for each in vehicle.design.of_kind("seat"))


def _sitting_in(turn: Turn, vehicle: str | None, seat: str | None) -> Person | None:
    if vehicle is None and seat is None:
        return None
    if vehicle is None or seat is None:
        raise Refused("“vehicle” and “seat” go together.")
    find({each.id: each for each in turn.vehicle(vehicle, "vehicle").design.of_kind("seat")}, seat, "seat")
    return turn.state.occupant(vehicle, seat)


def move(turn: Turn, person: Person, vehicle: str | None, seat: str | None) -> None:
    turn.tell("gm", Seated(person.id, vehicle, seat))


def change_seat(turn: Turn, action: Seat) -> None:
    """Moves a person; whoever sat there takes their old place."""
    person = turn.person(action.who)
    other = _sitting_in(turn, action.vehicle, action.seat)
    move(turn, person, action.vehicle, action.seat)
    if other and other.id != person.id:
        move(turn, other, person.vehicle, person.seat)


def leave(turn: Turn, action: Leave) -> None:
    if action.who is not None and action.target is None:
        turn.tell("gm", PersonLeft(turn.person(action.who).id))
    elif action.target is not None and action.who is None:
        for person in turn.state.aboard(turn.vehicle(action.target).id):
            turn.tell("gm", PersonLeft(person.id))
        turn.tell("gm", VehicleLeft(action.target))
    else:
        raise Refused("Name either a vehicle (“target”) or a person (“who”).")


def order(turn: Turn, action: Order) -> None:
    if sorted(action.vehicles) != sorted(turn.state.vehicles):
        raise Refused("The order must name each vehicle once.", "vehicles")
    turn.tell("gm", Ordered(action.vehicles))


def free_id(prefix: str, taken: set[str]) -> str:
    """The first id of the series that is not taken; it is added to `taken`."""
    id = next(f"{prefix}{number}" for number in count(1) if f"{prefix}{number}" not in taken)
    taken.add(id)
    return id
