"""The lines of a trail, with their dice. It lays out only what is in sight, so any length scrolls."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from tracker.drawing.canvas import Font, wrapped
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.rect import Rect
from tracker.text import terms
from tracker.text.language import _, ngettext
from tracker.text.names import die_face
from tracker.text.rulebook import explain_rule
from tracker.text.trail import TrailLine
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import own_viewport, plain_tip
from tracker.ui.widgets.keys import ENTER

FOLD_ABOVE = 40
_DEEPEST_INDENT = 7
_ORIGIN_SIGNS = {"rolled": "", "typed": " ✎", "ruled": "", "read": ""}


class TrailRow(NamedTuple):
    line: TrailLine
    folded: Sequence[TrailLine] = ()


def fold(lines: Sequence[TrailLine]) -> list[TrailRow]:
    """Keeps the shallow lines of a long trail, and one row for each run of deeper ones."""
    if len(lines) <= FOLD_ABOVE:
        return [TrailRow(line) for line in lines]
    depths = sorted(line.depth for line in lines)
    deepest = max(depths[0], depths[FOLD_ABOVE // 2] - 1)
    rows = []
    for deep, group in groupby(lines, lambda line: line.depth > deepest):
        run = list(group)
        if deep and len(run) > 1:
            text = "▸ " + ngettext("{n} more line", "{n} more lines", len(run))
            rows.append(TrailRow(TrailLine(run[0].depth, text, "dim"), run))
        else:
            rows += map(TrailRow, run)
    return rows


class TrailView(QAbstractScrollArea):
    die_clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        own_viewport(self)
        self.setObjectName("bare")
        self.setAccessibleName(_("Trail"))
        self.viewport().setAutoFillBackground(False)
        self.viewport().setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.rows: list[TrailRow] = []
        self.places: dict[int, Rect] = {}  # of the rows in sight
        self._current = 0
        self._follow = self._has_dice = False
        self._type = Font(theme.px(13))
        self._chip_type = Font(theme.px(11))

    def show_lines(self, lines: Sequence[TrailLine], *, follow: bool = False) -> None:
        self.rows, self._current, self._follow, self.places = fold(lines), 0, follow, {}
        self._has_dice = follow or any(line.answer for line in lines)
        self.verticalScrollBar().setValue(0)
        self.setAccessibleDescription(". ".join(row.line.text for row in self.rows[:FOLD_ABOVE]))
        self._measure()

    def sizeHint(self) -> QSize:
        return QSize(200, int(sum(self._lay_out(row)[2] for row in self.rows[:FOLD_ABOVE])) + 2)

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 0)

    def _chip(self, line: TrailLine) -> str:
        return die_face(line.answer) + _ORIGIN_SIGNS[line.answer.origin] if line.answer else ""

    def _lay_out(self, row: TrailRow) -> tuple[float, list[str], float]:
        """Where the text starts, its lines, and the row's height."""
        ruler = QtCanvas()
        chip = max(theme.px(78), ruler.width(self._chip(row.line), self._chip_type) + theme.px(22))
        x = min(row.line.depth, _DEEPEST_INDENT) * theme.px(14) + (chip if self._has_dice else 0)
        lines = wrapped(ruler, row.line.text, self._type, max(60, self.width() - x - 12))
        return x, lines, theme.px(7) + theme.px(17) * len(lines)

    def _measure(self) -> None:
        room, first = float(self.viewport().height()), len(self.rows)
        while first and (room := room - self._lay_out(self.rows[first - 1])[2]) >= 0:
            first -= 1
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, min(first, len(self.rows) - 1)))
        bar.setPageStep(max(1, len(self.rows) - first))
        if self._follow:
            bar.setValue(bar.maximum())
        self.updateGeometry()
        self.viewport().update()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, _event: QPaintEvent) -> None:
        palette, y = theme.palette, 1.0
        self.places = {}
        with QPainter(self.viewport()) as painter:
            canvas = QtCanvas(painter)
            for index in range(self.verticalScrollBar().value(), len(self.rows)):
                line = self.rows[index].line
                x, texts, height = self._lay_out(self.rows[index])
                self.places[index] = place = Rect(0.5, y, self.viewport().width() - 1, height)
                if self.hasFocus() and index == self._current:
                    canvas.box(place, 4, None, palette.accent)
                depth = min(line.depth, _DEEPEST_INDENT)
                for level in range(depth):
                    rail = theme.px(14) * level + 6.5
                    canvas.line(((rail, y), (rail, y + height)), palette.line)
                if line.answer:
                    text = self._chip(line)
                    width = canvas.width(text, self._chip_type) + theme.px(14)
                    chip = Rect(depth * theme.px(14) + 1, y + theme.px(2), width, theme.px(20))
                    edge = {"typed": palette.accent, "ruled": palette.warn}.get(
                        line.answer.origin, palette.line
                    )
                    canvas.box(chip, chip.height / 2, palette.well, edge)
                    canvas.text(*chip.centre, text, self._chip_type, palette.text, "centre")
                for number, text in enumerate(texts):
                    canvas.text(
                        x, y + theme.px(12) + number * theme.px(17), text, self._type, palette.tone(line.tone)
                    )
                y += height
                if y > self.height():
                    break

    def _index_at(self, point: QPoint | QPointF) -> int | None:
        return next(
            (index for index, place in self.places.items() if place.holds(point.x(), point.y())), None
        )

    def _is_live(self, index: int | None, x: float) -> bool:
        if index is None:
            return False
        row = self.rows[index]
        return bool(row.folded or (row.line.answer and x < self._lay_out(row)[0]))

    def _activate(self, index: int) -> None:
        row = self.rows[index]
        if row.folded:
            self.rows[index : index + 1] = fold(row.folded)
            self._follow = False
            self._measure()
        elif row.line.answer:
            self.die_clicked.emit(row.line.die)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        live = self._is_live(self._index_at(event.position()), event.position().x())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position())
        if (
            index is not None
            and self._is_live(index, event.position().x())
            and event.button() == Qt.MouseButton.LeftButton
        ):
            self._activate(index)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        pass

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.rows and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            by = 1 if event.key() == Qt.Key.Key_Down else -1
            self._current = min(len(self.rows) - 1, max(0, self._current + by))
            if self._current not in list(self.places)[:-1]:
                self.verticalScrollBar().setValue(self._current)
            self.viewport().update()
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            if self.rows and not event.isAutoRepeat():
                self._activate(self._current)
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            index = self._index_at(event.pos())
            QToolTip.showText(event.globalPos(), plain_tip("" if index is None else self.tip(index)), self)
            return True
        return super().viewportEvent(event)

    def tip(self, index: int) -> str:
        line = self.rows[index].line
        die = (
            f"{_(terms.PURPOSES[line.answer.purpose])} · {_(terms.ORIGINS[line.answer.origin])}"
            if line.answer
            else ""
        )
        return "\n".join(filter(None, (die, explain_rule(line.rule) if line.rule else "")))
