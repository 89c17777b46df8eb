"""An ordered mapping whose copies share most of their memory.

Every step of a log keeps its state. With a plain dict, each wound would copy 20,000 people.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")
_RUN = 128
_BUCKETS = 64
_FEW = 48


class FewEntries(dict[K, V]):
    """So few entries that a whole copy costs less than sharing. It is never changed in place."""

    __slots__ = ()
    find = dict.get

    def rank(self, key: K) -> int:
        return [*self].index(key)

    def keys_from(self, key: K) -> Iterator[K]:
        return islice(self, self.rank(key), None)

    def key_before(self, key: K) -> K | None:
        return [None, *self][self.rank(key)]

    def with_entry(self, key: K, value: V) -> "SharedMap[K, V]":
        copy = FewEntries(self)
        copy[key] = value
        return copy if len(copy) <= _FEW else ManyEntries(copy.items())

    def without(self, key: K) -> "SharedMap[K, V]":
        copy = FewEntries(self)
        copy.pop(key, None)
        return copy

    def __eq__(self, other: object) -> bool:
        """Unlike a dict's, the order counts."""
        return isinstance(other, Mapping) and [*self.items()] == [*other.items()]

    def __ne__(self, other: object) -> bool:
        return not self == other


class ManyEntries(Mapping[K, V]):
    """Entries lie in short runs, in order, and a removed one leaves a hole. Buckets say where each key is."""

    __slots__ = ("_buckets", "_runs", "_size")

    def __init__(self, entries: Iterable[tuple[K, V]] = ()) -> None:
        listed = list(dict(entries).items())
        self._size = len(listed)
        self._runs: tuple[tuple[tuple[K, V] | None, ...], ...] = tuple(
            tuple(listed[start : start + _RUN]) for start in range(0, len(listed) + 1, _RUN)
        )
        self._buckets: tuple[dict[K, int], ...] = tuple({} for _ in range(_BUCKETS))
        for rank, (key, _value) in enumerate(listed):
            self._buckets[hash(key) % _BUCKETS][key] = rank

    def rank(self, key: K) -> int:
        """Grows along the order."""
        return self._buckets[hash(key) % _BUCKETS][key]

    def keys_from(self, key: K) -> Iterator[K]:
        """That key, and those after it."""
        run, offset = divmod(self.rank(key), _RUN)
        return (entry[0] for entry in chain(self._runs[run][offset:], *self._runs[run + 1 :]) if entry)

    def key_before(self, key: K) -> K | None:
        entries = (self._runs[rank // _RUN][rank % _RUN] for rank in range(self.rank(key) - 1, -1, -1))
        return next((entry[0] for entry in entries if entry), None)

    def with_entry(self, key: K, value: V) -> "SharedMap[K, V]":
        """A new key goes last."""
        copy = self._copy()
        rank = self._buckets[hash(key) % _BUCKETS].get(key)
        if rank is None:
            rank = (len(self._runs) - 1) * _RUN + len(self._runs[-1])
            copy._set_rank(key, rank)
            copy._size += 1
        copy._put(rank, (key, value))
        return copy

    def without(self, key: K) -> "SharedMap[K, V]":
        if key not in self:
            return self
        copy = self._copy()
        copy._put(self.rank(key), None)
        copy._set_rank(key, None)
        copy._size -= 1
        return copy

    def _copy(self) -> "ManyEntries[K, V]":
        copy: ManyEntries[K, V] = ManyEntries.__new__(ManyEntries)
        copy._buckets, copy._runs, copy._size = self._buckets, self._runs, self._size
        return copy

    def _put(self, rank: int, entry: tuple[K, V] | None) -> None:
        number, offset = divmod(rank, _RUN)
        runs = list(self._runs)
        runs[number] = (*runs[number][:offset], entry, *runs[number][offset + 1 :])
        if len(runs[-1]) == _RUN:
            runs.append(())
        self._runs = tuple(runs)

    def _set_rank(self, key: K, rank: int | None) -> None:
        buckets = list(self._buckets)
        number = hash(key) % _BUCKETS
        buckets[number] = bucket = buckets[number].copy()
        if rank is None:
            del bucket[key]
        else:
            bucket[key] = rank
        self._buckets = tuple(buckets)

    def _entries(self) -> Iterator[tuple[K, V]]:
        return filter(None, chain.from_iterable(self._runs))

    def __getitem__(self, key: K) -> V:
        rank = self._buckets[hash(key) % _BUCKETS][key]
        entry = self._runs[rank // _RUN][rank % _RUN]
        assert entry is not None  # a hole has no key
        return entry[1]

    def find(self, key: K) -> V | None:
        """As `get`, without the cost of an exception."""
        rank = self._buckets[hash(key) % _BUCKETS].get(key)
        entry = None if rank is None else self._runs[rank // _RUN][rank % _RUN]
        return entry and entry[1]

    def __contains__(self, key: object) -> bool:
        return key in self._buckets[hash(key) % _BUCKETS]

    def __iter__(self) -> Iterator[K]:
        return (key for key, _value in self._entries())

    def __len__(self) -> int:
        return self._size

    def __eq__(self, other: object) -> bool:
        """Unlike a dict's, the order counts."""
        return isinstance(other, Mapping) and [*self._entries()] == [*other.items()]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process hashes differently."""
        return ManyEntries, (list(self._entries()),)

    def __repr__(self) -> str:
        return f"ManyEntries({list(self._entries())})"


SharedMap = FewEntries[K, V] | ManyEntries[K, V]


def shared_map(entries: Iterable[tuple[K, V]] = ()) -> SharedMap[K, V]:
    few = FewEntries(entries)
    return few if len(few) <= _FEW else ManyEntries(few.items())
