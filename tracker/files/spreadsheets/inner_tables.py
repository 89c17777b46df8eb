"""Tables inside a stat block: figures by side and weapons are read, and the rest goes to the note."""

import re
from collections.abc import Iterator, Sequence

from tracker.files.spreadsheets.columns import fields_of
from tracker.files.spreadsheets.sides import BY_SIDE, side_in, sides_named
from tracker.model.ruleset import Ruleset
from tracker.text.language import _, labelled

_GAP = re.compile(r" {2,}|\t+")
_PLACE_AND_FIGURES = re.compile(r"([^\W\d][^\d:]{0,20}?):?((?:\s+[0-9][0-9/.,]{0,12}){2,6})")
_NO_HEADING = re.compile("[0-9:|]")
_AMMUNITION = re.compile("ammo|munition", re.IGNORECASE)


def without_inner_tables(text: str, ruleset: Ruleset) -> list[tuple[int, str]]:
    """Rewrites their rows as labelled figures, with each line's number. Empty if no table is by side.

    A table starts after an empty line, and ends at the next. One by side may start anywhere.
    """
    written, lines, has_sides = text.splitlines(), list[tuple[int, str]](), False
    headings: Sequence[str] = ()
    by_side: Sequence[str] = ()
    for number, line in enumerate(written, 1):
        cells, row = _GAP.split(line.strip()), _side_row(line)
        if row and not by_side:
            above = [x for x in written[max(0, number - 3) : number - 1] if not _NO_HEADING.search(x)]
            by_side = _side_headings(above, len(row[1]), ruleset)
        if row and len(row[1]) == len(by_side):
            while lines and not _NO_HEADING.search(lines[-1][1]) and lines[-1][0] >= number - 2:
                lines.pop()  # its headings
            lines += ((number, each) for each in _side_figures(*row, by_side, ruleset))
            has_sides = True
        elif not cells[0]:
            headings = by_side = ()
        elif number > 1 and not written[number - 2].strip() and _are_headings(cells, ruleset):
            headings = cells
        else:
            lines.append((number, _row_of(headings, cells, ruleset) if headings else line))
    return lines if has_sides else []


def _side_row(line: str) -> tuple[str, list[str]] | None:
    """The place and the figures of “R/L Side  5  18/18”."""
    found = _PLACE_AND_FIGURES.fullmatch(line.strip())
    is_side = found and all(sides_named(re.findall(r"\w+", found[1]))) and side_in(found[1])
    return (found[1].strip(), found[2].split()) if found and is_side else None


def _side_headings(above: Sequence[str], count: int, ruleset: Ruleset) -> list[str]:
    """One for each figure of a row: the cells of the line above, or the words that name them on two lines."""
    cells = _GAP.split(above[-1].strip())[-count:] if above else []
    places: dict[str, int] = {}
    for word in (each for line in reversed(above) for each in re.finditer(r"\w+", line.expandtabs())):
        places.setdefault(_field_of(word[0], ruleset), word.start())
    named = sorted(filter(None, places), key=places.__getitem__)
    if len(named) == count:
        return named
    return cells if len(cells) == count and any(_field_of(each, ruleset) for each in cells) else []


def _field_of(heading: str, ruleset: Ruleset) -> str:
    return next((each for each in BY_SIDE if each in fields_of([heading], ruleset)), "")


def _are_headings(cells: Sequence[str], ruleset: Ruleset) -> bool:
    """Whether it is a line of words whose last names a figure, and so is no label with its value."""
    is_words = len(cells) > 1 and not _NO_HEADING.search("".join(cells))
    return is_words and bool(fields_of(cells[-1:], ruleset) - {"name", "weapons"})


def _row_of(headings: Sequence[str], cells: Sequence[str], ruleset: Ruleset) -> str:
    """A line of another table. A labelled figure among its rows is the vehicle's, but for a part's type."""
    is_weapons = "weapons" in fields_of(headings[0].split()[:1], ruleset)
    if is_weapons and not _AMMUNITION.match(cells[0]):
        return f"Weapons: {cells[0]}" + "".join(f" ({each})" for each in cells[1:2] if side_in(each))
    if len(cells) < 2 and "chassis" not in fields_of([cells[0].partition(":")[0]], ruleset):
        return cells[0]
    return labelled(_("Note"), " ".join(cells).replace(":", ""))


def _side_figures(
    place: str, figures: Sequence[str], headings: Sequence[str], ruleset: Ruleset
) -> Iterator[str]:
    """A side's armour and structure. Its other figures go to the note."""
    for heading, figure in zip(headings, figures, strict=True):
        field = _field_of(heading, ruleset)
        side = place if "/" in place else side_in(place)
        yield (
            f"{field.title()} {side}: {figure}"
            if field
            else labelled(_("Note"), f"{place} {heading} {figure}")
        )
