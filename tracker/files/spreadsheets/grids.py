"""Workbooks, text files and the clipboard, as grids of text."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import NamedTuple

from tracker.files.disk import check_size, read_bytes
from tracker.files.spreadsheets.extent import check_cells, check_extent
from tracker.model import limits
from tracker.model.refusal import Refused
from tracker.text.language import _, decimal

WORKBOOKS = ("xlsx", "xlsm", "xls", "ods")
TEXTS = ("csv", "tsv", "txt")


class Line(NamedTuple):
    number: int  # as the GM's spreadsheet or editor shows it
    cells: tuple[str, ...]


class Grid(NamedTuple):
    """One sheet as text. Its lines are not empty, and are all of one length."""

    name: str
    lines: list[Line]


# How much a line looks like a row of headings. It decides between the separators.
Likeness = Callable[[Sequence[str]], int]


def read_grids(path: Path, likeness: Likeness) -> list[Grid]:
    """One for each sheet that is not empty."""
    if path.suffix[1:].lower() in WORKBOOKS:
        return _workbook_grids(read_bytes(path, limits.WORKBOOK_BYTES))
    from charset_normalizer import from_bytes

    data = read_bytes(path, limits.DESIGN_BYTES)
    text = from_bytes(data, cp_isolation=["utf_8", "cp1252", "utf_16"]).best()
    if text is None:
        raise Refused("This is neither text nor a workbook. Save it as .xlsx, .ods or CSV.")
    return text_grids(str(text), likeness)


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


def _workbook_grids(data: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        check_extent(data)
        workbook, grids, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), [], 0
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name)
            check_cells(cells := cells + sheet.height * sheet.width)
            first = sheet.start[0] + 1 if sheet.start else 1
            grids.append(_grid(name, enumerate((list(map(_text, row)) for row in sheet.to_python()), first)))
    except PasswordError:
        raise Refused("The workbook has a password. Save a copy without one.") from None
    except (Refused, KeyboardInterrupt):
        raise
    except BaseException:  # on a damaged file the library may panic, which is not an Exception
        raise Refused(
            "This is not a workbook, or it is damaged. Save it again from the spreadsheet."
        ) from None
    return [grid for grid in grids if grid.lines]


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else decimal(round(value, 9))
    if isinstance(value, date):
        return f"{value.day}/{value.month}/{value.year}"  # what a spreadsheet makes of 6/12/18
    return str(value)


def _grid(name: str, rows: Iterable[tuple[int, Sequence[str]]]) -> Grid:
    lines = []
    for number, row in rows:
        cells = [tidied(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            lines.append(Line(number, tuple(cells)))
    width = max((len(line.cells) for line in lines), default=0)
    if width > limits.COLUMNS:
        raise Refused("The sheet is past the limit of {most} columns.", most=limits.COLUMNS)
    check_cells(width * len(lines))
    return Grid(name, [Line(number, cells + ("",) * (width - len(cells))) for number, cells in lines])


def tidied(cell: str) -> str:
    return "\n".join(" ".join(line.split()) for line in cell.replace("\0", "").strip().splitlines())
