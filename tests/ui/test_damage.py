"""One damaged row costs that one thing."""

import os
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.rig import sql
from tests.storage.released import unpacked
from tracker.campaign.campaign import Campaign
from tracker.campaign.corruption import all_damage, salvage
from tracker.model.refusal import Refused
from tracker.reports.combat_log import CombatLog
from tracker.reports.export import WRITERS
from tracker.storage.backups import backups_of

FLIPS = int(os.environ.get("TRACKER_FLIPS", 40))
LAST = "WHERE id = (SELECT max(id) FROM entries)"


@pytest.fixture
def rig(rig):
    """With the road in use, Up is an action of one key."""
    rig.combat.change_settings(uses=frozenset({"road"}))
    rig.press("F1")
    return rig


def told(gm):
    return gm.window.trouble.text.text() if gm.window.trouble.isVisible() else ""


def restart_after(gm, statement):
    gm.quit()
    sql(gm.path, statement)
    gm.start()


def test_a_truncated_design_leaves_the_library_and_goes_back_to_its_last_edit(gm):
    gm.press("Ctrl+2", "F2")
    name = gm.screen.editor.design.name
    gm.type("Renamed\r")
    restart_after(gm, "UPDATE revisions SET body = substr(body, 1, 99) WHERE name = 'Renamed'")
    gm.press("Ctrl+2")
    whole = len(gm.screen.library.rows.items)
    assert (told(gm), whole) == (
        "Damaged: the design “Renamed”",
        len(sql(gm.path, "SELECT * FROM records WHERE kind = 'design'")) - 1,
    )
    gm.click("Keep what can be read…")
    gm.press("Return")
    assert (told(gm), name in [each.name for each in gm.screen.library.rows.items]) == ("", True)


@pytest.mark.parametrize(
    "spoil",
    [
        "events = '['",
        "action = replace(action, 'speed', CAST(x'73ff' AS TEXT))",
        """action = replace(action, '"a"', '"z"')""",
        """checksum = NULL, action = replace(action, '"a"', '"z"')""",
        "parent = id",
    ],
)
def test_a_damaged_action_is_named_and_the_fight_goes_on_from_before_it(rig, spoil):
    rig.press("Up", "Up")
    restart_after(rig, f"UPDATE entries SET {spoil} {LAST}")
    assert (rig.combat, told(rig)) == (None, "Damaged: the combat “Test”")
    rig.click("Keep what can be read…")
    rig.press("Return")
    assert (rig.vehicle("a").speed, told(rig)) == (130, "")


def test_the_backup_on_offer_is_the_last_that_really_reads(rig):
    rig.press("Up")
    rig.context.back_up("combat")
    restart_after(rig, f"UPDATE entries SET events = '[' {LAST}")
    whole = backups_of(rig.path)[0]
    for _ in range(6):
        rig.context.back_up("combat")
    rig.click("Restore a backup…")
    assert (rig.find("Backup").value(), rig.find("Backup").itemText(0).endswith("damaged")) == (
        whole.path,
        True,
    )
    rig.press("Return")
    assert (rig.vehicle("a").speed, told(rig)) == (130, "")


def test_one_damaged_combat_does_not_end_the_search(rig):
    rig.ambush()
    restart_after(rig, "UPDATE entries SET events = '[' WHERE combat = 2")
    rig.press("Ctrl+4", "Ctrl+Shift+F")
    rig.type("npc")
    rig.qtbot.waitUntil(lambda: [each.name for each in rig.screen.combats.rows.items] == ["Test"])


@pytest.fixture
def full(tmp_path):
    """The released campaign, upgraded, with a chase added."""
    with closing(Campaign(path := unpacked("0001", tmp_path))) as campaign:
        campaign.sample_combat()
    sql(path, "VACUUM")
    return path


def flipped(source, path, rng):
    data = bytearray(source.read_bytes())
    for _ in range(rng.choice((1, 3, 10))):
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
    path.write_bytes(data)
    return path


def test_flipped_bits_are_refused_named_or_harmless(full, tmp_path):
    outcomes = set()
    for seed in range(FLIPS):
        try:
            with closing(Campaign(flipped(full, tmp_path / "flipped.sqlite", Random(seed)))) as campaign:
                outcomes.add("named" if all_damage(campaign) else "harmless")
                salvage(campaign)
                assert all_damage(campaign) == [], seed
                for row in campaign.combats():
                    for format in ("html", "csv", "state"):
                        assert "".join(WRITERS[format](CombatLog("", campaign.combat(row.id).steps)))
        except Refused as refusal:
            assert "damaged" in str(refusal), seed
    assert outcomes == {"named", "harmless"}


@pytest.mark.parametrize("seed", range(FLIPS // 10))
def test_every_screen_outlasts_a_flipped_bit_in_a_third_of_the_rows(gm, full, seed):
    rng = Random(seed)
    gm.quit()
    with closing(sqlite3.connect(shutil.copyfile(full, gm.path))) as raw, raw:
        for table, column, share in (
            ("revisions", "body", 0.3),
            ("entries", "events", 0.01),
            ("entries", "action", 0.01),
        ):
            for id, stored in raw.execute(f"SELECT id, CAST({column} AS BLOB) FROM {table}").fetchall():
                if rng.random() < share:
                    data = bytearray(stored)
                    data[rng.randrange(len(data))] ^= 1 << rng.randrange(7)
                    raw.execute(f"UPDATE {table} SET {column} = CAST(? AS TEXT) WHERE id = ?", (data, id))
    gm.start()
    if gm.combat:
        gm.press("P", "Return", "Escape", "Ctrl+Shift+P")
    for keys, name in (("Ctrl+2", "library"), ("Ctrl+3", "members"), ("Ctrl+4", "combats")):
        gm.press(keys)
        cards = getattr(gm.screen, name)
        for row in range(len(cards.rows.items)):
            gm.click_row(cards, row)
    assert told(gm).startswith("Damaged: ")
