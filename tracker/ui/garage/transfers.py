"""Designs, lists and the catalogue, in and out as files."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QWidget

from tracker.campaign.combats.lineup import check_ready
from tracker.campaign.designs.from_locations import Built, design_from_locations
from tracker.files.catalogue import Gear, write_catalogue
from tracker.files.design_file import read_design, write_design
from tracker.files.disk import about
from tracker.files.spreadsheets.grids import TEXTS, WORKBOOKS, Grid
from tracker.files.spreadsheets.lists import Lists, Thing, file_grids, lists_in, pasted_grids
from tracker.files.spreadsheets.location_sheet import location_sheets
from tracker.model.design import Design
from tracker.model.refusal import Refused
from tracker.text.language import _
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.garage.locations_preview import locations_preview
from tracker.ui.shared.file_dialogs import export_file, files_to_open
from tracker.ui.shared.import_preview import preview_import
from tracker.ui.shared.refused_files import refused_form

Waiting = Built | tuple[str, Lists]  # one vehicle, or the lists of one source


class Transfers(QObject):
    imported = Signal(list)

    def __init__(self, parent: QWidget, editor: DesignEditor, add: Callable[[Design], str]) -> None:
        super().__init__(parent)
        self._parent, self._editor, self._context, self._add = parent, editor, editor.context, add

    def import_designs(self) -> None:
        title = _("Import designs")
        self.take(files_to_open(self._parent, self._context.settings, title, "json", *WORKBOOKS, *TEXTS))

    def import_catalogue(self) -> None:
        title = _("Import a catalogue")
        self.take(files_to_open(self._parent, self._context.settings, title, *WORKBOOKS, *TEXTS))

    def paste_catalogue(self) -> None:
        self.take_text(QApplication.clipboard().text())

    def take_text(self, text: str) -> None:
        self._preview(self._read(_("the clipboard"), pasted_grids(text, self._context.game)))

    def _read(self, source: str, grids: list[Grid]) -> list[Waiting]:
        """Makes a design of each table of locations, and lists of the rest."""
        game, gear = self._context.game, self._context.campaign.catalogue().body.gear
        sheets = [location_sheets(each, game) for each in grids]
        others = [grid for grid, sheet in zip(grids, sheets, strict=True) if not sheet]
        built: list[Waiting] = [design_from_locations(each, game, gear) for found in sheets for each in found]
        return (
            built
            if built and not any(x.lines for x in others)
            else [*built, (source, lists_in(others, game))]
        )

    def take(self, paths: Iterable[Path]) -> None:
        """Designs and lists are told apart by their suffix."""
        taken, refused, lists = [], [], []
        for path in paths:
            try:
                if path.suffix.lower() == ".json":
                    taken.append(self._add(read_design(path)))
                else:
                    with about(path):
                        lists += self._read(path.name, file_grids(path, self._context.game))
            except Refused as refusal:
                refused.append(refusal)
        if taken:
            self._context.notice(" ".join(taken))
        if refused:
            refused_form(self._parent, refused).finished.connect(lambda _result: self._preview(lists))
        else:
            self._preview(lists)

    def _preview(self, waiting: list[Waiting]) -> None:
        """One after another."""
        if not waiting:
            return
        if isinstance(first := waiting[0], Built):
            preview = locations_preview(self._parent, first, lambda x: self._context.notice(self._add(x)))
        else:
            preview = preview_import(self._parent, self._context, *first, self._taken)
        preview.finished.connect(lambda _result: self._preview(waiting[1:]))

    def _taken(self, things: list[Thing]) -> None:
        self._editor.catalogue_edited = any(isinstance(each, Gear) for each in things)
        self.imported.emit(things)

    def export_design(self) -> None:
        design = self._editor.design
        check_ready(design)
        self._export(_("Export the design"), design.name, "json", lambda path: write_design(design, path))

    def export_catalogue(self) -> None:
        gear = self._context.campaign.catalogue().body.gear
        self._export(
            _("Export the catalogue"),
            _("Catalogue"),
            "csv",
            lambda path: write_catalogue(gear, path, self._context.game),
        )

    def _export(self, title: str, name: str, suffix: str, write: Callable[[Path], object]) -> None:
        export_file(self._parent, self._context, title, name, suffix, write)
