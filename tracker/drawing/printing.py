"""Pages onto a PDF or a printer."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QCoreApplication, QMarginsF
from PySide6.QtGui import QGuiApplication, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from tracker.drawing.pages import PAPERS, Measure, Page
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.refusal import Refused

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}


@cache
def _application() -> QCoreApplication:
    """Fonts need an application. From a command, make one that needs no screen."""
    platform = "windows" if os.name == "nt" else "offscreen"  # Windows has no fonts offscreen
    return QCoreApplication.instance() or QGuiApplication(["vehicle-tracker", "-platform", platform])


def qt_measure() -> Measure:
    _application()
    return QtCanvas().width


def set_paper(device: QPagedPaintDevice, paper: str) -> None:
    device.setPageSize(QPageSize(_SIZES[paper]))
    device.setPageMargins(QMarginsF(12, 12, 12, 10), QPageLayout.Unit.Millimeter)


def print_pages(pages: Sequence[Page], device: QPagedPaintDevice, paper: str) -> None:
    """Prints pages, scaled to fit should the printer's own dialog have chosen another paper."""
    painter, (width, height) = QPainter(), PAPERS[paper]
    if not painter.begin(device):
        raise Refused("The pages could not be written.")
    fit = min(device.width() / width, device.height() / height)
    for number, page in enumerate(pages):
        if number:
            device.newPage()
        painter.resetTransform()
        painter.scale(fit * page.scale, fit * page.scale)
        page.play(QtCanvas(painter))
    painter.end()


def write_pdf(pages: Sequence[Page], path: Path, paper: str, title: str) -> None:
    # Qt does not report a full disk, so it writes to memory and Python writes the file.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setResolution(96)
    set_paper(writer, paper)
    print_pages(pages, writer, paper)
    path.write_bytes(buffer.data().data())
