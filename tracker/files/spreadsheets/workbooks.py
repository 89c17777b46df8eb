"""Reads a workbook in a child process. A file of 1 kB can make the reader hang, abort or take all memory."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from time import monotonic
from typing import Any, Literal
from zipfile import ZipFile, is_zipfile

from msgspec import DecodeError, Struct, json

from tracker.files.disk import check_size
from tracker.model import limits
from tracker.model.refusal import N_, Refused
from tracker.paths import own_command, package_folder

Failure = Literal["password", "cells", "damaged", "heavy"]
_FAILURES: dict[Failure, str] = {
    "password": N_("The workbook has a password. Save a copy without one."),
    "cells": N_("The list is past the limit of {cells} cells."),
    "damaged": N_("This is not a workbook, or it is damaged. Save it again from the spreadsheet."),
    "heavy": N_(
        "The workbook is past the limit of {seconds} seconds or {memory} MB to read, or of {cells} cells. "
        "Copy the list into a new one."
    ),
}


class Worksheet(Struct):
    name: str
    first_line: int = 1
    rows: list[list[str]] = []
    is_hidden: bool = False  # and then it is not read


def failure(kind: Failure) -> Refused:
    seconds, memory = limits.WORKBOOK_SECONDS, limits.WORKBOOK_MEMORY >> 20
    return Refused(_FAILURES[kind], cells=limits.CELLS, seconds=seconds, memory=memory)


def read_workbook(path: Path) -> list[Worksheet]:
    with path.open("rb") as file:
        check_size(file.seek(0, os.SEEK_END), limits.WORKBOOK_BYTES)
    command = own_command("--workbook-worker", str(path.absolute()))
    with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, cwd=package_folder()) as child:
        output = _output_within_limits(child)
    try:
        result: list[Worksheet] | Failure = json.decode(output, type=list[Worksheet] | Failure)
    except DecodeError:
        result = "heavy"  # it was stopped, or asked for more memory than there is
    if isinstance(result, str):
        raise failure(result)
    return result


def _output_within_limits(child: Popen[bytes]) -> bytes:
    """Waits for the child, and kills it if it takes too long or too much. The watch works on every system."""
    import psutil

    deadline, family = monotonic() + limits.WORKBOOK_SECONDS, [psutil.Process(child.pid)]
    try:
        while monotonic() < deadline:
            with suppress(TimeoutExpired):
                return child.communicate(timeout=0.02)[0]
            with suppress(psutil.Error):
                family[1:] = family[0].children()  # on Windows, a launcher starts the real one
                if sum(each.memory_info().rss for each in family) > limits.WORKBOOK_MEMORY:
                    break
        return b""
    finally:
        for each in family if child.poll() is None else ():
            with suppress(psutil.Error):
                each.kill()


def main(path: str) -> int:
    """The child's part: writes the sheets, or why it cannot."""
    from python_calamine import PasswordError

    try:
        result = _worksheets(path)
    except PasswordError:
        result = "password"
    except MemoryError:
        result = "heavy"
    except BaseException as error:  # on a damaged file the library may panic, which is not an Exception
        result = "cells" if "limit" in str(error) else "damaged"
    with os.fdopen(1, "wb") as output:  # by descriptor: a windowed build has no sys.stdout
        output.write(json.encode(result))
    return 0


def _worksheets(path: str) -> list[Worksheet] | Failure:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if is_zipfile(path):
        with ZipFile(path) as parts:
            if sum(each.file_size for each in parts.infolist()) > limits.WORKBOOK_UNPACKED:
                return "heavy"
    try:
        with Path(path).open("rb") as file:
            workbook = CalamineWorkbook.from_filelike(file)  # by its content, whatever its suffix
    except CalamineError:
        workbook = CalamineWorkbook.from_path(path)  # only this one tells of a password
    sheets, cells, characters = [], 0, 0
    for each in workbook.sheets_metadata:
        if each.visible != SheetVisibleEnum.Visible:
            sheets.append(Worksheet(each.name, is_hidden=True))
            continue
        sheet = workbook.get_sheet_by_name(each.name)
        if (cells := cells + sheet.height * sheet.width) > limits.CELLS:
            return "cells"
        rows = [_texts(row) for row in sheet.to_python()]
        if (
            characters := characters + sum(len(cell) for row in rows for cell in row)
        ) > limits.WORKBOOK_BYTES:
            return "heavy"
        sheets.append(Worksheet(each.name, sheet.start[0] + 1 if sheet.start else 1, rows))
    return sheets


def _texts(row: Iterable[Any]) -> list[str]:
    return [_text(value) for value in row]


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else _decimal(value)
    if isinstance(value, date):
        # A spreadsheet makes a date of 6/12/18, and forgets which number was typed first.
        return (value.date() if isinstance(value, datetime) else value).isoformat()
    return str(value)


def _decimal(value: float) -> str:
    """A number with three decimals gets a fourth, or it would be read as thousands."""
    text = f"{value:.9f}".rstrip("0").rstrip(".")
    return text + "0" if len(text.partition(".")[2]) == 3 else text
