"""Digits on any keyboard."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

# The unshifted top row of French, Belgian and Apple AZERTY keyboards.
_TOP_ROW = dict(zip("&é\"'(-§è_!çà", "123456678890", strict=True))
_SCAN_CODES = {"linux": range(10, 20), "win32": range(2, 12)}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def top_row_digit(event: QKeyEvent) -> str | None:
    """The digit printed on an AZERTY key. QWERTY's own - and ' lie elsewhere, and are left alone."""
    code, row = event.nativeScanCode(), _SCAN_CODES.get(sys.platform)
    if event.modifiers() != Qt.KeyboardModifier.NoModifier or (code and row and code not in row):
        return None
    return _TOP_ROW.get(event.text().lower())


def digit(event: QKeyEvent) -> str | None:
    text = event.text()
    return text if len(text) == 1 and text in "0123456789" else top_row_digit(event)
