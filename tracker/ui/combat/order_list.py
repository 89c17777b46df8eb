"""The order of play: a card for each combatant, with those who are out folded away below."""

from itertools import takewhile

from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication

from tracker.controller.selecting import SelectAttacker, SelectTarget
from tracker.drawing.canvas import Canvas, Font, elided
from tracker.drawing.order_card import draw_order_card, state_lines
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.combatants import Ref, picture_of
from tracker.model.rect import Rect
from tracker.moves import ordering
from tracker.text import terms
from tracker.text.language import _, labelled, pgettext, signed
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets import pictures, theme
from tracker.ui.widgets.basics import side_width
from tracker.ui.widgets.cards import PaintedList
from tracker.ui.widgets.fields import translated
from tracker.views.order_cards import OrderCard, order_cards

WIDTH = 248
Row = OrderCard | str  # a text is the heading of those who are out


class OrderList(PaintedList[int]):
    menu_wanted = Signal(object, QPoint)  # the Vehicle or the Person

    def __init__(self, client: CombatClient) -> None:
        super().__init__(_("Order of play"), self._text, self._draw, lambda row: self._heights[row])
        self._client = client
        self.cards: list[Row] = []
        self._heights: list[int] = []
        self._target: Ref | None = None
        self._unfolded = False
        self.room = 0  # the height that it may take
        self._pressed: tuple[Ref, QPoint] | None = None
        self._drop: int | None = None
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the F keys and Page Up or Down reach every card
        self.setAutoScroll(False)

    def refresh(self) -> None:
        """Repaints only the cards that have changed."""
        state, target = self._client.state, self._client.view.target
        everyone = order_cards(state, turns="turns" in self._client.view.uses)
        aimed = state.place_of(target) if target else None
        was, self.cards = self.cards, self._folded(everyone, aimed)
        moved, self._target = aimed != self._target, aimed
        if len(was) != len(self.cards):
            self._heights = self._fitting_heights()
            self.rows.reset(range(len(self.cards)))
        elif self._fitting_heights() != self._heights:
            self._lay_out()
        changed = [row for row, card in enumerate(self.cards) if was[row : row + 1] != [card]]
        for row in range(len(self.cards)) if moved else changed:
            self.update(self.rows.index(row))
        self.updateGeometry()
        takes_any = any(each.turn == "now" for each in everyone)
        for row, card in enumerate(self.cards):
            if isinstance(card, OrderCard):
                takes_the_turn = card.turn == "now" and row in changed
                if takes_the_turn or (moved and card.combatant.ref == aimed and not takes_any):
                    self.scrollTo(self.rows.index(row))

    def _folded(self, everyone: list[OrderCard], target: Ref | None) -> list[Row]:
        """Folds away those who are left behind or out of the fight, except the target."""
        rows: list[Row] = []
        folds: dict[str, list[OrderCard]] = {
            pgettext("several", "Left behind"): [],
            _("Out of the fight"): [],
        }
        left, out = folds.values()
        for each in everyone:
            stays = each.turn == "now" or each.combatant.ref == target or not (each.is_out or each.is_left)
            (rows if stays else out if each.is_out else left).append(each)
        for title, cards in folds.items():
            if cards and self._unfolded:
                rows += [f"▾ {title}", *cards]
            elif cards:
                rows.append("▸ " + labelled(title, ", ".join(each.name for each in cards[:20])))
        return rows

    def _fitting_heights(self) -> list[int]:
        """Each row's height. With room, a long state takes several lines; twelve cards always fit."""
        px, room = theme.px, self.room
        roomy = [
            px(32) if isinstance(each, str) else px(46 + 16 * self._line_count(each)) for each in self.cards
        ]
        if sum(roomy) <= room:
            return roomy
        cards = [each for each in self.cards if isinstance(each, OrderCard)]
        headings = px(28) * (len(self.cards) - len(cards))
        height = max(px(44), min(px(58), (room - headings) // max(1, len(cards))))
        return [px(28) if isinstance(each, str) else height for each in self.cards]

    def _lay_out(self) -> None:
        self._heights = self._fitting_heights()
        self.doItemsLayout()
        self.updateGeometry()

    def _line_count(self, card: OrderCard) -> int:
        return min(3, len(state_lines(QtCanvas(), card, side_width(WIDTH) - 2, theme.zoom)))

    def fit(self, room: int) -> None:
        self.room = room
        self._lay_out()

    def sizeHint(self) -> QSize:
        return QSize(60, sum(self._heights))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 0)

    def _text(self, row: int) -> str:
        card = self.cards[row]
        if isinstance(card, str):
            return card
        side = translated(terms.SIDES)[card.combatant.side or "neutral"]
        total = [] if card.total is None else [labelled(_("Initiative"), signed(card.total))]
        return "\n".join([card.name, side, *total, *(text for text, _tone in card.tags)])

    def _draw(self, canvas: Canvas, area: Rect, row: int, _selected: bool) -> None:
        card, palette = self.cards[row], theme.palette
        if isinstance(card, str):
            font = Font(theme.px(12))
            canvas.box(area, 6, palette.panel)
            canvas.text(
                area.x + 10, area.centre[1], elided(canvas, card, font, area.width - 16), font, palette.dim
            )
        else:
            is_target = card.combatant.ref == self._target
            draw_order_card(
                canvas,
                card,
                area,
                palette,
                theme.zoom,
                is_target=is_target,
                keyed=self._client.context.shows_details,
                picture=pictures.get(picture_of(card.combatant)),
            )

    def viewportEvent(self, event: QEvent) -> bool:
        """Skips the repaint on activation, since the cards look the same in an inactive window."""
        activation = event.type() in (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)
        return activation or super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop is not None:
            last = len(self._draggable()) - 1
            rect = self.visualRect(self.rows.index(min(self._drop, last)))
            y = rect.bottom() if self._drop > last else rect.top() + 1
            with QPainter(self.viewport()) as painter:
                QtCanvas(painter).line(((0, y), (rect.right(), y)), theme.palette.accent, 3)

    def _draggable(self) -> list[Ref]:
        """The combatants whose cards are above the fold."""
        above = takewhile(lambda each: isinstance(each, OrderCard), self.cards)
        return [each.combatant.ref for each in above if isinstance(each, OrderCard)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row = self.indexAt(point).row()
        if row < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        card = self.cards[row]
        if isinstance(card, str):
            self._unfolded = not self._unfolded
            self.refresh()
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._client.send(SelectAttacker(card.combatant.ref))
        else:
            self._pressed = (card.combatant.ref, point)
            self._client.send(SelectTarget(card.combatant.ref))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed and (point - self._pressed[1]).manhattanLength() > QApplication.startDragDistance():
            rows = range(len(self._draggable()))
            self._drop = sum(self.visualRect(self.rows.index(row)).center().y() < point.y() for row in rows)
            self.scrollTo(self.rows.index(min(self._drop, len(rows) - 1)))
            self.viewport().update()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, None
        if pressed and drop is not None:
            before = next(iter(self._draggable()[drop:]), None)
            if order := ordering.moved(self._client.state, pressed[0], before):
                self._client.do(*ordering.with_wait(self._client.state, order, pressed[0]), typed=False)
            self.viewport().update()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row = self.indexAt(event.pos()).row()
        if row >= 0 and isinstance(card := self.cards[row], OrderCard):
            self.menu_wanted.emit(card.combatant, event.globalPos())
