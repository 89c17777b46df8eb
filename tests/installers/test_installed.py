"""The installed programs, by real keys. These install the .deb here, so they run only when named."""

import json
import os
import subprocess
import time
from contextlib import closing, contextmanager

import psutil
import pytest
from PIL import ImageGrab

from tests import workbooks
from tests.installers.systems import ROOT, VERSION, Debian, Windows
from tests.ui.x_server import enter, focus, x_server, xdotool
from tests.web.phone import Phone, until
from tests.web.table import LOOPBACK, Table
from tracker.campaign.campaign import Campaign

TITLE = "Vehicle Combat Tracker"


@pytest.fixture(params=[Debian, Windows])
def system(request, monkeypatch):
    with x_server(monkeypatch):
        system = request.param(monkeypatch)
        assert system.install() == 0
        yield system
        if request.param is Windows:  # its server would keep this screen for the next test
            subprocess.call(["wineserver", "--kill"])


def command(system, *arguments):
    done = subprocess.run([*system.console, *arguments], input="", capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@contextmanager
def window(system, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*system.window, *arguments], text=True, **pipes) as running:
        try:
            focus(TITLE)
            yield running
            focus(TITLE)
            xdotool("key", "ctrl+q")
            assert ("Traceback" in running.communicate(timeout=60)[1], running.returncode) == (False, 0)
        finally:
            running.kill()


def eventually(condition):
    return until(lambda: time.sleep(0.3), condition, 60)


def keep_picture(system, name):
    ImageGrab.grab(xdisplay="").save(ROOT / "build" / f"{type(system).__name__.lower()}-{name}.png")


def workers():
    return [
        each for each in psutil.process_iter(["cmdline"]) if "--odds-worker" in (each.info["cmdline"] or ())
    ]


def test_a_phones_turn_a_hit_and_a_forecast(system, campaign):
    with closing(Table(campaign)) as table:
        table.convoy()
        table.phones.start(LOOPBACK)
        cookie = table.player("Marie").cookie
    path = system.path(campaign.path)
    with window(system, path, "--phones", "127.0.0.1:0", "--lang", "fr") as running:
        with closing(Phone(running.stdout.readline().strip(), lambda: None, cookie=cookie)) as marie:
            marie.choose("Autocannon", "Hyena")
            assert "Marie" in marie.page["story"][0]["opening"]
            told = len(marie.page["story"])
            enter("3D")
            marie.until(lambda: len(marie.page["story"]) > told)
            assert "takes a hit" in marie.page["story"][0]["opening"]
        keep_picture(system, "hit")
        xdotool("key", "ctrl+f")
        eventually(workers)
        time.sleep(15)
        keep_picture(system, "forecast")
        xdotool("key", "Escape")
    (script := campaign.path.with_name("script.json")).write_text(
        command(system, "log", "last", "--db", path, "--format", "script"), "utf-8"
    )
    figures = json.loads(command(system, "forecast", system.path(script), "--fights", "50", "--json"))
    assert figures["win"] + figures["lose"] + figures["draw"] == pytest.approx(1)


def test_a_workbook_is_imported(system, tmp_path):
    book, path = (
        workbooks.xlsx(tmp_path / "armes é.xlsx", {"Armes": workbooks.ARMOURY}),
        tmp_path / "c.sqlite",
    )
    with window(system, system.path(book), "--db", system.path(path), "--lang", "en"):
        focus("Import")
        keep_picture(system, "import")
        xdotool("key", "Return")
        time.sleep(2)
    with closing(Campaign(path)) as campaign:
        assert "Écumoire" in [each.name for each in campaign.catalogue().body.gear]


def test_it_has_its_version_its_menu_entry_and_its_licences(system):
    assert command(system, "--version").strip() == f"vehicle-tracker {VERSION}"
    assert system.menu_entry.exists()
    assert (
        "GNU LESSER GENERAL PUBLIC LICENSE" in (system.folder / "licences/PySide6_Essentials.txt").read_text()
    )


def test_an_upgrade_and_a_removal_touch_no_campaign(system):
    """Not even one that is kept among the program's files."""
    if isinstance(system, Debian) and not os.access(system.folder, os.W_OK):
        pytest.skip("only root can save there")
    (kept := system.folder / "_internal" / "mine.sqlite").write_text("mine")
    assert (system.install(), system.uninstall()) == (0, 0)
    left = {each.name for each in system.folder.rglob("*") if each.is_file()} - {"uninstall.exe"}
    assert (left, kept.read_text(), system.menu_entry.exists()) == ({kept.name}, "mine", False)
    kept.unlink()


@pytest.mark.parametrize("system", [Windows], indirect=True)
def test_windows_will_not_upgrade_or_remove_a_running_program(system, tmp_path):
    with window(system, "--db", system.path(tmp_path / "c.sqlite")):
        assert (system.install(), system.uninstall()) == (2, 2)
    assert system.menu_entry.exists()
