"""The rolls of a table's row, as books print them: 7, 01–50, 1,2, “5 or less”, 10+."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tracker.model.dice import Dice, read_face
from tracker.model.refusal import Refused, excerpt
from tracker.model.tables import span

_NUMBER = r"[0-9]{1,4}"
_DASH = r"[-‐‑–—−]"
_SPAN = rf"({_NUMBER})(?:\s*(?:{_DASH}|\.\.\.?|…|to\b|à|a\b)\s*({_NUMBER}))?"
_OR = r"\s*(?:or|and|ou|et)\s*"
_UP_TO = rf"(?:≤|<=|up to|jusqu['’][àa])\s*({_NUMBER})|({_NUMBER}){_OR}(?:less|lower|under|below|moins|-)"
_FROM = rf"(?:≥|>=)\s*({_NUMBER})|({_NUMBER})(?:\s*\+|{_OR}(?:more|higher|over|above|up|plus|\+))"
_BEYOND = rf"([<>])\s*({_NUMBER})"
_COMMA = r"\s*(?:,|&|\b(?:or|and|ou|et)\b)\s*"
_ONE = rf"(?:{_UP_TO}|{_FROM}|{_BEYOND}|{_SPAN})"
ROLLS = re.compile(rf"{_ONE}(?:{_COMMA}{_ONE}){{0,30}}", re.IGNORECASE)


class Rolls(NamedTuple):
    """The ends as they are written, since 0 and 00 depend on the die. An open end is empty."""

    low: str
    high: str

    def on(self, dice: Dice) -> list[tuple[int, int]]:
        """One range; two where a table counts from 0, because a die's 0 is its highest face."""
        low = read_face(self.low, dice) if self.low else dice.results[0]
        high = read_face(self.high, dice) if self.high else dice.highest
        if self.low and not int(self.low) and low > high:
            return [(1, high), (low, low)]
        if low > high and self.low and self.high:
            raise Refused("The range {rolls} runs backwards.", rolls=span(low, high))
        return [(min(low, high), max(low, high))]


def read_rolls(text: str) -> list[Rolls]:
    """Nothing, if it is not rolls."""
    text = text.strip()
    if len(text) > 120 or not ROLLS.fullmatch(text):
        return []
    return [_rolls(match) for match in re.finditer(_ONE, text, re.IGNORECASE)]


def _rolls(match: re.Match[str]) -> Rolls:
    up_to, or_less, at_least, or_more, sign, bound, low, high = match.groups()
    if up_to or or_less:
        return Rolls("", up_to or or_less)
    if at_least or or_more:
        return Rolls(at_least or or_more, "")
    if sign:
        return Rolls("", str(max(1, int(bound) - 1))) if sign == "<" else Rolls(str(int(bound) + 1), "")
    return Rolls(low, high or low)


def joined(ranges: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """1 and 2 make 1–2."""
    merged: list[tuple[int, int]] = []
    for low, high in ranges:
        if merged and merged[-1][1] + 1 == low:
            low = merged.pop()[0]
        merged.append((low, high))
    return merged


def parse_range(text: str, dice: Dice) -> tuple[int, int]:
    """What is typed into one row."""
    ranges = joined(each for rolls in read_rolls(text) for each in rolls.on(dice))
    if len(ranges) != 1:
        raise not_a_range(text)
    return ranges[0]


def not_a_range(text: str) -> Refused:
    return Refused("“{value}” is not a range. Try 7, 01-50 or 96-00.", value=excerpt(text))
