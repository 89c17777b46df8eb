"""A ruleset's rules, each as a sentence, under the headings of their sections."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListView

from tracker.drawing.canvas import Canvas, Font, elided, wrapped
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.rect import Rect
from tracker.model.refusal import FieldPath
from tracker.text.language import _, labelled
from tracker.text.ruleset_outline import Sentence
from tracker.ui.widgets import theme
from tracker.ui.widgets.cards import Index, PaintedList

_MOST_LINES = 4


class OutlineList(PaintedList[Sentence]):
    picked = Signal(object)
    _is_filling = False

    def __init__(self) -> None:
        super().__init__(_("Rule"), lambda each: labelled(each.label, each.text), self._draw, self._height)
        self._faulty: set[FieldPath] = set()
        self.setResizeMode(QListView.ResizeMode.Adjust)

    def fill(self, sentences: list[Sentence], current: FieldPath, faulty: set[FieldPath]) -> None:
        self._is_filling, self._faulty = True, faulty
        if sentences != self.rows.items:
            self.refill(sentences)
        self.setCurrentIndex(self.rows.index([each.path for each in sentences].index(current)))
        self.viewport().update()
        self._is_filling = False

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._is_filling:
            self.picked.emit(self.rows.items[current.row()].path)

    def _opens_a_section(self, row: int) -> bool:
        return not row or self.rows.items[row - 1].section != self.rows.items[row].section

    def _lines(self, row: int) -> list[str]:
        lines = wrapped(QtCanvas(), self.rows.items[row].text, Font(theme.px(11.5)), self.width() - 36)
        cut = [*lines[: _MOST_LINES - 1], " ".join(lines[_MOST_LINES - 1 :])]
        return lines if len(lines) <= _MOST_LINES else cut

    def _height(self, row: int) -> int:
        return theme.px(32 + 15 * len(self._lines(row)) + (24 if self._opens_a_section(row) else 0))

    def _draw(self, canvas: Canvas, area: Rect, row: int, selected: bool) -> None:
        sentence, palette = self.rows.items[row], theme.palette
        if self._opens_a_section(row):
            heading = Font(theme.px(12), bold=True)
            canvas.text(area.x + 4, area.y + theme.px(12), sentence.section, heading, palette.dim)
            area = Rect(area.x, area.y + theme.px(24), area.width, area.height - theme.px(24))
        canvas.box(
            area, 5, palette.card, (palette.accent if self.hasFocus() else palette.edge) if selected else None
        )
        if selected:
            canvas.box(Rect(area.x, area.y + 5, 3, area.height - 10), 1.5, palette.accent)
        bold = Font(theme.px(13), bold=True)
        small = Font(theme.px(11.5))
        is_faulty = sentence.path in self._faulty
        label = elided(canvas, f"⚠ {sentence.label}" if is_faulty else sentence.label, bold, area.width - 16)
        canvas.text(
            area.x + 10, area.y + theme.px(14), label, bold, palette.bad if is_faulty else palette.text
        )
        for number, line in enumerate(self._lines(row)):
            y = area.y + theme.px(31 + 15 * number)
            canvas.text(area.x + 10, y, elided(canvas, line, small, area.width - 12), small, palette.dim)
