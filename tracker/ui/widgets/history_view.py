"""A combat's actions, one line each, the latest last. It reads only those in sight, so any length scrolls."""

from collections.abc import Sequence
from itertools import islice

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from tracker.drawing.canvas import Font, elided
from tracker.drawing.qt_canvas import QtCanvas
from tracker.history.browsing import notable_before
from tracker.model.rect import Rect
from tracker.model.step import Step, opens_a_round
from tracker.text.language import _
from tracker.text.narrator import brief, headline
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import own_viewport, plain_tip

ROWS = 5


class HistoryView(QAbstractScrollArea):
    """The scroll bar's value is the place in the log of the lowest line."""

    opened = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        own_viewport(self)
        self.setObjectName("bare")
        self.setAccessibleName(_("History"))
        self.viewport().setAutoFillBackground(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Alt and the arrows step through it
        self.line_height = theme.px(18)
        self.setFixedHeight(ROWS * self.line_height + 2)
        self._steps: Sequence[Step] = ()
        self._current = 0
        self._texts: dict[int, tuple[Step, str]] = {}

    def show_steps(self, steps: Sequence[Step], current: int) -> None:
        bar = self.verticalScrollBar()
        moved = current != self._current or steps is not self._steps or bar.maximum() != len(steps) - 1
        self._steps, self._current = steps, current
        bar.setRange(min(ROWS, len(steps)) - 1, len(steps) - 1)
        bar.setPageStep(ROWS)
        if moved and current not in self.lines():
            bar.setValue(current)
        self.viewport().update()

    def lines(self) -> list[int]:
        """The places in the log of those in sight, from the top."""
        lowest = min(self.verticalScrollBar().value(), len(self._steps) - 1)
        return list(islice(notable_before(self._steps, lowest), ROWS))[::-1]

    def text(self, index: int) -> str:
        step = self._steps[index]
        if index not in self._texts or self._texts[index][0] is not step:
            self._texts[index] = (step, ("✎ " if step.action.note else "") + brief(step))
        return self._texts[index][1]

    def paintEvent(self, _event: QPaintEvent) -> None:
        palette, width = theme.palette, self.viewport().width()
        with QPainter(self.viewport()) as painter:
            canvas = QtCanvas(painter)
            for row, index in enumerate(self.lines()):
                line = Rect(0, row * self.line_height, width, self.line_height)
                if index == self._current:
                    canvas.box(line, 4, palette.card)
                font = Font(theme.px(12), bold=opens_a_round(self._steps[index]))
                ink = palette.text if index == self._current else palette.dim
                canvas.text(6, line.centre[1], elided(canvas, self.text(index), font, width - 10), font, ink)

    def _index_at(self, y: float) -> int | None:
        return next(islice(self.lines(), max(0, int(y // self.line_height)), None), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position().y())) is not None:
            self.opened.emit(index)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            index = self._index_at(event.pos().y())
            QToolTip.showText(
                event.globalPos(), plain_tip("" if index is None else headline(self._steps[index])), self
            )
            return True
        return super().viewportEvent(event)
