"""Long work done in short slices, between the GM's clicks."""

from collections.abc import Callable, Iterator
from time import monotonic

from PySide6.QtCore import QObject, QTimer

_SLICE = 0.015


class SlicedTask(QTimer):
    def __init__(self, parent: QObject, show: Callable[[], object]) -> None:
        """`show` is called after each slice."""
        super().__init__(parent)
        self._show = show
        self._work: Iterator[object] = iter(())
        self.timeout.connect(self._slice)

    def run(self, work: Iterator[object]) -> None:
        """Takes the place of any work in hand. A short one is over before this returns."""
        self._work = work
        self._slice()

    def _slice(self) -> None:
        self.stop()
        until = monotonic() + _SLICE
        for _piece in self._work:
            if monotonic() > until:
                self.start(0)
                break
        self._show()
