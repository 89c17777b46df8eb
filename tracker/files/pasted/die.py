"""The die that a pasted table was written for."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tracker.files.pasted.rolls import Rolls, joined
from tracker.model import limits
from tracker.model.dice import Dice
from tracker.model.refusal import Refused
from tracker.model.tables import Row, cover_problems, table_dice

_NAMED = re.compile(r"(?<!\w)[1-3]?[dw](?:[0-9]{1,4}|%)(?![\w+])", re.IGNORECASE)
_USUAL = ("d4", "d6", "d8", "d10", "2d6", "d12", "3d6", "d20", "2d10", "d100", "d66")


def rows_on(die: str, rolls: Sequence[Rolls]) -> list[tuple[int, int]]:
    return joined(each for written in rolls for each in written.on(table_dice(die)))


def find_die(headings: str, rolls: Sequence[Rolls], current: str) -> str:
    """The first that the rows cover exactly; or else the one in the headings; or else one with their ends."""
    named = [str(dice) for dice in map(_dice, _NAMED.findall(headings)) if dice]
    numbers = [int(end) for each in rolls for end in each if end]
    is_open = not all(each.low and each.high for each in rolls)
    # “10+” could go on to 100, but was not written for a die of which it is nine tenths.
    usual = [die for die in (current, *_USUAL) if table_dice(die).highest < 2 * max(numbers) or not is_open]
    if is_open:
        usual.sort(key=lambda die: die != current and not _leaves_room(table_dice(die), rolls))
    # Rows that start at 01 and stop at 90 are a d100 with a row missing, not a d90.
    unusual = [] if any(each.low == "01" for each in rolls) else _exact(min(numbers), max(numbers))
    candidates = [*named, *usual, *unusual]
    covered = (die for die in candidates if _covers(die, rolls))
    spanned = (die for die in candidates if _has_ends(table_dice(die), rolls))
    return next(covered, None) or next(iter(named), None) or next(spanned, current)


def _dice(text: str) -> Dice | None:
    with suppress(Refused):
        return table_dice(text)
    return None


def _exact(low: int, high: int) -> Iterator[str]:
    if 1 <= low <= 3 and high % low == 0 and high // low <= limits.SIDES:
        yield str(Dice(low, high // low))
    yield from ("d1000", "d666")


def _leaves_room(dice: Dice, rolls: Sequence[Rolls]) -> bool:
    """Nobody writes “10 or more” for a d10, unless the roll takes modifiers."""
    return all(int(each.low) < dice.highest for each in rolls if not each.high)


def _rows(dice: Dice, rolls: Sequence[Rolls]) -> list[Row]:
    with suppress(Refused):
        return [Row(low, high, None) for each in rolls for low, high in each.on(dice)]
    return []


def _covers(die: str, rolls: Sequence[Rolls]) -> bool:
    return not any(cover_problems(die, _rows(table_dice(die), rolls)))


def _has_ends(dice: Dice, rolls: Sequence[Rolls]) -> bool:
    ends = [end for row in _rows(dice, rolls) for end in (row.low, row.high)]
    return bool(ends) and (min(ends), max(ends)) == (dice.results[0], dice.highest)
