"""The people of a combat, indexed so that an action costs nothing for those whom it does not touch."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from tracker.model.combatants import Person
from tracker.model.shared_map import SharedMap

_FEW_CREWS = 16  # so few are worth handing on to the next state


class _Indexes(NamedTuple):
    seats: dict[str, dict[str, str]]  # by vehicle, then by seat: who sits there, as they are listed
    name_counts: SharedMap[str, int]
    ticking: SharedMap[str, None]

    def with_person(self, person: Person, rank: Callable[[str], int], present: bool) -> "_Indexes":
        """Counts a person in, or out."""
        seats, name_counts, ticking = self
        if person.vehicle and person.seat:
            crew = {seat: id for seat, id in seats.get(person.vehicle, {}).items() if id != person.id}
            if present:
                crew[person.seat] = person.id
            seats = seats | {person.vehicle: dict(sorted(crew.items(), key=lambda pair: rank(pair[1])))}
        if person.name:
            count = name_counts.get(person.name, 0)
            name_counts = name_counts.with_entry(person.name, count + 1 if present else count - 1)
        if _is_ticking(person):
            ticking = ticking.with_entry(person.id, None) if present else ticking.without(person.id)
        return _Indexes(seats, name_counts, ticking)


def _is_ticking(person: Person) -> bool:
    return person.breath is not None or bool(person.conditions)


def _indexed_by(person: Person) -> tuple[object, ...]:
    return person.vehicle, person.seat, person.name, _is_ticking(person)


class People(Mapping[str, Person]):
    """By id, as listed. Nothing here is changed in place."""

    __slots__ = ("_crews", "_indexes", "_people")

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self._people: SharedMap[str, Person] = SharedMap((each.id, each) for each in people)
        self._indexes = _Indexes({}, SharedMap(), SharedMap())
        self._crews: dict[str, list[Person]] = {}  # of the vehicles that have been asked about
        for person in self._people.values():
            self._indexes = self._indexes.with_person(person, self._people.rank, present=True)

    @staticmethod
    def _of(people: SharedMap[str, Person], indexes: _Indexes) -> "People":
        made = People.__new__(People)
        made._people, made._indexes, made._crews = people, indexes, {}
        return made

    def with_person(self, person: Person) -> "People":
        people, indexes = self._people.with_entry(person.id, person), self._indexes
        old = self._people.get(person.id)
        if old is None or _indexed_by(old) != _indexed_by(person):
            if old:
                indexes = indexes.with_person(old, people.rank, present=False)
            indexes = indexes.with_person(person, people.rank, present=True)
        made = self._of(people, indexes)
        if len(self._crews) < _FEW_CREWS:
            made._crews = self._crews.copy()
            for each in (old or person, person):
                made._crews.pop(each.vehicle or "", None)
        return made

    def with_figures(self, person: Person) -> "People":
        """The quick way, for a change that no index depends on: hit points, or rounds."""
        made = self._of(self._people.with_entry(person.id, person), self._indexes)
        if len(self._crews) < _FEW_CREWS:
            made._crews = self._crews.copy()
            made._crews.pop(person.vehicle or "", None)
        return made

    def without(self, id: str) -> "People":
        indexes = self._indexes.with_person(self[id], self._people.rank, present=False)
        return self._of(self._people.without(id), indexes)

    def occupant(self, vehicle: str, seat: str) -> Person | None:
        id = self._indexes.seats.get(vehicle, {}).get(seat)
        return None if id is None else self._people[id]

    def aboard(self, vehicle: str) -> list[Person]:
        if (crew := self._crews.get(vehicle)) is None:
            crew = self._crews[vehicle] = [
                self._people[id] for id in self._indexes.seats.get(vehicle, {}).values()
            ]
        return crew

    def on_foot(self) -> list[Person]:
        return [person for person in self.values() if person.vehicle is None]

    def ticking(self) -> list[Person]:
        """Those who hold their breath or a condition."""
        if not self._indexes.ticking:
            return []
        return [self._people[id] for id in sorted(self._indexes.ticking, key=self._people.rank)]

    def has_namesake(self, person: Person) -> bool:
        own = 1 if person.id in self and self[person.id].name == person.name else 0
        return self._indexes.name_counts.get(person.name, 0) > own

    def __getitem__(self, id: str) -> Person:
        return self._people[id]

    def __contains__(self, id: object) -> bool:
        return id in self._people

    def __iter__(self) -> Iterator[str]:
        return iter(self._people)

    def __len__(self) -> int:
        return len(self._people)

    def __repr__(self) -> str:
        return f"People({list(self.values())})"
