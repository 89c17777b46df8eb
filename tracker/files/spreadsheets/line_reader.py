"""Reading the cells of one line by their meanings, while noting which ones were not taken whole."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from tracker.files.cells import unguarded
from tracker.files.pasted.names import is_nothing
from tracker.files.spreadsheets.columns import IGNORED, TO_NOTE, unit_of
from tracker.files.spreadsheets.forms import parts_of
from tracker.files.spreadsheets.quantities import Read, read_amount, read_count
from tracker.files.spreadsheets.vocabulary import OWNERS, STAT, VALUE, ListKind, key, vocabulary
from tracker.model import limits
from tracker.model.refusal import Refused, excerpt
from tracker.model.ruleset import Ruleset
from tracker.text.language import labelled

T = TypeVar("T")


class Cell(NamedTuple):
    heading: str
    meaning: str
    text: str

    @property
    def is_blank(self) -> bool:
        return not self.text.strip("-–—")

    @property
    def noted(self) -> str:
        return labelled(self.heading, one_line(self.text)) if self.heading else one_line(self.text)


def one_line(text: str) -> str:
    return " ".join(unguarded(text).split())


class LineReader:
    def __init__(self, cells: Sequence[Cell], kind: ListKind, ruleset: Ruleset) -> None:
        self.cells, self.kind, self.ruleset = cells, kind, ruleset
        self._figures: dict[str, tuple[int, str]] = {}  # by meaning: its column, and its text
        self._unread: set[tuple[int, str]] = set()  # columns, each with a meaning that is not all taken
        self.taken: set[int] = set()  # the columns that gave something
        self.left_over: list[str] = []  # what its list of weapons says, to no effect
        for index, cell in enumerate(cells):
            if cell.is_blank or cell.meaning in ("name", IGNORED):
                continue
            text = one_line(cell.text)
            is_plain = cell.meaning in (TO_NOTE, "note")
            for meaning, part in (
                [(cell.meaning, text)] if is_plain else parts_of(*cell[:2], text, kind, ruleset)
            ):
                if meaning == cell.meaning or meaning not in self._figures:
                    at, earlier = self._figures.get(meaning, (0, ""))
                    if earlier == part and meaning != TO_NOTE:  # one figure, given twice
                        self._unread.discard((at, meaning))
                    self._figures[meaning] = index, part
                if self._figures[meaning][0] == index or self._figures[meaning][1] != part:
                    self._unread.add((index, meaning))

    @property
    def noted(self) -> set[int]:
        """The columns that are not taken whole."""
        return {index for index, _meaning in self._unread}

    def text(self, meaning: str) -> str:
        return self._figures.get(meaning, (0, ""))[1]

    def is_none(self, meaning: str) -> bool:
        """Whether the line says outright that there is none, with a dash or a word."""
        return any(x.meaning == meaning and x.text and is_nothing(x.text) for x in self.cells)

    def is_whole(self, meaning: str) -> bool:
        """Whether the line has such a cell, and all of it has been read."""
        return meaning in self._figures and (self._figures[meaning][0], meaning) not in self._unread

    def unit(self, meaning: str) -> str:
        heading = self.cells[self._figures[meaning][0]].heading if meaning in self._figures else ""
        return unit_of(heading, vocabulary(self.kind, self.ruleset))

    def read(self, meaning: str, reader: Callable[[str], Read[T]]) -> T | None:
        """None for a cell that is blank or cannot be read."""
        if meaning in self._figures:
            with suppress(Refused):
                value, is_whole = reader(self.text(meaning))
                self._unread -= {(self._figures[meaning][0], meaning)} if is_whole else set()
                self.taken.add(self._figures[meaning][0])
                return value
        return None

    def doubt(self, meaning: str, *, is_taken: bool = True) -> None:
        """Says that a figure, if there is one, did not go in as it stands."""
        if meaning in self._figures:
            self._unread.add((self._figures[meaning][0], meaning))
            self.taken -= set() if is_taken else {self._figures[meaning][0]}

    def count(self, meaning: str, low: int = 0) -> int | None:
        def within_bounds(text: str) -> Read[int]:
            if not low <= (read := read_count(text)).value <= limits.FIGURE:
                raise Refused("“{value}” is not a whole number.", value=excerpt(text))
            return read

        return self.read(meaning, within_bounds)

    def counts(self, names: str, low: int = 0) -> dict[str, int]:
        """Those of these fields that the line gives."""
        return {name: value for name in names.split() if (value := self.count(name, low)) is not None}

    def stats(self) -> dict[str, int]:
        """The game's own figures that the line gives."""
        ticks = {"ye": 1, "y": 1, "x": 1, "oui": 1, "true": 1, "no": 0, "n": 0, "non": 0, "false": 0}
        found = {}
        for stat in self.ruleset.own_stats(OWNERS[self.kind]):
            meaning = STAT + stat.id
            if stat.tick and (tick := ticks.get(key(self.text(meaning)))) is not None:
                self.read(meaning, Read)
                found[stat.id] = tick
            elif (value := self.count(meaning, -limits.FIGURE)) is not None:
                found[stat.id] = value
        return found

    def amount(self, meaning: str, unit: str) -> int | float | None:
        return self.read(meaning, lambda text: read_amount(text, self.unit(meaning), unit))

    def values(self) -> dict[str, int | float]:
        """The amounts that it gives, by measure."""
        found = {each.id: self.amount(VALUE + each.id, each.unit) for each in self.ruleset.measures}
        return {id: amount for id, amount in found.items() if amount is not None}

    def note(self) -> list[str]:
        return [self.cells[index].noted for index in sorted(self.noted)]
