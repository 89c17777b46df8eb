"""Fitting a design's grid to an area."""

from typing import NamedTuple

from tracker.drawing.chassis import pieces_of
from tracker.model.boxes import bounds_of, boxes_of, rect_of
from tracker.model.design import Box, Design
from tracker.model.rect import Rect, around

_STRETCH = 1.28


class Frame(NamedTuple):
    """Grid squares to pixels."""

    x: float
    y: float
    across: float
    down: float

    def rect(self, box: Box | Rect) -> Rect:
        return Rect(
            self.x + box.x * self.across,
            self.y + box.y * self.down,
            box.width * self.across,
            box.height * self.down,
        )


def extent_of(design: Design) -> Rect:
    """In grid squares, with the wheels, the wings and all that stands out."""
    return around([*map(rect_of, boxes_of(design).values()), *(each.rect for each in pieces_of(design))])


def frame_of(design: Design, area: Rect, *, bare: bool = False, stretch: float = _STRETCH) -> Frame:
    """Fits the vehicle to the area, out of proportion if that gives its contents more room."""
    extent = bounds_of(boxes_of(design)) if bare else extent_of(design)
    across, down = max(1, area.width) / extent.width, max(1, area.height) / extent.height
    across, down = min(across, down * stretch), min(down, across * stretch)
    x, y = extent.centre
    return Frame(area.centre[0] - x * across, area.centre[1] - y * down, across, down)
