"""The GM's own tables, which the campaign keeps."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.files.catalogue import Gear
from tracker.model.actions import Columns, Dose
from tracker.model.folding import folded
from tracker.model.limits import Id
from tracker.model.refusal import Refused

_REMEMBERED = 1000


class Catalogue(Struct, frozen=True, omit_defaults=True):
    gear: tuple[Gear, ...] = ()
    binned: tuple[Gear, ...] = ()
    # What a line used to be, with its present name. An item that is still like that was made from it.
    earlier: tuple[tuple[Gear, str], ...] = ()
    language: str = ""  # that the shipped designs and lines were last put into
    game: str = ""  # with none, it is every game's

    def merged(self, incoming: Iterable[Gear]) -> "Catalogue":
        """An incoming line takes the place of the one with its name."""
        lines = {folded(each.name): each for each in (*self.gear, *incoming)}
        changed = ((old, lines[folded(old.name)].name) for old in self.gear if old != lines[folded(old.name)])
        return replace(self, gear=tuple(lines.values()), earlier=(*self.earlier, *changed)[-_REMEMBERED:])

    def count_known(self, incoming: Iterable[Gear]) -> int:
        known = {folded(each.name) for each in self.gear}
        return sum(folded(each.name) in known for each in incoming)

    def replacing(self, old: Gear | None, new: Gear) -> "Catalogue":
        if old is None:
            return replace(self, gear=(*self.gear, new))
        earlier = [
            (was, new.name if name == old.name else name) for was, name in (*self.earlier, (old, old.name))
        ]
        gear = tuple(new if each == old else each for each in self.gear)
        return replace(self, gear=gear, earlier=tuple(earlier[-_REMEMBERED:])) if new != old else self

    def binning(self, gear: Gear) -> "Catalogue":
        return replace(
            self, gear=tuple(each for each in self.gear if each != gear), binned=(*self.binned, gear)
        )

    def restoring(self, gear: Gear) -> "Catalogue":
        if self.count_known([gear]):
            raise Refused("The name “{name}” is used twice.", name=gear.name)
        return replace(
            self, gear=(*self.gear, gear), binned=tuple(each for each in self.binned if each != gear)
        )

    @property
    def weapons(self) -> list[Gear]:
        return [each for each in self.gear if each.kind == "weapon"]


class HarmTables(Struct, frozen=True):
    """Empty at first: the books' figures for these are not available."""

    strikes: dict[Id, Columns] = {}
    poisons: dict[Id, tuple[Dose, ...]] = {}


class Choices(Struct, frozen=True, omit_defaults=True):
    """What the GM has chosen for the whole campaign."""

    game: str = ""  # the key of the one in view
    stocked: frozenset[str] = frozenset()  # the shipped games whose designs have been added
