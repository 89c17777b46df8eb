"""One card of the order of play."""

from tracker.drawing.canvas import Canvas, Font, elided, rounded
from tracker.drawing.chips import Chip, draw_chips
from tracker.drawing.cutaway.miniature import draw_miniature
from tracker.drawing.palette import Palette, blend
from tracker.model.combatants import Vehicle
from tracker.model.rect import Rect
from tracker.text.language import signed
from tracker.views.order_cards import OrderCard

KEYS = 12
SIDE_SIGNS = {"players": "★", "allies": "✚", "enemies": "◆", "neutral": "○"}


def draw_order_card(
    canvas: Canvas,
    card: OrderCard,
    area: Rect,
    palette: Palette,
    zoom: float,
    *,
    is_target: bool,
    numbered: bool,
) -> None:
    combatant, is_now = card.combatant, card.turn == "now"
    faded = card.is_out or (card.turn == "acted" and not is_target)
    fill = palette.selected if is_now else palette.panel if faded else palette.card
    side = blend(palette.side(combatant.side), fill, 0.4 if faded else 0)
    ink, quiet = palette.dim if faded else palette.text, palette.text if is_now else palette.dim
    canvas.box(area, 6, fill, palette.accent if is_target or is_now else None)
    canvas.box(Rect(area.x + 1, area.y + 6, 4, area.height - 12), 2, side)
    x, right = area.x + 12, area.right - 7
    if numbered:
        total = "" if card.total is None else signed(card.total)
        mark = {"now": "▶", "acted": "✓", "waiting": total}[card.turn]
        canvas.text(x + 10 * zoom, area.centre[1], mark, Font(12 * zoom, bold=True), quiet, "centre")
        x += 27 * zoom
    if isinstance(combatant, Vehicle):
        height = min(area.height - 8, 46 * zoom)
        miniature = Rect(right - 30 * zoom, area.y + 4, 30 * zoom, height)
        if is_now:
            canvas.box(miniature.inset(-2, 0), 4, palette.card)
        draw_miniature(canvas, combatant, miniature.inset(0, 1), palette)
        right -= 35 * zoom
    has_three_lines = area.height >= 70 * zoom
    y = area.y + 16 * zoom if has_three_lines else area.centre[1] - 10 * zoom
    small, bold = Font(11.5 * zoom), Font(13.5 * zoom, bold=True, struck=card.is_out)
    key = f"F{card.key}" if card.key and card.key <= KEYS else ""
    canvas.text(right, y, key, Font(10.5 * zoom), quiet, "right")
    canvas.text(x, y, SIDE_SIGNS[combatant.side or "neutral"], small, side)
    room = right - x - (38 if is_target else 20) * zoom - canvas.width(key, small)
    name = elided(canvas, card.name, bold, room)
    canvas.text(x + 15 * zoom, y, name, bold, ink)
    if is_target:
        _draw_sights(canvas, x + 26 * zoom + canvas.width(name, bold), y, 5 * zoom, palette.accent)
    chips = [Chip(*tag) for tag in card.tags]
    if has_three_lines or not chips:
        y += 20 * zoom
        canvas.text(x, y, elided(canvas, card.detail, small, right - x), small, quiet)
    width = (area.right - 7 if has_three_lines else right) - x
    draw_chips(
        canvas, chips, Rect(x, y + (13 if has_three_lines else 10) * zoom, width, 20 * zoom), palette, zoom
    )


def _draw_sights(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    ring = Rect(x - radius, y - radius, 2 * radius, 2 * radius)
    canvas.shape(rounded(ring, (radius, radius), (radius, radius)), None, colour, 1.2)
    for across, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        ends = ((x + across * radius * reach, y + down * radius * reach) for reach in (0.45, 1.55))
        canvas.line(ends, colour, 1.2)
