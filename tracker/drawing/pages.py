"""Text that flows over the pages of a PDF or a printer."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from tracker.drawing.canvas import Font, elided, wrapped
from tracker.drawing.palette import PAPER
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.refusal import Refused

BODY = Font(11)
BOLD = Font(11, bold=True)
LEADING = 15
_PAPERS = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


@cache
def _application() -> QCoreApplication:
    """Fonts need an application. From a command, make one that needs no screen."""
    platform = "windows" if os.name == "nt" else "offscreen"  # Windows has no fonts offscreen
    return QCoreApplication.instance() or QGuiApplication(["vehicle-tracker", "-platform", platform])


class Pages:
    """Measured in CSS pixels, whatever the device's resolution."""

    def __init__(self, device: QPagedPaintDevice, painter: QPainter, footer: str) -> None:
        self._device, self._footer = device, footer
        self._number = 1
        scale = device.logicalDpiX() / 96
        painter.scale(scale, scale)
        self.canvas = QtCanvas(painter)
        self.width, self.height = device.width() / scale - 1, device.height() / scale - 22
        self.y = 0.0
        self._draw_footer()

    def room(self, height: float) -> None:
        if self.y and self.y + height > self.height:
            self._device.newPage()
            self._number += 1
            self.y = 0
            self._draw_footer()

    def _draw_footer(self) -> None:
        type, y = Font(9), self.height + 15
        self.canvas.text(0, y, elided(self.canvas, self._footer, type, self.width - 40), type, PAPER.dim)
        self.canvas.text(self.width, y, str(self._number), type, PAPER.dim, "right")

    def paragraph(self, text: str, type: Font = BODY, indent: float = 0) -> None:
        for line in wrapped(self.canvas, text, type, self.width - indent):
            self.room(type.size * 1.35)
            self.canvas.text(indent, self.y + type.size * 0.65, line, type, PAPER.text)
            self.y += type.size * 1.35

    def heading(self, text: str) -> None:
        self.y += 9
        self.room(60)
        self.paragraph(text, Font(12, bold=True))
        self.canvas.line(((0, self.y), (self.width, self.y)), PAPER.text, 0.8)
        self.y += 3

    def row(self, cells: Sequence[tuple[str, float, Font]], least: float = 0) -> float:
        """Cells with their share of the width. Returns the level of the row's top."""
        columns = [wrapped(self.canvas, text, type, self.width * share - 6) for text, share, type in cells]
        height = max(least, LEADING * max(map(len, columns)))
        self.room(height)
        x, top = 0.0, self.y
        for lines, (_text, share, type) in zip(columns, cells, strict=True):
            for number, line in enumerate(lines):
                self.canvas.text(x, top + LEADING * (number + 0.5), line, type, PAPER.text)
            x += self.width * share
        self.y += height
        return top


def set_paper(device: QPagedPaintDevice, paper: str) -> None:
    device.setPageSize(QPageSize(_PAPERS[paper]))
    device.setPageMargins(QMarginsF(12, 12, 12, 10), QPageLayout.Unit.Millimeter)


@contextmanager
def pages_on(device: QPagedPaintDevice, footer: str) -> Iterator[Pages]:
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The pages could not be written.")
    try:
        yield Pages(device, painter, footer)
    finally:
        painter.end()


@contextmanager
def pdf_pages(path: Path, paper: str, title: str) -> Iterator[Pages]:
    _application()
    # Qt does not report a full disk, so it writes to memory and Python writes the file.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setResolution(96)
    set_paper(writer, paper)
    with pages_on(writer, title) as pages:
        yield pages
    path.write_bytes(buffer.data().data())
