# PyInstaller's recipe for the installed wheel: a folder that runs without Python.
import re
import runpy
import sys
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

package = Path(distribution("vehicle-tracker").locate_file("tracker"))
found = Analysis(
    [package / "__main__.py"],
    datas=[
        *((package / folder, f"tracker/{folder}") for folder in ("resources", "migrations")),
        *copy_metadata("vehicle-tracker"),
    ],
    hiddenimports=["alembic.op", "alembic.context"],  # only the migrations import these, and they are data
    excludes=["curses", "readline", "setuptools", "tkinter"],
)

UNUSED = re.compile(
    r"plugins/(egldeviceintegrations|generic|networkinformation|tls|xcbglintegrations|wayland-graphics)"
    r"|q(gtk3|eglfs|linuxfb|minimal|vkkhrdisplay|vnc|direct2d|pdf|tuio)|Qt6Egl|opengl32sw"
    r"|^PySide6/.*translations/(?!qtbase_fr)|__pycache__"
    r"|^(api-ms-win-|ucrtbase|icu.*\.dll|mscms|bcryptprimitives)"  # these are part of Windows 10
)


def is_wanted(entry):
    name, source = (Path(each).as_posix() for each in entry[:2])
    # The .deb depends on the system's libraries, which then get their updates.
    is_systems = re.match(r"(/usr)?/lib(64)?/", source) and "python3" not in source
    return not (is_systems or UNUSED.search(name))


binaries, datas = (list(filter(is_wanted, each)) for each in (found.binaries, found.datas))
bundled = [entry[1] for entry in (*found.pure, *found.scripts, *binaries, *datas) if entry[2] != "SYMLINK"]
licences = Path(workpath, "licences")
runpy.run_path(str(Path(SPECPATH, "licences.py")))["write_licences"](bundled, licences)
datas += [(f"licences/{each.name}", str(each), "DATA") for each in licences.iterdir()]

# Windows makes a program either windowed or able to print, so it gets one of each.
consoles, icon = {"vehicle-tracker": True}, None
if sys.platform == "win32":
    consoles["vehicle-tracker-window"], icon = False, str(Path(DISTPATH, "tracker.ico").resolve())
modules = PYZ(found.pure)
programs = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in consoles.items()
]
COLLECT(*programs, binaries, datas, name="vehicle-tracker")
