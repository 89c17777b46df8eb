"""The people of a combat, indexed so that an action costs nothing for those whom it does not touch."""

from collections.abc import Callable, Iterable, Iterator, Mapping, ValuesView
from typing import NamedTuple

from tracker.model.combatants import Person
from tracker.model.shared_map import SharedMap, shared_map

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
        return _Indexes(seats, name_counts, ticking).with_ticking(person.id, present and _is_ticking(person))

    def with_ticking(self, id: str, is_ticking: bool) -> "_Indexes":
        if is_ticking == (id in self.ticking):
            return self
        ticking = self.ticking.with_entry(id, None) if is_ticking else self.ticking.without(id)
        return _Indexes(self.seats, self.name_counts, ticking)


def _is_ticking(person: Person) -> bool:
    return person.breath is not None or bool(person.conditions)


class People(Mapping[str, Person]):
    """By id, as listed. Nothing here is changed in place."""

    __slots__ = ("_crews", "_indexes", "by_id")

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.by_id: SharedMap[str, Person] = shared_map((each.id, each) for each in people)
        self._indexes = _Indexes({}, shared_map(), shared_map())
        self._crews: dict[str, list[Person]] = {}  # of the vehicles that have been asked about
        for person in self.by_id.values():
            self._indexes = self._indexes.with_person(person, self.by_id.rank, present=True)

    @staticmethod
    def _of(people: SharedMap[str, Person], indexes: _Indexes) -> "People":
        made = People.__new__(People)
        made.by_id, made._indexes, made._crews = people, indexes, {}
        return made

    def with_person(self, person: Person) -> "People":
        people, indexes = self.by_id.with_entry(person.id, person), self._indexes
        old = self.by_id.get(person.id)
        if old and (old.vehicle, old.seat, old.name) == (person.vehicle, person.seat, person.name):
            indexes = indexes.with_ticking(person.id, _is_ticking(person))
        else:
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
        made = self._of(self.by_id.with_entry(person.id, person), self._indexes)
        if len(self._crews) < _FEW_CREWS:
            made._crews = self._crews.copy()
            made._crews.pop(person.vehicle or "", None)
        return made

    def without(self, id: str) -> "People":
        indexes = self._indexes.with_person(self[id], self.by_id.rank, present=False)
        return self._of(self.by_id.without(id), indexes)

    def occupant(self, vehicle: str, seat: str) -> Person | None:
        id = self._indexes.seats.get(vehicle, {}).get(seat)
        return None if id is None else self.by_id[id]

    def aboard(self, vehicle: str) -> list[Person]:
        if (crew := self._crews.get(vehicle)) is None:
            crew = self._crews[vehicle] = [
                self.by_id[id] for id in self._indexes.seats.get(vehicle, {}).values()
            ]
        return crew

    def on_foot(self) -> list[Person]:
        return [person for person in self.values() if person.vehicle is None]

    def ticking(self) -> list[Person]:
        """Those who hold their breath or a condition."""
        if not self._indexes.ticking:
            return []
        return [self.by_id[id] for id in sorted(self._indexes.ticking, key=self.by_id.rank)]

    def values(self) -> ValuesView[Person]:
        return self.by_id.values()

    def has_namesake(self, person: Person) -> bool:
        own = 1 if person.id in self and self[person.id].name == person.name else 0
        return self._indexes.name_counts.get(person.name, 0) > own

    def __getitem__(self, id: str) -> Person:
        return self.by_id[id]

    def __contains__(self, id: object) -> bool:
        return id in self.by_id

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_id)

    def __len__(self) -> int:
        return len(self.by_id)

    def __repr__(self) -> str:
        return f"People({list(self.values())})"
