"""Workbooks, text files and the clipboard, as grids of text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tracker.files.disk import check_size, read_bytes
from tracker.files.spreadsheets.workbooks import failure, read_workbook
from tracker.model import limits
from tracker.model.refusal import Refused
from tracker.text.language import _

WORKBOOKS = ("xlsx", "xlsm", "xls", "ods")
TEXTS = ("csv", "tsv", "txt", "md")
_RULER = re.compile(r"(?::?[-=+]{2,}:?|:-:?|-:)?")  # as under the headings of a Markdown table


class Line(NamedTuple):
    number: int  # as the GM's spreadsheet or editor shows it
    cells: tuple[str, ...]


class Grid(NamedTuple):
    """One sheet as text. Its lines are all of one length. A hidden sheet has none."""

    name: str
    lines: list[Line]


# How much a line looks like a row of headings. It decides between the separators.
Likeness = Callable[[Sequence[str]], int]


def read_grids(path: Path, likeness: Likeness) -> list[Grid]:
    """One for each sheet that is hidden or has something in it."""
    if path.suffix[1:].lower() in WORKBOOKS:
        sheets = read_workbook(path)
        grids = (_grid(each.name, enumerate(each.rows, each.first_line)) for each in sheets)
        return [grid for grid, sheet in zip(grids, sheets, strict=True) if grid.lines or sheet.is_hidden]
    from ftfy import guess_bytes

    try:
        return text_grids(guess_bytes(read_bytes(path, limits.DESIGN_BYTES))[0], likeness)
    except UnicodeDecodeError:
        raise Refused("This is neither text nor a workbook. Save it as .xlsx, .ods or CSV.") from None


def text_grids(text: str, likeness: Likeness) -> list[Grid]:
    check_size(len(text), limits.DESIGN_BYTES)
    text = text.removeprefix("\ufeff")

    def fitness(separator: str) -> tuple[int, int]:
        rows = [line.split(separator) for line in text.splitlines()[:50]]
        return max(map(likeness, rows), default=0), sum(len(row) > 1 for row in rows)

    grid = _grid("", _separated(text, max("\t;,|", key=fitness)))
    return [grid] if grid.lines else []


def _separated(text: str, separator: str) -> Iterator[tuple[int, Sequence[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        place = _("line {number}").format(number=number)
        raise Refused("A cell is far too long. Is a quotation mark left open?", place) from None


def _grid(name: str, rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    lines = []
    for number, row in rows:
        cells = [tidied(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells and not all(map(_RULER.fullmatch, cells)):
            lines.append(Line(number, tuple(cells)))
    width = max((len(line.cells) for line in lines), default=0)
    if width > limits.COLUMNS:
        raise Refused("The sheet is past the limit of {most} columns.", most=limits.COLUMNS)
    if width * len(lines) > limits.CELLS:
        raise failure("cells")
    return Grid(name, [Line(number, cells + ("",) * (width - len(cells))) for number, cells in lines])


def tidied(cell: str) -> str:
    return "\n".join(" ".join(line.split()) for line in cell.replace("\0", "").strip().splitlines())
