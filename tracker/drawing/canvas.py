"""What the painters draw on. Qt and SVG both provide it, so the HTML export needs no Qt."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from tracker.model.rect import Point, Rect

# Each segment is a line to its first point, then a cubic curve through the other three.
Outline = tuple[tuple[Point, Point, Point, Point], ...]

Ink = str | None  # a colour, or nothing
Strokes = tuple[tuple[Point, ...], ...]  # open lines, on a square of GLYPH by GLYPH
GLYPH = 24
Align = Literal["left", "centre", "right"]
_CIRCLE = 0.5523


class Font(NamedTuple):
    size: float
    bold: bool = False
    struck: bool = False


class Canvas(Protocol):
    def shape(
        self, outline: Outline, fill: Ink, stroke: Ink = None, width: float = 1, hatched: bool = False
    ) -> None: ...

    def box(self, rect: Rect, radius: float, fill: str | None, stroke: str | None = None) -> None: ...

    def line(self, points: Iterable[Point], colour: str, width: float = 1, dashed: bool = False) -> None: ...

    def glyph(self, strokes: Strokes, centre: Point, size: float, colour: str) -> None: ...

    def text(self, x: float, y: float, text: str, type: Font, colour: str, align: Align = "left") -> None:
        """`y` is the middle of the line."""

    def image(self, data: bytes, rect: Rect) -> None:
        """Fits a stored picture inside a rectangle."""

    def width(self, text: str, type: Font) -> float: ...


PictureOf = Callable[[str], bytes | None]  # by its id


def no_pictures(_id: str) -> None:
    return None


@lru_cache(maxsize=1024)
def rounded(rect: Rect, top: Point, bottom: Point, bulge: float = _CIRCLE) -> Outline:
    """A rectangle whose top and bottom corners each have their own two radii."""
    x, y, right, low = rect.x, rect.y, rect.right, rect.bottom

    def corner(start: Point, at: Point, end: Point, pull: float) -> tuple[Point, Point, Point, Point]:
        one, other = ((px + (at[0] - px) * pull, py + (at[1] - py) * pull) for px, py in (start, end))
        return start, one, other, end

    return (
        corner((x, y + top[1]), (x, y), (x + top[0], y), bulge),
        corner((right - top[0], y), (right, y), (right, y + top[1]), bulge),
        corner((right, low - bottom[1]), (right, low), (right - bottom[0], low), _CIRCLE),
        corner((x + bottom[0], low), (x, low), (x, low - bottom[1]), _CIRCLE),
    )


def ellipse(rect: Rect) -> Outline:
    half = (rect.width / 2, rect.height / 2)
    return rounded(rect, half, half)


def polygon(*points: Point) -> Outline:
    return tuple((point, point, point, point) for point in points)


def _fitting(canvas: Canvas, text: str, type: Font, room: float) -> int:
    """How many characters fit."""
    low, high = 0, min(len(text), int(room) + 1)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if canvas.width(text[:middle], type) <= room else (low, middle - 1)
    return low


def elided(canvas: Canvas, text: str, type: Font, room: float) -> str:
    text = " ".join(text.splitlines())
    if canvas.width(text, type) <= room:
        return text
    return text[: _fitting(canvas, text, type, room - canvas.width("…", type))].rstrip() + "…"


def abridged(canvas: Canvas, text: str, type: Font, room: float) -> str:
    """Shortened in the middle: “left” or “2” at the end is often all that tells two names apart."""
    if canvas.width(text, type) <= room:
        return " ".join(text.splitlines())
    end = text[len(text) - _fitting(canvas, text[::-1], type, room * 0.4) :]
    return elided(canvas, text, type, room - canvas.width(end, type)) + " ".join(end.splitlines())


def wrapped(canvas: Canvas, text: str, type: Font, room: float) -> list[str]:
    lines = []
    for rest in text.splitlines() or [""]:
        while len(rest) > 1 and canvas.width(rest[:400], type) > room:
            fits = max(1, _fitting(canvas, rest, type, room))
            space = rest.rfind(" ", 1, fits + 1)
            cut = space if space > 0 else fits
            lines.append(rest[:cut])
            rest = rest[cut:].lstrip(" ")
        lines.append(rest)
    return lines
