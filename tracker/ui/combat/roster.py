"""The roster: a card for each vehicle in the order of play, then the people on foot."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QListView

from tracker.drawing.canvas import Canvas, Font, Rect, elided
from tracker.drawing.chips import Chip, draw_chips
from tracker.drawing.qt_canvas import QtCanvas
from tracker.drawing.schematic import draw_map
from tracker.model.actions import Order
from tracker.model.combatants import Person, Vehicle
from tracker.model.performance import performance
from tracker.model.state import State
from tracker.text import terms
from tracker.text.language import _, signed
from tracker.text.status import person_tag, status_tags
from tracker.ui.combat.session import Session
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import own_viewport
from tracker.ui.widgets.cards import CardDelegate, ListModel

ROOMY = 6
KEYS = 12
_SIDE_SIGNS = {"players": "★", "allies": "✚", "enemies": "◆", "neutral": "○"}


def figures_line(state: State, vehicle: Vehicle) -> str:
    figures = performance(vehicle, state.ruleset)
    return _("{speed} / {top} km/h · H {handling}").format(
        speed=vehicle.speed, top=figures.max_speed, handling=signed(figures.handling)
    )


class Roster(QListView):
    menu_wanted = Signal(object, QPoint)  # the Vehicle or the Person

    def __init__(self, session: Session) -> None:
        super().__init__()
        own_viewport(self)
        self.setObjectName("bare")
        self.setAccessibleName(_("Roster"))
        self._session = session
        self._entrants: list[Vehicle | Person] = []
        self._drawn: list[object] = []
        self._heights: list[int] = []
        self._pressed: tuple[int, QPoint] | None = None
        self._drop: int | None = None
        self.rows: ListModel[int] = ListModel(self, self._text)
        self.setModel(self.rows)
        self.setItemDelegate(CardDelegate(self, self._draw, lambda row: self._heights[row]))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the F keys and Page Up or Down reach every card
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)

    def refresh(self) -> None:
        """Repaints only the cards that have changed."""
        state, target = self._session.state, self._session.target
        self._entrants = [*state.vehicles.values(), *state.people.on_foot()]
        looks: list[object] = [
            (each, state.aboard(each.id), isinstance(each, Person) and state.reminder_runs)
            for each in self._entrants
        ]
        changed = [row for row, look in enumerate(looks) if self._drawn[row : row + 1] != [look]]
        if len(looks) != len(self._drawn):
            self._heights = [0] * len(looks)
            self.rows.reset(range(len(looks)))
            self._lay_out()
        elif any(self._height(row) != self._heights[row] for row in changed):
            self._lay_out()
        for row in changed:
            self.update(self.rows.index(row))
        self._drawn = looks
        if target:
            self.setCurrentIndex(self.rows.index(list(state.vehicles).index(target.id)))

    def _lay_out(self) -> None:
        self._heights = [self._height(row) for row in range(len(self._entrants))]
        self.doItemsLayout()
        self.scrollTo(self.currentIndex())

    def _height(self, row: int) -> int:
        entrant, vehicles = self._entrants[row], self._session.state.vehicles.values()
        folded, crowded = theme.px(30), len(vehicles) > ROOMY
        if isinstance(entrant, Person) or (crowded and entrant.wreck):
            return folded
        cards = sum(not each.wreck for each in vehicles) if crowded else len(vehicles)
        room = self.viewport().height() - folded * (len(self._entrants) - cards)
        return min(
            theme.px(108),
            max(theme.px(68 if status_tags(self._session.state, entrant) else 48), room // max(1, cards)),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _text(self, row: int) -> str:
        entrant, state = self._entrants[row], self._session.state
        if isinstance(entrant, Person):
            return _("{name} is on foot").format(name=person_tag(state, entrant)[0])
        tags = [text for text, _tone in status_tags(state, entrant)]
        return "\n".join(
            [entrant.label, _(terms.SIDES[entrant.side]), figures_line(self._session.state, entrant), *tags]
        )

    def _draw(self, canvas: Canvas, card: Rect, row: int, selected: bool) -> None:
        entrant, palette, px = self._entrants[row], theme.palette, theme.px
        canvas.box(card, 6, palette.card, palette.accent if selected else None)
        canvas.box(Rect(card.x, card.y + 6, 4, card.height - 12), 2, palette.side(entrant.side))
        roomy, folded = card.height >= px(72), card.height < px(36)
        x, y = card.x + 12, card.centre[1] if folded else card.y + px(18 if roomy else 13)
        small, bold = Font(px(11.5)), Font(px(14.5 if roomy else 13), bold=True)
        canvas.text(x, y, _SIDE_SIGNS[entrant.side or "neutral"], small, palette.side(entrant.side))
        if isinstance(entrant, Person):
            text, tone = person_tag(self._session.state, entrant)
            canvas.text(card.right - 8, y, _("on foot"), small, palette.dim, "right")
            room = card.width - px(42) - canvas.width(_("on foot"), small)
            canvas.text(
                x + px(15), y, elided(canvas, text, Font(px(13)), room), Font(px(13)), palette.tone(tone)
            )
            return
        right = card.right - 8
        if not folded:
            width = 54 if roomy else px(30)
            draw_map(
                canvas,
                entrant,
                Rect(right - width, card.y + 5, width, card.height - 10),
                palette,
                bare=not roomy,
            )
            right -= width + 6
        key = f"F{entrant.key}" if entrant.key <= KEYS else ""
        canvas.text(right, y, key, small, palette.dim, "right")
        name = elided(canvas, entrant.label, bold, right - x - px(20) - canvas.width(key, small))
        canvas.text(
            x + px(15),
            y,
            name,
            bold._replace(struck=entrant.wreck),
            palette.dim if entrant.wreck else palette.text,
        )
        if folded:
            return
        tags = [Chip(*tag) for tag in status_tags(self._session.state, entrant)]
        y += px(21 if roomy else 18)
        canvas.text(
            x,
            y,
            elided(canvas, figures_line(self._session.state, entrant), small, right - x),
            small,
            palette.dim,
        )
        y += px(12 if roomy else 9)
        draw_chips(canvas, tags, Rect(x, y, right - x, max(px(20), card.bottom - y - 2)), palette, theme.zoom)

    def viewportEvent(self, event: QEvent) -> bool:
        """The cards look the same in an inactive window, so they need no repaint."""
        activation = event.type() in (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)
        return activation or super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop is not None:
            last = len(self._session.state.vehicles) - 1
            rect = self.visualRect(self.rows.index(min(self._drop, last)))
            y = rect.bottom() if self._drop > last else rect.top() + 1
            with QPainter(self.viewport()) as painter:
                QtCanvas(painter).line(((0, y), (rect.right(), y)), theme.palette.accent, 3)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row = self.indexAt(point).row()
        if row < 0 or event.button() != Qt.MouseButton.LeftButton:
            return
        if isinstance(entrant := self._entrants[row], Person):
            self.menu_wanted.emit(entrant, event.globalPosition().toPoint())
        else:
            self._pressed = (row, point)
            self._session.select(entrant.id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed and (point - self._pressed[1]).manhattanLength() > QApplication.startDragDistance():
            rows = range(len(self._session.state.vehicles))
            self._drop = sum(self.visualRect(self.rows.index(row)).center().y() < point.y() for row in rows)
            self.scrollTo(self.rows.index(min(self._drop, rows[-1])))
            self.viewport().update()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        pressed, drop, self._pressed, self._drop = self._pressed, self._drop, None, None
        if pressed and drop is not None:
            self.move_card(pressed[0], drop - (drop > pressed[0]))
            self.viewport().update()

    def move_card(self, row: int, to: int) -> None:
        order = list(self._session.state.vehicles)
        if row != to and 0 <= to < len(order):
            order.insert(to, order.pop(row))
            self._session.do(Order(tuple(order)))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (row := self.indexAt(event.pos()).row()) >= 0:
            self.menu_wanted.emit(self._entrants[row], event.globalPos())
