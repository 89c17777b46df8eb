"""A sync client puts another copy in the file's place, while the window is open."""

import shutil
from contextlib import closing

import pytest

from tracker.campaign.campaign import Campaign
from tracker.model.actions import Speed


@pytest.fixture
def rig(rig):
    """With the road in use, Up is an action of one key."""
    rig.combat.change_settings(uses=frozenset({"road"}))
    rig.press("F1")
    return rig


def speeds(path):
    with closing(Campaign(path, create=False)) as campaign:
        return [step.state.vehicles["a"].speed for step in campaign.latest_open().steps]


@pytest.fixture(params=[shutil.copyfile, lambda copy, path: copy.replace(path)], ids=["in place", "renamed"])
def sync(request, rig):
    def replace(copy, path):
        rig.context.await_backup()  # Windows cannot replace or delete a file that is being read
        request.param(copy, path)

    return replace


def other_copy(rig, *played):
    copy = shutil.copyfile(rig.path, rig.path.with_name("incoming"))
    with closing(Campaign(copy)) as campaign:
        for speed in played:
            campaign.latest_open().do(Speed("a", speed))
    return copy


@pytest.mark.parametrize("played", [(), (11, 12)], ids=["older", "diverged"])
def test_nothing_is_written_into_another_version_and_both_are_kept(rig, sync, played):
    copy = other_copy(rig, *played)
    theirs = copy.read_bytes()
    rig.press("Up", "Up")
    sync(copy, rig.path)
    rig.press("Up", "Ctrl+Z")
    assert (rig.vehicle("a").speed, rig.window.saved.text()) == (140, "⚠ Not saved")
    assert "has replaced the campaign file" in rig.window.trouble.text.text()
    rig.click("Keep my version as a copy")
    rig.press("Up")
    assert (speeds(rig.context.campaign.path), rig.path.read_bytes()) == ([120, 130, 140, 150], theirs)
    assert ("my version" in rig.window.windowTitle(), rig.window.trouble.isVisible()) == (True, False)


def test_the_other_version_can_be_opened_instead(rig, sync):
    copy = other_copy(rig, 11)
    rig.press("Up")
    sync(copy, rig.path)
    rig.press("Ctrl+4")
    rig.click("Keep it, and open the other")
    (mine,) = rig.path.parent.glob("*my version*.sqlite")
    assert (rig.vehicle("a").speed, speeds(mine)) == (11, [120, 130])


def test_a_copy_that_only_went_further_is_played_on(rig, sync):
    sync(other_copy(rig, 11), rig.path)
    rig.press("Up", "Up")  # the first finds that the combat has changed, and shows it
    assert (speeds(rig.path), rig.window.trouble.isVisible()) == ([120, 11, 21], False)


def test_a_deleted_file_loses_neither_the_fight_nor_the_dice_in_hand(rig):
    rig.press("Up")
    rig.context.await_backup()
    rig.path.unlink()
    rig.press("Return", "R")
    assert "deleted" in rig.window.trouble.text.text()
    rig.click("Keep my version as a copy")
    rig.click("Try again")
    assert (len(speeds(rig.context.campaign.path)), rig.path.exists()) == (3, False)


def test_quitting_keeps_a_version_that_only_the_window_has(rig):
    rig.press("Up")
    rig.path.write_bytes(b"half a download")
    rig.quit()
    (mine,) = rig.path.parent.glob("*my version*.sqlite")
    assert (speeds(mine), rig.path.read_bytes()) == ([120, 130], b"half a download")
