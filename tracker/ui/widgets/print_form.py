"""A preview of some pages, which can then be printed or saved as a PDF."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageRanges, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.drawing.pages import PAPERS, Page
from tracker.drawing.printing import print_pages, set_paper, write_pdf
from tracker.drawing.qt_canvas import QtCanvas
from tracker.files.disk import replacing
from tracker.model.rect import Rect
from tracker.model.refusal import Refused
from tracker.text.language import _, ngettext
from tracker.ui.widgets.basics import Button, Label, column, row, scrolled
from tracker.ui.widgets.fields import Choice
from tracker.ui.widgets.forms import Form, Rows

_MARGIN, _SCALE = 30, 0.8


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Preview"))
        self.pages: Sequence[Page] = []
        self._sheet = Rect(0, 0, 0, 0)

    def show_pages(self, pages: Sequence[Page], paper: str) -> None:
        width, height = PAPERS[paper]
        self.pages = pages
        self._sheet = Rect(0, 0, (width + 2 * _MARGIN) * _SCALE, (height + 2 * _MARGIN) * _SCALE)
        self.setFixedSize(int(self._sheet.width), int((self._sheet.height + 8) * len(pages)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for number, page in enumerate(self.pages):
                sheet = self._sheet._replace(y=number * (self._sheet.height + 8))
                if sheet.y <= event.rect().bottom() and sheet.bottom >= event.rect().top():
                    QtCanvas(painter).box(sheet, 0, "#ffffff")
                    painter.save()
                    painter.translate(_MARGIN * _SCALE, sheet.y + _MARGIN * _SCALE)
                    painter.scale(_SCALE * page.scale, _SCALE * page.scale)
                    page.play(QtCanvas(painter))
                    painter.restore()


class PrintForm(Form):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title, _("Save as PDF…"), 980)
        self.settings = Rows()
        letter = QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
        papers = {"a4": "A4", "letter": _("Letter")}
        self.paper = self.settings.add(Choice(_("Paper"), papers, "letter" if letter else "a4")).on_pick(
            self.redraw
        )
        self.preview, self._count = _Preview(), Label(tone="dim")
        area = scrolled(row(1, column(self.preview, 1), 1))
        area.setMinimumSize(650, 540)
        self.attach(row(column(self.settings, self._count, 1), (area, 1), spacing=14), 1)
        self.settings.setMinimumWidth(290)
        self.buttons.insertWidget(2, Button(_("Print…"), lambda: self.tried(self._print)))

    def offer(
        self,
        lay_out: Callable[[str], list[Page]],
        target: Callable[[], Path | None],
        written: Callable[[Path], object],
    ) -> None:
        """`lay_out` takes the paper. `target` asks for the file."""
        self._lay_out, self._target, self._written = lay_out, target, written
        self.redraw()
        self.run(self._save)

    def accept(self) -> None:
        """Cancelling the choice of a file leaves the preview open."""
        if self.tried(self._choose_file) and self._path:
            super().accept()

    def _choose_file(self) -> None:
        self._path = self._target()

    def _save(self) -> None:
        assert self._path
        with replacing(self._path) as scratch:
            write_pdf(self.preview.pages, scratch, self.paper.value(), self.windowTitle())
        self._written(self._path)

    def redraw(self) -> None:
        self.preview.show_pages(self._lay_out(self.paper.value()), self.paper.value())
        self._count.setText(ngettext("{n} page", "{n} pages", len(self.preview.pages)))

    def _print(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        if printer.outputFormat() != QPrinter.OutputFormat.NativeFormat and sys.platform != "linux":
            raise Refused("No printer is installed. Save it as a PDF.")  # their dialog would not open
        set_paper(printer, self.paper.value())
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.preview.pages))
        if dialog.exec():
            ranges = printer.pageRanges()
            pages = [
                page
                for number, page in enumerate(self.preview.pages, 1)
                if ranges.isEmpty() or ranges.contains(number)
            ]
            if not pages:
                raise Refused("None of those pages exists.")
            if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
                pages.reverse()
            printer.setPrintRange(
                QPrinter.PrintRange.AllPages
            )  # or the spooler would choose among them again
            printer.setPageRanges(QPageRanges())
            copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
            print_pages(pages * copies, printer, self.paper.value())
            self.close()
