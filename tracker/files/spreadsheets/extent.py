"""Measuring a workbook before it is read.

The reader lays out every cell up to the last one that is filled, and ends the whole process if they
do not fit in memory. A file of 2 kB can ask for billions.
"""

import io
import re
import struct
from xml.parsers import expat
from zipfile import ZipFile, is_zipfile

from tracker.files.disk import check_size
from tracker.model import limits
from tracker.model.refusal import Refused

_UNPACKED_BYTES = 50 * 2**20
_CHARACTERS = 200 * 2**20  # one long text can be shared by every cell
# An .xls states its extent, but counts cells that only have a colour or a border.
_XLS_EXTENT = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)
_XLS_CELLS = 20 * limits.CELLS


def check_cells(count: int, most: int = limits.CELLS) -> None:
    if count > most:
        raise Refused(
            "The sheet is past the limit of {most} cells. Is something typed far below or beside the list?",
            most=limits.CELLS,
        )


def check_extent(data: bytes) -> None:
    if not is_zipfile(io.BytesIO(data)):
        extents = (struct.unpack("<IIHH", each) for each in _XLS_EXTENT.findall(data))
        check_cells(sum(rows * columns for _top, rows, _left, columns in extents), _XLS_CELLS)
        return
    measure = _Measure()
    with ZipFile(io.BytesIO(data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.lower().endswith(".xml")]
        check_size(sum(part.file_size for part in parts), _UNPACKED_BYTES)
        for part in (each for each in parts if each.file_size):
            parser = expat.ParserCreate()
            parser.StartElementHandler, parser.CharacterDataHandler = measure.element, measure.text
            with archive.open(part) as xml:
                parser.ParseFile(xml)


class _Measure:
    """Follows the rows and cells of both XML formats: .xlsx gives their places, and .ods repeats them."""

    def __init__(self) -> None:
        self._earlier_cells = self._height = self._width = self._row = self._column = 0
        self._length = self._longest = 0

    def element(self, name: str, attributes: dict[str, str]) -> None:
        match name.rpartition(":")[2]:
            case "sheetData" | "table":
                self._earlier_cells += self._height * self._width
                self._height = self._width = self._row = 0
            case "row":
                self._row, self._column = int(attributes.get("r", self._row + 1)), 0
            case "c":
                self._move_to(attributes.get("r", ""))
            case "v" | "is":
                self._fill()
            case "table-row":
                self._row += int(attributes.get("table:number-rows-repeated", 1))
                self._column = 0
            case "table-cell" | "covered-table-cell":
                self._column += int(attributes.get("table:number-columns-repeated", 1))
                if "office:value-type" in attributes or "table:formula" in attributes:
                    self._fill()
            case "si":
                self._length = 0

    def text(self, characters: str) -> None:
        self._length += len(characters)
        self._longest = max(self._longest, self._length)
        self._check()

    def _move_to(self, reference: str) -> None:
        if not (match := re.fullmatch(r"([A-Z]+)([0-9]+)", reference.upper())):
            self._column += 1
            return
        self._row, self._column = int(match[2]), 0
        for letter in match[1]:
            self._column = 26 * self._column + ord(letter) - ord("A") + 1

    def _fill(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        self._length = 0
        self._check()

    def _check(self) -> None:
        cells = self._earlier_cells + self._height * self._width
        check_cells(cells)
        check_size(cells * self._longest, _CHARACTERS)
