"""A link as a QR code."""

from functools import lru_cache

import segno

from tracker.drawing.canvas import Canvas
from tracker.model.rect import Rect

_MARGIN = 4  # modules


@lru_cache(maxsize=2)
def _modules(link: str) -> list[list[int]]:
    return [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=_MARGIN)]


def draw_qr_code(canvas: Canvas, link: str, area: Rect) -> None:
    """Black on white in either theme, in whole pixels, since a camera reads that best."""
    rows = _modules(link)
    unit = max(1, int(min(area.width, area.height) / len(rows)))
    side = unit * len(rows)
    left, top = round(area.centre[0] - side / 2), round(area.centre[1] - side / 2)
    canvas.box(Rect(left, top, side, side), 8, "#ffffff")
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            if is_dark:
                canvas.box(Rect(left + x * unit, top + y * unit, unit, unit), 0, "#000000")
