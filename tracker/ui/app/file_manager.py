"""Shows a folder in the system's file manager."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

_SEARCH_PATHS = ("LD_LIBRARY_PATH", "PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH")


def show_folder(folder: Path) -> bool:
    """Returns whether anything could be started."""
    bundle = getattr(sys, "_MEIPASS", None)  # where an installed program has its own libraries
    with _without(bundle) if bundle else nullcontext():
        return QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


@contextmanager
def _without(bundle: str) -> Iterator[None]:
    """Takes the bundle out of the search paths, since a file manager that loads our Qt does not start."""
    before = {name: os.environ[name] for name in _SEARCH_PATHS if name in os.environ}
    for name, value in before.items():
        if kept := [each for each in value.split(os.pathsep) if not Path(each).is_relative_to(bundle)]:
            os.environ[name] = os.pathsep.join(kept)
        else:
            del os.environ[name]
    _set_dll_folder(None)
    try:
        yield
    finally:
        os.environ.update(before)
        _set_dll_folder(bundle)


def _set_dll_folder(folder: str | None) -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetDllDirectoryW(folder)
