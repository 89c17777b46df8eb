"""The canvas as SVG, for the HTML export."""

from base64 import b64encode
from collections.abc import Iterable
from html import escape

from tracker.drawing.canvas import GLYPH, Align, Font, Ink, Outline, Strokes
from tracker.model.rect import Point, Rect

_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _paint(fill: str | None, stroke: str | None, width: float = 1, dashed: bool = False) -> str:
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    return f'fill="{fill or "none"}" stroke="{stroke or "none"}" stroke-width="{width}"{dashes}'


class SvgCanvas:
    def __init__(self, width: int, height: int, title: str) -> None:
        self.area = Rect(0, 0, width, height)
        self._parts = [f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(title)}">']

    def markup(self) -> str:
        return "".join(self._parts) + "</svg>"

    def shape(
        self, outline: Outline, fill: Ink, stroke: Ink = None, width: float = 1, hatched: bool = False
    ) -> None:
        path = " L".join(f"{_points(segment[:1])} C{_points(segment[1:])}" for segment in outline)
        self._parts.append(f'<path d="M{path}Z" {_paint(fill, stroke, width, hatched)}/>')

    def box(self, rect: Rect, radius: float, fill: str | None, stroke: str | None = None) -> None:
        place = " ".join(f'{name}="{value:.1f}"' for name, value in rect._asdict().items())
        self._parts.append(f'<rect {place} rx="{radius:.1f}" {_paint(fill, stroke)}/>')

    def line(self, points: Iterable[Point], colour: str, width: float = 1, dashed: bool = False) -> None:
        self._parts.append(f'<polyline points="{_points(points)}" {_paint(None, colour, width, dashed)}/>')

    def glyph(self, strokes: Strokes, centre: Point, size: float, colour: str) -> None:
        path = " ".join(f"M{_points(stroke)}" for stroke in strokes)
        place = f"translate({centre[0] - size / 2:.1f} {centre[1] - size / 2:.1f}) scale({size / GLYPH:.3f})"
        ends = 'stroke-linecap="round" stroke-linejoin="round"'
        self._parts.append(f'<path d="{path}" transform="{place}" {_paint(None, colour, 1.7)} {ends}/>')

    def text(self, x: float, y: float, text: str, type: Font, colour: str, align: Align = "left") -> None:
        style = ' font-weight="bold"' if type.bold else ""
        if type.struck:
            style += ' text-decoration="line-through"'
        self._parts.append(
            f'<text x="{x:.1f}" y="{y + type.size * 0.36:.1f}" font-size="{type.size:.1f}" fill="{colour}" '
            f'text-anchor="{_ANCHORS[align]}"{style}>{escape(text)}</text>'
        )

    def image(self, data: bytes, rect: Rect) -> None:
        place = " ".join(f'{name}="{value:.1f}"' for name, value in rect._asdict().items())
        self._parts.append(f'<image {place} href="data:;base64,{b64encode(data).decode()}"/>')

    def width(self, text: str, type: Font) -> float:
        # The reader's font is unknown, so allow for a wide one.
        ems = sum(
            0.34 if c in " iljtfr.,:'/" else 0.92 if c in "mwMW" or c > "\u2000" else 0.62 for c in text
        )
        return ems * type.size * (1.1 if type.bold else 1)
