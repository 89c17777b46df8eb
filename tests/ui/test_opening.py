"""A file that is given as an argument, as Open with gives it; and Show the folder."""

import os
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tracker.campaign.campaign import Campaign
from tracker.cli import main
from tracker.ui.app import application


@pytest.fixture
def opened(gm, monkeypatch):
    """Runs the command line up to its event loop, with the GM at the window that it opens."""

    def run(path, language, phones, files, create):
        gm.quit()
        gm.application = application.Application(gm.app, language)
        gm.application.start(path, files, create=create)
        gm.settle()
        return 0

    monkeypatch.setattr(application, "run", run)
    monkeypatch.setattr("gc.disable", lambda: None)
    return lambda *arguments: main([str(each) for each in arguments])


@pytest.mark.parametrize("name", ["Les pillards.sqlite", "sauvegarde"])
def test_a_campaign_opens(gm, opened, tmp_path, name):
    with closing(Campaign(tmp_path / name)):
        pass
    assert opened("--lang", "fr", tmp_path / name) == 0
    assert gm.context.campaign.path == tmp_path / name


def test_a_game_opens_on_its_preview_in_the_default_campaign(gm, opened, home, tmp_path):
    game = tmp_path / "Mon jeu.vctgame"
    assert main(["export", "One pool", "-o", str(game), "--db", str(gm.path)]) == 0
    opened(game)
    assert gm.context.campaign.path == home / "campaign.sqlite"
    assert "One pool" in gm.texts() and gm.dialog


def test_a_campaign_that_is_gone_is_not_made_anew(gm, opened, tmp_path, capsys):
    opened(tmp_path / "gone.sqlite")
    assert gm.window is None and "gone.sqlite" in capsys.readouterr().err
    assert not (tmp_path / "gone.sqlite").exists()


def test_two_campaigns_and_a_mistyped_command_are_refused(opened, capsys):
    assert opened("one.sqlite", "--db", "other.sqlite") == 2
    assert "A window opens one campaign" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        opened("plya", "raid.json")
    assert "invalid choice: 'plya'" in capsys.readouterr().err


def test_show_the_folder_passes_on_none_of_the_bundles_paths(gm, monkeypatch, tmp_path):
    bundle, seen = str(tmp_path / "_internal"), []
    monkeypatch.setattr(sys, "_MEIPASS", bundle, raising=False)
    monkeypatch.setattr("tracker.ui.app.file_manager._set_dll_folder", lambda _folder: None)
    monkeypatch.setenv("LD_LIBRARY_PATH", ours := os.pathsep.join([bundle, "mine"]))
    monkeypatch.setenv("QT_PLUGIN_PATH", str(tmp_path / "_internal" / "plugins"))

    def open_url(url):
        seen.append((Path(url.toLocalFile()), os.environ["LD_LIBRARY_PATH"], os.getenv("QT_PLUGIN_PATH")))
        return False

    monkeypatch.setattr("tracker.ui.app.file_manager.QDesktopServices.openUrl", open_url)
    gm.pick("File", "Show the folder")
    assert (seen, os.environ["LD_LIBRARY_PATH"]) == ([(tmp_path, "mine", None)], ours)
    assert str(tmp_path) in gm.notice  # nothing could show it
