"""Flames, smoke and a shield."""

from tracker.drawing.canvas import Canvas, Outline, ellipse, rounded
from tracker.drawing.palette import Palette, blend
from tracker.model.rect import Point, Rect

# Cubic curves on a square of 1, clockwise from the tip.
_FLAME = (
    ((0.5, 0), (0.55, 0.25), (0.88, 0.38), (0.88, 0.66)),
    ((0.88, 0.66), (0.88, 0.87), (0.71, 1), (0.5, 1)),
    ((0.5, 1), (0.29, 1), (0.12, 0.87), (0.12, 0.66)),
    ((0.12, 0.66), (0.12, 0.52), (0.2, 0.42), (0.28, 0.33)),
    ((0.28, 0.33), (0.29, 0.43), (0.33, 0.48), (0.38, 0.49)),
    ((0.38, 0.49), (0.34, 0.3), (0.4, 0.13), (0.5, 0)),
)
# Each puff's middle and radius, in fractions of the vehicle's width and length.
_PUFFS = ((-0.03, 0.93, 0.1), (0.06, 1, 0.09), (-0.08, 0.76, 0.07), (-0.06, 0.6, 0.05), (-0.05, 0.48, 0.03))


def _flame(rect: Rect) -> Outline:
    def at(point: Point) -> Point:
        return rect.x + point[0] * rect.width, rect.y + point[1] * rect.height

    return tuple((at(start), at(one), at(other), at(end)) for start, one, other, end in _FLAME)


def draw_flame(canvas: Canvas, centre: Point, size: float, palette: Palette) -> None:
    rect = Rect(centre[0] - size * 0.45, centre[1] - size / 2, size * 0.9, size)
    canvas.shape(_flame(rect), blend(palette.flame, palette.ruin, 0.4), palette.flame, max(1, size / 16))
    canvas.shape(_flame(rect.part(0.28, 0.48, 0.44, 0.48)), blend(palette.structure, "#ffffff", 0.45))


def draw_smoke(canvas: Canvas, body: Rect, palette: Palette) -> None:
    """Draws smoke that billows from under the tail, on both sides."""
    for x, y, radius in _PUFFS:
        size = radius * min(body.width, body.height)
        for across in (x, 1 - x):
            puff = Rect(
                body.x + across * body.width - size, body.y + y * body.height - size, 2 * size, 2 * size
            )
            canvas.shape(ellipse(puff), blend(palette.panel, palette.dim, 0.2 + 2 * radius))


def draw_shield(canvas: Canvas, around: Rect, share: float, palette: Palette) -> None:
    """The fuller, the brighter and the thicker."""
    rect = around.inset(-5, -3)
    corner = (min(rect.width, rect.height) * 0.2,) * 2
    glow = blend(palette.panel, palette.accent, 0.13 * share) if share else None
    edge = blend(palette.panel, palette.accent, 0.25 + 0.75 * share)
    canvas.shape(rounded(rect, corner, corner), glow, edge, 1 + 2 * share)
