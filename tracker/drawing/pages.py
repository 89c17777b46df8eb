"""Text that flows over pages. They are recorded, and then played onto a PDF, a printer or a preview."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from tracker.drawing.canvas import Align, Canvas, Font, Ink, Outline, Strokes, elided, wrapped
from tracker.drawing.palette import PAPER
from tracker.model.rect import Point, Rect

BODY = Font(11)
BOLD = Font(11, bold=True)
LEADING = 14.5
# What is left of each paper inside its margins, in CSS pixels.
PAPERS = {"a4": (702, 1038), "letter": (724, 971)}
_FOOTER = 20
Measure = Callable[[str, Font], float]


class Page:
    """A canvas that keeps what is drawn on it."""

    def __init__(self, measure: Measure, scale: float) -> None:
        self._measure, self.scale = measure, scale
        self._calls: list[Callable[[Canvas], None]] = []

    def play(self, canvas: Canvas) -> None:
        for call in self._calls:
            call(canvas)

    def shape(
        self, outline: Outline, fill: Ink, stroke: Ink = None, width: float = 1, hatched: bool = False
    ) -> None:
        self._calls.append(lambda canvas: canvas.shape(outline, fill, stroke, width, hatched))

    def box(self, rect: Rect, radius: float, fill: str | None, stroke: str | None = None) -> None:
        self._calls.append(lambda canvas: canvas.box(rect, radius, fill, stroke))

    def image(self, data: bytes, rect: Rect) -> None:
        self._calls.append(lambda canvas: canvas.image(data, rect))

    def line(self, points: Iterable[Point], colour: str, width: float = 1, dashed: bool = False) -> None:
        kept = tuple(points)
        self._calls.append(lambda canvas: canvas.line(kept, colour, width, dashed))

    def glyph(self, strokes: Strokes, centre: Point, size: float, colour: str) -> None:
        self._calls.append(lambda canvas: canvas.glyph(strokes, centre, size, colour))

    def text(self, x: float, y: float, text: str, type: Font, colour: str, align: Align = "left") -> None:
        self._calls.append(lambda canvas: canvas.text(x, y, text, type, colour, align))

    def width(self, text: str, type: Font) -> float:
        return self._measure(text, type)


class Pages:
    def __init__(self, measure: Measure, paper: str, footer: str, scale: float = 1) -> None:
        """At a smaller `scale`, more goes on a page."""
        self._new_page, self._footer = partial(Page, measure, scale), footer
        self.left, self.width, self.height = 0.0, PAPERS[paper][0] / scale, PAPERS[paper][1] / scale - _FOOTER
        self._whole_width = self.width
        self.pages: list[Page] = []
        self._turn()

    def _turn(self) -> None:
        self.canvas, self.y = self._new_page(), 0.0
        self.pages.append(self.canvas)
        type, y = Font(9), self.height + _FOOTER - 6
        self.canvas.text(
            0, y, elided(self.canvas, self._footer, type, self._whole_width - 40), type, PAPER.dim
        )
        self.canvas.text(self._whole_width, y, str(len(self.pages)), type, PAPER.dim, "right")

    def room(self, height: float) -> None:
        if self.y and self.y + height > self.height:
            self._turn()

    @contextmanager
    def column(self, left: float) -> Iterator[None]:
        """From there to the right margin."""
        self.left, self.width = left, self._whole_width - left
        yield
        self.left, self.width = 0, self._whole_width

    def paragraph(self, text: str, type: Font = BODY, indent: float = 0, colour: str = PAPER.text) -> None:
        for line in wrapped(self.canvas, text, type, self.width - indent):
            self.room(type.size * 1.35)
            self.canvas.text(self.left + indent, self.y + type.size * 0.65, line, type, colour)
            self.y += type.size * 1.35

    def heading(self, text: str, size: float = 12, colour: str = PAPER.text) -> None:
        self.y += size * 0.65
        self.room(5 * size)
        self.paragraph(text, Font(size, bold=True), colour=colour)
        self.canvas.line(((self.left, self.y), (self.left + self.width, self.y)), colour, 0.8)
        self.y += 3

    def row(self, cells: Sequence[tuple[str, float, Font]], least: float = 0) -> float:
        """Cells with their share of the width. Returns the level of the row's top."""
        columns = [wrapped(self.canvas, text, type, self.width * share - 6) for text, share, type in cells]
        height = max(least, LEADING * max(map(len, columns)))
        self.room(min(height, self.height / 3))
        top = self.y
        for number in range(max(map(len, columns))):
            self.room(LEADING)
            x = self.left
            for lines, (_text, share, type) in zip(columns, cells, strict=True):
                if number < len(lines):
                    self.canvas.text(x, self.y + LEADING / 2, lines[number], type, PAPER.text)
                x += self.width * share
            self.y += LEADING
        self.y += height - LEADING * max(map(len, columns))
        return top


def on_one_page(measure: Measure, paper: str, footer: str, lay_out: Callable[[Pages], object]) -> list[Page]:
    """A little smaller if that spares a second page; otherwise at full size, on as many as it takes."""
    attempts = []
    for scale in (1, 0.94, 0.88, 0.82, 0.76):
        pages = Pages(measure, paper, footer, scale)
        lay_out(pages)
        attempts.append(pages.pages)
        if len(pages.pages) != 2:
            break
    return attempts[-1] if len(attempts[-1]) == 1 else attempts[0]
