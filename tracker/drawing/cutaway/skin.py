"""The armour: a skin of plates along each location's outer side, which fall away as it is lost."""

from collections.abc import Mapping
from math import ceil
from typing import Literal

from tracker.drawing.canvas import Canvas
from tracker.drawing.palette import Palette, blend
from tracker.model.design import Box, Shape
from tracker.model.rect import Rect

Edge = Literal["top", "bottom", "left", "right"]
# How much of each end of an edge is taken by the shape's curve.
_CURVES: dict[tuple[Shape, Edge], float] = {("nose", "top"): 0.24, ("tail", "bottom"): 0.12}


def outer_edges(box: Box, body: Mapping[str, Box]) -> list[Edge]:
    """Those with nothing beyond them. The first is the one that shows the plates."""

    def shares(low: int, length: int, other_low: int, other_length: int) -> bool:
        return 2 * (min(low + length, other_low + other_length) - max(low, other_low)) >= min(
            length, other_length
        )

    above = [each.y for each in body.values() if shares(box.x, box.width, each.x, each.width)]
    beside = [each.x for each in body.values() if shares(box.y, box.height, each.y, each.height)]
    outer: dict[Edge, bool] = {
        "top": box.y <= min(above),
        "bottom": box.y >= max(above),
        "left": box.x <= min(beside),
        "right": box.x >= max(beside),
    }

    def straight_length(edge: Edge) -> float:
        if box.shape == "bow" and edge != "bottom":
            return 0
        return 1.2 * box.width if edge in ("top", "bottom") else box.height

    return sorted((edge for edge, is_outer in outer.items() if is_outer), key=straight_length, reverse=True)


def plated_edges(edges: list[Edge]) -> list[Edge]:
    """The first; and its twin, for a location that spans the vehicle."""
    return (
        [edge for edge in edges if edge in ("left", "right")] if edges[0] in ("left", "right") else edges[:1]
    )


def under_skin(rect: Rect, edges: list[Edge], thickness: float) -> Rect:
    left, top, right, bottom = (
        thickness if edge in edges else 2 for edge in ("left", "top", "right", "bottom")
    )
    return Rect(rect.x + left, rect.y + top, rect.width - left - right, rect.height - top - bottom)


def plate_band(inner: Rect, edge: Edge, shape: Shape, thickness: float) -> Rect:
    """Where the plates lie, just outside the location's own outline."""
    deep, margin = thickness * 0.56, thickness * 0.2
    if edge in ("top", "bottom"):
        ends = inner.width * _CURVES.get((shape, edge), 0.2 if shape == "round" else 0.07)
        y = inner.y - margin - deep if edge == "top" else inner.bottom + margin
        return Rect(inner.x + ends, y, inner.width - 2 * ends, deep)
    top = inner.height * {"nose": 0.5, "round": 0.16}.get(shape, 0.04)
    bottom = inner.height * {"tail": 0.25, "round": 0.16}.get(shape, 0.04)
    x = inner.x - margin - deep if edge == "left" else inner.right + margin
    return Rect(x, inner.y + top, deep, inner.height - top - bottom)


def draw_plates(canvas: Canvas, band: Rect, left: int, whole: int, palette: Palette) -> None:
    """One for each point if they fit. The last stays for as long as any armour does."""
    is_across = band.width > band.height
    length = band.width if is_across else band.height
    count = min(max(whole, left), max(1, int(length // 9)), 24)
    if not count:
        return
    standing, pitch = ceil(count * left / max(whole, left)), length / count
    if left < whole and standing == count > 1:
        standing -= 1
    fallen = blend(palette.edge, palette.hull, 0.35)
    for number in range(count):
        if is_across:
            plate = Rect(band.x + number * pitch + 1, band.y, pitch - 2, band.height)
        else:
            plate = Rect(band.x, band.y + number * pitch + 1, band.width, pitch - 2)
        canvas.box(plate, 2, *((palette.armour, None) if number < standing else (None, fallen)))
