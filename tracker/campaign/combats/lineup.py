"""Bringing vehicles and people into a combat, from a design or from the fleet."""

from collections.abc import Iterable, Sequence
from itertools import count

from msgspec.structs import replace

from tracker.campaign.fleet.fleet_sync import can_sit, fielded
from tracker.campaign.records import Record
from tracker.files.design_file import all_problems
from tracker.model import limits
from tracker.model.actions import Join
from tracker.model.combatants import Link, Person, Side, Vehicle, default_crew, unscathed
from tracker.model.design import Design
from tracker.model.ids import free_id
from tracker.model.refusal import Refused
from tracker.rules.perform import Step


def check_ready(design: Design) -> None:
    if all_problems(design):
        raise Refused(
            "{name} is still a draft. Its problems are listed under its schematic, in the Garage.",
            name=design.name,
        )


class Lineup:
    """Gathers newcomers into one action. An id is never used twice in a log, even by one who left."""

    def __init__(
        self, steps: Sequence[Step] = (), side: Side = "enemies", speed: int = 0, reserve: bool = False
    ) -> None:
        joins = [step.action for step in steps if isinstance(step.action, Join)]
        self._ids = {each.id for join in joins for each in join.vehicles}
        self._ids |= {each.id for join in joins for each in join.people}
        self._names = {each.label for each in steps[-1].state.vehicles.values()} if steps else set()
        self.side, self.speed, self.reserve = side, speed, reserve
        self.vehicles: list[Vehicle] = []
        self.people: list[Person] = []

    def action(self) -> Join:
        return Join(tuple(self.vehicles), tuple(self.people))

    def add_design(self, design: Design, how_many: int = 1, name: str = "", *, crewed: bool = True) -> None:
        check_ready(design)
        for label in self._labels(name or design.name, how_many):
            id = self._add_vehicle(replace(unscathed(design), name=label))
            for person in default_crew(design, id) if crewed else ():
                self.add_person(person)

    def add_fleet(self, vehicles: Iterable[Record[Vehicle]], people: Iterable[Record[Person]]) -> None:
        """A person takes their usual seat if their vehicle comes too."""
        entered = {}
        for record in vehicles:
            self._add_vehicle(fielded(record.body, Link(record.id, record.revision)))
            entered[str(record.id)] = self.vehicles[-1]
        for member in people:
            person = replace(member.body, fleet=Link(member.id, member.revision))
            vehicle = entered.get(person.vehicle or "")
            if vehicle and can_sit(vehicle, person.seat) and not self._is_taken(vehicle, person.seat):
                self.add_person(replace(person, vehicle=vehicle.id))
            else:
                self.add_person(replace(person, vehicle=None, seat=None))

    def add_person(self, person: Person) -> None:
        hidden = person.hidden or (self.reserve and person.vehicle is None)
        self.people.append(replace(person, id=free_id("p", self._ids), side=self.side, hidden=hidden))

    def _is_taken(self, vehicle: Vehicle, seat: str | None) -> bool:
        return any((each.vehicle, each.seat) == (vehicle.id, seat) for each in self.people)

    def _add_vehicle(self, vehicle: Vehicle) -> str:
        id = free_id("v", self._ids)
        self.vehicles.append(replace(vehicle, id=id, side=self.side, speed=self.speed, reserve=self.reserve))
        return id

    def _labels(self, name: str, how_many: int) -> list[str]:
        if how_many == 1 and not {name, f"{name} 1"} & self._names:
            labels = [name]
        else:
            numbered = (
                f"{name[: limits.NAME - 4]} {number}" for number in count(2 if name in self._names else 1)
            )
            free = (label for label in numbered if label not in self._names)
            labels = [next(free) for _ in range(how_many)]
        self._names.update(labels)
        return labels
