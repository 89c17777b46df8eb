"""Secrets, failed rescues, stale controls, pasted tables, print and names."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog

from tests.rig import CASES, do, rig_document, script
from tracker.campaign.backups import Unsaved
from tracker.reports.combat_log import log_of
from tracker.reports.export import WRITERS

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")


def pdf_text(path):
    return subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")


@pytest.mark.parametrize("format", ["text", "md", "html", "csv"])
def test_the_players_get_nothing_of_a_combat_that_is_being_prepared(gm, format):
    gm.add("Mule")
    gm.add("Aurochs")
    gm.right_click_card("Aurochs")
    gm.pick("Name, side and secrecy", "Hold in reserve")
    text = "".join(WRITERS[format](log_of(gm.combat, for_players=True)))
    assert ("Aurochs" in text, "Mule" in text) == (False, False)


def test_quitting_stays_open_when_the_rescue_fails_and_offers_another_place(rig, tmp_path, monkeypatch):
    def full(_campaign):
        raise Unsaved("The disk is full.")

    monkeypatch.setattr("tracker.ui.app.application.own_version_path", full)
    rig.path.write_bytes(b"half a download")
    rig.press("Ctrl+Q")
    assert (rig.window.isVisible(), "The disk is full." in rig.texts()) == (True, True)
    with rig.choosing(elsewhere := tmp_path / "stick.sqlite"):
        rig.click(rig.dialog.ok)
    assert (rig.context.campaign.path, rig.context.campaign.database.was_replaced()) == (elsewhere, False)


def test_keeping_my_version_again_and_again_does_not_lengthen_its_name(rig):
    for _time in range(9):
        rig.context.campaign.path.write_bytes(b"half a download")
        rig.application.keep_own_version()
    assert rig.context.campaign.path.name.count("my version") == 1


def test_a_screen_that_cannot_be_read_takes_no_click_until_it_can(gm):
    gm.press("Ctrl+3")
    with closing(sqlite3.connect(gm.path, isolation_level=None)) as other:
        gm.context.await_backup()
        other.execute("BEGIN EXCLUSIVE")
        gm.context.changed.emit()
        assert not gm.screen.isEnabled()
    gm.qtbot.waitUntil(gm.screen.isEnabled, timeout=20_000)


def test_a_click_before_the_repaint_finds_the_new_design(gm):
    gm.press("Ctrl+2", "Ctrl+N")
    gm.screen.editor.select("front")
    gm.screen.editor.remove()
    assert "front" not in {each.location for each in gm.screen.editor_view.board.spots}


def paste(gm, text):
    gm.app.clipboard().setText(text)
    gm.click("Paste")


def test_pasted_names_become_locations(gm):
    gm.press("Ctrl+2", "Ctrl+N")
    gm.tab("Tables")
    paste(gm, "1-2 Mast\n3-6 Keel")
    gm.click("Paste")
    design = gm.screen.editor.design
    assert [design.location[row.hits].label for row in design.hit_tables[0].rows] == ["Mast", "Keel"]


def test_a_column_under_a_locations_name_is_a_table_whatever_it_holds(gm):
    gm.press("Ctrl+2", "Ctrl+N")
    gm.tab("Tables")
    gm.choose("Table", "Internal table: Front")
    paste(gm, "d4\tFront\tLeft\n1-3\tEngine\tWinch\n4\tNothing\tWinch")
    gm.click("Paste")
    design = gm.screen.editor.design
    assert (design.location["left"].internal_table.named, design.item["winch"].location) == (
        ("winch",),
        "left",
    )


def test_columns_parted_by_single_spaces_are_hit_tables(gm):
    gm.press("Ctrl+2", "Ctrl+N")
    gm.tab("Tables")
    paste(gm, "D6 Front Rear\n1-4 Front Rear\n5-6 Left Right")
    tables = gm.screen.editor.design.hit_tables
    assert [(each.facing, each.named) for each in tables] == [
        ("ahead", ("front", "left")),
        ("behind", ("rear", "right")),
    ]


@pytest.mark.parametrize("gap", ["\t", " "])
def test_a_semicolon_in_a_rows_text_stays(gm, gap):
    gm.press("Ctrl+5", "Ctrl+U")
    gm.screen.editor.open(("tables", 0))
    paste(gm, f"1-3{gap}Dent ; +1 next time\n4-6{gap}Stalls")
    assert [row.name for row in gm.screen.editor.ruleset.tables[0].rows] == ["Dent ; +1 next time", "Stalls"]


def test_the_players_screen_has_no_parent_to_be_minimised_with(rig):
    rig.click("Players")
    rig.pick("Players’ screen")
    assert rig.window.players.parent() is None


@needs_poppler
def test_printing_keeps_to_the_page_range(gm, tmp_path, monkeypatch):
    def choose(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "out.pdf"))
        dialog.printer().setPageRanges(QPageRanges.fromString("2-3"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose)
    gm.sample_combat()
    gm.press("Ctrl+P")
    gm.click("Print…")
    assert pdf_text(tmp_path / "out.pdf").count("\f") == 2


@needs_poppler
def test_sheets_hold_notes_a_weapons_table_conditions_and_people_on_foot(gm, tmp_path):
    design = rig_document()
    next(each for each in design["equipment"] if each["id"] == "gun").update(
        note="Jams often", also="catch_fire"
    )
    gm.play(script(do("condition", who="npc", text="Bleeding"), design=design, people=[{"id": "Zed"}]))
    gm.press("Ctrl+P")
    with gm.choosing(path := tmp_path / "all.pdf"):
        gm.click("Save as PDF…")
    assert [
        each for each in ("Jams often", "Its hits also", "Bleeding", "Zed") if each not in pdf_text(path)
    ] == []


def test_a_name_that_is_taken_is_said(gm):
    gm.sample_combat()
    gm.right_click_card("Jackal 1")
    gm.pick("Name, side and secrecy", "Rename")
    gm.type("Jackal 3\r")
    assert "another “Jackal 3”" in gm.notice
    gm.press("Ctrl+2")
    gm.fill("Name", "Mule\r")
    assert "another “Mule”" in gm.notice


def test_the_same_design_imported_twice_is_one(gm):
    gm.drop(CASES / "rig.json")
    count = len(gm.context.campaign.designs.all())
    gm.drop(CASES / "rig.json")
    assert (len(gm.context.campaign.designs.all()), "already here" in gm.notice) == (count, True)


def test_the_preview_marks_a_clash_and_can_keep_both(gm, tmp_path):
    (path := tmp_path / "a.csv").write_text("Name,Damage\nAutocannon,1d\n")
    gm.drop(path)
    assert "1 name is taken" in gm.texts()
    gm.choose("The same name is in the catalogue", "Keep both")
    gm.click("Import")
    assert "Autocannon (2)" in [each.name for each in gm.context.campaign.catalogue().body.gear]
