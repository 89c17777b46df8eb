"""Keeping the whole window, frame included, on the screen. Its last line is where a failed save is told."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

_WIDTH, _HEIGHT = 1366, 768
_FRAME = 48  # more than any system's title bar
_FRAMED_MS = 300  # by then the system has drawn the frame, and its size is known


def place(window: QWidget, geometry: object) -> None:
    """Where it last was. The first time, it fills a laptop's screen."""
    if not (isinstance(geometry, QByteArray) and window.restoreGeometry(geometry)):
        room = window.screen().availableGeometry()
        window.resize(min(_WIDTH, room.width()), min(_HEIGHT, room.height()))
        if room.height() < _HEIGHT + _FRAME and QGuiApplication.platformName() != "offscreen":
            window.setWindowState(Qt.WindowState.WindowMaximized)
    if QGuiApplication.platformName() != "offscreen":  # whose screen is only a pretence
        QTimer.singleShot(_FRAMED_MS, window, partial(fit, window))


def fit(window: QWidget) -> None:
    room, frame = window.screen().availableGeometry(), window.frameGeometry()
    if room.contains(frame) or window.isMaximized() or window.isFullScreen():
        return
    size = frame.size().boundedTo(room.size())
    window.resize(size - (frame.size() - window.size()))
    window.move(
        max(room.x(), min(frame.x(), room.x() + room.width() - size.width())),
        max(room.y(), min(frame.y(), room.y() + room.height() - size.height())),
    )
