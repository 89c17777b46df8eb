"""A combat at one moment. Nothing here is changed in place."""

from itertools import chain
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from tracker.model.design import Body, Design
from tracker.model.limits import Count, Id, Name, Signed
from tracker.model.options import Options

Side = Literal["players", "allies", "enemies", "neutral"]
Shown = Literal["exact", "vague", "hidden"]
Override = Literal["max_speed", "handling", "range", "can_steer"]
DESTROYED = 3
_RUN = 128


class Link(Struct, frozen=True):
    """The fleet member that this is a copy of, and the revision that was copied."""

    member: Count
    revision: Count


class Vehicle(Struct, frozen=True, gc=False, omit_defaults=True, kw_only=True):
    id: Id
    name: Name = ""
    design: Design
    side: Side = "enemies"
    shown: Shown | None = None
    reserve: bool = False
    wreck: bool = False
    key: Count = 0
    speed: Count = 0
    kits: Count = 0
    armour: dict[Id, Count] = {}
    structure: dict[Id, Count] = {}
    degree: dict[Id, Count] = {}
    stock: dict[Id, Count] = {}
    overrides: dict[Override, Signed] = {}
    fleet: Link | None = None

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def visibility(self) -> Shown:
        if self.reserve:
            return "hidden"
        return self.shown or ("exact" if self.side == "players" else "vague")

    def completed(self) -> "Vehicle":
        """With every figure that was left out at its undamaged value."""
        design = self.design
        degree = {item.id: self.degree.get(item.id, 0) for item in design.equipment}
        return replace(
            self,
            armour={each.id: self.armour.get(each.id, each.armour) for each in design.locations},
            structure={each.id: self.structure.get(each.id, each.structure) for each in design.locations},
            degree=degree,
            stock={
                item.id: 0 if degree[item.id] == DESTROYED else self.stock.get(item.id, item.stock)
                for item in design.equipment
                if item.stock is not None
            },
        )


def unscathed(design: Design) -> Vehicle:
    return Vehicle(id="vehicle", name=design.name, design=design, kits=design.kits).completed()


class Person(Body, frozen=True, kw_only=True):
    id: Id
    vehicle: Id | None = None
    seat: Id | None = None
    max_hp: Count | None = None
    side: Side | None = None
    hidden: bool = False
    breath: Count | None = None
    fleet: Link | None = None

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def down(self) -> bool:
        return self.hp == 0


def default_crew(design: Design, vehicle: str) -> list[Person]:
    """Each has their seat's id for an id."""
    people = [Person(id=each.seat, vehicle=vehicle, max_hp=each.hp, **asdict(each)) for each in design.crew]
    return [replace(each, name=each.name or design.item[each.id].label) for each in people]


class Reminder(Struct, frozen=True, omit_defaults=True):
    """All that a player, or the GM, still has to do on a sheet."""

    who: str
    kind: Literal["crew_hit", "soak", "harm"]
    cause: str = ""
    force: int = 0
    code: str = ""
    fa: int = 0
    located: bool = False
    part: str | None = None
    ignore_armour: bool = False
    non_lethal: bool = False
    open_die: bool = False


class State(Struct, frozen=True, gc=False):
    round: int = 1
    options: Options = field(default_factory=Options)
    vehicles: dict[str, Vehicle] = {}
    people: dict[str, Person] = {}
    # In runs, so that states share them: a script may leave thousands that nobody ticks off.
    reminder_runs: tuple[tuple[Reminder, ...], ...] = ()
    # Fleet members who have left the combat. Their damage still goes back to the fleet.
    departed_vehicles: tuple[Vehicle, ...] = ()
    departed_people: tuple[Person, ...] = ()
    started: bool = False

    @property
    def reminders(self) -> tuple[Reminder, ...]:
        return tuple(chain.from_iterable(self.reminder_runs))

    @property
    def entrants(self) -> list[Vehicle | Person]:
        return [*self.vehicles.values(), *self.people.values()]

    def with_reminder(self, reminder: Reminder) -> "State":
        *full, last = self.reminder_runs or ((),)
        runs = ((*last, reminder),) if len(last) < _RUN else (last, (reminder,))
        return replace(self, reminder_runs=(*full, *runs))

    def without_reminder(self, index: int) -> "State":
        runs = []
        for run in self.reminder_runs:
            runs.append(run[:index] + run[index + 1 :] if 0 <= index < len(run) else run)
            index -= len(run)
        return replace(self, reminder_runs=tuple(filter(None, runs)))

    def with_vehicle(self, vehicle: Vehicle) -> "State":
        vehicles = self.vehicles.copy()
        vehicles[vehicle.id] = vehicle
        return replace(self, vehicles=vehicles)

    def with_person(self, person: Person) -> "State":
        return replace(self, people={**self.people, person.id: person})

    def occupant(self, vehicle: str, seat: str) -> Person | None:
        for person in self.people.values():
            if person.seat == seat and person.vehicle == vehicle:
                return person
        return None

    def aboard(self, vehicle: str | None) -> list[Person]:
        """The crew of a vehicle; with None, the people on foot."""
        return [person for person in self.people.values() if person.vehicle == vehicle]
