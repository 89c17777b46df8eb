"""Pasted text as lines of cells, whatever separates them and whichever way the table runs."""

import csv
import re
from typing import NamedTuple

from tracker.files.pasted.rolls import ROLLS, read_rolls

_MARKS = "*†‡§¹²³"
_MARKED_ROLLS = re.compile(rf"(.*[0-9+]) ?([{_MARKS}]+|\([^()]*\))")
_ROLLS_FIRST = re.compile(
    rf"(?P<rolls>(?:{ROLLS.pattern})[{_MARKS}]*)(?:[.):=]? | ?[:=] ?)(?:[-–—:=] )?(?P<rest>\D.*)",
    re.IGNORECASE,
)
_ROLLS_LAST = re.compile(rf"(?P<rest>\D.*?)[ .:]+(?P<rolls>{ROLLS.pattern})", re.IGNORECASE)
_RULER = re.compile(r"[-=_+|:—\s]*")


class Line(NamedTuple):
    number: int
    cells: list[str]

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def has_rolls(self) -> bool:
        return any(map(read_rolls, self.cells))


def lines_of(text: str, marks: list[str]) -> list[Line]:
    """A footnote's mark on a roll is taken off, and added to `marks`."""
    numbered = enumerate(text.removeprefix("\ufeff").splitlines(), 1)
    lines = [
        Line(number, [_unmarked(cell, marks) for cell in _cells(line[:2000])])
        for number, line in numbered
        if not _RULER.fullmatch(line)
    ]
    return _paired(_upright([line for line in lines if line.text]))


def _separator(line: str) -> str | None:
    """A semicolon is only one if nothing surer is there, and if the line is not a roll and a sentence."""
    is_sentence = _ROLLS_FIRST.fullmatch(first := line.partition(";")[0].strip()) and not read_rolls(first)
    return next((each for each in ("\t|" if is_sentence else "\t|;") if each in line), None)


def _cells(line: str) -> list[str]:
    if separator := _separator(line):
        bare = line.strip(" ").removeprefix("|").removesuffix("|")
        cells = next(csv.reader([bare], delimiter=";")) if separator == ";" else bare.split(separator)
    elif re.search(r",\"?[^\W\d]|[^\W\d]\"?,\"?[0-9]", line):
        cells = _comma_cells(line)
    else:
        cells = re.split(r"\s{2,}(?![-–—] )", line.strip())
    cells = [" ".join(cell.split()).strip('"') for cell in cells]
    if len(cells) > 1 or read_rolls(cells[0]):
        return cells
    if match := _ROLLS_FIRST.fullmatch(cells[0]):
        return [match["rolls"], match["rest"]]
    return cells


def _comma_cells(line: str) -> list[str]:
    """Two numbers before the name are a low and a high. More are a list, and so one cell."""
    if match := re.fullmatch(r"([0-9]+(?:,[0-9]+){2,}),(\D.*)", line):
        return [match[1], *match[2].split(",")]
    return line.split(",")


def _unmarked(cell: str, marks: list[str]) -> str:
    cell = cell[2:-2] if cell.startswith("**") and cell.endswith("**") else cell
    if (match := _MARKED_ROLLS.fullmatch(cell)) and read_rolls(match[1]):
        marks.append(cell)
        return match[1]
    return cell


def _upright(lines: list[Line]) -> list[Line]:
    """A table that runs across the page has all its rolls on one line."""
    rolled = [line for line in lines if line.has_rolls]
    if len(rolled) != 1 or sum(bool(read_rolls(cell)) for cell in rolled[0].cells) < 3:
        return lines
    across = [line for line in lines if len(line.cells) == len(rolled[0].cells)]
    turned = [
        Line(rolled[0].number, list(cells)) for cells in zip(*(line.cells for line in across), strict=True)
    ]
    return [*(line for line in lines if line not in across), *turned]


def _paired(lines: list[Line]) -> list[Line]:
    """Copied from a PDF or a web page, each cell may come on its own line, or be joined to its name."""
    if any(len(line.cells) > 1 and line.has_rolls for line in lines):
        return lines
    if not any(line.has_rolls for line in lines):
        matches = [(line, _ROLLS_LAST.fullmatch(line.text[:200])) for line in lines]
        return [
            Line(line.number, [match["rolls"], match["rest"]]) if match else line for line, match in matches
        ]
    # The names follow their rolls, unless the last line is a roll.
    step, paired, used = -1 if lines[-1].has_rolls else 1, {}, set()
    for index, line in enumerate(lines):
        other = index + step
        if line.has_rolls and 0 <= other < len(lines) and not lines[other].has_rolls:
            paired[index] = Line(line.number, [*line.cells, *lines[other].cells])
            used.add(other)
    return [paired.get(index, line) for index, line in enumerate(lines) if index not in used]
