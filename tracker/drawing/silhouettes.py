"""A vehicle seen from above, heading right, or a person's bust."""

from typing import Literal

from tracker.drawing.canvas import Canvas, polygon, rounded
from tracker.drawing.palette import Palette, blend
from tracker.model.design import Chassis
from tracker.model.rect import Rect

Figure = Chassis | Literal["person"] | None
# A kind of piece, and its place in fractions of a box twice as wide as it is high.
Piece = tuple[str, float, float, float, float]


def _tyres(width: float, *places: float) -> list[Piece]:
    return [("metal", x, y, width, 0.2) for x in places for y in (0.08, 0.72)]


_PIECES: dict[Figure, list[Piece]] = {
    None: [("body", 0.15, 0.18, 0.7, 0.64)],
    "car": [
        *_tyres(0.14, 0.24, 0.62),
        ("body", 0.14, 0.19, 0.72, 0.62),
        ("glass", 0.56, 0.28, 0.11, 0.44),
        ("glass", 0.27, 0.31, 0.06, 0.38),
    ],
    "van": [*_tyres(0.13, 0.2, 0.66), ("body", 0.1, 0.15, 0.8, 0.7), ("glass", 0.72, 0.25, 0.09, 0.5)],
    "truck": [
        *_tyres(0.11, 0.06, 0.2, 0.78),
        ("body", 0, 0.14, 0.68, 0.72),
        ("body", 0.71, 0.17, 0.29, 0.66),
        ("glass", 0.86, 0.26, 0.07, 0.48),
    ],
    "bike": [
        ("metal", 0.24, 0.43, 0.52, 0.14),
        ("body", 0.34, 0.33, 0.26, 0.34),
        ("metal", 0.6, 0.17, 0.04, 0.66),
    ],
    "tank": [
        *_tyres(0.74, 0.08),
        ("body", 0.11, 0.22, 0.68, 0.56),
        ("metal", 0.5, 0.45, 0.48, 0.1),
        ("dome", 0.3, 0.29, 0.24, 0.42),
    ],
    "rotorcraft": [
        ("body", 0.06, 0.43, 0.4, 0.14),
        ("metal", 0.06, 0.28, 0.04, 0.44),
        ("round", 0.38, 0.26, 0.44, 0.48),
        ("metal", 0.57, 0, 0.025, 1),
        ("metal", 0.33, 0.475, 0.5, 0.05),
    ],
    "boat": [("prow", 0.1, 0.2, 0.85, 0.6), ("glass", 0.4, 0.33, 0.14, 0.34)],
    "exoskeleton": [
        ("metal", 0.45, 0.06, 0.3, 0.18),
        ("metal", 0.45, 0.76, 0.3, 0.18),
        ("body", 0.34, 0.12, 0.24, 0.76),
        ("dome", 0.42, 0.35, 0.15, 0.3),
    ],
    "aircraft": [
        ("wings", 0.3, 0, 0.36, 1),
        ("wings", 0.1, 0.24, 0.16, 0.52),
        ("prow", 0.12, 0.39, 0.8, 0.22),
        ("glass", 0.64, 0.44, 0.1, 0.12),
    ],
    "spaceship": [
        ("metal", 0.06, 0.3, 0.1, 0.14),
        ("metal", 0.06, 0.56, 0.1, 0.14),
        ("wings", 0.12, 0.02, 0.5, 0.96),
        ("prow", 0.14, 0.27, 0.82, 0.46),
        ("glass", 0.58, 0.41, 0.14, 0.18),
    ],
    "hovercraft": [
        ("skirt", 0.1, 0.08, 0.8, 0.84),
        ("body", 0.22, 0.22, 0.58, 0.56),
        ("glass", 0.6, 0.32, 0.09, 0.36),
        ("glass", 0.14, 0.2, 0.05, 0.26),
        ("glass", 0.14, 0.54, 0.05, 0.26),
    ],
    "person": [("body", 0.37, 0.5, 0.26, 0.38), ("round", 0.42, 0.14, 0.16, 0.32)],
}


def draw_silhouette(canvas: Canvas, figure: Figure, area: Rect, colour: str, palette: Palette) -> None:
    """As large as fits the area, in its middle."""
    width = min(area.width, 2 * area.height)
    left, top = area.centre[0] - width / 2, area.centre[1] - width / 4
    inks = {
        "metal": blend(palette.edge, palette.dim, 0.25),
        "glass": blend(colour, palette.well, 0.8),
        "dome": blend(colour, palette.well, 0.35),
    }
    for kind, x, y, across, down in _PIECES[figure]:
        rect = Rect(left + x * width, top + y * width / 2, across * width, down * width / 2)
        ink, half = inks.get(kind, colour), (rect.width / 2, rect.height / 2)
        if kind == "prow":
            shoulder = rect.x + rect.width * 0.65
            corners = (
                (rect.x, rect.y),
                (shoulder, rect.y),
                (rect.right, rect.centre[1]),
                (shoulder, rect.bottom),
            )
            canvas.shape(polygon(*corners, (rect.x, rect.bottom)), ink)
        elif kind == "wings":
            swept = ((0, 0), (0.25, 0), (1, 0.5), (0.25, 1), (0, 1), (0.2, 0.5))
            canvas.shape(
                polygon(*(rect.part(along, beside, 0, 0).centre for along, beside in swept)), inks["dome"]
            )
        elif kind == "skirt":
            canvas.box(rect, rect.height * 0.42, inks["metal"])
        elif kind in ("round", "dome"):
            canvas.shape(rounded(rect, half, half), ink)
        else:
            canvas.box(rect, min(half) * 0.6, ink)
