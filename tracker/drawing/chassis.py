"""What makes a set of locations look like a car, a bike or a boat: wheels, tracks, rotors, hands."""

from functools import cache

from tracker.drawing.canvas import Canvas, Outline, Rect, polygon, rounded
from tracker.drawing.palette import Palette
from tracker.model.design import Chassis, Shape

# A kind of piece, and its place in fractions of the box around the locations.
Piece = tuple[str, Rect]


def _pair(kind: str, x: float, y: float, width: float, height: float) -> tuple[Piece, Piece]:
    return (kind, Rect(x, y, width, height)), (kind, Rect(1 - x - width, y, width, height))


def _axles(height: float, *places: float) -> list[Piece]:
    return [wheel for y in places for wheel in _pair("tyre", -0.05, y, 0.12, height)]


_FLOOR = ("hull", Rect(0.02, 0.2, 0.96, 0.68))
PIECES: dict[Chassis | None, list[Piece]] = {
    None: [],
    "car": [*_axles(0.16, 0.14, 0.72), *_pair("metal", -0.045, 0.335, 0.07, 0.02), _FLOOR],
    "van": [
        *_axles(0.15, 0.13, 0.73),
        *_pair("metal", -0.06, 0.3, 0.08, 0.025),
        ("metal", Rect(0.1, 0.99, 0.8, 0.022)),
        _FLOOR,
    ],
    "truck": [
        *_axles(0.12, 0.07, 0.6, 0.735, 0.87),
        ("metal", Rect(0.02, -0.022, 0.96, 0.035)),
        *_pair("metal", -0.045, 0.26, 0.06, 0.1),
        _FLOOR,
    ],
    "bike": [
        ("tyre", Rect(0.39, -0.11, 0.22, 0.2)),
        ("tyre", Rect(0.35, 0.92, 0.3, 0.18)),
        ("metal", Rect(-0.3, 0.235, 1.6, 0.022)),
        *_pair("tyre", -0.36, 0.226, 0.22, 0.04),
        *_pair("metal", 0.02, 0.72, 0.07, 0.31),
    ],
    "tank": [*_pair("track", -0.11, 0.02, 0.16, 0.98), ("metal", Rect(0.475, -0.09, 0.05, 0.5)), _FLOOR],
    "rotorcraft": [
        ("disc", Rect(-0.08, -0.04, 1.16, 0.88)),
        ("blades", Rect(0.09, 0.089, 0.82, 0.622)),
        *_pair("metal", 0.17, 0.06, 0.018, 0.56),
        ("metal", Rect(0.26, 0.9, 0.48, 0.035)),
        ("tyre", Rect(0.745, 0.83, 0.016, 0.17)),
    ],
    "boat": [("bow", Rect(-0.04, -0.05, 1.08, 1.06)), *_pair("tyre", 0.27, 0.99, 0.11, 0.06)],
    "exoskeleton": [
        ("metal", Rect(0.12, 0.25, 0.76, 0.07)),
        ("metal", Rect(0.28, 0.58, 0.44, 0.1)),
        *_pair("tyre", 0.05, 0.58, 0.14, 0.11),
        *_pair("tyre", 0.2, 0.985, 0.27, 0.055),
    ],
}


@cache
def overhang(chassis: Chassis | None) -> Rect:
    rects = [Rect(0, 0, 1, 1), *(rect for _kind, rect in PIECES[chassis])]
    left, top = min(each.x for each in rects), min(each.y for each in rects)
    return Rect(left, top, max(each.right for each in rects) - left, max(each.bottom for each in rects) - top)


def outline_of(shape: Shape, rect: Rect) -> Outline:
    small = min(9, rect.width / 5, rect.height / 5)
    corner = (small, small)
    match shape:
        case "nose":
            return rounded(rect, (rect.width * 0.36, min(rect.height * 0.6, rect.width * 0.3)), corner, 0.68)
        case "bow":
            return rounded(rect, (rect.width / 2, min(rect.height * 0.9, rect.width * 0.55)), corner, 0.3)
        case "tail":
            return rounded(rect, corner, (min(rect.width, rect.height) * 0.28,) * 2)
        case "round" | "wheel":
            radius = (min(rect.width, rect.height) * 0.26,) * 2
            return rounded(rect, radius, radius)
    return rounded(rect, corner, corner)


def draw_chassis(
    canvas: Canvas, chassis: Chassis | None, body: Rect, palette: Palette, *, tyres: bool
) -> None:
    """Without `tyres`, the wheels are locations, and are not drawn twice."""
    for kind, place in PIECES[chassis]:
        is_beside_a_wheel = place.x < 0 or place.right > 1
        if not tyres and (kind == "tyre" or is_beside_a_wheel):
            continue
        x, y = body.x + place.x * body.width, body.y + place.y * body.height
        rect = Rect(x, y, place.width * body.width, place.height * body.height)
        radius = min(rect.width, rect.height) * 0.3
        if kind == "disc":
            half = (rect.width / 2, rect.height / 2)
            canvas.shape(rounded(rect, half, half), palette.hull, palette.line)
        elif kind == "blades":
            blade = rect.width * 0.018
            for top, low in ((rect.x, rect.right), (rect.right, rect.x)):
                points = (
                    (top - blade, y),
                    (top + blade, y),
                    (low + blade, rect.bottom),
                    (low - blade, rect.bottom),
                )
                canvas.shape(polygon(*points), palette.line)
        elif kind == "bow":
            canvas.shape(outline_of("bow", rect), palette.hull, palette.edge)
        elif kind in ("tyre", "track"):
            canvas.box(rect, radius, palette.tyre, palette.line)
            for link in range(1, 22 if kind == "track" else 0):
                level = y + rect.height * link / 22
                canvas.line(((x, level), (rect.right, level)), palette.line)
        else:
            canvas.box(rect, min(radius, 6), palette.hull if kind == "hull" else palette.line)
