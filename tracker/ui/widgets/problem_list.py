"""A draft's problems and warnings, each of which leads to its field. It hides while there are none."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from tracker.text.language import _
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import plain_tip


class Listed(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def blocks(self) -> bool: ...


T = TypeVar("T", bound=Listed)
_MOST_ROWS = 3


class ProblemList(QListWidget, Generic[T]):
    def __init__(self, follow: Callable[[T], object]) -> None:
        super().__init__()
        self.setAccessibleName(_("Problems"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._listed: Sequence[T] = []
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: follow(self._listed[self.row(item)]))
        self.hide()

    def show_problems(self, found: Sequence[T]) -> None:
        if found != self._listed:
            self._listed = found
            self.clear()
            for each in found:
                item = QListWidgetItem(("⚠ " if each.blocks else "· ") + each.text, self)
                item.setForeground(QColor(theme.palette.bad if each.blocks else theme.palette.dim))
                item.setToolTip(plain_tip(each.text))
            self.setFixedHeight(min(_MOST_ROWS, len(found)) * max(0, self.sizeHintForRow(0)) + 6)
        self.setVisible(bool(found))
