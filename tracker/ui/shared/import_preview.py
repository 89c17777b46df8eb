"""A list before it is imported: what each column means, and what each line will give."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QPlainTextEdit, QTableView, QWidget

from tracker.files.catalogue import Gear
from tracker.files.spreadsheets.columns import IGNORED, TO_NOTE
from tracker.files.spreadsheets.lists import (
    Clash,
    ImportList,
    Lists,
    Reading,
    Thing,
    outcome,
    readings,
)
from tracker.files.spreadsheets.remarks import assumptions, line_remarks, remarks, thing_counts, thing_details
from tracker.files.spreadsheets.vocabulary import ListKind
from tracker.model.design import Body, Design
from tracker.model.refusal import Problem, refuse_any
from tracker.text import terms
from tracker.text.language import _, dotted, labelled, ngettext
from tracker.text.ruleset_words import rules_name
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, hint, plain_tip, row
from tracker.ui.widgets.cards import ROOT, Index
from tracker.ui.widgets.fields import Choice, TickBox, translated
from tracker.ui.widgets.forms import Form

Role = Qt.ItemDataRole


class _Cells(QAbstractTableModel):
    """The first row holds the meanings. A line starts with its tick; a vehicle's ends in what is assumed."""

    edited = Signal()

    def __init__(self, parent: QObject, sheet: ImportList) -> None:
        super().__init__(parent)
        self.sheet = sheet
        self.readings: Sequence[Reading] = [Reading()] * len(sheet.lines)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.lines) + 1

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.sheet.headings) + 1 + (self.sheet.kind == "design")

    def headerData(self, section: int, _orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return (_("Line"), *self.sheet.headings, _("Assumed"))[section] if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        usual = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if not index.row() or index.column() > len(self.sheet.headings):
            return usual
        return usual | (Qt.ItemFlag.ItemIsEditable if index.column() else Qt.ItemFlag.ItemIsUserCheckable)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        number, part = index.row() - 1, index.column() - 1
        if number < 0:
            return None
        line, reading = self.sheet.lines[number], self.readings[number]
        if part == len(line.cells):
            said = assumptions(self.sheet.ruleset, reading)
            shown = {
                Role.DisplayRole: said,
                Role.ToolTipRole: plain_tip(said),
                Role.ForegroundRole: QColor(theme.palette.warn),
            }
            return shown.get(Role(role)) if role in shown else None
        is_at_fault = reading.problem and (part < 0 or self.sheet.meanings[part] in reading.problem.place)
        is_clash = reading.clash and part >= 0 and self.sheet.meanings[part] == "name"
        text = line.cells[part] if part >= 0 else str(line.number)
        match role:
            case Role.DisplayRole:
                sign = "⚠ " if is_at_fault else "⇄ " if is_clash else ""
                return sign + " ".join(text.splitlines())
            case Role.EditRole:
                return text
            case Role.ToolTipRole:
                return plain_tip(text)
            case Role.CheckStateRole if part < 0:
                return Qt.CheckState.Unchecked if number in self.sheet.skipped else Qt.CheckState.Checked
            case Role.ForegroundRole if is_at_fault:
                return QColor(theme.palette.bad)
            case Role.ForegroundRole if is_clash or (
                part in reading.noted and self.sheet.meanings[part] != TO_NOTE
            ):
                return QColor(theme.palette.warn)
            case Role.ForegroundRole if not reading.thing or part < 0 or self._is_aside(reading, part):
                return QColor(theme.palette.dim)
        return None

    def _is_aside(self, reading: Reading, part: int) -> bool:
        return part in reading.noted or self.sheet.meanings[part] == IGNORED

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role == Role.CheckStateRole:
            self.sheet.skipped ^= {index.row() - 1}
        else:
            self.sheet.set_cell(index.row() - 1, index.column() - 1, str(value))
        self.edited.emit()
        return True


class ImportPreview(Form):
    def __init__(
        self,
        parent: QWidget,
        source: str,
        lists: Lists,
        held: Sequence[Thing],
        take: Callable[[list[Thing], list[Problem]], object],
    ) -> None:
        super().__init__(
            parent,
            _("Import {source} into “{game}”").format(source=source, game=rules_name(lists[0].ruleset)),
            _("Import"),
            1120,
        )
        self._lists, self._held, self._take = lists, held, take
        first = next((each for each in lists if each.is_taken), lists[0])
        first.is_taken = True
        self.sheet = Choice(_("Table"), {each: each.name for each in lists}, first).on_pick(self._show_sheet)
        self.sheet.setMinimumWidth(theme.px(220))
        self.wanted = TickBox(_("Import this table"))
        self.wanted.clicked.connect(self._want_sheet)
        kinds: dict[ListKind, str] = {
            "gear": _("Weapons and equipment"),
            "design": _("Vehicles"),
            "person": _("People"),
        }
        self.kind = Choice(_("This is a list of"), kinds).on_pick(self._read_as)
        self.kind.setMinimumWidth(theme.px(210))
        sheets = (Label(_("Table"), tone="dim"), self.sheet, self.wanted) if len(lists) > 1 else ()
        self.attach(row(*sheets, Label(_("This is a list of"), tone="dim"), self.kind, 1))
        self.chassis: Choice[Any] = Choice(_("Chassis"), translated(terms.CHASSIS)).on_pick(self._set_chassis)
        self.chassis.setMinimumWidth(theme.px(150))
        self.table = self._make_table()
        self.item, self.item_note = Label(rank="strong"), ElidedLabel(rank="small", tone="dim")
        self.assumed = Label(tone="warn")
        for each in (self.item, self.assumed):
            each.setWordWrap(True)
        self.summary = ElidedLabel()
        advice = _(
            "Choose what each column means. Type over a cell to mend it. What is dim goes to the note."
        )
        self.attach(hint(advice))
        self.attach(self.table, 1)
        self.remark, self.others = (
            ElidedLabel(rank="small", tone="warn"),
            ElidedLabel(rank="small", tone="dim"),
        )
        self.clash = Choice[Clash](_("The same name is in the catalogue")).on_pick(self._settle_clash)
        self._for_all = Button(_("For every ⇄"), partial(self._settle_clash, for_all=True))
        self.clash.setMinimumWidth(theme.px(190))
        about_line = column(self.item, self.assumed, self.item_note, self.remark, spacing=2)
        card = frame(row((about_line, 1), self.chassis, self.clash, self._for_all, margin=8), "card")
        card.setMinimumHeight(theme.px(112))  # so that the buttons stay put from line to line
        self.attach(card)
        self._read_all = Button(_("Read them…"), self._show_remarks, "link")
        self.attach(row((self.others, 1), self._read_all))
        self.buttons.insertWidget(0, self.summary)
        self._show_sheet()
        self.run(self._import)
        self.table.setFocus()

    def _make_table(self) -> QTableView:
        table = QTableView()
        table.setAccessibleName(_("Preview"))
        table.setMinimumHeight(min(theme.px(330), 350))
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(theme.px(25))
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        table.horizontalHeader().setStretchLastSection(True)
        table.horizontalHeader().setResizeContentsPrecision(50)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        table.setTabKeyNavigation(False)
        table.setWordWrap(False)
        return table

    def _show_sheet(self) -> None:
        sheet, table = self.sheet.value(), self.table
        self.cells = _Cells(self, sheet)
        self.cells.edited.connect(self._read)
        table.setModel(self.cells)
        table.selectionModel().currentChanged.connect(self._describe)
        table.resizeColumnsToContents()
        table.setColumnWidth(0, theme.px(76))
        table.setRowHeight(0, theme.px(32))
        meanings = {TO_NOTE: _("Unknown") if sheet.kind == "person" else _("To the note"), **sheet.labels}
        meanings |= {"note": _("The whole note")} if sheet.kind == "gear" else {}
        meanings[IGNORED] = _("Left out")
        clashes: dict[Clash, str] = {"replace": _("Update these columns"), "keep_both": _("Keep both")}
        if sheet.kind == "gear":
            clashes |= {"replace": _("Replace it"), "update": _("Update these columns")}
        self.clash.offer(clashes)
        self.kind.set(sheet.kind)
        for part, heading in enumerate(sheet.headings):
            choice = Choice(labelled(_("Column"), heading or part + 1), meanings, sheet.meanings[part])
            table.setIndexWidget(
                self.cells.index(0, part + 1), choice.on_pick(partial(self._mean, part, choice))
            )
            room = choice.fontMetrics().horizontalAdvance(choice.currentText()) + theme.px(40)
            table.setColumnWidth(part + 1, max(room, min(table.columnWidth(part + 1), theme.px(200))))
        self.wanted.setChecked(sheet.is_taken)
        self._read()
        self._go_to_first_marked()

    def _read_as(self) -> None:
        self.sheet.value().read_as(self.kind.value())
        self._show_sheet()

    def _set_chassis(self) -> None:
        self.cells.sheet.chassis[max(0, self.table.currentIndex().row() - 1)] = self.chassis.value()
        self._read()

    def _want_sheet(self) -> None:
        self.sheet.value().is_taken = self.wanted.isChecked()
        self._read()

    def _settle_clash(self, *, for_all: bool = False) -> None:
        for sheet in self._lists if for_all else ():
            sheet.clashes = dict.fromkeys(range(len(sheet.lines)), self.clash.value())
        self.cells.sheet.clashes[max(0, self.table.currentIndex().row() - 1)] = self.clash.value()
        self._read()

    def _mean(self, part: int, choice: Choice[str]) -> None:
        """A field has one column, so the one that had it goes to the note."""
        meanings, meaning = self.cells.sheet.meanings, choice.value()
        for other in range(len(meanings)):
            rival = self.table.indexWidget(self.cells.index(0, other + 1))
            if (
                other != part
                and meanings[other] == meaning
                and meaning in self.cells.sheet.labels
                and isinstance(rival, Choice)
            ):
                meanings[other] = TO_NOTE
                rival.set(TO_NOTE)
        meanings[part] = meaning
        self._read()

    def _read(self) -> None:
        self._readings = readings(self._lists, self._held)
        self.cells.readings = self._readings[self.sheet.currentIndex()]
        self.table.viewport().update()
        lines = [each for read in self._readings for each in read]
        things, marked = (
            [each.thing for each in lines if each.thing],
            sum(bool(each.problem) for each in lines),
        )
        to_mend = (
            ngettext(
                "{n} line is left out, unless it is mended",
                "{n} lines are left out, unless they are mended",
                marked,
            )
            if marked
            else ""
        )
        clashes = sum(bool(each.clash) for each in lines)
        taken = "⇄ " + ngettext("{n} name is taken", "{n} names are taken", clashes) if clashes else ""
        counts = dotted(thing_counts(things, self._held), taken, to_mend)
        self.summary.say(counts, "bad" if marked else "warn" if clashes else "plain")
        said = list(remarks(self._lists, self._readings))
        self.others.setText(
            labelled(ngettext("{n} remark", "{n} remarks", len(said)), " ".join(said[:20])) if said else ""
        )
        self._read_all.setVisible(len(said) > 1)
        self.error.hide()
        self._describe()

    def _show_remarks(self) -> None:
        said = list(remarks(self._lists, self._readings))
        form = Form(self, ngettext("{n} remark", "{n} remarks", len(said)), _("Close"), 720, cancel=False)
        text = QPlainTextEdit("\n".join(said), readOnly=True)
        text.setAccessibleName(form.windowTitle())
        text.setMinimumHeight(theme.px(300))
        form.attach(text, 1)
        form.run(lambda: None)

    def _describe(self) -> None:
        sheet, number = self.cells.sheet, max(0, self.table.currentIndex().row() - 1)
        reading = self.cells.readings[number]
        thing, fault, clash = reading.thing, reading.problem, reading.clash
        self.assumed.setText(labelled(_("Assumed"), assumptions(sheet.ruleset, reading)))
        self.assumed.setVisible(bool(reading.assumed))
        self.remark.setText(" ".join(line_remarks(sheet, number, reading)))
        for control in (self.clash, self._for_all):
            control.setVisible(clash is not None)
        self.clash.set(clash or "replace")
        self.item_note.setText(dotted(*getattr(thing, "note", "").splitlines()))
        self.chassis.setVisible(isinstance(thing, Design))
        self.chassis.set(getattr(thing, "chassis", None))
        if problem := sheet.column_problem() or (fault and sheet.place(number, fault)):
            self.item.say(problem.say(_), "bad")
        elif thing:
            self.item.say(f"{thing.name} — {thing_details(sheet.ruleset, thing, reading.assumed)}", "plain")
        else:
            self.item.say(_("This line is skipped."), "dim")

    def _go_to_first_marked(self) -> None:
        marked = ((number, each.problem) for number, each in enumerate(self.cells.readings) if each.problem)
        clash = next((number for number, each in enumerate(self.cells.readings) if each.clash), 0)
        number, fault = next(marked, (clash, None))
        meanings = self.cells.sheet.meanings
        part = next((part for part, each in enumerate(meanings) if fault and each in fault.place), -1)
        self.table.setCurrentIndex(self.cells.index(number + 1, part + 1))

    def _import(self) -> None:
        self.table.setFocus()  # which ends the editing of a cell
        for sheet in self._lists:
            if sheet.is_taken and (fault := sheet.column_problem()):
                self.sheet.set(sheet)
                self._show_sheet()
                refuse_any([fault])
        self._take(*outcome(self._lists, self._readings))


def preview_import(
    parent: QWidget, context: AppContext, source: str, lists: Lists, then: Callable[[list[Thing]], object]
) -> ImportPreview:
    """Opens the preview. What the GM takes goes to the game in view, and is then handed on."""
    games = context.campaign.games
    held = games.things(context.game)

    def take(things: list[Thing], left_out: list[Problem]) -> None:
        context.write(lambda: games.import_things(things, source, context.game))
        then(things)
        is_gear, has_people = (any(isinstance(each, kind) for each in things) for kind in (Gear, Body))
        context.notice(
            dotted(
                labelled(_("Catalogue") if is_gear else _("Imported"), thing_counts(things, held)),
                _("People are listed in New combat.") if has_people else "",
                labelled(_("Left out"), " ".join(each.say(_) for each in left_out[:5])) if left_out else "",
            )
        )

    return ImportPreview(parent, source, lists, held, take)
