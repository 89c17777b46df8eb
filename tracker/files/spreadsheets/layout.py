"""Finds the tables in a sheet: one under another, one that runs across, or stat blocks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tracker.files.spreadsheets.columns import fields_of, kind_of, likeness
from tracker.files.spreadsheets.grids import Grid
from tracker.files.spreadsheets.inner_tables import without_inner_tables
from tracker.files.spreadsheets.spaced_rows import spaced_table
from tracker.files.spreadsheets.stat_blocks import Block, blocks_in
from tracker.files.text_grid import Line
from tracker.model import limits
from tracker.model.dice_code import is_code
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.text.language import _, labelled

_FIGURE = re.compile(r"[+\-−–$€£]?[0-9]")


class Table(NamedTuple):
    headings: Line
    lines: list[Line]
    above: Sequence[Line] = ()  # its titles, and whatever else is left out
    has_headings: bool = True
    is_blocks: bool = False


def tables_in(grid: Grid, ruleset: Ruleset) -> list[Table]:
    if found := _blocks_of(without_inner_tables(grid.text, ruleset), ruleset):
        return found
    grid = grid._replace(lines=spaced_table(grid.text, ruleset) or grid.lines)
    lines = grid.lines
    top = max(lines[:50], key=lambda line: _heading_likeness(line, ruleset))
    across, down = _heading_likeness(top, ruleset), likeness([x.cells[0] for x in lines[:50]], ruleset)
    wide = [line for line in lines if _width(line) > 1]
    is_sideways = down > max(1, across) and not any(_FIGURE.match(x.cells[0]) for x in wide)
    is_full = len(top.cells) > 2 and len(wide) <= limits.COLUMNS and all(x.cells[-1] for x in wide)
    if is_sideways and is_full and not any(map(_FIGURE.match, wide[0].cells)):
        return [_upright(lines, wide, ruleset)]
    is_nameless = "name" not in fields_of(top.cells, ruleset) and sum(x.number > top.number for x in wide) < 2
    is_prose = across < 2 or is_sideways or (is_nameless and _width(lines[0]) == 1)
    prose = _prose(grid, top if across > 1 and not is_sideways else None, ruleset)
    if is_prose and (found := _blocks_of(prose, ruleset)):
        return found
    if across < 2:
        top = _unknown_headings(lines)
        below = [line for line in lines if line.number > top.number]
        return [Table(top, below, [x for x in lines if x.number < top.number], has_headings=False)]
    first, *others = _stacked(lines, top, ruleset)
    before = _blocks_of(_prose(grid._replace(lines=[*first.above]), None, ruleset), ruleset)
    return [*before, first._replace(above=()) if before else first, *others]


def _blocks_of(lines: Iterable[tuple[int, str]], ruleset: Ruleset) -> list[Table]:
    blocks = blocks_in(lines, ruleset)
    has_figures = any(likeness(list(each.figures), ruleset) > 2 for each in blocks)
    return list(_block_tables(blocks, ruleset)) if has_figures else []


def _width(line: Line) -> int:
    return sum(map(bool, line.cells))


def _heading_likeness(line: Line, ruleset: Ruleset) -> int:
    """0 for a line that holds about as many figures as headings."""
    known = likeness(line.cells, ruleset)
    return known if 2 * sum(bool(_FIGURE.match(each)) for each in line.cells) < known else 0


def _stacked(lines: Sequence[Line], top: Line, ruleset: Ruleset) -> Iterator[Table]:
    """A table starts at each line of words alone, of which most are headings."""

    def is_headings(line: Line) -> bool:
        if _width(line) < 2 or any(map(_FIGURE.match, line.cells)):
            return False
        return likeness(line.cells, ruleset) >= max(2, min(3, _width(line) / 2))

    tables: list[Table] = []
    before: list[Line] = []
    for line in lines:
        if not (line is top or is_headings(line)) or (tables and line.cells == tables[-1].headings.cells):
            (tables[-1].lines if tables else before).append(line)
            continue
        if tables and tables[-1].lines:
            last = tables[-1].lines
            before = [*takewhile(lambda x: _width(x) == 1 and not _rider(x, ruleset), reversed(last))][::-1]
            del last[len(last) - len(before) :]
        elif tables:  # headings over headings
            before = [*before, tables.pop().headings]
        if len(tables) >= limits.COLUMNS:
            raise Refused("The sheet is past the limit of {most} tables.", most=limits.COLUMNS)
        tables.append(Table(line, [], before))
    for table in tables:
        width = max(at for x in (table.headings, *table.lines) for at, cell in enumerate(x.cells, 1) if cell)
        headings, *rows = (Line(x.number, x.cells[:width]) for x in (table.headings, *table.lines))
        yield _with_riders(table._replace(headings=headings, lines=rows), ruleset)


def _rider(line: Line, ruleset: Ruleset) -> tuple[str, str] | None:
    """The label and the text of a line such as “Weapons: …”, which goes with the row above it."""
    label, _colon, text = line.text.partition(":")
    if ":" in text and "weapons" in fields_of(
        [text.partition(":")[0].strip()], ruleset
    ):  # “Notes: Weapons: …”
        label, _colon, text = text.strip().partition(":")
    is_rider = text and _width(line) == 1 and fields_of([label], ruleset) & {"weapons", "note"}
    return (label, text.strip()) if is_rider else None


def _with_riders(table: Table, ruleset: Ruleset) -> Table:
    """Makes a column of each label that such lines have."""
    rows: list[tuple[Line, dict[str, str]]] = []
    for line in table.lines:
        if rows and _width(rows[-1][0]) > 1 and (rider := _rider(line, ruleset)):
            said, (label, text) = rows[-1][1], rider
            said[label] = f"{said[label]}; {text}" if label in said else text
        else:
            rows.append((line, {}))
    labels = [*dict.fromkeys(label for _line, said in rows for label in said)]
    return table._replace(
        headings=table.headings._replace(cells=(*table.headings.cells, *labels)),
        lines=[x._replace(cells=(*x.cells, *(said.get(each, "") for each in labels))) for x, said in rows],
    )


def _upright(lines: Sequence[Line], wide: Sequence[Line], ruleset: Ruleset) -> Table:
    """Turns a table whose headings run down its first column."""
    headings, *rows = zip(*(line.cells for line in wide), strict=True)
    if "name" not in fields_of(headings, ruleset):
        headings = (_("Name"), *headings[1:])
    first = wide[0].number
    turned = [Line(first + index, cells) for index, cells in enumerate(rows)]
    return Table(Line(first, headings), turned, [line for line in lines if line not in wide])


def _prose(grid: Grid, headings: Line | None, ruleset: Ruleset) -> Iterator[tuple[int, str]]:
    """The lines as they were written, but for cells, which become labelled figures."""
    written, above = grid.text.splitlines(), tuple[str, ...]()
    for line in grid.lines:
        cells, text = [each for each in line.cells if each], "".join(written[line.number - 1 : line.number])
        if line is headings:
            above = line.cells
        elif above:
            yield line.number, "; ".join(labelled(*x) for x in zip(above, line.cells, strict=True) if all(x))
            above = ()
        elif len(cells) % 2 == 0 and all(
            _is_label(*x, "|" in text, ruleset) for x in zip(cells[::2], cells[1::2], strict=True)
        ):
            pairs = zip(cells[::2], cells[1::2], strict=True)
            yield line.number, "; ".join(labelled(label.rstrip(": "), value) for label, value in pairs)
        else:
            yield line.number, text if text and len(cells) > 1 else "; ".join(cells)


def _is_label(cell: str, value: str, is_in_a_table: bool, ruleset: Ruleset) -> bool:
    is_words = not re.search("[0-9:]", cell.rstrip(": "))
    return is_words and bool(is_in_a_table or _FIGURE.match(value) or fields_of([cell], ruleset))


def _block_tables(blocks: Sequence[Block], ruleset: Ruleset) -> Iterator[Table]:
    """Blocks of one kind make one table, with a column for each label that any of them has."""
    kinds = [kind_of(list(each.figures), ruleset) for each in blocks]
    for kind in dict.fromkeys(kinds):
        alike = [block for block, each in zip(blocks, kinds, strict=True) if each == kind]
        headings = tuple(dict.fromkeys(label for block in alike for label in block.figures))
        if len(headings) > limits.COLUMNS:
            raise Refused("The sheet is past the limit of {most} columns.", most=limits.COLUMNS)
        lines = [Line(x.number, tuple(x.figures.get(label, "") for label in headings)) for x in alike]
        above = [line for block in alike for line in block.above]
        yield Table(Line(0, headings), lines, above, is_blocks=True)


def _unknown_headings(lines: Sequence[Line]) -> Line:
    """The first line with several cells, unless it holds a code and so is an item. Then there are none."""
    first = next((line for line in lines if _width(line) > 1), lines[0])
    if any(map(is_code, first.cells)) or len(first.cells) == 1:
        return Line(first.number - 1, ("",) * len(first.cells))
    return first
