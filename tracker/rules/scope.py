"""What a list of effects acts on, and which condition it may be acting for."""

from msgspec import Struct

from tracker.model.combatants import Combatant, Ref
from tracker.model.design import Item


class Scope(Struct, frozen=True, gc=False):
    subject: Ref
    location: str | None = None
    item: Item | None = None
    force: int = 0


class Ticking:
    """Follows the conditions that were held as a round ended, while their effects end and give others.

    A condition is known by its index at that moment. New ones come after all of these.
    """

    def __init__(self, holder: Combatant) -> None:
        self.holder = holder.ref
        self.still_held = list(range(len(holder.conditions)))
        self.current = 0
        self.current_id: str | None = None

    def current_index(self) -> int | None:
        """Where the condition that is acting now stands among its holder's, unless it is gone."""
        return self.still_held.index(self.current) if self.current in self.still_held else None
