"""Installs what is in dist/, on this Debian or in the Wine that built it."""

import os
import subprocess
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[2]
VERSION = version("vehicle-tracker")


class Debian:
    window = console = ("/usr/bin/vehicle-tracker",)
    folder = Path("/opt/vehicle-tracker")
    menu_entry = Path("/usr/share/applications/vehicle-tracker.desktop")

    def __init__(self, _monkeypatch):
        self._apt = [*([] if os.geteuid() == 0 else ["sudo"]), "apt-get", "-y", "-qq"]

    def install(self):
        (package,) = ROOT.glob(f"dist/vehicle-tracker_{VERSION}_*.deb")
        return subprocess.call([*self._apt, "install", "--reinstall", package])

    def uninstall(self):
        return subprocess.call([*self._apt, "remove", "vehicle-tracker"])

    def path(self, path):
        return str(path)


class Windows:
    WINE = "/usr/lib/wine/wine64"

    def __init__(self, monkeypatch):
        """The build's Python is not on the path, so the program has only what it bundles."""
        settings = subprocess.check_output(["bash", "-c", ". .installers/windows/wine.sh; env -0"], cwd=ROOT)
        for name, _equals, value in (each.partition("=") for each in settings.decode().split("\0")):
            if name.startswith("WINE"):
                monkeypatch.setenv(name, value)
        (user,) = Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local")
        self.folder = user / "Programs" / "Vehicle Combat Tracker"
        self.menu_entry = (
            user.parent / "Roaming/Microsoft/Windows/Start Menu/Programs/Vehicle Combat Tracker.lnk"
        )
        self.window = self.WINE, self.folder / "vehicle-tracker-window.exe"
        self.console = self.WINE, self.folder / "vehicle-tracker.exe"

    def install(self):
        return subprocess.call([self.WINE, ROOT / "dist" / f"vehicle-tracker-{VERSION}-setup.exe", "/S"])

    def uninstall(self):
        """With _?= it can be waited for, but then cannot delete itself."""
        folder = "C:" + str(self.folder).partition("drive_c")[2].replace("/", "\\")
        script = f'"{folder}\\uninstall.exe" /S _?={folder}\r\nexit %errorlevel%\r\n'
        (batch := Path(os.environ["WINEPREFIX"], "uninstall.bat")).write_text(script)
        return subprocess.call([self.WINE, "cmd", "/c", self.path(batch)])

    def path(self, path):
        return f"Z:{path}"
