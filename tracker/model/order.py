"""The order of play, and whose turn it is."""

from collections.abc import Iterator
from itertools import chain, islice

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.model.combatants import Ref
from tracker.model.shared_map import FewEntries, SharedMap


class TurnOrder(Struct, frozen=True):
    places: SharedMap[Ref, int | None] = field(default_factory=FewEntries)  # each with its initiative total
    current: Ref | None = None
    in_progress: bool = False  # turns are running, even if the one who had the turn has left
    # Who has had their turn this round: `reached` and all before them, and those in `had`.
    # A set alone would cost each turn as much as there are combatants.
    reached: Ref | None = None
    had: frozenset[Ref] = frozenset()
    put_off: tuple[Ref, ...] = ()  # who gave up a turn that had begun

    def has_had(self, ref: Ref) -> bool:
        rank = self.places.rank
        return ref in self.had or (self.reached is not None and rank(ref) <= rank(self.reached))

    def due(self) -> Iterator[Ref]:
        """Those who have not had their turn, in order."""
        rest = islice(self.places.keys_from(self.reached), 1, None) if self.reached else iter(self.places)
        return (ref for ref in rest if ref not in self.had) if self.had else rest

    def waiting(self) -> Iterator[Ref]:
        """Those whose turn is still to come in this round, with those who wait for the others last."""
        return chain(self.due(), filter(self.has_had, self.put_off))

    def with_turn(self, ref: Ref | None, *, alone: bool = False) -> "TurnOrder":
        """Gives the turn. All before them have then had theirs too, unless it is theirs `alone`."""
        if ref is None:
            return replace(self, current=None, in_progress=False)
        put_off = tuple(each for each in self.put_off if each != ref) if self.put_off else ()
        if alone:
            return TurnOrder(self.places, ref, True, self.reached, self.had | {ref}, put_off)
        waited_for_all = ref in self.put_off and self.has_had(ref)
        reached = [*self.places][-1] if waited_for_all else ref
        return TurnOrder(self.places, ref, True, reached, self.had, put_off)

    def with_wait(self, ref: Ref, *, in_order: bool) -> "TurnOrder":
        """Puts a turn off until the others have had theirs or, with `in_order`, until its place comes."""
        order = replace(self, current=None, put_off=(*self.put_off, ref))
        return replace(order, reached=None, had=self._everyone_had() - {ref}) if in_order else order

    def for_a_new_round(self) -> "TurnOrder":
        return TurnOrder(self.places, self.current, self.in_progress)

    def with_newcomer(self, ref: Ref) -> "TurnOrder":
        return self if ref in self.places else replace(self, places=self.places.with_entry(ref, None))

    def without(self, ref: Ref) -> "TurnOrder":
        return TurnOrder(
            self.places.without(ref),
            None if self.current == ref else self.current,
            self.in_progress,
            self.places.key_before(ref) if self.reached == ref else self.reached,
            self.had - {ref} if ref in self.had else self.had,
            tuple(each for each in self.put_off if each != ref),
        )

    def rearranged(self, places: SharedMap[Ref, int | None]) -> "TurnOrder":
        current = self.current if self.current in places else None
        put_off = tuple(each for each in self.put_off if each in places)
        return TurnOrder(places, current, self.in_progress, None, self._everyone_had(), put_off)

    def _everyone_had(self) -> frozenset[Ref]:
        return self.had | frozenset(filter(self.has_had, self.places))
