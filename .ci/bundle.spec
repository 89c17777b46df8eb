# PyInstaller's recipe, run by bundle.py. Windows makes a program either windowed or able to print,
# so the folder holds one of each.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

root = Path(SPECPATH).parent
icon = {"win32": root / "build" / "tracker.ico", "darwin": root / "build" / "tracker.icns"}.get(sys.platform)
found = Analysis(
    [root / "tracker" / "__main__.py"],
    pathex=[root],
    datas=[
        *((root / folder, f"tracker/{folder}") for folder in ("resources", "migrations")),
        *copy_metadata("vehicle-tracker"),
    ],
    hiddenimports=["alembic.op", "alembic.context"],  # only the migrations import these, and they are data
    excludes=["babel", "mypy", "pytest", "tkinter", "pygments"],
)
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon and str(icon))
    for name, console in (("vehicle-tracker-window", False), ("vehicle-tracker", True))
]
COLLECT(*programs, found.binaries, found.datas, name="vehicle-tracker")
