"""A small step chart, for damage over a fight and for the hits that stop a vehicle."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.drawing.canvas import Canvas, Font, elided, polygon
from tracker.drawing.palette import Palette
from tracker.model.rect import Point, Rect


class Series(NamedTuple):
    name: str
    points: Sequence[Point]
    colour: str
    dashed: bool = False


class Chart(NamedTuple):
    title: str
    series: Sequence[Series]
    x_label: str
    x_most: int
    y_most: int
    y_unit: str = ""
    marks: Sequence[float] = ()
    marks_name: str = ""


def _ticks(most: int) -> range:
    step = next(step for power in range(10) for unit in (1, 2, 5) if most <= 5 * (step := unit * 10**power))
    return range(0, most + 1, step)


def draw_chart(canvas: Canvas, chart: Chart, area: Rect, palette: Palette, zoom: float = 1) -> None:
    small, bold = Font(11 * zoom), Font(13 * zoom, bold=True)
    canvas.text(area.x, area.y + 9 * zoom, elided(canvas, chart.title, bold, area.width), bold, palette.text)
    _legend(canvas, chart, Rect(area.x, area.y + 20 * zoom, area.width, 16 * zoom), palette, small)
    left = canvas.width(f"{chart.y_most}{chart.y_unit}", small) + 8
    plot = Rect(area.x + left, area.y + 46 * zoom, area.width - left - 14, area.height - 80 * zoom)

    def place(x: float, y: float) -> Point:
        return plot.x + plot.width * x / max(1, chart.x_most), plot.bottom - plot.height * y / max(
            1, chart.y_most
        )

    for value in _ticks(chart.y_most):
        level = place(0, value)[1]
        canvas.line(((plot.x, level), (plot.right, level)), palette.line, 0.6)
        canvas.text(plot.x - 6, level, f"{value}{chart.y_unit}", small, palette.dim, "right")
    for value in _ticks(chart.x_most):
        canvas.text(place(value, 0)[0], plot.bottom + 11 * zoom, str(value), small, palette.dim, "centre")
    canvas.text(plot.centre[0], plot.bottom + 26 * zoom, chart.x_label, small, palette.dim, "centre")
    for series in chart.series:
        # One point a pixel is all that can be seen, however long the fight.
        levels = {round(x): y for x, y in (place(*point) for point in series.points)}
        ends = [*list(levels)[1:], plot.right]
        steps = [
            point for (x, y), end in zip(levels.items(), ends, strict=False) for point in ((x, y), (end, y))
        ]
        canvas.line(steps, series.colour, 2, series.dashed)
    for x in {round(place(mark, 0)[0] / 3) * 3 for mark in chart.marks}:
        _mark(canvas, x, plot.y - 4, palette)


def _mark(canvas: Canvas, x: float, y: float, palette: Palette) -> None:
    canvas.shape(polygon((x - 4, y - 4), (x + 4, y - 4), (x, y + 4)), palette.bad)


def _legend(canvas: Canvas, chart: Chart, area: Rect, palette: Palette, type: Font) -> None:
    x, y = area.x, area.centre[1]
    room = area.width / max(1, len(chart.series) + bool(chart.marks_name)) - 32
    for series in chart.series:
        canvas.line(((x, y), (x + 18, y)), series.colour, 2, series.dashed)
        name = elided(canvas, series.name, type, room)
        canvas.text(x + 23, y, name, type, palette.dim)
        x += canvas.width(name, type) + 36
    if chart.marks_name:
        _mark(canvas, x + 4, y, palette)
        canvas.text(x + 13, y, chart.marks_name, type, palette.dim)
