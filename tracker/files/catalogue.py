"""The equipment catalogue, and the spreadsheets that GMs keep it in."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from tracker.files.cells import csv_lines, unguarded, whole_number
from tracker.files.disk import about, read_text, replacing
from tracker.files.validation import MOST_PROBLEMS, type_problems
from tracker.model import limits
from tracker.model.design import Item, Kind, Role, Specific, SpecificKind
from tracker.model.design_check import item_problems, magazine_problems
from tracker.model.limits import Code, Count, Id, Positive
from tracker.model.refusal import N_, Problem, Refused, problem, refuse_any, unknown
from tracker.text import terms
from tracker.text.language import _, every_language, folded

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
}
_OTHER_HEADINGS = {
    "type": "kind",
    "degats": "damage",
    "munitions": "rounds",
    "nombre": "count",
    "portee": "range",
}
_WORDS: dict[str, Mapping[Any, str]] = {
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
        )


class Sheet(Struct, frozen=True):
    gear: list[Gear]
    ignored_columns: list[str]


def checked_gear(fields: dict[str, Any]) -> Gear:
    refuse_any(type_problems(fields, Gear))
    gear = convert(fields, Gear)
    if (gear.specific is None) != (gear.specific_damage is None):
        raise Refused("Specific damage needs both a kind and a dice code.", "specific")
    item = gear.as_item()
    refuse_any(item_problems(item))
    refuse_any(magazine_problems(item, gear.rounds or 0))
    return gear


def _key(text: str) -> str:
    return re.sub(r"[\W_]", "", folded(text))


def _spellings(words: Mapping[Any, str]) -> dict[str, str]:
    return {_key(each): id for id, word in words.items() for each in (id, *every_language(word))}


def read_catalogue(path: Path) -> Sheet:
    with about(path):
        return parse_catalogue(read_text(path, limits.DESIGN_BYTES))


def parse_catalogue(text: str) -> Sheet:
    headings = _OTHER_HEADINGS | _spellings(HEADINGS)
    for separator in ",;\t|":
        rows = _rows(text, separator)
        for line, cells in rows:
            columns = [headings.get(_key(cell)) for cell in cells]
            if "name" in columns and ("kind" in columns or "damage" in columns):
                if twice := [each for each in HEADINGS if columns.count(each) > 1]:
                    refuse_any([_on(line, problem("Two columns are “{field}”.", field=twice[0]))])
                ignored = [cell for cell, column in zip(cells, columns, strict=True) if cell and not column]
                return Sheet(_gear_in(((n, row) for n, row in rows if row != cells), columns), ignored)
    raise Refused("No row of headings was found. It needs “Name”, with “Kind” or “Damage”.")


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if any(cells := [" ".join(cell.split()) for cell in cells]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        refuse_any([_on(line, problem("A cell is far too long. Is a quotation mark left open?"))])


def _on(line: int, found: Problem) -> Problem:
    columns = [_(HEADINGS[part]) for part in found.place if part in HEADINGS]
    return replace(found, place=(", ".join([_("line {number}").format(number=line), *columns]),))


def _gear_in(rows: Iterable[tuple[int, list[str]]], columns: list[str | None]) -> list[Gear]:
    gear: dict[str, Gear] = {}
    found: list[Problem] = []
    spellings = {field: _spellings(words) for field, words in _WORDS.items()}
    for line, cells in rows:
        try:
            if any(cells[len(columns) :]):
                raise Refused("This row has more cells than there are headings.")
            pairs = zip(columns, cells, strict=False)
            fields = {
                name: _value(name, cell, spellings) for name, cell in pairs if name and cell.strip("-–—")
            }
            each = checked_gear({"kind": "weapon", **fields} if "kind" not in columns else fields)
            if folded(each.name) in gear:
                raise Refused("The name “{name}” is used twice.", name=each.name)
            gear[folded(each.name)] = each
        except Refused as refusal:
            found += [_on(line, each) for each in refusal.problems]
    refuse_any(found[:MOST_PROBLEMS])
    return list(gear.values())


def _value(field: str, cell: str, spellings: dict[str, dict[str, str]]) -> str | int:
    if field in spellings:
        if _key(cell) not in spellings[field]:
            refuse_any([unknown(cell, map(_, _WORDS[field].values()), field)])
        return spellings[field][_key(cell)]
    if field == "name":
        return unguarded(cell)
    try:
        number = whole_number(cell)
    except Refused as refusal:
        if field.endswith("damage"):
            return cell
        raise refusal.at(field) from None
    return str(number) if field.endswith("damage") else number


def gear_cells(gear: Gear) -> list[str | int | None]:
    fields = to_builtins(gear) | {"spaces": gear.spaces}
    words = {name: _(_WORDS[name][value]) for name, value in fields.items() if name in _WORDS}
    return [(fields | words).get(name) for name in HEADINGS]


def write_catalogue(catalogue: Iterable[Gear], path: Path) -> None:
    rows: list[list[str | int | None]] = [
        [_(heading) for heading in HEADINGS.values()],
        *map(gear_cells, catalogue),
    ]
    with replacing(path) as scratch:
        scratch.write_bytes("".join(csv_lines(rows)).encode())
