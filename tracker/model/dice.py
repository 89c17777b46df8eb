"""Dice codes, and rolling them."""

import re
from functools import lru_cache
from math import floor
from random import Random

from msgspec import Struct

from tracker.model import limits
from tracker.model.refusal import Refused, excerpt

_CODE = re.compile(r"([0-9]+)|([0-9]*)d([0-9]*)([+-][0-9]+)?")


class Dice(Struct, frozen=True, gc=False):
    count: int
    sides: int = 6
    modifier: int = 0

    def times(self, factor: int) -> "Dice":
        return Dice(self.count * factor, self.sides, self.modifier * factor)

    @property
    def bare(self) -> "Dice":
        return Dice(self.count, self.sides)

    @property
    def highest(self) -> int:
        return self.count * self.sides

    def __str__(self) -> str:
        if not self.count:
            return str(self.modifier)
        dice = f"{self.count if self.count > 1 else ''}d{self.sides}"
        return f"{dice}{self.modifier:+}" if self.modifier else dice


D6 = Dice(1, 6)
D100 = Dice(1, 100)


@lru_cache(maxsize=1024)
def parse(code: str | int) -> Dice:
    text = "".join(str(code).split()).lower().replace("−", "-")
    match = _CODE.fullmatch(text) if len(text) <= limits.NAME else None
    if not match:
        raise Refused("“{code}” is not a dice code. Try 6, 2D, 3D+5 or d100.", code=excerpt(code))
    number, count, sides, modifier = match.groups()
    dice = Dice(0, 6, int(number)) if number else Dice(int(count or 1), int(sides or 6), int(modifier or 0))
    if not number and not (1 <= dice.count <= limits.DICE and 1 <= dice.sides <= limits.SIDES):
        raise Refused(
            "“{code}” is past the limit: 1 to {dice} dice, of 1 to {sides} sides.",
            code=excerpt(code),
            dice=limits.DICE,
            sides=limits.SIDES,
        )
    if abs(dice.modifier) > limits.FIGURE:
        raise Refused("“{code}” is past the limit of {most}.", code=excerpt(code), most=limits.FIGURE)
    return dice


def throw(rng: Random, count: int, sides: int) -> int:
    """The sum of the dice."""
    if count == 1:
        return floor(rng.random() * sides) + 1
    if count < 50 or sides > 128:
        random = rng.random
        return count + sum([floor(random() * sides) for _ in range(count)])
    # A magazine is thousands of dice: read them from random bytes, dropping those that would bias a face.
    faces, biased = _byte_faces(sides)
    thrown = b""
    while len(thrown) < count:
        thrown += rng.randbytes(count).translate(faces, biased)
    return sum(thrown[:count])


@lru_cache
def _byte_faces(sides: int) -> tuple[bytes, bytes]:
    return bytes(byte % sides + 1 for byte in range(256)), bytes(range(256 - 256 % sides, 256))


def read_face(digits: str, dice: Dice) -> int:
    """Real dice show 00 for 100 and 0 for 10."""
    if dice.count == 1 and (digits, dice.sides) in (("00", 100), ("0", 10), ("000", 1000)):
        return dice.sides
    return int(digits)
