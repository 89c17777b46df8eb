"""Menus and their commands."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from tracker.model.refusal import excerpt
from tracker.ui.widgets import cooldown
from tracker.ui.widgets.basics import flushing, no_mnemonic

Keys = str | QKeySequence.StandardKey


def _hinted(keys: str) -> str:
    """On macOS, what follows a tab becomes a real shortcut, which no field can hold back."""
    if not keys:
        return ""
    name = QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)
    return f" ({name})" if sys.platform == "darwin" else f"\t{name}"


class Menu(QMenu):
    def __init__(self, parent: QWidget, title: str = "") -> None:
        super().__init__(title, parent)
        self.aboutToHide.connect(cooldown.clicks.start)

    def command(
        self, text: str, run: Callable[[], object], keys: Keys = "", *, enabled: bool = True, hint: str = ""
    ) -> QAction:
        """`hint` shows a key that the screen handles itself."""
        action = self.addAction(no_mnemonic(excerpt(text, 60 if enabled else 110)) + _hinted(hint))
        if isinstance(keys, str):
            action.setShortcut(QKeySequence(keys))
        else:
            action.setShortcuts(keys)
        action.setMenuRole(QAction.MenuRole.NoRole)  # or macOS would take “Options…” for its own
        action.setAutoRepeat(False)
        action.setEnabled(enabled)
        action.triggered.connect(flushing(run))
        return action

    def toggle(self, text: str, ticked: bool, run: Callable[[], object], keys: Keys = "") -> QAction:
        action = self.command(text, run, keys)
        action.setCheckable(True)
        action.setChecked(ticked)
        return action

    def branch(self, title: str, fill: Callable[["Menu"], object] | None = None) -> "Menu":
        """With `fill`, it is filled afresh each time it opens."""
        menu = Menu(self, no_mnemonic(excerpt(title)))
        self.addMenu(menu)
        return menu.filled_by(fill) if fill else menu

    def filled_by(self, fill: Callable[["Menu"], object]) -> "Menu":
        def refill() -> None:
            for old in self.findChildren(Menu, options=Qt.FindChildOption.FindDirectChildrenOnly):
                old.deleteLater()
            self.clear()
            fill(self)

        self.aboutToShow.connect(refill)
        return self


def pop_up(parent: QWidget, at: QPoint, fill: Callable[[Menu], object]) -> None:
    menu = Menu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    if menu.isEmpty():
        menu.deleteLater()
    else:
        menu.popup(at)
