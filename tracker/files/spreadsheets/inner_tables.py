"""Tables that stand inside a stat block: figures by side are read, and any other goes to the note."""

import re
from collections.abc import Iterator, Sequence

from tracker.files.spreadsheets.columns import fields_of
from tracker.files.spreadsheets.sides import BY_SIDE, side_in, sides_named
from tracker.model.ruleset import Ruleset
from tracker.text.language import _, labelled

_GAP = re.compile(r" {2,}|\t+")


def without_inner_tables(text: str, ruleset: Ruleset) -> list[tuple[int, str]]:
    """Rewrites their rows as labelled figures, with each line's number. Empty if no table is by side.

    A table starts after an empty line, and ends at the next.
    """
    lines, is_apart, has_sides = list[tuple[int, str]](), False, False
    headings: Sequence[str] = ()
    for number, line in enumerate(text.splitlines(), 1):
        cells = _GAP.split(line.strip())
        if is_apart:
            headings = cells if _are_headings(cells, ruleset) else ()
        if is_apart := not cells[0]:
            continue
        if not headings or len(cells) < 2:
            lines.append((number, line))
        elif side_in(cells[0]) and len(cells) == len(headings) + 1:
            lines += ((number, each) for each in _side_figures(headings, cells, ruleset))
            has_sides = True
        else:
            lines.append((number, labelled(_("Note"), " ".join(cells).replace(":", ""))))
    return lines if has_sides else []


def _are_headings(cells: Sequence[str], ruleset: Ruleset) -> bool:
    """Whether it is a line of words whose last names a figure, and so is no label with its value."""
    is_words = len(cells) > 1 and not re.search("[0-9:|]", "".join(cells))
    return is_words and bool(fields_of(cells[-1:], ruleset) - {"name", "weapons"})


def _side_figures(headings: Sequence[str], cells: Sequence[str], ruleset: Ruleset) -> Iterator[str]:
    """A side's armour and structure. Its other figures go to the note."""
    for heading, figure in zip(headings, cells[1:], strict=True):
        field = next((each for each in BY_SIDE if each in fields_of([heading], ruleset)), None)
        sides = sides_named(re.findall(r"\w+", cells[0])[:2]) if "/" in cells[0] else []
        figures = figure.split("/")
        if not field:
            yield labelled(_("Note"), f"{cells[0]} {heading} {figure}".replace(":", ""))
        elif set(sides) == {"left", "right"} and len(figures) == 2:  # “R/L Side  18/16”
            yield from (f"{field.title()} {side}: {x}" for side, x in zip(sides, figures, strict=True))
        else:
            yield f"{field.title()} {side_in(cells[0])}: {figure}"
