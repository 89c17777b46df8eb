"""Designs and the catalogue, in and out as files."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from tracker.campaign.combats.lineup import check_ready
from tracker.campaign.records import Record
from tracker.files.catalogue import read_catalogue, write_catalogue
from tracker.files.design_file import read_design, write_design
from tracker.model.design import Design
from tracker.model.refusal import Refused
from tracker.text.language import _, explain, folded
from tracker.ui.garage.catalogue_tab import CatalogueTab
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.shared.file_dialogs import export_target, files_to_open
from tracker.ui.widgets.forms import Form


class Transfers:
    def __init__(
        self,
        parent: QWidget,
        editor: DesignEditor,
        catalogue: CatalogueTab,
        add: Callable[[Design, str], Record[Design]],
    ) -> None:
        self._parent, self._editor, self._context, self._catalogue, self._add = (
            parent,
            editor,
            editor.context,
            catalogue,
            add,
        )

    def import_designs(self) -> None:
        self.take(
            files_to_open(self._parent, self._context.settings, _("Import designs"), "json"),
            self._take_design,
        )

    def import_catalogue(self) -> None:
        self.take(
            files_to_open(self._parent, self._context.settings, _("Import a catalogue"), "csv"),
            self._take_catalogue,
        )

    def take(self, paths: Iterable[Path], read: Callable[[Path], str] | None = None) -> None:
        """Each file is imported whole or not at all. Dropped files are told apart by their suffix."""
        taken, refused = [], []
        for path in paths:
            by_suffix = self._take_catalogue if path.suffix.lower() in (".csv", ".tsv") else self._take_design
            try:
                taken.append((read or by_suffix)(path))
            except Refused as refusal:
                refused.append(explain(refusal))
        if taken:
            self._context.notice(" ".join(taken))
        if refused:
            form = Form(
                self._parent, _("Nothing was imported from these files"), _("Close"), 760, cancel=False
            )
            report = QPlainTextEdit("\n\n".join(refused), readOnly=True, tabChangesFocus=True)
            report.setAccessibleName(_("Problems"))
            form.attach(report, 1)
            form.run()

    def _take_design(self, path: Path) -> str:
        design = read_design(path)
        record = self._add(design, "import")
        if record.name != design.name:
            return _("{name} is already in the library, so this one came in as {new}.").format(
                name=design.name, new=record.name
            )
        return _("Imported: {name}.").format(name=record.name)

    def _take_catalogue(self, path: Path) -> str:
        sheet = read_catalogue(path)
        known = {folded(each.name) for each in self._context.campaign.catalogue().body.gear}
        updated = sum(folded(each.name) in known for each in sheet.gear)
        self._catalogue.change("import", path.name, lambda catalogue: catalogue.merged(sheet.gear))
        report = _("Catalogue: {added} added, {updated} updated.").format(
            added=len(sheet.gear) - updated, updated=updated
        )
        if sheet.ignored_columns:
            report += " " + _("Columns ignored: {names}.").format(names=", ".join(sheet.ignored_columns))
        return report

    def export_design(self) -> None:
        design = self._editor.design
        check_ready(design)
        self._export(_("Export the design"), design.name, "json", lambda path: write_design(design, path))

    def export_catalogue(self) -> None:
        gear = self._context.campaign.catalogue().body.gear
        self._export(
            _("Export the catalogue"), _("Catalogue"), "csv", lambda path: write_catalogue(gear, path)
        )

    def _export(self, title: str, name: str, suffix: str, write: Callable[[Path], object]) -> None:
        if path := export_target(self._parent, self._context, title, name, suffix):
            write(path)
            self._context.notice(_("Written: {file}").format(file=path))
