"""Rows whose cells are parted by single spaces, as a PDF gives them when a table is copied."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tracker.files.spreadsheets.columns import fields_of
from tracker.files.spreadsheets.quantities import is_unit
from tracker.files.text_grid import Line, tidy_lines
from tracker.model.ruleset import Ruleset

_WORD = re.compile(r"[^\s(]+(?: ?\([^()]*\))?")  # with the brackets that follow it
_FIGURE = re.compile(r"[+\-−–$€£]?[0-9]|[—–-]$")
_LISTED = re.compile(r"(?:[^\W\d]+/)+[^\W\d]+$")
_NAMING = {"name", "chassis", "kind"}
_LONGEST_HEADING, _LONGEST_LINE = 3, 300  # words, characters


def spaced_table(text: str, ruleset: Ruleset) -> list[Line]:
    """Splits the rows under a line of headings that starts with a name. Empty unless they all fit."""
    rows: list[tuple[int, Sequence[str]]] = []
    count, has_rows = 0, False
    for number, line in enumerate(text.splitlines(), 1):
        words = _words(line)
        if (headings := _headings(line, ruleset)) and fields_of(headings[:1], ruleset) & _NAMING:
            count = len(headings) - 1
            rows.append((number, headings))
        elif count and ":" not in line and sum(map(_is_figure, words)) > 1:
            if not _fits(words, count):
                return []
            rows.append((number, [" ".join(words[:-count]), *words[-count:]]))
            has_rows = True
        elif number > 50 and not count:
            return []
        else:
            rows.append((number, [line]))
    return tidy_lines(rows) if has_rows else []


def with_figures_labelled(lines: Iterable[tuple[int, str]], ruleset: Ruleset) -> Iterator[tuple[int, str]]:
    """Joins a line of labels with the line of figures under it: “Speed Handling”, then “5 +1”."""
    held: tuple[int, str] | None = None
    for number, line in lines:
        figures = _words(line)
        if held and len(figures) > 1 and all(map(_is_figure, figures)):
            listed, labels = _LISTED.search(held[1].strip()), _headings(held[1], ruleset)
            if listed and listed[0].count("/") + 1 == len(figures):
                number, line, held = held[0], f"{held[1].strip()} {'/'.join(figures)}", None
            elif len(labels) == len(figures):
                number, line, held = held[0], "; ".join(map("{}: {}".format, labels, figures)), None
        yield from filter(None, [held])
        held = number, line
    yield from filter(None, [held])


def _fits(words: Sequence[str], count: int) -> bool:
    """Whether the last so many are a row's cells. Where some are words, the name must end in no figure."""
    if len(words) <= count or not _is_figure(words[-count]):
        return False
    return all(map(_is_figure, words[-count:])) or not _is_figure(words[-count - 1])


def _is_figure(word: str) -> bool:
    return bool(_FIGURE.match(word))


def _words(line: str) -> list[str]:
    """A unit stays with its figure."""
    words: list[str] = []
    for word in _WORD.findall(line[:_LONGEST_LINE]):
        if words and _is_figure(words[-1]) and is_unit(word):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def _headings(line: str, ruleset: Ruleset) -> list[str]:
    """Takes the longest heading that is known, again and again. Empty unless most are known."""
    words, found, known = _words(line), list[str](), 0
    if re.search(r"[0-9:,;|\t]|\S  +\S", line):
        return []
    while words:
        sizes = range(min(_LONGEST_HEADING, len(words)), 0, -1)
        size = next((each for each in sizes if fields_of([" ".join(words[:each])], ruleset)), 0)
        found.append(" ".join(words[: size or 1]))
        words, known = words[size or 1 :], known + bool(size)
    return found if known > 1 and 2 * known > len(found) else []
