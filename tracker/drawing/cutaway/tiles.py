"""The tiles that fill a location, one for each item. Short of room they shrink, and none is left out."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from tracker.drawing.canvas import Canvas, Font, Strokes, elided, wrapped
from tracker.drawing.palette import Palette, blend
from tracker.model.rect import Rect

_WIDEST = 210


class Tile(NamedTuple):
    glyph: Strokes
    name: str
    detail: str
    tone: str
    spaces: int
    struck: bool = False


@lru_cache(maxsize=256)
def tile_places(spaces: tuple[int, ...], area: Rect, zoom: float) -> list[Rect]:
    """Rows that fill the area. Their number is the one that serves the smallest tile best."""
    weights = [2 + min(each, 6) for each in spaces]  # a large item must leave a small one room for its name
    best: list[Rect] = []
    for rows in range(1, len(weights) + 1):
        places = _in_rows(weights, rows, area, zoom)
        if not best or _legibility(places, zoom) > _legibility(best, zoom):
            best = places
    return best


def _legibility(places: Sequence[Rect], zoom: float) -> tuple[float, float]:
    named = min(min(each.width / 96, each.height / 27) for each in places) / zoom
    return (min(named, 1.3) if named > 0.66 else 0), min(
        min(each.width, each.height * 1.6) for each in places
    )


def _in_rows(weights: Sequence[int], count: int, area: Rect, zoom: float) -> list[Rect]:
    rows = [weights[len(weights) * n // count : len(weights) * (n + 1) // count] for n in range(count)]
    gap = min(5 * zoom, area.height / count / 6, area.width / len(rows[-1]) / 6)
    tall = [sum(row) / len(row) for row in rows]
    places, y = [], area.y
    for row, share in zip(rows, tall, strict=True):
        height = (area.height + gap) * share / sum(tall)
        whole = min(area.width, _WIDEST * zoom * len(row)) + gap
        x = area.centre[0] - (whole - gap) / 2
        for weight in row:
            places.append(Rect(x, y, whole * weight / sum(row) - gap, height - gap))
            x += whole * weight / sum(row)
        y += height
    return places


def draw_tile(canvas: Canvas, tile: Tile, rect: Rect, palette: Palette, zoom: float, glow: float) -> None:
    ink = palette.tone(tile.tone)
    fill = blend(palette.tile, palette.ruin, 0.7) if tile.struck else palette.tile
    edge = ink if tile.tone in ("warn", "bad", "accent") else blend(palette.edge, palette.tile, 0.3)
    canvas.box(rect, min(5 * zoom, rect.height / 4), blend(fill, palette.flame, glow) if glow else fill, edge)
    zoom = min(zoom * 1.05, max(0.8, rect.width / 88))
    if rect.height >= 52 * zoom and rect.width < 2.3 * rect.height and rect.width >= 46:
        _draw_stacked(canvas, tile, rect, palette, zoom)
    elif rect.width >= 66 * zoom and rect.height >= 14:
        _draw_beside(canvas, tile, rect, palette, zoom)
    else:
        canvas.glyph(tile.glyph, rect.centre, min(26 * zoom, rect.width * 0.8, rect.height * 0.8), ink)
        if tile.struck:
            canvas.line(((rect.x + 2, rect.bottom - 2), (rect.right - 2, rect.y + 2)), ink, 1.5)


def _text_lines(
    canvas: Canvas, tile: Tile, palette: Palette, zoom: float, width: float, height: float
) -> list[tuple[str, Font, str]]:
    """The name, on two lines if there is room, and then the detail."""
    ink, room = palette.tone(tile.tone), max(1, int(height // (13.5 * zoom)))
    bold, small = Font(11.5 * zoom, bold=True, struck=tile.struck), Font(10.5 * zoom)
    longest = max(tile.name.split() or [""], key=len)
    if canvas.width(longest if room > 1 + bool(tile.detail) else tile.name, bold) > width:
        bold = Font(10 * zoom, struck=tile.struck)
    if (
        room == 1
        and tile.detail
        and canvas.width(brief := tile.detail.split(" · ")[-1], small) < width * 0.45
    ):
        name = elided(canvas, tile.name, bold, width - canvas.width(f" {brief}", bold))
        is_a_stub = name != tile.name and len(name) < 4  # “E…” says less than the glyph does
        return [(brief if is_a_stub else f"{name} {brief}", bold, ink)]
    names = [tile.name]
    if room > 1 + bool(tile.detail) and canvas.width(longest, bold) <= width:
        first, *rest = wrapped(canvas, tile.name, bold, width)
        names = [first, " ".join(rest)] if rest else names
    lines = [(name, bold, ink) for name in names]
    if tile.detail and room > 1:
        detail = tile.detail if canvas.width(tile.detail, small) <= width else tile.detail.split(" · ")[-1]
        lines.append((detail, small, palette.dim if tile.tone == "plain" else ink))
    return [(elided(canvas, text, font, width), font, colour) for text, font, colour in lines]


def _draw_stacked(canvas: Canvas, tile: Tile, rect: Rect, palette: Palette, zoom: float) -> None:
    size, step = min(30 * zoom, rect.height * 0.36), 13.5 * zoom
    lines = _text_lines(canvas, tile, palette, zoom, rect.width - 6, rect.height - size - 5)
    gap = min(5 * zoom, (rect.height - size - step * len(lines)) / 3)
    x, top = rect.centre[0], rect.centre[1] - (size + gap + step * len(lines)) / 2
    canvas.glyph(tile.glyph, (x, top + size / 2), size, palette.tone(tile.tone))
    for number, (text, font, ink) in enumerate(lines):
        canvas.text(x, top + size + gap + step * (number + 0.5), text, font, ink, "centre")


def _draw_beside(canvas: Canvas, tile: Tile, rect: Rect, palette: Palette, zoom: float) -> None:
    size = min(26 * zoom, rect.height * 0.72, rect.width * 0.19)
    margin = size * 0.28
    x = rect.x + size + 2 * margin
    canvas.glyph(tile.glyph, (rect.x + margin + size / 2, rect.centre[1]), size, palette.tone(tile.tone))
    lines = _text_lines(canvas, tile, palette, zoom, rect.right - x - 3, rect.height - 1)
    for number, (text, font, ink) in enumerate(lines):
        canvas.text(x, rect.centre[1] + 13.5 * zoom * (number - (len(lines) - 1) / 2), text, font, ink)
