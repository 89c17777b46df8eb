"""Who is in the combat, where they sit and in what order they play."""

from collections.abc import Collection, Iterator, Mapping
from itertools import count

from msgspec.structs import replace

from tracker.model import limits
from tracker.model.actions import Begin, Configure, Join, Leave, Order, Seat, Start
from tracker.model.design_check import design_problems, magazine_problems
from tracker.model.facts import (
    OptionsSet,
    Ordered,
    PersonEntered,
    PersonLeft,
    Seated,
    Started,
    VehicleEntered,
    VehicleLeft,
)
from tracker.model.options import option_problems
from tracker.model.refusal import Problem, Refused, located, problem, refuse_any, unknown, within
from tracker.model.state import DESTROYED, Person, Vehicle
from tracker.rules.resolution import Resolution


def configure(res: Resolution, action: Begin | Configure) -> None:
    refuse_any(within(option_problems(action.options), "options"))
    res.record("gm", OptionsSet(action.options))


def begin(res: Resolution, action: Begin) -> None:
    configure(res, action)
    join(res, action)


def start(res: Resolution, action: Start) -> None:
    """Brings in the fleet's members again, as they now stand."""
    if res.state.started:
        raise Refused("The combat has already started.")
    res.record("gm", Started())
    join(res, action)


def join(res: Resolution, action: Join) -> None:
    again = isinstance(action, Start)
    for index, vehicle in enumerate(action.vehicles):
        with located("vehicles", index):
            _check_new(vehicle, res.state.vehicles, again)
            _enter_vehicle(res, vehicle)
    if again:
        _clear_lost_seats(res)
    seated = {(each.vehicle, each.seat): each.id for each in res.state.people.values()}
    for index, person in enumerate(action.people):
        with located("people", index):
            _check_new(person, res.state.people, again)
            _check_seat(res, person.vehicle, person.seat)
            if person.seat and seated.setdefault((person.vehicle, person.seat), person.id) != person.id:
                raise Refused("The seat “{seat}” is already taken.", "seat", seat=person.seat)
            _enter_person(res, person)


def _enter_vehicle(res: Resolution, vehicle: Vehicle) -> None:
    keys = {each.key for each in res.state.vehicles.values() if each.id != vehicle.id}
    if len(keys) >= limits.VEHICLES:
        raise Refused("A combat holds at most {most} vehicles.", most=limits.VEHICLES)
    refuse_any(within(design_problems(vehicle.design), "design"))
    refuse_any(_condition_problems(vehicle))
    key = next(key for key in (vehicle.key, *range(1, limits.VEHICLES + 1)) if key and key not in keys)
    res.record("gm", VehicleEntered(replace(vehicle.completed(), key=key)))


def _check_new(entrant: Vehicle | Person, present: Mapping[str, Vehicle | Person], again: bool) -> None:
    if entrant.id in present and not again:
        raise Refused("Duplicate id: “{value}” is used twice.", "id", value=entrant.id)
    if entrant.fleet and entrant.id not in present:
        members = [each.fleet.member for each in present.values() if each.fleet]
        if entrant.fleet.member in members:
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


def _enter_person(res: Resolution, person: Person) -> None:
    side = person.side or (res.vehicle(person.vehicle).side if person.vehicle else "neutral")
    max_hp = person.hp if person.max_hp is None else person.max_hp
    res.record("gm", PersonEntered(replace(person, side=side, max_hp=max_hp)))


def _clear_lost_seats(res: Resolution) -> None:
    for person in res.state.people.values():
        if person.vehicle and not has_seat(res.vehicle(person.vehicle), person.seat):
            move(res, person, None, None)


def has_seat(vehicle: Vehicle, seat: str | None) -> bool:
    item = vehicle.design.item.get(seat or "")
    return item is not None and item.kind == "seat"


def _check_seat(res: Resolution, vehicle: str | None, seat: str | None) -> None:
    if (vehicle is None) != (seat is None):
        raise Refused("“vehicle” and “seat” go together.")
    if vehicle is not None and not has_seat(aboard := res.vehicle(vehicle, "vehicle"), seat):
        refuse_any([unknown(seat, (each.id for each in aboard.design.of_kind("seat")), "seat")])


def move(res: Resolution, person: Person, vehicle: str | None, seat: str | None) -> None:
    """Whoever steps out of a hidden vehicle stays hidden, and one “Driver” of several says whose."""
    res.record("gm", Seated(person.id, vehicle, seat))
    if person.vehicle and not vehicle:
        left = res.vehicle(person.vehicle)
        if left.visibility == "hidden":
            res.change_person("gm", person.id, "hidden", True)
        if person.name and sum(each.name == person.name for each in res.state.people.values()) > 1:
            res.change_person("gm", person.id, "name", f"{person.name} ({left.label})"[: limits.NAME])


def change_seat(res: Resolution, action: Seat) -> None:
    """Moves a person; whoever sat there takes their old place."""
    person = res.person(action.who)
    _check_seat(res, action.vehicle, action.seat)
    other = res.state.occupant(action.vehicle, action.seat) if action.vehicle and action.seat else None
    move(res, person, action.vehicle, action.seat)
    if other and other.id != person.id:
        move(res, other, person.vehicle, person.seat)


def leave(res: Resolution, action: Leave) -> None:
    if action.who is not None and action.target is None:
        res.record("gm", PersonLeft(res.person(action.who).id))
    elif action.target is not None and action.who is None:
        for person in res.state.aboard(res.vehicle(action.target).id):
            res.record("gm", PersonLeft(person.id))
        res.record("gm", VehicleLeft(action.target))
    else:
        raise Refused("Name either a vehicle (“target”) or a person (“who”).")


def order(res: Resolution, action: Order) -> None:
    if sorted(action.vehicles) != sorted(res.state.vehicles):
        raise Refused("The order must name each vehicle once.", "vehicles")
    res.record("gm", Ordered(action.vehicles))


def free_id(prefix: str, taken: set[str]) -> str:
    """The first id of the series that is not taken; it is added to `taken`."""
    id = next(f"{prefix}{number}" for number in count(1) if f"{prefix}{number}" not in taken)
    taken.add(id)
    return id
