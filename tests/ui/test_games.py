"""The seven games in the window, and an eighth that is built there."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from tests.ui.test_other_games import add_effect, add_rule, click_cell, enter, new_rules, paste
from tracker.drawing.sheet import sheet_pages
from tracker.drawing.svg_canvas import SvgCanvas
from tracker.files.samples import sample_designs, sample_encounters
from tracker.model.standing import is_beaten
from tracker.views.players_view import players_view

ENCOUNTERS = {each.ruleset: each for each in sample_encounters()[8:]}


def prepare(gm, game):
    gm.context.open_new(lambda: gm.context.campaign.prepare(ENCOUNTERS[game]))
    gm.settle()
    gm.press("P")


@pytest.mark.parametrize("game", ENCOUNTERS)
def test_each_game_plays_by_typed_dice_and_then_to_its_end(gm, game):
    prepare(gm, game)
    gm.click("Gunner")
    gm.press("D")
    gm.click("It hits")
    while question := gm.view.pending and gm.view.pending.question:
        gm.dice("n" if question.purpose == "special" else question.dice.lowest)
        assert not gm.screen.feed.prompt.error.isVisible()
    assert re.search("Armour|Toughness", " ".join(gm.trail()))
    gm.press("E")
    assert "Chance" not in gm.texts() or game == "silicium"
    assert ("Extra d6" in gm.texts()) == (game == "silicium")
    gm.press("Escape")
    for _ in range(200):
        if any(
            all(is_beaten(gm.state, each) for each in gm.state.vehicles.values() if each.side == side)
            for side in ("players", "enemies")
        ):
            return
        gm.press("G")
        if not gm.view.pending:
            gm.press("Shift+Return")
        if gm.view.pending:
            gm.type("r")
    raise AssertionError("it never ends")


def test_a_track_shows_everywhere_is_ruled_on_and_is_repaired_in_the_fleet(gm):
    prepare(gm, "one-pool")
    gm.right_click_card("Nightcab")
    gm.pick("Tracks and armour")
    gm.fill("Damage points (/ 50)", "12\r")
    cab = gm.vehicle("Nightcab")
    assert ("Damage points 12/50", "warn") in gm.screen.order.cards[0].tags
    assert ("Damage points", 12, 50) in players_view(gm.state).combatants[0].interior.tracks
    sheet_pages(cab, gm.state.ruleset, "a4")[0].play(sheet := SvgCanvas(1, 1, ""))
    assert ">Damage points<" in sheet.markup()
    gm.press("Ctrl+Shift+F")
    gm.click("Finish")
    gm.press("Ctrl+3")
    assert gm.context.campaign.vehicles.all()[0].body.tracks == {"points": 12}
    gm.click("Repair for 2,400\xa0eb")
    assert gm.context.campaign.vehicles.all()[0].body.tracks == {}


def select_rows(gm, *rows):
    grid = gm.find("Rows")
    click_cell(gm, grid, rows[0], 1)
    for row in rows[1:]:
        at = grid.visualRect(grid.model().index(row, 1)).center()
        gm.click(grid.viewport(), at, modifier=Qt.KeyboardModifier.ControlModifier)


def test_a_books_table_is_pasted_over_ours_and_its_rows_take_effects_together(gm):
    gm.press("Ctrl+5")
    gm.click_row(gm.screen.library, 5)
    gm.click("Make a copy")
    gm.screen.editor.open(("tables", [*gm.screen.editor.ruleset.table].index("critical")))
    gm.settle()
    paste(gm, "d100\tResult\n01-40\tRattled\n41-99\tHoled\n100-140\tAblaze\n141+\tGone")
    select_rows(gm, 2, 1)
    add_effect(gm, "Strike a random item")
    table = gm.screen.editor.ruleset.table["critical"]
    assert [(row.low, row.name, len(row.effects)) for row in table.rows] == [
        (1, "Rattled", 0), (41, "Holed", 2), (100, "Ablaze", 2), (141, "Gone", 0)
    ]  # fmt: skip
    assert table.after


def test_an_eighth_game_is_built_on_the_rules_screen(gm):
    """Hits are counted on a pool of d6, evasion dice cancel them on a 6, and six hazards wipe out."""
    gm.inputs = 0
    new_rules(gm, "Hazards")
    add_rule(gm, "New track", name="Hazards")
    add_effect(gm, "Wreck the vehicle")
    add_rule(gm, "New table", name="Hits")
    add_effect(gm, "Mark a track", "Hazards")
    gm.click_row(gm.screen.view.outline, 0)
    gm.choose("Armour", "Is rolled as dice")
    gm.choose("What gets through", "Goes by the table “Hits”")
    assert gm.inputs <= 23
    gm.press("Ctrl+1")
    gm.context.campaign.add_design(replace(sample_designs()["jackal"], name="Hound"))
    gm.add("Hound", side="Opposition")
    gm.press("D")
    for hits in (5, 3):
        gm.type("6")
        gm.type("d6>=4>=6")
        gm.click_spot("frame")
        gm.dice(hits, 1)
    assert gm.screen.feed.story.sentence.text() == "Hazards: 6 of 6. Hound is a wreck."


def test_a_design_takes_its_games_tracks_and_figures_and_silicium_shows_none(gm):
    gm.press("Ctrl+2", "Ctrl+N")
    gm.tab("Parts")
    assert not {"Damage factor", "Behind it", "Armour piercing"} & set(gm.texts().splitlines())
    gm.press("Ctrl+5")
    gm.click_row(gm.screen.library, 6)
    gm.click("Make a copy")
    gm.press("Ctrl+2", "Ctrl+N")
    gm.tab("Parts")
    enter(gm, **{"Damage factor": "1,5"})
    gm.tab("Vehicle")
    enter(gm, **{"Damage points": 30})
    design = gm.screen.editor.design
    assert (design.tracks, design.locations[0].factor, design.locations[0].structure) == (
        {"points": 30},
        1.5,
        0,
    )
