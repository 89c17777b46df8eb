"""Rows whose cells are parted by single spaces, as a PDF gives them when a table is copied."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from tracker.files.spreadsheets.columns import fields_of
from tracker.files.spreadsheets.quantities import is_unit
from tracker.files.text_grid import Line, tidy_lines
from tracker.model.refusal import N_, Refused
from tracker.model.ruleset import Ruleset
from tracker.text.language import _

_WORD = re.compile(r"[^\s(]+(?: ?\([^()]*\))?")  # with the brackets that follow it
_FIGURE = re.compile(r"[+\-−–$€£]?[0-9]|[—–-]$")
_LISTED = re.compile(r"(?:[^\W\d]+/)+[^\W\d]+$")
_Split = Callable[[Sequence[str], int], list[str]]
_MOST_ABOVE = 3  # titles above a table
_NAMING = {"name", "chassis", "kind"}
_LONGEST_HEADING, _LONGEST_LINE = 3, 300  # words, characters


def spaced_table(text: str, ruleset: Ruleset) -> list[Line]:
    """Splits the rows under a line of headings, one of which is a name. Empty if there is no such table.

    A cell is one word or, failing that, a figure with the words that follow it.
    """
    for split in (_by_words, _by_figures):
        rows, misfit = _rows(text, split, ruleset)
        if not misfit:
            return tidy_lines(rows)
    if next(at for at, line in enumerate(tidy_lines(rows)) if len(line.cells) > 1) >= _MOST_ABOVE:
        return []  # a line of a stat block may look like headings
    problem = N_(
        "Its cells are parted by single spaces, and do not line up with the headings. Put tabs between them."
    )
    raise Refused(problem, _("line {number}").format(number=misfit))


def _rows(text: str, split: _Split, ruleset: Ruleset) -> tuple[list[tuple[int, Sequence[str]]], int]:
    """The lines as cells, up to the first row that does not fit, and that row's number or 0."""
    rows: list[tuple[int, Sequence[str]]] = []
    before, count, has_rows = 0, 0, False
    for number, line in enumerate(text.splitlines(), 1):
        words, headings = _words(line), _headings(line, ruleset)
        naming = [at for at, each in enumerate(headings[:2]) if fields_of([each], ruleset) & _NAMING]
        if naming:
            before, count = naming[0], len(headings) - naming[0] - 1
            rows.append((number, headings))
        elif count and ":" not in line and sum(map(_is_figure, words)) > 1:
            if not (cells := split(words[before:], count)):
                return rows, number
            rows.append((number, [*words[:before], *cells]))
            has_rows = True
        elif number > 50 and not count:
            break
        else:
            rows.append((number, [line]))
    return rows if has_rows else [], 0


def _by_words(words: Sequence[str], count: int) -> list[str]:
    """Where some cells are no figures, the name must not look like cells."""
    name, cells = words[:-count], words[-count:]
    if not (name and _is_figure(cells[0])):
        return []
    is_clear = all(map(_is_figure, cells)) or not (_is_figure(name[-1]) or sum(map(_is_figure, name)) > 1)
    return [" ".join(name), *cells] if is_clear else []


def _by_figures(words: Sequence[str], count: int) -> list[str]:
    starts = [0, *(at for at, word in enumerate(words) if at and _is_figure(word)), len(words)]
    cells = [" ".join(words[start:end]) for start, end in pairwise(starts)]
    return cells if len(cells) == count + 1 else []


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
        plain = [*takewhile(lambda word: "/" not in word, words[:_LONGEST_HEADING])]  # “Hnd/SR” stands alone
        sizes = range(len(plain) or 1, 0, -1)
        size = next((each for each in sizes if fields_of([" ".join(words[:each])], ruleset)), 0)
        found.append(" ".join(words[: size or 1]))
        words, known = words[size or 1 :], known + bool(size)
    return found if known > 1 and 2 * known > len(found) else []
