"""Small rounded labels that flow in rows: equipment, people, conditions."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.drawing.canvas import Canvas, Font, elided
from tracker.drawing.palette import Palette
from tracker.model.rect import Rect

HEIGHT = 19
GAP = 4


class Chip(NamedTuple):
    text: str
    tone: str
    struck: bool = False


def draw_chips(
    canvas: Canvas, chips: Sequence[Chip], area: Rect, palette: Palette, zoom: float
) -> list[Rect]:
    """Returns the place of each chip that fits. If some do not, a last chip counts them."""
    type, height, padding = Font(11 * zoom), HEIGHT * zoom, 6 * zoom
    rows = int((area.height + GAP) // (height + GAP))
    counter = canvas.width("+88", type) + padding + GAP
    places: list[Rect] = []
    x, row = area.x, 0
    for chip in chips if rows > 0 else ():
        width = min(area.width, canvas.width(chip.text, type) + 2 * padding)
        if x + width > area.right + 0.5 and x > area.x and row + 1 < rows:
            x, row = area.x, row + 1
        reserved = counter if row + 1 == rows and len(places) + 1 < len(chips) else 0
        if x + width + reserved > area.right + 0.5:
            width = area.right - reserved - x
            if width < 56 * zoom:
                break
        rect = Rect(x, area.y + row * (height + GAP), width, height)
        ink = palette.tone(chip.tone)
        canvas.box(
            rect, height / 2, palette.panel, ink if chip.tone in ("warn", "bad", "accent") else palette.line
        )
        text = _shortened(canvas, chip.text, type, width - 2 * padding + 1)
        canvas.text(*rect.centre, text, type._replace(struck=chip.struck), ink, "centre")
        places.append(rect)
        x += width + GAP
    if rows > 0 and len(places) < len(chips):
        tones = {chip.tone for chip in chips[len(places) :]}
        ink = palette.tone(next((tone for tone in ("bad", "warn") if tone in tones), "dim"))
        canvas.text(
            x + 2, area.y + row * (height + GAP) + height / 2, f"+{len(chips) - len(places)}", type, ink
        )
    return places


def _shortened(canvas: Canvas, text: str, type: Font, room: float) -> str:
    """Shortens the name, and keeps the figures and signs that follow it."""
    words = text.split(" ")
    kept = len(words)
    while kept > 1 and not any(character.isalpha() for character in words[kept - 1]):
        kept -= 1
    tail = " ".join(["", *words[kept:]])
    if canvas.width(tail, type) > room * 0.7:
        return elided(canvas, text, type, room)
    return elided(canvas, " ".join(words[:kept]), type, room - canvas.width(tail, type)) + tail
