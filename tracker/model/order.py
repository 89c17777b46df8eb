"""The order of play, and whose turn it is."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.model.combatants import Ref
from tracker.model.shared_map import SharedMap


class TurnOrder(Struct, frozen=True):
    places: SharedMap[Ref, int | None] = field(default_factory=SharedMap)  # each with its initiative total
    current: Ref | None = None
    # When the one whose turn it is leaves, the round goes on from whoever came after them.
    vacated: bool = False
    successor: Ref | None = None

    @property
    def in_progress(self) -> bool:
        return self.current is not None or self.vacated

    def waiting(self) -> Iterator[Ref]:
        """Those whose turn is still to come in this round."""
        if self.current:
            return islice(self.places.keys_from(self.current), 1, None)
        if self.vacated:
            return self.places.keys_from(self.successor) if self.successor else iter(())
        return iter(self.places)

    def with_turn(self, ref: Ref | None) -> "TurnOrder":
        return TurnOrder(self.places, ref)

    def with_newcomer(self, ref: Ref) -> "TurnOrder":
        if ref in self.places:
            return self
        successor = (self.successor or ref) if self.vacated else None
        return replace(self, places=self.places.with_entry(ref, None), successor=successor)

    def without(self, ref: Ref) -> "TurnOrder":
        if ref not in (self.current, self.successor):
            return replace(self, places=self.places.without(ref))
        successor = next(islice(self.places.keys_from(ref), 1, None), None)
        return TurnOrder(self.places.without(ref), None, vacated=True, successor=successor)

    def rearranged(self, places: SharedMap[Ref, int | None]) -> "TurnOrder":
        order = self
        for ref in self.places:
            if ref not in places:
                order = order.without(ref)
        return replace(order, places=places)
