"""The design editor: the board, its list of problems, and the tabs beside it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from tracker.text.language import _
from tracker.ui.garage.board import Board
from tracker.ui.garage.catalogue_tab import CatalogueTab
from tracker.ui.garage.design_editor import Bench, problems_of
from tracker.ui.garage.parts_tab import PartsTab
from tracker.ui.garage.problems import Lead, leads
from tracker.ui.garage.tables_tab import TablesTab
from tracker.ui.garage.vehicle_tab import VehicleTab
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, Line, column, frame, row
from tracker.ui.widgets.menus import Menu, pop_up


class Editor(QWidget):
    def __init__(self, bench: Bench, catalogue_menu: Callable[[Menu], object]) -> None:
        super().__init__()
        self._bench = bench
        self._leads: list[Lead] = []
        self.name, self.board = Line(rank="title"), Board(bench)
        self.problems = QListWidget()
        self.problems.setAccessibleName(_("Problems"))
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for signal in (self.problems.itemClicked, self.problems.itemActivated):
            signal.connect(lambda item: self.follow(self._leads[self.problems.row(item)]))
        self.vehicle, self.parts, self.tables = VehicleTab(bench), PartsTab(bench), TablesTab(bench)
        self.catalogue = CatalogueTab(bench, catalogue_menu)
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
        guarded = bench.desk.guarded
        tools = (
            Button("+ " + _("Location"), self.add_location, name=_("Add a location")),
            Button(_("Mirror"), partial(guarded, bench.mirror), name=_("Mirror the location")),
            Button(_("Remove"), bench.remove, name=_("Remove the location or the item")),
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
        bench.selected.connect(self.refresh)

    def refresh(self) -> None:
        if self._bench.record is None:
            return
        design = self._bench.design
        self.name.setText(design.name)
        self.board.refresh()
        self._tabs[self.tabs.currentIndex()].refresh()
        self.board.look.table = self.tables.key[1] if self.tables.key[0] == "hit" else None
        if (found := leads(design, problems_of(self._bench.record))) != self._leads:
            self._leads = found
            self.problems.clear()
            for lead in found:
                item = QListWidgetItem(("⚠ " if lead.blocks else "· ") + lead.text, self.problems)
                item.setForeground(QColor(theme.palette.bad if lead.blocks else theme.palette.dim))
            self.problems.setFixedHeight(
                min(4, len(found)) * self.problems.sizeHintForRow(0) + 6 if found else 0
            )
        self.problems.setVisible(bool(found))

    def _show_part(self) -> None:
        if self.tabs.currentWidget() is not self.catalogue:
            self.tabs.setCurrentWidget(self.parts)

    def add_location(self) -> None:
        self._bench.add_location()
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

    def follow(self, lead: Lead) -> None:
        if lead.table:
            self.tabs.setCurrentWidget(self.tables)
            self.tables.choose(lead.table)
            self.tables.editor.grid.setCurrentCell(lead.row, 0)
            self.tables.editor.grid.setFocus()
        elif lead.location:
            self.tabs.setCurrentWidget(self.parts)
            self._bench.select(lead.location, lead.item)
            (self.parts.item_rows if lead.item else self.parts.location_rows).focus(lead.field)
        elif lead.catalogue:
            self.add_equipment()

    def _menu(self, _spot: object, at: QPoint) -> None:
        bench = self._bench

        def fill(menu: Menu) -> None:
            if item := bench.item:
                places = menu.branch(_("Move to"))
                for each in bench.design.locations:
                    places.command(
                        each.label, partial(bench.move_item, item, each.id), enabled=each.id != item.location
                    )
            else:
                menu.command(_("Add equipment"), self.add_equipment)
                menu.command(_("Mirror the location"), partial(bench.desk.guarded, bench.mirror))
            menu.command(_("Remove"), bench.remove)

        pop_up(self, at, fill)
