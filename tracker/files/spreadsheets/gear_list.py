"""A list of equipment on its way into the catalogue: its columns, its lines, and what each line gives."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.files.catalogue import COLUMNS, Gear
from tracker.files.disk import about
from tracker.files.samples import sample_catalogue
from tracker.files.spreadsheets import columns
from tracker.files.spreadsheets.gear_cells import Cell, gear_of, one_line
from tracker.files.spreadsheets.grids import Grid, Line, read_grids, text_grids, tidied
from tracker.files.validation import MOST_PROBLEMS
from tracker.model.dice_code import is_code
from tracker.model.folding import folded
from tracker.model.refusal import Problem, Refused, problem, refuse_any
from tracker.text.fields import field_label
from tracker.text.language import _

# What to do with a line whose name is in the catalogue. An update leaves the fields that have no column.
Clash = Literal["replace", "keep_both", "update"]
_TOTAL = re.compile(r"(?:grand |sous[- ]|sub-?)?(?:totals?|totaux|somme|sum)(?: general)?\W*")
_UNIT = re.compile(
    r"[(\[][^)\]]*[)\]]|k?m|kg|t|yds?|ft|km/h|[km]ph|k?cr|[-–—€$£%]|m[eè]t(?:re|er)s|yards|feet|", re.I
)


class Reading(NamedTuple):
    """What one line gives: an item, a problem, or neither if it is skipped."""

    gear: Gear | None = None
    noted: frozenset[int] = frozenset()  # the columns that went to the note
    problem: Problem | None = None  # its place is the field at fault
    clash: Clash | None = None  # how it meets a different item of the same name


class GearList:
    """One sheet. The preview changes its meanings, its cells and what is skipped."""

    def __init__(self, grid: Grid) -> None:
        self.name, lines = grid.name, grid.lines
        top = max(lines[:50], key=lambda line: columns.likeness(line.cells))
        self.has_headings = columns.likeness(top.cells) >= 2
        if not self.has_headings:
            top = _unknown_headings(lines)
        self.headings = tuple(map(one_line, top.cells))
        self.above = [line for line in lines if line.number < top.number]
        self.lines = [line for line in lines if line.number > top.number]
        self.skipped = {row for row, line in enumerate(self.lines) if _is_no_item(line, top)}
        if self.lines and _is_units(self.lines[0]):
            self.headings = tuple(map(_with_unit, self.headings, self.lines[0].cells))
            self.skipped.add(0)
        items = [line for row, line in enumerate(self.lines) if row not in self.skipped]
        cells = [[line.cells[index] for line in items] for index in range(len(top.cells))]
        self.meanings = headed = columns.by_headings(self.headings, cells)
        if "name" not in headed or not self.has_headings:
            self.meanings = columns.by_contents(headed, cells)
        self.guessed = {index for index, meaning in enumerate(headed) if meaning != self.meanings[index]}
        self.is_taken = self.has_headings and "name" in self.meanings
        self.clashes: dict[int, Clash] = {}  # as chosen, by row

    def set_cell(self, row: int, column: int, text: str) -> None:
        number, cells = self.lines[row]
        self.lines[row] = Line(number, (*cells[:column], tidied(text), *cells[column + 1 :]))

    def column_problem(self) -> Problem | None:
        if twice := [field for field in COLUMNS if self.meanings.count(field) > 1]:
            return problem("Two columns are “{field}”.", field=field_label(twice[0]))
        return None if "name" in self.meanings else problem("One column must be the name.")

    def place(self, row: int, found: Problem) -> Problem:
        """The problem under its sheet, its line and its heading."""
        line = _("line {number}").format(number=self.lines[row].number)
        headings = [field_label(part) for part in found.place if part in COLUMNS]
        return Problem(found.text, found.values, (", ".join(filter(None, (self.name, line, *headings))),))


def _is_no_item(line: Line, headings: Line) -> bool:
    """Whether it is a section's title, a total, or the headings again."""
    filled = [cell for cell in line.cells if cell]
    is_title = len(filled) == 1 < sum(map(bool, headings.cells))
    return is_title or line.cells == headings.cells or bool(_TOTAL.fullmatch(folded(filled[0])))


def _is_units(line: Line) -> bool:
    return all(map(_UNIT.fullmatch, line.cells)) and not any(map(is_code, line.cells))


def _with_unit(heading: str, unit: str) -> str:
    return f"{heading} ({unit.strip('()[]')})" if unit else heading


def _unknown_headings(lines: Sequence[Line]) -> Line:
    """The first line with several cells, unless it holds a code and so is an item. Then there are none."""
    first = next((line for line in lines if sum(map(bool, line.cells)) > 1), lines[0])
    if any(map(is_code, first.cells)) or len(first.cells) == 1:
        return Line(first.number - 1, ("",) * len(first.cells))
    return first


class Lists(list[GearList]):
    """The sheets of one file."""

    hidden: Sequence[str] = ()  # the names of those that were not read


def open_lists(path: Path) -> Lists:
    with about(path):
        return _lists(read_grids(path, columns.likeness))


def pasted_lists(text: str) -> Lists:
    return _lists(text_grids(text, columns.likeness))


def _lists(grids: Sequence[Grid]) -> Lists:
    shown = [grid for grid in grids if grid.lines]
    sheets = (GearList(grid if len(shown) > 1 else grid._replace(name="")) for grid in shown)
    lists = Lists(each for each in sheets if each.lines)
    if not lists:
        raise Refused("There is nothing in it to import.")
    if not any(each.is_taken for each in lists):
        lists[0].is_taken = {"name", "damage"} <= set(lists[0].meanings)
    lists.hidden = [grid.name for grid in grids if not grid.lines]
    return lists


def readings(lists: Sequence[GearList], catalogue: Iterable[Gear]) -> list[list[Reading]]:
    """For each line of each list. A name that comes twice is numbered, so that neither item is lost."""
    known = {folded(each.name): each for each in catalogue}
    used: set[str] = set()
    return [list(_readings(each, known, used)) for each in lists]


def _readings(sheet: GearList, known: dict[str, Gear], used: set[str]) -> Iterator[Reading]:
    is_read = sheet.is_taken and not sheet.column_problem()
    numbers: dict[str, Iterator[int]] = {}
    shipped = set(sample_catalogue() if known else ())
    for row, line in enumerate(sheet.lines):
        if row in sheet.skipped or not is_read:
            yield Reading()
            continue
        cells = list(map(Cell, sheet.headings, sheet.meanings, line.cells))
        name = written = one_line(line.cells[sheet.meanings.index("name")])
        more = (f"{written} ({number})" for number in numbers.setdefault(written, count(2)))
        while folded(name) in used:
            name = next(more)
        old = known.get(folded(name))
        # A shipped item only shares its name by chance, and must lend the line nothing.
        clash = sheet.clashes.get(row) or (
            "replace" if old in shipped and "damage" in sheet.meanings else "update"
        )
        try:
            if not written:
                raise Refused("It needs a name.", "name")
            gear, noted = gear_of(cells, name, old if clash == "update" else None)
        except Refused as refusal:
            yield Reading(problem=refusal.problems[0], clash=clash if old else None)
            continue
        is_clash = old not in (None, gear)
        while clash == "keep_both" and (known.get(key := folded(gear.name), gear) != gear or key in used):
            gear = replace(gear, name=next(more))
        used.add(folded(gear.name))
        yield Reading(gear, frozenset(noted), None, clash if is_clash else None)


def gear_in(lists: Sequence[GearList], catalogue: Iterable[Gear] = ()) -> list[Gear]:
    """All of it, or a refusal that names each bad line."""
    if not any(each.is_taken for each in lists):
        raise Refused("No row of headings was found. It needs “Name”, with “Kind” or “Damage”.")
    found, gear = [], []
    for sheet, read in zip(lists, readings(lists, catalogue), strict=True):
        if sheet.is_taken and (fault := sheet.column_problem()):
            found.append(fault.at(*filter(None, [sheet.name])))
        found += [sheet.place(row, each.problem) for row, each in enumerate(read) if each.problem]
        gear += [each.gear for each in read if each.gear]
    refuse_any(found[:MOST_PROBLEMS])
    return gear
