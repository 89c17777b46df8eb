"""Rows of boxes to tick with a pencil, in fives."""

from math import ceil

from tracker.drawing.canvas import Canvas
from tracker.model.rect import Rect

MOST_BOXES = 150
_BOX, _PITCH, _GROUP = 9, 11, 58


def box_value(points: int) -> int:
    """How many points one box stands for: 1, unless there would be too many boxes."""
    values: list[int] = [step * 10**power for power in range(8) for step in (1, 2, 5)]
    return next(value for value in values if points <= MOST_BOXES * value)


def _per_row(width: float) -> int:
    return 5 * int((width + 4) // _GROUP) or max(1, int(width // _PITCH))


def ticks_height(count: int, width: float) -> float:
    return max(1, ceil(count / _per_row(width))) * (_PITCH + 1) + 2


def draw_ticks(canvas: Canvas, count: int, ticked: int, x: float, y: float, width: float) -> float:
    """Returns the level below them."""
    for index in range(count):
        row, column = divmod(index, _per_row(width))
        box = Rect(x + column // 5 * _GROUP + column % 5 * _PITCH, y + 1 + row * (_PITCH + 1), _BOX, _BOX)
        canvas.box(box, 1, "#ffffff", "#000000")
        if index < ticked:
            canvas.line(((box.x, box.y), (box.right, box.bottom)), "#000000", 1.3)
            canvas.line(((box.right, box.y), (box.x, box.bottom)), "#000000", 1.3)
    return y + ticks_height(count, width)
