"""A handful of dice, and throwing it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import floor
from random import Random

from msgspec import Struct


class Dice(Struct, frozen=True, gc=False):
    """What is thrown at once, and read as one number."""

    count: int
    sides: int = 6
    digits: bool = False  # a d66 or a d666: six-sided dice read as the digits of a number

    @property
    def highest(self) -> int:
        return self.count * self.sides

    @property
    def results(self) -> Sequence[int]:
        return _digit_results(len(str(self.sides))) if self.digits else range(self.count, self.highest + 1)

    def __str__(self) -> str:
        return f"{self.count if self.count > 1 else ''}d{self.sides}"


NO_DICE = Dice(0)
D6 = Dice(1, 6)
D100 = Dice(1, 100)


@lru_cache
def _digit_results(places: int) -> tuple[int, ...]:
    return tuple(int("".join(faces)) for faces in product("123456", repeat=places))


def throw(rng: Random, dice: Dice) -> int:
    count, sides = dice.count, dice.sides
    if dice.digits:
        return rng.choice(dice.results)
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
