"""The road above the target. A click picks the target, and a drag moves someone."""

from PySide6.QtCore import QPoint, QPointF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent
from PySide6.QtWidgets import QApplication

from tracker.controller.selecting import SelectAttacker, SelectTarget
from tracker.drawing.canvas import Canvas, Font
from tracker.drawing.road import RoadMark, draw_road, position_at, road_mark, road_places, slot_width
from tracker.model.actions import Place, ref_to_fields
from tracker.model.combatants import Combatant, Ref
from tracker.model.rect import Rect
from tracker.moves.chase import road_groups
from tracker.text.game_words import ranges_of
from tracker.text.language import _, signed
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets import theme
from tracker.ui.widgets.painted import Painted

_MOVE_MS = 600


class RoadView(Painted):
    menu_wanted = Signal(object, QPoint)  # the Vehicle or the Person

    def __init__(self, client: CombatClient) -> None:
        super().__init__(_("Road"), self.draw)
        self.setFixedHeight(theme.px(66))
        self.setMouseTracking(True)
        self._client = client
        self.marks: dict[Ref, RoadMark] = {}
        self._groups: dict[Ref, list[Combatant]] = {}
        self._round = 0
        self._came_from: dict[Ref, float] = {}
        self._pressed: tuple[Ref, QPointF] | None = None
        self._dragged_to: float | None = None
        self._motion = QVariantAnimation(self)
        self._motion.setStartValue(0.0)
        self._motion.setEndValue(1.0)
        self._motion.setDuration(_MOVE_MS)
        self._motion.valueChanged.connect(lambda _share: self.update())

    def refresh(self) -> None:
        client, state = self._client, self._client.state
        engaged = {state.unit_of(each).ref for each in (client.view.attacker, client.view.target) if each}
        self._groups = {group[0].ref: group for group in road_groups(state, engaged)}
        marks = {ref: road_mark(state, group, strong=ref in engaged) for ref, group in self._groups.items()}
        if state.round == self._round + 1 and self.marks and self.isVisible() and theme.animated:
            self._came_from = self.places()
            self._motion.stop()
            self._motion.start()
        self._round = state.round
        if list(marks.items()) != list(self.marks.items()):
            self.marks = marks
            self.setAccessibleDescription(
                ", ".join(f"{each.name} {each.metres} m" for each in marks.values())
            )
            self.update()
        self.setVisible(bool(marks))

    def _area(self) -> Rect:
        return Rect(0, 0, self.width(), self.height())

    def places(self) -> dict[Ref, float]:
        return dict(
            zip(self.marks, road_places(list(self.marks.values()), self._area(), theme.zoom), strict=True)
        )

    def draw(self, canvas: Canvas, area: Rect) -> None:
        places, share = self.places(), 0.0
        if self._motion.state() == QVariantAnimation.State.Running:
            share = self._motion.currentValue()
            places = {ref: x + (self._came_from.get(ref, x) - x) * (1 - share) for ref, x in places.items()}
        if self._pressed and self._dragged_to is not None:
            places[self._pressed[0]] = self._dragged_to
        draw_road(
            canvas,
            list(self.marks.values()),
            list(places.values()),
            area,
            theme.palette,
            theme.zoom,
            share,
            ranges_of(self._client.state.ruleset),
        )
        if self._pressed and self._dragged_to is not None:
            self._draw_reading(canvas, self._pressed[0], self._dragged_to)

    def _draw_reading(self, canvas: Canvas, ref: Ref, x: float) -> None:
        """How far the drag would move it."""
        metres, font = self._position_at(x) - self.marks[ref].metres, Font(theme.px(12), bold=True)
        text = f"{'+' if metres > 0 else ''}{signed(metres)} m"
        width = canvas.width(text, font) + 12
        canvas.box(Rect(x - width / 2, 1, width, theme.px(17)), 4, theme.palette.selected)
        canvas.text(x, theme.px(9), text, font, theme.palette.text, "centre")

    def _position_at(self, x: float) -> int:
        return position_at(x, [(at, self.marks[ref].metres) for ref, at in self.places().items()])

    def _ref_at(self, point: QPoint | QPointF) -> Ref | None:
        reach = slot_width(len(self.marks), self._area(), theme.zoom) / 2
        return next((ref for ref, x in self.places().items() if abs(x - point.x()) <= reach), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        ref = self._ref_at(event.position())
        if ref and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = (ref, event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            over = self._ref_at(event.position())
            self.setCursor(Qt.CursorShape.OpenHandCursor if over else Qt.CursorShape.ArrowCursor)
            return
        ref, start = self._pressed
        shift = event.position().x() - start.x()
        if self._dragged_to is not None or abs(shift) > QApplication.startDragDistance():
            self._dragged_to = self.places()[ref] + shift
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, x, self._pressed, self._dragged_to = self._pressed, self._dragged_to, None, None
        self.update()
        if pressed is None:
            return
        ref = pressed[0]
        if x is not None:
            if (position := self._position_at(x)) != self.marks[ref].metres:
                self._client.do(
                    *(Place(**ref_to_fields(each.ref), position=position) for each in self._groups[ref])
                )
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._client.send(SelectAttacker(ref))
        else:
            self._client.send(SelectTarget(ref))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if ref := self._ref_at(event.pos()):
            self.menu_wanted.emit(self._client.state[ref], event.globalPos())
