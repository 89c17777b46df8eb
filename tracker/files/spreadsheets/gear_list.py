"""A list of equipment on its way into the catalogue: its columns, its lines, and what each line gives."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tracker.files.catalogue import COLUMNS, Gear
from tracker.files.disk import about
from tracker.files.spreadsheets import columns
from tracker.files.spreadsheets.gear_cells import Cell, gear_of, one_line
from tracker.files.spreadsheets.grids import Grid, Line, read_grids, text_grids, tidied
from tracker.files.validation import MOST_PROBLEMS
from tracker.model.folding import folded
from tracker.model.refusal import Problem, Refused, problem, refuse_any
from tracker.text.fields import field_label
from tracker.text.language import _


class Reading(NamedTuple):
    """What one line gives: an item, a problem, or neither if it is skipped."""

    gear: Gear | None = None
    noted: frozenset[int] = frozenset()  # the columns that went to the note
    problem: Problem | None = None  # its place is the field at fault


class GearList:
    """One sheet. The preview changes its meanings, its cells and what is skipped."""

    def __init__(self, grid: Grid) -> None:
        self.name, lines = grid.name, grid.lines
        top = max(lines[:50], key=lambda line: columns.likeness(line.cells))
        self.has_headings = columns.likeness(top.cells) >= 2
        if not self.has_headings:
            top = _unknown_headings(lines)
        self.headings = tuple(map(one_line, top.cells))
        self.lines = [line for line in lines if line.number > top.number and line.cells != top.cells]
        cells = [[line.cells[index] for line in self.lines] for index in range(len(top.cells))]
        self.meanings = columns.by_headings(self.headings, cells)
        if "name" not in self.meanings or not self.has_headings:
            self.has_headings, self.meanings = False, columns.by_contents(self.meanings, cells)
        self.is_taken = self.has_headings
        self.skipped: set[int] = set()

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


def _unknown_headings(lines: Sequence[Line]) -> Line:
    """The first line with several cells, unless it holds a code and so is an item. Then there are none."""
    first = next((line for line in lines if sum(map(bool, line.cells)) > 1), lines[0])
    if any(map(columns.is_code, first.cells)) or len(first.cells) == 1:
        return Line(first.number - 1, ("",) * len(first.cells))
    return first


def open_lists(path: Path) -> list[GearList]:
    with about(path):
        return _lists(read_grids(path, columns.likeness))


def pasted_lists(text: str) -> list[GearList]:
    return _lists(text_grids(text, columns.likeness))


def _lists(grids: Sequence[Grid]) -> list[GearList]:
    lists = [GearList(grid if len(grids) > 1 else grid._replace(name="")) for grid in grids]
    if not any(each.lines for each in lists):
        raise Refused("There is nothing in it to import.")
    return [each for each in lists if each.lines]


def readings(lists: Sequence[GearList], catalogue: Iterable[Gear]) -> list[list[Reading]]:
    """For each line of each list. A name that comes twice is numbered, so that neither item is lost."""
    known = {folded(each.name): each for each in catalogue}
    used: set[str] = set()
    return [list(_readings(each, known, used)) for each in lists]


def _readings(sheet: GearList, known: dict[str, Gear], used: set[str]) -> Iterator[Reading]:
    is_read = sheet.is_taken and not sheet.column_problem()
    numbers: dict[str, Iterator[int]] = {}
    for row, line in enumerate(sheet.lines):
        if row in sheet.skipped or not is_read:
            yield Reading()
            continue
        cells = list(map(Cell, sheet.headings, sheet.meanings, line.cells))
        name = written = one_line(line.cells[sheet.meanings.index("name")])
        while folded(name) in used:
            name = f"{written} ({next(numbers.setdefault(written, count(2)))})"
        try:
            if not written:
                raise Refused("It needs a name.", "name")
            gear, noted = gear_of(cells, name, known.get(folded(name)))
        except Refused as refusal:
            yield Reading(problem=refusal.problems[0])
        else:
            used.add(folded(name))
            yield Reading(gear, frozenset(noted))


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
