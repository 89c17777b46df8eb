"""Fitting a design's grid to an area."""

from typing import NamedTuple

from tracker.drawing.canvas import Rect
from tracker.drawing.chassis import overhang
from tracker.model.design import Box, Design
from tracker.play.boxes import boxes_of

_STRETCH = 1.15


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


def bounds_of(boxes: dict[str, Box]) -> Rect:
    if not boxes:
        return Rect(0, 0, 24, 30)
    left, top = min(box.x for box in boxes.values()), min(box.y for box in boxes.values())
    right = max(box.x + box.width for box in boxes.values())
    return Rect(left, top, right - left, max(box.y + box.height for box in boxes.values()) - top)


def body_of(boxes: dict[str, Box]) -> dict[str, Box]:
    return {id: box for id, box in boxes.items() if box.shape != "wheel"} or boxes


def frame_of(design: Design, area: Rect, *, bare: bool = False, stretch: float = _STRETCH) -> Frame:
    """Fits the vehicle to the area, a little out of proportion if that gives its figures more room."""
    boxes = boxes_of(design)
    bounds = bounds_of(boxes)
    # Wheels that are locations already stand out from the body.
    fills_its_bounds = bare or body_of(boxes) != boxes
    extent = Rect(0, 0, 1, 1) if fills_its_bounds else overhang(design.chassis)
    width, height = bounds.width * extent.width, bounds.height * extent.height
    across, down = max(1, area.width) / width, max(1, area.height) / height
    across, down = min(across, down * stretch), min(down, across * stretch)
    middle = bounds.x + bounds.width * extent.centre[0], bounds.y + bounds.height * extent.centre[1]
    return Frame(area.centre[0] - middle[0] * across, area.centre[1] - middle[1] * down, across, down)
