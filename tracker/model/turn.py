"""What has been spent in the round: who has acted, what has fired, and what waits for held fire."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.model.actions import Announced
from tracker.model.combatants import Ref
from tracker.model.shared_map import FewEntries, SharedMap

Deed = Literal["shot", "manoeuvre", "free", "other"]  # after a free one, a lone rider may still fire
Mount = tuple[str, str]  # a vehicle, and one of its weapons


class Turn(Struct, frozen=True, gc=False):
    deeds: SharedMap[Ref, Deed] = field(default_factory=FewEntries)
    fired: frozenset[Mount] = frozenset()
    interrupted: Announced | None = None
    grudges: SharedMap[Ref, Ref] = field(
        default_factory=FewEntries
    )  # who last hurt each. These outlast the round.
    has_moves: bool = False  # the table has recorded a move, in any round

    def without_deeds(self, refs: Iterable[Ref]) -> "Turn":
        deeds = self.deeds
        for ref in refs:
            deeds = deeds.without(ref)
        return replace(self, deeds=deeds)

    def for_a_new_round(self) -> "Turn":
        return Turn(grudges=self.grudges, has_moves=self.has_moves)
