"""Rows of a step, with their dice at the side. Only those in sight are laid out, so any length scrolls."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from tracker.drawing.canvas import Font, wrapped
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.answers import Answer
from tracker.model.rect import Rect
from tracker.story.rows import FeedRow
from tracker.text import terms
from tracker.text.formula_words import dice_text
from tracker.text.language import _, dotted, labelled, ngettext, on_one_line
from tracker.text.names import WORDED, die_face
from tracker.text.rulebook import explain_rule
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import own_viewport, plain_tip
from tracker.ui.widgets.keys import ENTER

FOLD_ABOVE = 40
_DEEPEST_INDENT = 7
_BAR = 10  # kept free, so that a scroll bar never wraps the rows anew
_MOST_DICE = 4  # beside one row; the last ones
# Each sign, and its colour in the palette.
_SIGNS = {
    "armour": ("▮", "armour"),
    "structure": ("▮", "structure"),
    "critical": ("✸", "bad"),
    "follows": ("↳", "dim"),
    "yes": ("✓", "good"),
    "no": ("✕", "dim"),
}


class TrailRow(NamedTuple):
    line: FeedRow
    folded: Sequence[FeedRow] = ()


class _Layout(NamedTuple):
    """One row's pieces, measured from its top."""

    texts: list[tuple[float, float, str, Font, str]]
    chips: list[tuple[Rect, int, Answer]]
    height: float


def fold(lines: Sequence[FeedRow]) -> list[TrailRow]:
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
            rows.append(TrailRow(FeedRow(text, tone="dim", depth=run[0].depth), run))
        else:
            rows += map(TrailRow, run)
    return rows


def _is_a_number(answer: Answer) -> bool:
    is_unthrown = answer.origin == "read" and answer.count
    return not (answer.value is None or answer.purpose in WORDED or is_unthrown)


def _face(answer: Answer) -> str:
    return str(answer.value) if _is_a_number(answer) else die_face(answer)


def _lay_out_dice(line: FeedRow, right: float) -> tuple[_Layout, float]:
    """“rolled (63) on d100”, ending at `right`, and where it starts."""
    ruler, font, px, laid = QtCanvas(), Font(theme.px(11.5)), theme.px, _Layout([], [], 0)
    for number, answer in reversed([x for x in line.dice if x[1].purpose != "symbols"][-_MOST_DICE:]):
        if answer.count and _is_a_number(answer):
            words = _("on {dice}").format(dice=dice_text(answer.dice))
            right -= ruler.width(words, font)
            laid.texts.append((right, px(11), words, font, "dim"))
        width = ruler.width(_face(answer), font._replace(bold=True)) + px(16)
        right -= width + px(4)
        laid.chips.append((Rect(right, px(1.5), width, px(19)), number, answer))
        right -= px(5)
    if len(line.dice) == 1 and line.dice[0][1].origin in ("rolled", "typed"):
        verb = _(terms.ORIGINS[line.dice[0][1].origin])
        right -= ruler.width(verb, font)
        laid.texts.append((right, px(11), verb, font, "dim"))
    return laid, right


def _lay_out(line: FeedRow, width: float, has_signs: bool) -> _Layout:
    ruler, font, px = QtCanvas(), Font(theme.px(13)), theme.px
    laid, right = _lay_out_dice(line, width - 2)
    x, y = float(min(line.depth, _DEEPEST_INDENT) * px(14)), px(11)
    if line.sign:
        laid.texts.append((x, y, _SIGNS[line.sign][0], font, _SIGNS[line.sign][1]))
    x = start = x + px(20) * has_signs
    if ruler.width(line.label, font) > right - x - px(6):  # so that it wraps
        line = line._replace(label="", text=labelled(line.label, line.text) if line.text else line.label)
    if line.label:
        laid.texts.append((x, y, line.label, font, line.tone))
        x += max(px(84), ruler.width(line.label, font) + px(10))
    ink, rest = "plain" if line.label else line.tone, on_one_line(line.text)
    # The first line stops short of the dice, and the others run under them.
    first = wrapped(ruler, rest[:400], font, right - x - px(8))[0] if right - x > px(70) else ""
    first = first if rest[len(first) : len(first) + 1] in ("", " ") else ""
    laid.texts.append((x, y, first, font, ink))
    x = x if width - x > px(190) else start
    for text in filter(None, wrapped(ruler, rest[len(first) :].lstrip(), font, width - x - 2)):
        y += px(18)
        laid.texts.append((x, y, text, font, ink))
    return laid._replace(height=y + px(12))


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
        self.rows: list[TrailRow] = []
        self.places: dict[int, Rect] = {}  # of the rows in sight
        self.chips: dict[int, Rect] = {}  # of the dice in sight, by their numbers
        self._layouts: dict[tuple[int, int], _Layout] = {}
        self._current = 0
        self._follow = self._has_signs = False

    def show_lines(self, lines: Sequence[FeedRow], *, follow: bool = False) -> None:
        """With `follow`, the last rows are kept in sight."""
        self.rows, self._current, self._follow, self._layouts = fold(lines), 0, follow, {}
        self._has_signs = any(line.sign for line in lines)
        self.verticalScrollBar().setValue(0)
        self.setAccessibleDescription(
            ". ".join(dotted(row.line.label, row.line.text) for row in self.rows[:FOLD_ABOVE])
        )
        self._measure()

    def _layout(self, index: int, width: int = 0) -> _Layout:
        key = index, (width or self.width()) - _BAR
        if key not in self._layouts:
            self._layouts[key] = _lay_out(self.rows[index].line, key[1], self._has_signs)
        return self._layouts[key]

    def height_at(self, width: int) -> int:
        """The height that would show every row."""
        return int(sum(self._layout(index, width).height for index in range(len(self.rows))[:FOLD_ABOVE])) + 2

    def sizeHint(self) -> QSize:
        return QSize(200, self.height_at(self.width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 0)

    def _measure(self) -> None:
        room, first = float(self.viewport().height()), len(self.rows)
        while first and (room := room - self._layout(first - 1).height) >= 0:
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
        self.places, self.chips = {}, {}
        with QPainter(self.viewport()) as painter:
            canvas = QtCanvas(painter)
            for index in range(self.verticalScrollBar().value(), len(self.rows)):
                texts, chips, height = self._layout(index)
                self.places[index] = place = Rect(0.5, y, self.viewport().width() - 1, height)
                if self.hasFocus() and index == self._current:
                    canvas.box(place, 4, None, palette.accent)
                for x, down, text, font, ink in texts:
                    canvas.text(x, y + down, text, font, palette.tone(ink))
                for rect, number, answer in chips:
                    self.chips[number] = chip = rect._replace(y=y + rect.y)
                    edge = {"typed": palette.accent, "ruled": palette.warn}.get(answer.origin, palette.edge)
                    canvas.box(chip, chip.height / 2, palette.well, edge)
                    canvas.text(
                        *chip.centre, _face(answer), Font(theme.px(11.5), bold=True), palette.text, "centre"
                    )
                y += height
                if y > self.height():
                    break

    def _index_at(self, point: QPoint | QPointF) -> int | None:
        return next(
            (index for index, place in self.places.items() if place.holds(point.x(), point.y())), None
        )

    def _die_at(self, point: QPointF) -> int | None:
        return next(
            (die for die, chip in self.chips.items() if chip.inset(-3, -2).holds(point.x(), point.y())), None
        )

    def _activate(self, index: int) -> None:
        row = self.rows[index]
        if row.folded:
            self.rows[index : index + 1] = fold(row.folded)
            self._follow, self._layouts = False, {}
            self._measure()
        elif row.line.dice:
            self.die_clicked.emit(row.line.dice[0][0])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        index = self._index_at(event.position())
        live = self._die_at(event.position()) is not None or (index is not None and self.rows[index].folded)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, die = self._index_at(event.position()), self._die_at(event.position())
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if die is not None:
            self.die_clicked.emit(die)
        elif index is not None and self.rows[index].folded:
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
        dice = (labelled(_(terms.PURPOSES[each.purpose]), die_face(each)) for _number, each in line.dice[:12])
        return "\n".join(filter(None, (*dice, explain_rule(line.rule) if line.rule else "")))
