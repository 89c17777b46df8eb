"""What a list of effects acts on, and which condition it may be acting for."""

from msgspec import Struct

from tracker.model.combatants import Combatant, Ref
from tracker.model.design import Item
from tracker.model.dice_code import DiceCode
from tracker.model.effects import Effects
from tracker.model.tables import Facing


class Scope(Struct, frozen=True, gc=False):
    subject: Ref
    location: str | None = None
    item: Item | None = None
    force: int = 0
    damage: int = 0  # of the blow, before the armour
    facing: Facing | None = None
    roll: int = 0  # of the table that these effects are in
    row: str = ""  # the name of the last row that had one
    aimed: Item | None = None  # the first of the layers that the blow crosses


class Delivery(Struct, frozen=True, gc=False):
    """How a blow arrives."""

    ignore_armour: bool = False
    aimed: Item | None = None  # it has one critical, on this item, in place of the check
    pierce: int = 0
    family: str | None = None
    facing: Facing | None = None


class Harm(Struct, frozen=True, gc=False):
    """A wound that is about to be dealt."""

    cause: str  # also the id of its rule
    code: DiceCode
    located: bool = False
    part: str | None = None
    ignore_armour: bool = False
    non_lethal: bool = False
    fa: int = 0
    open_die: bool = False
    pierce: int = 0
    already_rolled: bool = False  # the trail has told how the amount was reached


PLAIN = Delivery()
# Effects that are still to be applied: the rule that lists them, and what they act on.
Due = tuple[str, Effects, Scope]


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
