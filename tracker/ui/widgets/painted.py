"""Widgets that draw themselves on the canvas."""

from collections.abc import Callable

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.drawing.canvas import Canvas
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.rect import Rect


class Painted(QWidget):
    def __init__(self, name: str, draw: Callable[[Canvas, Rect], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._draw = draw

    def scale(self) -> float:
        return 1

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            scale = self.scale()
            painter.scale(scale, scale)
            self._draw(QtCanvas(painter), Rect(0, 0, self.width() / scale, self.height() / scale))
