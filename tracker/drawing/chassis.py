"""What makes a set of locations look like a car, a boat or a spaceship: wheels, tracks, wings, nozzles."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from tracker.drawing.canvas import Canvas, Outline, ellipse, polygon, rounded
from tracker.drawing.palette import Palette, blend
from tracker.model.boxes import body_of, bounds_of, boxes_of, rect_of
from tracker.model.design import Chassis, Design, Shape
from tracker.model.rect import Rect


class Piece(NamedTuple):
    kind: str
    rect: Rect  # in the table below, in fractions of the box around the body
    mirrored: bool = False


def _one(kind: str, x: float, y: float, width: float, height: float) -> Piece:
    return Piece(kind, Rect(x, y, width, height))


def _pair(kind: str, x: float, y: float, width: float, height: float) -> tuple[Piece, Piece]:
    return _one(kind, x, y, width, height), Piece(kind, Rect(1 - x - width, y, width, height), mirrored=True)


def _axles(height: float, *places: float) -> list[Piece]:
    return [wheel for y in places for wheel in _pair("tyre", -0.065, y, 0.12, height)]


_FLOOR = _one("floor", 0.02, 0.2, 0.96, 0.68)
_TAIL_LIGHTS = _pair("red", 0.14, 0.99, 0.14, 0.02)
_PIECES: dict[Chassis | None, list[Piece]] = {
    None: [],
    "car": [*_axles(0.17, 0.14, 0.71), *_pair("metal", -0.055, 0.36, 0.08, 0.022), *_TAIL_LIGHTS, _FLOOR],
    "van": [*_axles(0.16, 0.13, 0.73), *_pair("metal", -0.07, 0.33, 0.09, 0.025), *_TAIL_LIGHTS, _FLOOR],
    "truck": [
        *_axles(0.12, 0.07, 0.6, 0.735, 0.87),
        _one("metal", 0.04, -0.025, 0.92, 0.04),
        *_pair("metal", -0.05, 0.29, 0.07, 0.11),
        *_TAIL_LIGHTS,
        _FLOOR,
    ],
    "bike": [
        _one("tyre", 0.39, -0.11, 0.22, 0.2),
        _one("tyre", 0.35, 0.92, 0.3, 0.18),
        _one("metal", -0.24, 0.225, 1.48, 0.026),
        *_pair("grip", -0.28, 0.215, 0.18, 0.046),
        *_pair("metal", -0.02, 0.7, 0.07, 0.35),
    ],
    "tank": [
        *_pair("track", -0.12, 0, 0.16, 1),
        _one("metal", 0.475, -0.1, 0.05, 0.5),
        _one("metal", 0.46, -0.11, 0.08, 0.035),
        _FLOOR,
    ],
    "rotorcraft": [
        _one("disc", -0.06, -0.04, 1.12, 0.88),
        _one("blades", 0.1, 0.089, 0.8, 0.622),
        *_pair("metal", 0.17, 0.06, 0.018, 0.56),
        _one("metal", 0.24, 0.9, 0.52, 0.035),
        _one("grip", 0.755, 0.83, 0.018, 0.17),
    ],
    "boat": [_one("bow", -0.05, -0.06, 1.1, 1.07), *_pair("nozzle", 0.27, 0.99, 0.11, 0.055)],
    "exoskeleton": [
        _one("metal", 0.12, 0.25, 0.76, 0.07),
        _one("metal", 0.28, 0.58, 0.44, 0.1),
        *_pair("grip", 0.05, 0.58, 0.14, 0.11),
        *_pair("grip", 0.2, 0.985, 0.27, 0.055),
    ],
    "aircraft": [
        *_pair("wing", -0.1, 0.2, 0.55, 0.5),
        *_pair("wing", 0.13, 0.78, 0.33, 0.22),
        _one("bow", 0.43, -0.07, 0.14, 0.2),
        _one("nozzle", 0.43, 0.99, 0.14, 0.04),
    ],
    "spaceship": [
        *_pair("wing", -0.13, 0.42, 0.4, 0.56),
        *_pair("metal", -0.14, 0.62, 0.025, 0.38),
        *_pair("exhaust", 0.22, 0.99, 0.15, 0.085),
        _one("exhaust", 0.42, 0.99, 0.16, 0.1),
        _FLOOR,
    ],
    "hovercraft": [_one("skirt", -0.07, -0.045, 1.14, 1.075), *_pair("fan", 0.12, 0.985, 0.3, 0.075), _FLOOR],
}
_WING = ((1, 0), (1, 0.82), (0, 1), (0, 0.72))


@lru_cache(maxsize=256)
def pieces_of(design: Design) -> list[Piece]:
    """In grid squares. Wheels that are locations are not drawn twice, and nothing is drawn over them."""
    boxes = boxes_of(design)
    body = bounds_of(body_of(boxes))
    wheels = [rect_of(boxes[id]) for id in boxes.keys() - body_of(boxes).keys() if boxes[id].shape == "wheel"]
    pieces = (each._replace(rect=body.part(*each.rect)) for each in _PIECES[design.chassis])
    return [
        piece
        for piece in pieces
        if not (wheels and piece.kind in ("tyre", "track")) and not any(map(piece.rect.overlaps, wheels))
    ]


def outline_of(shape: Shape, rect: Rect, *, flat_top: bool = False, flat_bottom: bool = False) -> Outline:
    small, least = min(9, rect.width / 5, rect.height / 5), min(rect.width, rect.height)
    top, bottom, bulge = (small, small), (small, small), 0.55
    match shape:
        case "nose":
            top, bulge = (rect.width * 0.36, min(rect.height * 0.6, rect.width * 0.3)), 0.68
        case "bow":
            top, bulge = (rect.width / 2, min(rect.height * 0.9, rect.width * 0.55)), 0.3
        case "tail":
            bottom = (least * 0.28, least * 0.28)
        case "round" | "wheel":
            top = bottom = (least * 0.26, least * 0.26)
    return rounded(rect, (0, 0) if flat_top else top, (0, 0) if flat_bottom else bottom, bulge)


def draw_chassis(canvas: Canvas, design: Design, placed: Callable[[Rect], Rect], palette: Palette) -> None:
    for piece in pieces_of(design):
        _draw_piece(canvas, piece, placed(piece.rect), palette)


def _draw_piece(canvas: Canvas, piece: Piece, rect: Rect, palette: Palette) -> None:
    radius = min(rect.width, rect.height) * 0.3
    match piece.kind:
        case "disc":
            canvas.shape(ellipse(rect), blend(palette.panel, palette.hull, 0.7), palette.line)
        case "blades":
            for top, bottom in ((rect.x, rect.right), (rect.right, rect.x)):
                canvas.line(((top, rect.y), (bottom, rect.bottom)), palette.line, rect.width * 0.03)
        case "bow":
            canvas.shape(outline_of("bow", rect), palette.hull, palette.edge)
        case "wing":
            points = (rect.part(1 - x if piece.mirrored else x, y, 0, 0).centre for x, y in _WING)
            canvas.shape(polygon(*points), palette.hull, palette.edge, 1.3)
        case "skirt":
            canvas.shape(
                rounded(rect, (1.3 * radius, radius), (radius / 2, radius / 2)), palette.tyre, palette.edge
            )
        case "exhaust":
            plume = (rect.part(x, y, 0, 0).centre for x, y in ((0.15, 0.4), (0.85, 0.4), (0.5, 1)))
            canvas.shape(polygon(*plume), blend(palette.panel, palette.armour, 0.7))
            canvas.box(rect.part(0, 0, 1, 0.45), 2, palette.line, palette.edge)
        case "tyre" | "track" | "grip" | "nozzle" | "fan":
            canvas.box(rect, radius, palette.tyre, palette.edge)
            _draw_ribs(canvas, piece.kind, rect, palette)
        case "floor":
            canvas.box(rect, 0, palette.hull)
        case "red":
            canvas.box(rect, radius, blend(palette.bad, palette.panel, 0.4))
        case _:
            canvas.box(rect, min(radius, 6), palette.line)


def _draw_ribs(canvas: Canvas, kind: str, rect: Rect, palette: Palette) -> None:
    count = min({"track": 24, "tyre": 7, "fan": 8}.get(kind, 0), int(max(rect.width, rect.height) // 5))
    for number in range(1, count):
        share = number / count
        rib = rect.part(share, 0, 0, 1) if kind == "fan" else rect.part(0.08, share, 0.84, 0)
        canvas.line(((rib.x, rib.y), (rib.right, rib.bottom)), palette.line)
