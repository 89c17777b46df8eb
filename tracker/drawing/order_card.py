"""One card of the order of play."""

from tracker.drawing.canvas import Canvas, Font, elided, wrapped
from tracker.drawing.cutaway.miniature import draw_miniature
from tracker.drawing.palette import Palette, blend
from tracker.model.combatants import Vehicle, picture_of
from tracker.model.rect import Rect
from tracker.text.language import capitalised, dotted
from tracker.views.order_cards import OrderCard

KEYS = 12


def state_lines(canvas: Canvas, card: OrderCard, width: float, zoom: float) -> list[str]:
    """The card's state in words, wrapped to a card of that width."""
    text = capitalised(dotted(*(text for text, _tone in card.tags)))
    return wrapped(
        canvas, text, Font(12.5 * zoom), width - (100 if picture_of(card.combatant) else 58) * zoom
    )


def draw_order_card(
    canvas: Canvas,
    card: OrderCard,
    area: Rect,
    palette: Palette,
    zoom: float,
    *,
    is_target: bool,
    keyed: bool,
    picture: bytes | None = None,
) -> None:
    combatant, is_now = card.combatant, card.turn == "now"
    faded = card.is_out or (isinstance(combatant, Vehicle) and combatant.reserve)
    fill = palette.selected if is_now else palette.panel if faded else palette.card
    canvas.box(area, 6, fill, palette.accent if is_target else None)
    side = blend(palette.side(combatant.side), fill, 0.5 if faded else 0)
    canvas.box(Rect(area.x + 1, area.y + 4, 4, area.height - 8), 2, side)
    x, right = area.x + 15, area.right - 43 * zoom
    if picture:
        canvas.image(picture, Rect(x - 5, area.y + 3, 42 * zoom, area.height - 6))
        x += 42 * zoom
    if isinstance(combatant, Vehicle):
        height = min(area.height - 8, 44 * zoom)
        miniature = Rect(area.right - 37 * zoom, area.centre[1] - height / 2, 30 * zoom, height)
        if is_now:
            canvas.box(miniature.inset(-2, -1), 4, palette.card)
        draw_miniature(canvas, combatant, miniature, palette)
    lines = state_lines(canvas, card, area.width, zoom)
    room = max(1, int((area.height - 28 * zoom) // (16 * zoom)))
    lines[room - 1 :] = [" ".join(lines[room - 1 :])] if len(lines) > room else lines[room - 1 :]
    y = area.centre[1] - (1.5 + 8 * len(lines)) * zoom
    bold, small = Font(13.5 * zoom, bold=True, struck=card.is_out), Font(12.5 * zoom)
    key = f"F{card.key}" if keyed and card.key and card.key <= KEYS else ""
    canvas.text(right, y, key, Font(10.5 * zoom), palette.dim, "right")
    name = {"now": "▶ ", "acted": "✓ ", "waiting": ""}[card.turn] + card.name
    name = elided(canvas, name, bold, right - x - canvas.width(key, small))
    canvas.text(x, y, name, bold, palette.dim if faded else palette.text)
    tone = next((tone for tone in ("bad", "warn") if any(each[1] == tone for each in card.tags)), "dim")
    for number, line in enumerate(lines):
        ink = palette.text if is_now else palette.tone(tone)
        canvas.text(x, y + (19 + 16 * number) * zoom, elided(canvas, line, small, right - x + 4), small, ink)
