"""The equipment catalogue, and writing it as a spreadsheet."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct, convert, to_builtins

from tracker.files.cells import csv_lines
from tracker.files.disk import replacing
from tracker.files.validation import type_problems
from tracker.model.design import Item, Kind, Role, Specific, SpecificKind
from tracker.model.design_check import item_problems, magazine_problems
from tracker.model.limits import Code, Count, Id, Positive, Text
from tracker.model.refusal import N_, Refused, refuse_any
from tracker.text import terms
from tracker.text.language import _

HEADINGS = {
    "name": N_("Name"),
    "kind": N_("Kind"),
    "spaces": N_("Spaces"),
    "damage": N_("Damage"),
    "rounds": N_("Rounds"),
    "count": N_("Units"),
    "family": N_("Family"),
    "role": N_("Role"),
    "specific": N_("Specific"),
    "specific_damage": N_("Specific damage"),
    "range": N_("Range (m)"),
    "fa": N_("FA"),
    "note": N_("Note"),
}
WORDS: dict[str, Mapping[Any, str]] = {
    "kind": terms.KINDS,
    "family": terms.FAMILIES,
    "role": terms.ROLES,
    "specific": terms.SPECIFICS,
}


class Gear(Struct, frozen=True, omit_defaults=True):
    """A line of the catalogue. A weapon with rounds comes with its magazine."""

    name: Id
    kind: Kind
    spaces: Positive = 1
    damage: Code | None = None
    rounds: Count | None = None
    count: Count | None = None
    family: Id | None = None
    role: Role | None = None
    specific: SpecificKind | None = None
    specific_damage: Code | None = None
    range: Positive | None = None
    fa: Count | None = None
    note: Text = ""

    def as_item(self, id: str = "-", location: str = "-") -> Item:
        """With no id or location, an item that is in no vehicle."""
        return Item(
            id=id,
            name=self.name,
            kind=self.kind,
            location=location,
            spaces=self.spaces,
            damage=self.damage,
            family=self.family,
            specific=Specific(self.specific, self.specific_damage or 0) if self.specific else None,
            rounds=None if self.kind == "weapon" else self.rounds,
            count=self.count,
            role=self.role,
            range=self.range,
            fa=self.fa,
            note=self.note,
        )


def checked_gear(fields: dict[str, Any]) -> Gear:
    refuse_any(type_problems(fields, Gear))
    gear = convert(fields, Gear)
    if (gear.specific is None) != (gear.specific_damage is None):
        raise Refused("Specific damage needs both a kind and a dice code.", "specific")
    item = gear.as_item()
    refuse_any(item_problems(item))
    refuse_any(magazine_problems(item, gear.rounds or 0))
    return gear


def gear_cells(gear: Gear) -> list[str | int | None]:
    fields = to_builtins(gear) | {"spaces": gear.spaces}
    words = {name: _(WORDS[name][value]) for name, value in fields.items() if value in WORDS.get(name, ())}
    return [(fields | words).get(name) for name in HEADINGS]


def write_catalogue(catalogue: Iterable[Gear], path: Path) -> None:
    rows: list[list[str | int | None]] = [
        [_(heading) for heading in HEADINGS.values()],
        *map(gear_cells, catalogue),
    ]
    with replacing(path) as scratch:
        scratch.write_bytes("".join(csv_lines(rows)).encode())
