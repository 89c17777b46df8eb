"""Why Qt could not open a window on this Linux. Qt's own message blames the wrong library, then aborts."""

import ctypes
import os
import sys

from tracker.text.language import _

# Each library, and the Debian or Ubuntu package that holds it.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def _is_missing(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return True
    return False


def missing_display() -> str | None:
    if sys.platform != "linux":
        return None
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    needed = _ALWAYS | _FOR_X if platform == "xcb" else _ALWAYS
    if packages := [package for library, package in needed.items() if _is_missing(library)]:
        advice = _("The window needs system libraries that are missing. On Debian or Ubuntu, run:")
        return f"{advice}\n  sudo apt install {' '.join(packages)}"
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return _(
            "There is no screen to open the window on: DISPLAY is not set. The commands need none; "
            "see --help."
        )
    return None
