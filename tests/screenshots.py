"""Retakes the manual's screenshots. It needs a screen of 1366×768."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from tests.benchmarks.window import wait
from tests.ui.driver import GameMaster
from tracker.text.language import _

IMAGES = Path(__file__).parent.parent / "docs" / "images"


def take(gm, name):
    wait(8000)  # for the sampled odds
    gm.window.grab().save(str(IMAGES / f"{name}.png"))


def cannon_on_the_van(gm):
    """Up to the two criticals."""
    gm.ambush()
    gm.press("F4", "Return", "Return", "Ctrl+R", "F2", "Shift+F6", "Return", "D")
    gm.click_spot("rear")
    gm.dice(9, 4, 88)


def cascade(gm):
    table = gm.vehicle("Mule").design.internal_table
    shells, gunner, engine = (
        next(row.low for row in table.rows if row.hits == id) for id in ("shells", "gunner-s-seat", "engine")
    )
    gm.dice(shells, 62, gunner, engine)


with TemporaryDirectory() as folder:
    os.environ["XDG_DATA_HOME"] = folder
    app = QApplication(["", "-style", "fusion"])
    gm = GameMaster(app, None, Path(folder, "en.sqlite"))
    cannon_on_the_van(gm)
    take(gm, "typed")
    cascade(gm)
    take(gm, "combat")
    gm.press("Ctrl+4")
    take(gm, "logs")
    gm.press("Ctrl+2", "Down", "Down")
    gm.tab(_("Tables"))
    take(gm, "garage")
    gm.click_row(gm.screen.library, 1)
    gm.press("F7")
    gm.choose(_("Compare with"), "Mule")
    take(gm, "weak-spots")
    gm.application.settings.setValue("theme", "light")
    gm.quit()
    gm = GameMaster(app, None, Path(folder, "fr.sqlite"), "fr")
    cannon_on_the_van(gm)
    cascade(gm)
    take(gm, "combat-fr")
    gm.quit()
