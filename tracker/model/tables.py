"""A table: a die, and rows that cover each of its results once."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Literal, Protocol

from msgspec import Struct, field

from tracker.model.dice import Dice, parse
from tracker.model.limits import Code, Count, Id, Name, Text
from tracker.model.refusal import Problem, Refused, excerpt, problem, unknown, within

Facing = Literal["ahead", "behind", "side"]


class Span(Protocol):
    """The results that a row covers."""

    @property
    def low(self) -> int: ...
    @property
    def high(self) -> int: ...


class Row(Struct, frozen=True, omit_defaults=True):
    low: Count
    high: Count
    hits: Id | None
    also: Id | None = None  # on a hit table, the ruleset's table that this row sets off


class Table(Struct, frozen=True, dict=True, omit_defaults=True):
    die: Code
    rows: tuple[Row, ...]

    @cached_property
    def dice(self) -> Dice:
        return table_dice(self.die)

    @cached_property
    def results(self) -> dict[int, str]:
        """What each roll strikes; an empty row is the empty string."""
        return {roll: row.hits or "" for row in self.rows for roll in range(row.low, row.high + 1)}

    def nearest(self, value: int) -> str:
        """The result for a value, or that of the first or last row if it is off the table."""
        return self.results[min(max(value, self.dice.count), self.dice.highest)]

    @cached_property
    def named(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row.hits for row in self.rows if row.hits))


class HitTable(Table, frozen=True):
    id: Id
    name: Name = ""
    note: Text = ""
    facing: Facing | None = field(default=None, name="from")

    @cached_property
    def also(self) -> dict[int, str]:
        return {roll: row.also for row in self.rows if row.also for roll in range(row.low, row.high + 1)}

    @property
    def label(self) -> str:
        return self.name or self.id


def table_dice(die: str | int) -> Dice:
    dice = parse(die)
    if dice.modifier or not 1 <= dice.count <= 3:
        raise Refused("A table takes one to three dice with no modifier, not “{code}”.", code=excerpt(die))
    return dice


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def table_problems(table: Table, targets: Collection[str], *, may_be_empty: bool) -> Iterator[Problem]:
    for index, row in enumerate(table.rows):
        if row.hits is None and not may_be_empty:
            yield problem("This row must name what it hits.", "rows", index, "hits")
        elif row.hits is not None and row.hits not in targets:
            yield unknown(row.hits, targets, "rows", index, "hits")
        if row.also is not None and not isinstance(table, HitTable):
            yield problem("Only a hit table’s row takes “also”.", "rows", index, "also")
    yield from cover_problems(table.die, table.rows)


def cover_problems(die: str | int, rows: Sequence[Span]) -> Iterator[Problem]:
    """The rows must cover each result of the die once."""
    try:
        dice = table_dice(die)
    except Refused as refusal:
        yield from within(refusal.problems, "die")
        return
    covered = dice.count - 1
    for index, row in sorted(enumerate(rows), key=lambda pair: pair[1].low):
        here, rolls = ("rows", index), span(row.low, row.high)
        if row.low > row.high:
            yield problem("The range {rolls} runs backwards.", *here, rolls=rolls)
            continue
        if row.low < dice.count or row.high > dice.highest:
            possible = span(dice.count, dice.highest)
            yield problem(
                "{rolls} is outside what {dice} rolls ({possible}).",
                *here,
                rolls=rolls,
                dice=dice,
                possible=possible,
            )
        low, high = max(row.low, dice.count), min(row.high, dice.highest)
        if low > high:
            continue
        if low > covered + 1:
            yield problem("Gap: no row covers {rolls}.", *here, rolls=span(covered + 1, low - 1))
        elif low <= covered:
            yield problem("Overlap: two rows cover {rolls}.", *here, rolls=span(low, min(high, covered)))
        covered = max(covered, high)
    if covered < dice.highest:
        yield problem("Gap: no row covers {rolls}.", "rows", rolls=span(covered + 1, dice.highest))
