"""A table with a row for each location of one vehicle: its rolls, its figures and what it holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tracker.files.pasted.names import facing_in, is_nothing
from tracker.files.pasted.rolls import read_rolls
from tracker.files.spreadsheets.columns import guess_for
from tracker.files.spreadsheets.grids import Grid
from tracker.files.spreadsheets.vocabulary import key, vocabulary
from tracker.files.text_grid import Line
from tracker.model.ruleset import Ruleset

_HEADINGS = {
    "location": "location, hit location, localisation, zone, section, emplacement, area, partie",
    "contents": "equipment, équipement, contents, contenu, items, parts, pièces, components, composants, "
    "inside, internals, systems, systèmes, holds, matériel",
    "rolls": "roll, jet, die, dice, dé, result, résultat, score, range, hit roll, jet de dé",
}
_MEANINGS = {key(each): meaning for meaning, words in _HEADINGS.items() for each in words.split(", ")}
_A_DIE = re.compile(r"(?:roll|jet|jetde)?[0-9]?[dw][0-9]*(?:roll|jet)?")
_FIGURES = ("armour", "structure")
_MOST_ABOVE = 6  # lines, before the headings


class LocationSheet(NamedTuple):
    above: list[Line]
    headings: tuple[str, ...]
    meanings: list[str]  # of each column: one of `_HEADINGS` or `_FIGURES`, or nothing
    lines: list[Line]

    def cells(self, line: Line, meaning: str) -> list[str]:
        return [
            cell for cell, each in zip(line.cells, self.meanings, strict=True) if each == meaning and cell
        ]


def location_sheets(grid: Grid, ruleset: Ruleset) -> list[LocationSheet]:
    """Reads a grid as the locations of vehicles. A list of vehicles or of weapons gives none."""
    tops = (x for x in grid.lines[:_MOST_ABOVE] if any(_MEANINGS.get(key(y)) == "location" for y in x.cells))
    if (top := next(tops, None)) is None:
        return []
    at = grid.lines.index(top)
    lines = [each for each in grid.lines[at + 1 :] if each.cells != top.cells]
    columns = ([line.cells[index] for line in lines if is_a_row(line)] for index in range(len(top.cells)))
    meanings = [_meaning(*each, ruleset) for each in zip(top.cells, columns, strict=True)]
    # A game may keep the word “Armour” for another figure, which a location does not have.
    usual = [_meaning(each, (), Ruleset()) for each in top.cells]
    meanings = [own or x * (x not in meanings) for own, x in zip(meanings, usual, strict=True)]
    has_figures = not set(_FIGURES).isdisjoint(meanings)
    is_of_places = has_figures or ("rolls" in meanings and not _has_damage(top, ruleset))
    # Figures by side, among other lines, are part of a stat block, which says more of its vehicle.
    is_in_a_block = not {"rolls", "contents"} & set(meanings) and (at > 1 or not all(map(is_a_row, lines)))
    if not (lines and is_of_places) or is_in_a_block or meanings.count("location") > 1 or "name" in meanings:
        return []
    sheets = [LocationSheet(grid.lines[:at], top.cells, meanings, [])]
    for line in grid.lines[at + 1 :]:
        own = sheets[-1].lines
        if line.cells != top.cells:
            own.append(line)
        elif own and not is_a_row(own[-1]):  # with no title, the headings only come again on a new page
            sheets.append(LocationSheet([own.pop()], top.cells, meanings, []))
    return sheets


def is_a_row(line: Line) -> bool:
    return sum(map(bool, line.cells)) > 1


def _has_damage(headings: Line, ruleset: Ruleset) -> bool:
    guesses = (guess_for(each, vocabulary("gear", ruleset)) for each in headings.cells)
    return any(each and each.meaning == "damage" for each in guesses)


def _meaning(heading: str, cells: Sequence[str], ruleset: Ruleset) -> str:
    own, guess = _MEANINGS.get(key(heading), ""), guess_for(heading, vocabulary("design", ruleset))
    rolls = [read_rolls(each) for each in cells if not is_nothing(each)]
    has_ranges = any(low != high for each in rolls for low, high in each)
    if own == "rolls" or _A_DIE.fullmatch(key(heading)) or (facing_in(heading) and has_ranges):
        return "rolls" if any(rolls) else ""
    if own or not guess:
        return own or ("rolls" if has_ranges and not heading else "")
    return (
        "contents" if guess.meaning == "weapons" else guess.meaning * (guess.meaning in ("name", *_FIGURES))
    )
