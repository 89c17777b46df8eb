"""The people of a combat, indexed so that an action costs nothing for those whom it does not touch."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy

from tracker.model.combatants import Person
from tracker.model.shared_map import SharedMap

_EMPTY: SharedMap[str, int] = SharedMap()


def _changes_each_round(person: Person) -> bool:
    return person.breath is not None or bool(person.conditions)


class People(Mapping[str, Person]):
    """By id, as listed. Nothing here is changed in place."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self._people: SharedMap[str, Person] = SharedMap((each.id, each) for each in people)
        self._crews: dict[str, frozenset[str]] = {}
        self._name_counts = self._ticking = _EMPTY
        for person in self._people.values():
            self._reindex(person.id, None, person)

    def with_person(self, person: Person) -> "People":
        people = copy(self)
        people._people = self._people.with_entry(person.id, person)
        people._reindex(person.id, self.get(person.id), person)
        return people

    def without(self, id: str) -> "People":
        people = copy(self)
        people._people = self._people.without(id)
        people._reindex(id, self[id], None)
        return people

    def aboard(self, vehicle: str) -> list[Person]:
        return self._as_listed(self._crews.get(vehicle, ()))

    def on_foot(self) -> list[Person]:
        return [person for person in self.values() if person.vehicle is None]

    def ticking(self) -> list[Person]:
        """Those who hold their breath or a condition."""
        return self._as_listed(self._ticking)

    def has_namesake(self, person: Person) -> bool:
        own = person.id in self and self[person.id].name == person.name
        return bool(person.name) and self._name_counts.get(person.name, 0) > own

    def _as_listed(self, ids: Iterable[str]) -> list[Person]:
        return [self._people[id] for id in sorted(ids, key=self._people.rank)]

    def _reindex(self, id: str, old: Person | None, new: Person | None) -> None:
        if old is None or new is None or (old.name, old.vehicle) != (new.name, new.vehicle):
            if old:
                self._count_in(old, -1)
            if new:
                self._count_in(new, 1)
        if new is None or not _changes_each_round(new):
            self._ticking = self._ticking.without(id)
        elif id not in self._ticking:
            self._ticking = self._ticking.with_entry(id, 1)

    def _count_in(self, person: Person, by: int) -> None:
        if person.name:
            count = self._name_counts.get(person.name, 0) + by
            self._name_counts = self._name_counts.with_entry(person.name, count)
        if person.vehicle:
            crew = self._crews.get(person.vehicle, frozenset())
            self._crews = self._crews | {person.vehicle: crew | {person.id} if by > 0 else crew - {person.id}}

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
