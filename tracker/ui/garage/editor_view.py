"""The design editor: the board, its list of problems, and the tabs beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from tracker.text.language import _
from tracker.ui.garage.board import Board
from tracker.ui.garage.catalogue_tab import CatalogueTab
from tracker.ui.garage.design_editor import DesignEditor, problems_of
from tracker.ui.garage.parts_tab import PartsTab
from tracker.ui.garage.problems import ProblemLink, problem_links
from tracker.ui.garage.tables_tab import TablesTab
from tracker.ui.garage.vehicle_tab import VehicleTab
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, column, frame, row
from tracker.ui.widgets.menus import Menu, pop_up


class EditorView(QWidget):
    def __init__(self, editor: DesignEditor, catalogue_menu: Callable[[Menu], object]) -> None:
        super().__init__()
        self._editor = editor
        self._leads: list[ProblemLink] = []
        self.name, self.board = ElidedLabel(rank="title"), Board(editor)
        self.problems = QListWidget()
        self.problems.setAccessibleName(_("Problems"))
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (self.problems.itemClicked, self.problems.itemActivated):
            signal.connect(lambda item: self.follow(self._leads[self.problems.row(item)]))
        self.vehicle, self.parts, self.tables = VehicleTab(editor), PartsTab(editor), TablesTab(editor)
        self.catalogue = CatalogueTab(editor, catalogue_menu)
        self._tabs: tuple[VehicleTab | PartsTab | CatalogueTab | TablesTab, ...] = (
            self.vehicle,
            self.parts,
            self.catalogue,
            self.tables,
        )
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_("Design"))
        for tab, text in zip(
            self._tabs, (_("Vehicle"), _("Parts"), _("Catalogue"), _("Tables")), strict=True
        ):
            tab.setContentsMargins(0, 8, 0, 0)
            self.tabs.addTab(tab, text)
        guarded = editor.context.report_refusal
        tools = (
            Button("+ " + _("Location"), self.add_location, name=_("Add a location")),
            Button(_("Mirror"), partial(guarded, editor.mirror), name=_("Mirror the location")),
            Button(_("Remove"), editor.remove, name=_("Remove the location or the item")),
        )
        centre = frame(column(row((self.name, 1), *tools), (self.board, 1), self.problems, margin=10))
        self.setLayout(row((centre, 1), frame(column(self.tabs, margin=10), width=400), spacing=8))
        self.tabs.currentChanged.connect(lambda _index: self.refresh())
        self.tables.turned.connect(self.refresh)
        self.board.part_picked.connect(self._show_part)
        self.board.menu_wanted.connect(self._menu)
        self.catalogue.list.dragged.connect(lambda at: self.board.hover(self.board.mapFromGlobal(at)))
        self.catalogue.list.dropped.connect(
            lambda gear, at: self.board.drop(gear, self.board.mapFromGlobal(at))
        )
        editor.selected.connect(self.refresh)

    def refresh(self) -> None:
        if self._editor.record is None:
            return
        design = self._editor.design
        self.name.setText(design.name)
        self.board.refresh()
        self._tabs[self.tabs.currentIndex()].refresh()
        self.board.look.table = self.tables.key[1] if self.tables.key[0] == "hit" else None
        if (found := problem_links(design, problems_of(self._editor.record))) != self._leads:
            self._leads = found
            self.problems.clear()
            for link in found:
                item = QListWidgetItem(("⚠ " if link.blocks else "· ") + link.text, self.problems)
                item.setForeground(QColor(theme.palette.bad if link.blocks else theme.palette.dim))
            self.problems.setFixedHeight(
                min(4, len(found)) * self.problems.sizeHintForRow(0) + 6 if found else 0
            )
        self.problems.setVisible(bool(found))

    def _show_part(self) -> None:
        if self.tabs.currentWidget() is not self.catalogue:
            self.tabs.setCurrentWidget(self.parts)

    def add_location(self) -> None:
        self._editor.add_location()
        self.tabs.setCurrentWidget(self.parts)
        self.parts.location_rows.focus("name")

    def add_equipment(self) -> None:
        self.tabs.setCurrentWidget(self.catalogue)
        self.catalogue.search.setFocus()
        self.catalogue.search.selectAll()

    def rename(self) -> None:
        self.tabs.setCurrentWidget(self.vehicle)
        self.vehicle.rows.focus("name")

    def offer_tables(self, menu: Menu) -> None:
        """The commands act on the table in view, so it is brought into view."""
        self.tabs.setCurrentWidget(self.tables)
        self.tables.refresh()
        self.tables.fill_menu(menu)

    def follow(self, link: ProblemLink) -> None:
        if link.table:
            self.tabs.setCurrentWidget(self.tables)
            self.tables.choose(link.table)
            self.tables.editor.grid.setCurrentCell(link.row, 0)
            self.tables.editor.grid.setFocus()
        elif link.location:
            self.tabs.setCurrentWidget(self.parts)
            self._editor.select(link.location, link.item)
            (self.parts.item_rows if link.item else self.parts.location_rows).focus(link.field)
        elif link.catalogue:
            self.add_equipment()

    def _menu(self, _spot: object, at: QPoint) -> None:
        editor = self._editor

        def fill(menu: Menu) -> None:
            if item := editor.item:
                places = menu.branch(_("Move to"))
                for each in editor.design.locations:
                    places.command(
                        each.label, partial(editor.move_item, item, each.id), enabled=each.id != item.location
                    )
            else:
                menu.command(_("Add equipment"), self.add_equipment)
                menu.command(_("Mirror the location"), partial(editor.context.report_refusal, editor.mirror))
            menu.command(_("Remove"), editor.remove)

        pop_up(self, at, fill)
