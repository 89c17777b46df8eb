"""A table: a die, and rows that cover each of its results once."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Literal, Protocol

from msgspec import Struct, field

from tracker.model.dice import Dice
from tracker.model.dice_code import parse
from tracker.model.limits import Code, Count, Id, Name, Text
from tracker.model.refusal import N_, Problem, Refused, excerpt, problem, unknown, within

Facing = Literal["ahead", "behind", "side", "left", "right"]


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
    also: Id | None = None  # the ruleset's table that this row sets off


class Table(Struct, frozen=True, dict=True, omit_defaults=True):
    die: Code
    rows: tuple[Row, ...]

    @cached_property
    def dice(self) -> Dice:
        return table_dice(self.die, self.rows)

    @cached_property
    def results(self) -> dict[int, str]:
        """What each roll strikes; an empty row is the empty string."""
        return {roll: row.hits or "" for row in self.rows for roll in range(row.low, row.high + 1)}

    @cached_property
    def also(self) -> dict[int, str]:
        return {roll: row.also for row in self.rows if row.also for roll in range(row.low, row.high + 1)}

    def nearest(self, value: int) -> str:
        """The result for a value, or that of the first or last row if it is off the table."""
        rolls = self.dice.results
        return self.results[rolls[min(bisect_left(rolls, value), len(rolls) - 1)]]

    @cached_property
    def named(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(row.hits for row in self.rows if row.hits))


class HitTable(Table, frozen=True):
    id: Id
    name: Name = ""
    note: Text = ""
    facing: Facing | None = field(default=None, name="from")

    @property
    def label(self) -> str:
        return self.name or self.id


def table_dice(die: str | int, rows: Sequence[Span] = ()) -> Dice:
    """A d66 is two dice read as digits, unless its rows start below 11: then it has 66 sides."""
    dice = parse(die).plain_dice
    if dice is None or dice.count > 3 or dice.suffix:
        raise Refused("A table takes one to three dice with no modifier, not “{code}”.", code=excerpt(die))
    as_digits = Dice(1, dice.sides, digits=True)
    if dice in (Dice(1, 66), Dice(1, 666)) and all(row.low >= as_digits.results[0] for row in rows):
        return as_digits
    return dice


def covered(dice: Dice, row: Span) -> range:
    """Which of the die's results a row covers, by their indexes."""
    return range(bisect_left(dice.results, row.low), bisect_right(dice.results, row.high))


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def table_problems(table: Table, targets: Collection[str], *, may_be_empty: bool) -> Iterator[Problem]:
    for index, row in enumerate(table.rows):
        if row.hits is None and not may_be_empty:
            text = N_("The row {rolls} must name what it hits.")
            yield problem(text, "rows", index, "hits", rolls=span(row.low, row.high))
        elif row.hits is not None and row.hits not in targets:
            yield unknown(row.hits, targets, "rows", index, "hits")
        if row.also is not None and not (may_be_empty or isinstance(table, HitTable)):
            yield problem("Only the rows of a design’s tables take “also”.", "rows", index, "also")
    yield from cover_problems(table.die, table.rows)


def cover_problems(die: str | int, rows: Sequence[Span]) -> Iterator[Problem]:
    """The rows must cover each result of the die once."""
    try:
        dice = table_dice(die, rows)
    except Refused as refusal:
        yield from within(refusal.problems, "die")
        return
    results, reached = dice.results, 0
    for index, row in sorted(enumerate(rows), key=lambda pair: pair[1].low):
        here, rolls, own = ("rows", index), span(row.low, row.high), covered(dice, row)
        if row.low > row.high:
            yield problem("The range {rolls} runs backwards.", *here, rolls=rolls)
            continue
        if row.low < results[0] or row.high > results[-1] or not own:
            text = N_("{rolls} is outside what {dice} rolls ({possible}).")
            yield problem(text, *here, rolls=rolls, dice=dice, possible=span(results[0], results[-1]))
        if not own:
            continue
        if gap := results[reached : own.start]:
            yield problem("Gap: no row covers {rolls}.", *here, rolls=span(gap[0], gap[-1]))
        elif twice := results[own.start : min(own.stop, reached)]:
            yield problem("Overlap: two rows cover {rolls}.", *here, rolls=span(twice[0], twice[-1]))
        reached = max(reached, own.stop)
    if gap := results[reached:]:
        yield problem("Gap: no row covers {rolls}.", "rows", rolls=span(gap[0], gap[-1]))


def sequence_problems(rows: Sequence[Span]) -> Iterator[Problem]:
    """The rows of a table that is open at both ends must follow one another."""
    if not rows:
        yield problem("This cannot be empty.", "rows")
    reached = None
    for index, row in sorted(enumerate(rows), key=lambda pair: pair[1].low):
        if row.low > row.high:
            yield problem("The range {rolls} runs backwards.", "rows", index, rolls=span(row.low, row.high))
        elif reached is not None and row.low > reached + 1:
            yield problem("Gap: no row covers {rolls}.", "rows", index, rolls=span(reached + 1, row.low - 1))
        elif reached is not None and row.low <= reached:
            twice = span(row.low, min(reached, row.high))
            yield problem("Overlap: two rows cover {rolls}.", "rows", index, rolls=twice)
        reached = max(reached or 0, row.high)
