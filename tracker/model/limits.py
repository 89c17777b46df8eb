"""The stated limits, and the field types that carry them.

msgspec ignores these marks, so stored data is never held to them; `files.shape` checks what comes in.
"""

from dataclasses import dataclass
from typing import Annotated

FIGURE = 1_000_000
NAME = 200
TEXT = 10_000
DICE = 1_000
SIDES = 1_000
ROUNDS = 10_000
BLAST_DICE = 20_000
LOCATIONS = 32
ITEMS = 100
VEHICLES = 200
HITS = 100
CRITICALS = 10
GRID = 200
DESIGN_BYTES = 2**20
SCRIPT_BYTES = 100 * 2**20


@dataclass(frozen=True)
class Between:
    """Bounds a number, or the length of a text or a list."""

    low: int
    high: int


class IsCode:
    """Marks a dice code."""


Signed = Annotated[int, Between(-FIGURE, FIGURE)]
Count = Annotated[int, Between(0, FIGURE)]
Positive = Annotated[int, Between(1, FIGURE)]
Measure = Annotated[int | float, Between(0, FIGURE)]
Id = Annotated[str, Between(1, NAME)]
Name = Annotated[str, Between(0, NAME)]
Text = Annotated[str, Between(0, TEXT)]
Code = Annotated[str | int, IsCode]
