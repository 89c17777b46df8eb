"""Keys as the system's keyboard names them."""

import sys

_ON_A_MAC = {"Ctrl+": "⌘", "Shift+": "⇧", "Maj+": "⇧", "Alt+": "⌥"}


def native_keys(text: str) -> str:
    if sys.platform == "darwin":
        for name, sign in _ON_A_MAC.items():
            text = text.replace(name, sign)
    return text
