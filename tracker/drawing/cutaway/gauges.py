"""A vehicle's tracks, as rows of boxes above its cutaway."""

from collections.abc import Sequence
from math import ceil

from tracker.drawing.canvas import Canvas, Font, elided
from tracker.drawing.palette import Palette
from tracker.model.rect import Rect
from tracker.views.interior import Gauge

_ACROSS, _MOST_BOXES = 3, 24


def draw_gauges(canvas: Canvas, gauges: Sequence[Gauge], area: Rect, palette: Palette, zoom: float) -> Rect:
    """Draws them along the top of an area, and returns the rest of it."""
    if not gauges:
        return area
    across, line, gap = min(len(gauges), _ACROSS), 42 * zoom, 16 * zoom
    width = min(300 * zoom, (area.width - gap * (across - 1)) / across)
    left = area.centre[0] - (across * (width + gap) - gap) / 2
    for number, gauge in enumerate(gauges):
        row, column = divmod(number, across)
        _draw(
            canvas,
            gauge,
            Rect(left + column * (width + gap), area.y + row * line, width, line),
            palette,
            zoom,
        )
    used = line * ceil(len(gauges) / across) + 4
    return Rect(area.x, area.y + used, area.width, area.height - used)


def _draw(canvas: Canvas, gauge: Gauge, area: Rect, palette: Palette, zoom: float) -> None:
    font, y, figures = Font(13 * zoom, bold=True), area.y + 9 * zoom, f"{gauge.marked}/{gauge.size}"
    ink = palette.bad if gauge.marked == gauge.size else palette.structure
    canvas.text(
        area.x,
        y,
        elided(canvas, gauge.name, font, area.width - canvas.width(figures, font) - 6),
        font,
        palette.text,
    )
    canvas.text(area.right, y, figures, font, ink if gauge.marked else palette.dim, "right")
    bar = Rect(area.x, area.y + 20 * zoom, area.width, 14 * zoom)
    if gauge.size > _MOST_BOXES:
        canvas.box(bar, 3, palette.well, palette.edge)
        if gauge.marked:
            canvas.box(bar._replace(width=max(4, bar.width * gauge.marked / gauge.size)), 3, ink)
        return
    pitch = bar.width / gauge.size
    for number in range(gauge.size):
        box = Rect(bar.x + number * pitch, bar.y, pitch - min(3, pitch / 4), bar.height)
        canvas.box(box, 2, *((ink, None) if number < gauge.marked else (palette.well, palette.edge)))
