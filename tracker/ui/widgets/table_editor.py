"""Edits a table: its die and its rows, with true chances, and gaps and overlaps marked as one types."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractItemModel, QEvent, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from tracker.campaign.designs.drafting import proportional_rows
from tracker.drawing.canvas import Canvas, Rect
from tracker.files.pasted import parse_range, parse_rows
from tracker.model.refusal import Refused
from tracker.model.tables import Row, Table, span, table_dice, table_problems
from tracker.odds.exact import row_chance
from tracker.text.language import _, cause, explain, percent
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, Label, column, plain_tip, row
from tracker.ui.widgets.cards import Index
from tracker.ui.widgets.fields import Choice, Field, Mistyped
from tracker.ui.widgets.painted import Painted

ROLLS, HITS, CHANCE = range(3)


class _Cells(QStyledItemDelegate):
    def __init__(self, owner: "TableEditor") -> None:
        super().__init__(owner)
        self._owner = owner

    def createEditor(self, parent: QWidget, _option: QStyleOptionViewItem, index: Index) -> QWidget:
        owner, number = self._owner, index.row()
        editor: Field[str] | Choice[str | None]
        if index.column() == ROLLS:
            editor = Field(_("Rolls"), str, minus="later")
            editor.flushed.connect(lambda: self._finish(editor))
            editor.textEdited.connect(lambda text: owner.preview(number, text))
        else:
            editor = Choice(_("Strikes"), owner.targets)
            editor.on_pick(lambda: self.commitData.emit(editor))
        editor.setParent(parent)
        return editor

    def _finish(self, editor: QWidget) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, Choice):
            editor.set(self._owner.table.rows[index.row()].hits)
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, _model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, Choice):
            self._owner.set_row(
                index.row(), replace(self._owner.table.rows[index.row()], hits=editor.value())
            )
        elif isinstance(editor, Field):
            self._owner.set_rolls(index.row(), editor.text())


class TableEditor(QWidget):
    edited = Signal()

    def __init__(self, weights: Callable[[], Mapping[str | None, int]] | None = None) -> None:
        super().__init__()
        self.table = self._shown = Table("d6", ())
        self.targets: Mapping[Any, str] = {}
        self._weights = weights
        self.die = Field(_("Die"), lambda text: str(table_dice(text)), minus="never").narrow(66)
        self.die.editingFinished.connect(self._set_die)
        self.die.flushed.connect(self._set_die)
        self.grid = QTableWidget(0, 3)
        self.grid.setAccessibleName(_("Rows"))
        self.grid.setHorizontalHeaderLabels([_("Rolls"), _("Strikes"), _("Probability")])
        self.grid.horizontalHeader().setSectionResizeMode(HITS, QHeaderView.ResizeMode.Stretch)
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.setColumnWidth(ROLLS, theme.px(84))
        self.grid.setColumnWidth(CHANCE, theme.px(84))
        self.grid.verticalHeader().hide()
        self.grid.verticalHeader().setDefaultSectionSize(theme.px(25))
        self.grid.setItemDelegate(_Cells(self))
        self.grid.setTabKeyNavigation(False)
        self.grid.setWordWrap(False)
        self.grid.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.grid.setEditTriggers(self.grid.editTriggers() | QTableWidget.EditTrigger.SelectedClicked)
        self.grid.installEventFilter(self)
        self.cover = Painted(_("Coverage"), self._draw_cover)
        self.cover.setFixedHeight(10)
        self.trouble = Label(rank="small", tone="bad", wrap=True)
        self.die.complained.connect(self.trouble.tell)
        fill = [Button(_("Fill in proportion"), self.fill)] if weights else []
        buttons = (
            Button(_("Add a row"), self.add_row),
            Button(_("Remove"), self.remove_row),
            Button(_("Paste"), self.paste),
        )
        top = row(Label(_("Die"), tone="dim"), self.die, 1, *fill)
        self.setLayout(column(top, (self.grid, 1), self.cover, self.trouble, row(*buttons)))

    def show_table(self, table: Table, targets: Mapping[Any, str]) -> None:
        """`targets` holds None if a row may be empty."""
        if (table, targets) != (self.table, self.targets):
            self.table, self.targets = table, targets
            self._redraw()

    def _redraw(self) -> None:
        self.die.set(self.table.die)
        self.grid.setRowCount(len(self.table.rows))
        for number, each in enumerate(self.table.rows):
            self._cell(number, ROLLS).setText(span(each.low, each.high))
            self._cell(number, HITS).setText(self.targets.get(each.hits, "?"))
            self._cell(number, CHANCE).setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        self._mark(self.table)

    def _cell(self, number: int, part: int) -> QTableWidgetItem:
        cell = self.grid.item(number, part)
        if cell is None:
            self.grid.setItem(number, part, cell := QTableWidgetItem())
        return cell

    def _mark(self, table: Table, mistyped: Mapping[int, str] | None = None) -> None:
        self._shown = table
        found = list(
            table_problems(table, list(filter(None, self.targets)), may_be_empty=None in self.targets)
        )
        faults = {each.place[1]: each.cause(_) for each in found if len(each.place) > 1} | dict(
            mistyped or {}
        )
        for number, each in enumerate(table.rows):
            cell, fault = self._cell(number, CHANCE), faults.get(number, "")
            cell.setText(("⚠ " if fault else "") + percent(row_chance(table.dice, each), 1))
            cell.setForeground(QColor(theme.palette.bad if fault else theme.palette.dim))
            cell.setToolTip(plain_tip(fault))
        self.trouble.tell(" ".join([*(mistyped or {}).values(), *(each.cause(_) for each in found)][:3]))
        self.cover.update()

    def _draw_cover(self, canvas: Canvas, area: Rect) -> None:
        """Each result of the die: a gap is hollow, an overlap is taller."""
        dice, palette = self._shown.dice, theme.palette
        rolls = range(dice.count, dice.highest + 1)
        covered = Counter(
            roll for each in self._shown.rows for roll in range(each.low, min(each.high, dice.highest) + 1)
        )
        width = area.width / len(rolls)
        for index, roll in enumerate(rolls):
            colour, height = {0: (palette.bad, 1), 1: (palette.sound, 5)}.get(
                covered[roll], (palette.warn, 10)
            )
            canvas.box(Rect(index * width, 5 - height / 2, width + 0.6, height), 0, colour)

    def _with_row(self, number: int, new: Row) -> Table:
        return replace(self.table, rows=(*self.table.rows[:number], new, *self.table.rows[number + 1 :]))

    def preview(self, number: int, text: str) -> Row | None:
        try:
            low, high = parse_range(text, self.table.dice)
            new = replace(self.table.rows[number], low=low, high=high)
        except Refused as refusal:
            self._mark(self.table, {number: cause(refusal)})
            return None
        self._mark(self._with_row(number, new))
        return new

    def set_rolls(self, number: int, text: str) -> None:
        self._cell(number, ROLLS).setText(text)
        if new := self.preview(number, text):
            self.set_row(number, new)

    def set_row(self, number: int, new: Row) -> None:
        self._change(self._with_row(number, new))

    def _change(self, table: Table) -> None:
        changed, self.table = table != self.table, table
        self._redraw()
        if changed:
            self.edited.emit()

    def _set_die(self) -> None:
        """The rows keep their shares on the new die, if it has results enough."""
        if not self.die.isModified():
            return
        try:
            table = replace(self.table, die=self.die.value())
        except Mistyped:
            return
        rows = sorted(self.table.rows, key=lambda each: each.low)
        shares: dict[str | None, int] = {
            str(n): max(1, round(1e6 * row_chance(self.table.dice, each))) for n, each in enumerate(rows)
        }
        if table.dice != self.table.dice and 0 < len(rows) <= table.dice.highest - table.dice.count + 1:
            spread = proportional_rows(table.dice, shares)
            table = replace(
                table, rows=tuple(replace(new, hits=old.hits) for new, old in zip(spread, rows, strict=True))
            )
        self._change(table)

    def _replace_rows(self, make: Callable[[], tuple[Row, ...]]) -> None:
        try:
            self._change(replace(self.table, rows=make()))
        except Refused as refusal:
            self.trouble.tell("\n".join(explain(refusal).splitlines()[:4]))

    def fill(self) -> None:
        if weights := self._weights:
            self._replace_rows(lambda: proportional_rows(self.table.dice, weights()))

    def paste(self) -> None:
        names = {id: name for id, name in self.targets.items() if id is not None}
        self._replace_rows(lambda: tuple(parse_rows(QApplication.clipboard().text(), self.table.dice, names)))

    def add_row(self) -> None:
        """Over the first gap, for the first thing that no row names."""
        dice, covered = self.table.dice, self.table.results
        low = high = next(
            (roll for roll in range(dice.count, dice.highest + 1) if roll not in covered), dice.highest
        )
        while high < dice.highest and high + 1 not in covered:
            high += 1
        unnamed = [id for id in self.targets if id and id not in self.table.named]
        new = Row(low, high, next(iter(unnamed or self.targets), None))
        rows = sorted((*self.table.rows, new), key=lambda each: each.low)
        self._change(replace(self.table, rows=tuple(rows)))
        self.grid.setCurrentCell(rows.index(new), ROLLS)
        self.grid.setFocus()

    def remove_row(self) -> None:
        rows = tuple(each for number, each in enumerate(self.table.rows) if number != self.grid.currentRow())
        self._change(replace(self.table, rows=rows))

    def eventFilter(self, _watched: object, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() not in (
            QEvent.Type.KeyPress,
            QEvent.Type.ShortcutOverride,
        ):
            return False
        keys: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Delete: self.remove_row,
            Qt.Key.Key_Backspace: self.remove_row,
            Qt.Key.Key_Insert: self.add_row,
        }
        command = self.paste if event.matches(QKeySequence.StandardKey.Paste) else keys.get(event.key())
        if command is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            command()
        return True
