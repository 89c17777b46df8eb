"""What outlasts a crash, a finished fight and an import, in the window."""

import subprocess
import sys
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtWidgets import QLabel

from tests.rig import refusal
from tracker.drawing.pictures import decoded
from tracker.ui.app.last_place import last_place


def names(gm):
    return {each.name for each in gm.context.campaign.person_templates()}


def test_a_native_crash_leaves_its_trace(home, tmp_path):
    code = (
        "import faulthandler, pathlib, platformdirs, sys\n"
        "platformdirs.user_data_path = lambda *_, **__: pathlib.Path(sys.argv[1])\n"
        "from tracker.ui.app.error_hook import report_to\n"
        "report_to(print)\n"
        "faulthandler._sigsegv()"
    )
    assert subprocess.run([sys.executable, "-c", code, home], capture_output=True).returncode
    assert 'File "<string>", line 5' in (home / "errors.log").read_text()


def test_a_new_fight_is_remembered_at_once_and_takes_no_number_from_the_last(gm):
    gm.click("Try a first hit")
    gm.dice(5)
    gm.type("19")
    gm.press("Ctrl+Shift+F")
    gm.click(gm.dialog.ok)
    gm.press("Ctrl+1")
    gm.pick("Combat", "Other combats", "Sample: a first hit")
    assert gm.screen.attack.box.text() == "" and "19" not in gm.screen.attack.fire_button.text()
    assert last_place(gm.context.settings, gm.path).combat == gm.combat.id


def test_a_running_fight_opens_before_one_that_was_finished_earlier(campaign):
    old = campaign.sample_combat()
    campaign.finish(old)
    running = campaign.sample_combat()
    assert campaign.combat_to_open(old.id) is running


def test_a_pasted_list_is_undone_and_redone_as_one(gm):
    before = names(gm)
    gm.app.clipboard().setText("Character\tHit points\nGuard\t21\nClerk\t6")
    gm.press("Ctrl+V")
    gm.click("Import")
    assert names(gm) == before | {"Guard", "Clerk"}
    gm.press("Ctrl+Z")
    assert (names(gm), gm.notice) == (before, "✓ Undone: import the clipboard")
    gm.press("Ctrl+Y")
    gm.press("Ctrl+1")
    gm.click("Try a first hit")
    assert names(gm) == before | {"Guard", "Clerk"}
    gm.pick("Edit", "Take back: import")
    assert names(gm) == before


def test_new_rules_are_an_empty_game_that_is_not_yet_in_view(gm):
    game = gm.context.game
    gm.press("Ctrl+5", "Ctrl+N")
    assert gm.context.game == game
    gm.click("Play this game")
    assert (gm.context.game.name, gm.context.designs()) == ("My rules", [])


def test_an_empty_clipboard_is_told_as_such(gm):
    gm.app.clipboard().clear()
    gm.press("Ctrl+V")
    assert "The clipboard is empty" in gm.notice


def test_a_designs_description_may_be_long(gm):
    gm.press("Ctrl+2")
    gm.tab("Vehicle")
    gm.fill("Description", "x" * 300)
    gm.press("Return")
    assert gm.screen.editor.design.note == "x" * 300


def jpeg(size, **settings):
    Image.new("L", size, 90).save(data := BytesIO(), "JPEG", **settings)
    return data.getvalue()


@pytest.mark.parametrize("progressive", [False, True])
def test_a_photograph_with_a_video_after_it_is_read_and_a_cut_one_is_not(qapp, progressive):
    thumbnail = b"Exif\0\0" + jpeg((8, 8))
    data = jpeg((900, 600), progressive=progressive, exif=thumbnail)
    assert decoded(data + b"\0\0\0\x18ftypmp42\xff\xda\x01\x02").width() == 512
    assert "damaged" in refusal(decoded, data[:-200])


def test_a_phones_fifty_megapixels_are_within_the_limit(qapp):
    assert decoded(jpeg((8160, 6144))).width() == 512


def test_imports_in_a_row_are_undone_one_after_the_other(gm):
    before = names(gm)
    for name in ("Guard", "Clerk"):
        gm.app.clipboard().setText(f"Character\tHit points\n{name}\t21")
        gm.press("Ctrl+V")
        gm.click("Import")
    gm.press("Ctrl+Z")
    gm.press("Ctrl+Z")
    assert names(gm) == before
    gm.press("Ctrl+Y")
    assert names(gm) == before | {"Guard"}


def test_finishing_again_says_who_has_changed_in_the_fleet_since(gm):
    gm.click("Try a first hit")
    gm.dice(5)
    gm.type("3\n")
    gm.press("Ctrl+Shift+F")
    gm.click(gm.dialog.ok)
    fleet = gm.context.campaign.vehicles
    (van,) = fleet.all()
    fleet.save(van, replace(van.body, kits=9), "mend", van.name)
    gm.press("Ctrl+1")
    gm.click("Reopen")
    gm.press("Ctrl+Shift+F")
    texts = [each.text() for each in gm.dialog.findChildren(QLabel)]
    assert [each for each in texts if "left as they are there" in each and van.name in each]
    assert not [each for each in texts if each.startswith("Kept in the Fleet") and f": {van.name}" in each]


def test_finishing_says_that_a_typed_number_has_not_been_dealt(gm):
    gm.ambush()
    gm.type("14")
    gm.click("Finish…")
    assert "“14” is typed, and has not been dealt." in gm.texts()
