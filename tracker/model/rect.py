"""Rectangles, on a design's grid or on a page."""

from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def part(self, x: float, y: float, width: float, height: float) -> "Rect":
        """By fractions of this one."""
        return Rect(
            self.x + x * self.width, self.y + y * self.height, width * self.width, height * self.height
        )

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


def around(rects: Iterable[Rect]) -> Rect:
    rects = list(rects) or [Rect(0, 0, 24, 30)]
    left, top = min(each.x for each in rects), min(each.y for each in rects)
    return Rect(left, top, max(each.right for each in rects) - left, max(each.bottom for each in rects) - top)
