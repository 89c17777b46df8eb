"""Actions as whole sentences. Only those in sight are read, so any length scrolls."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea

from tracker.drawing.canvas import Font, wrapped
from tracker.drawing.qt_canvas import QtCanvas
from tracker.history.browsing import is_routine
from tracker.model.rect import Rect
from tracker.model.step import Step, opens_a_round
from tracker.text.language import on_one_line
from tracker.text.narrator import Narrator
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import own_viewport

_REMEMBERED = 300


class HistoryView(QAbstractScrollArea):
    """The actions before the open one, or those after it. The scroll bar's value is the nearest in sight."""

    opened = Signal(int)

    def __init__(self, name: str, by: int) -> None:
        """`by` is -1 for the earlier actions, and 1 for the later."""
        super().__init__()
        own_viewport(self)
        self.setObjectName("bare")
        self.setAccessibleName(name)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Alt and the arrows step through it
        self._by, self._span = by, range(0)
        self._steps: Sequence[Step] = ()
        self._texts: dict[tuple[int, int], tuple[Step, list[str]]] = {}
        self.places: dict[int, Rect] = {}

    def show_steps(self, steps: Sequence[Step], current: int) -> None:
        first = int(len(steps) > 1)  # the line-up is in the cards
        span = range(first, current) if self._by < 0 else range(current + 1, len(steps))
        moved, self._steps, self._span = span != self._span, steps, span
        bar = self.verticalScrollBar()
        bar.setRange(span.start, max(span.start, span.stop - 1))
        if moved:
            bar.setValue(bar.maximum() if self._by < 0 else bar.minimum())
        self.viewport().update()

    def _outward(self, start: int) -> Iterator[int]:
        """The notable actions from that one, away from the open one."""
        indexes = range(start, self._span.start - 1 if self._by < 0 else self._span.stop, self._by)
        return (index for index in indexes if self._span and not is_routine(self._steps[index]))

    def _wrapped(self, index: int, width: int) -> list[str]:
        step, key = self._steps[index], (index, width)
        if key not in self._texts or self._texts[key][0] is not step:
            if len(self._texts) > _REMEMBERED:
                self._texts.clear()
            text = ("✎ " if step.action.note else "") + Narrator(step).entry().text[:600]
            self._texts[key] = (
                step,
                wrapped(QtCanvas(), on_one_line(text), Font(theme.px(12.5)), width - 24),
            )
        return self._texts[key][1]

    def _height(self, index: int, width: int) -> int:
        return theme.px(16) * len(self._wrapped(index, width)) + theme.px(8)

    def fit(self, width: int, room: int) -> int:
        """Takes as much of the room as its actions need, and returns that height."""
        height, is_cut = 0, False
        for index in self._outward(self._span.stop - 1 if self._by < 0 else self._span.start):
            if is_cut := height + self._height(index, width) > room:
                break
            height += self._height(index, width)
        policy = Qt.ScrollBarPolicy.ScrollBarAlwaysOn if is_cut else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.setVerticalScrollBarPolicy(policy)
        height = room if is_cut else height
        self.setFixedHeight(height)
        return height

    def paintEvent(self, _event: QPaintEvent) -> None:
        font, width, room, used = Font(theme.px(12.5)), self.width(), self.viewport().height(), 0
        self.places = {}
        with QPainter(self.viewport()) as painter:
            canvas = QtCanvas(painter)
            for index in self._outward(self.verticalScrollBar().value()):
                height = self._height(index, width)
                if used and used + height > room:
                    break
                self.places[index] = Rect(0, room - used - height if self._by < 0 else used, width, height)
                ink = theme.palette.text if opens_a_round(self._steps[index]) else theme.palette.dim
                for number, line in enumerate(self._wrapped(index, width)):
                    canvas.text(10, self.places[index].y + theme.px(12 + 16 * number), line, font, ink)
                used += height

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.verticalScrollBar().setValue(
            self.verticalScrollBar().value() - round(event.angleDelta().y() / 60)
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        for index in [index for index, place in self.places.items() if place.holds(point.x(), point.y())][:1]:
            self.opened.emit(index)
