"""The GM's own tables, which the campaign keeps."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.files.catalogue import Gear
from tracker.model.actions import Columns, Dose
from tracker.model.limits import Id
from tracker.text.language import folded


class Catalogue(Struct, frozen=True):
    gear: tuple[Gear, ...] = ()

    def merged(self, incoming: Iterable[Gear]) -> "Catalogue":
        """An incoming line takes the place of the one with its name."""
        return Catalogue(tuple({folded(each.name): each for each in (*self.gear, *incoming)}.values()))

    def count_known(self, incoming: Iterable[Gear]) -> int:
        known = {folded(each.name) for each in self.gear}
        return sum(folded(each.name) in known for each in incoming)

    def replacing(self, old: Gear | None, new: Gear) -> "Catalogue":
        return Catalogue(
            tuple(new if each == old else each for each in self.gear) if old else (*self.gear, new)
        )

    def without(self, gear: Gear | None) -> "Catalogue":
        return Catalogue(tuple(each for each in self.gear if each != gear))

    @property
    def weapons(self) -> list[Gear]:
        return [each for each in self.gear if each.kind == "weapon"]


class HarmTables(Struct, frozen=True):
    """Empty at first: the books' figures for these are not available."""

    strikes: dict[Id, Columns] = {}
    poisons: dict[Id, tuple[Dose, ...]] = {}
