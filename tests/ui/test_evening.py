"""Preparing, running and finishing combats; the fleet; the players' screen."""

from PySide6.QtCore import QPoint

from tests.rig import do, script
from tracker.drawing.svg_canvas import SvgCanvas


def enlist(gm, design, name):
    gm.press("Ctrl+3", "Ctrl+N")
    gm.choose("Design", design)
    gm.fill("Name", name)
    gm.press("Return")


def prepare(gm, member):
    gm.press("Ctrl+1")
    gm.add(member)


def players_see(gm):
    canvas = SvgCanvas(1600, 900, "")
    gm.window.players.draw(canvas, canvas.area)
    return canvas.markup() + gm.window.players.windowTitle() + gm.window.players.accessibleDescription()


def test_five_rounds_by_keyboard_then_the_fleet_is_mended(gm):
    enlist(gm, "Mule", "Betsy")
    prepare(gm, "Betsy")
    gm.press("Ctrl+D")
    gm.type("3 x raid\r")
    gm.add("War rig")
    gm.right_click_card("War rig")
    gm.pick("Name, side and secrecy", "Hold in reserve")
    assert [each.label for each in gm.state.vehicles.values()] == [
        "Betsy",
        "Raider 1",
        "Raider 2",
        "Raider 3",
        "War rig",
    ]
    assert len(gm.state.people) == 2 + 3 + 2
    for round in range(5):
        gm.press(f"F{2 + round % 3}", "Shift+F1", "Return")
        gm.press("F1", "Shift+F5", "M", "Ctrl+R")
    gm.press("F1", "Right", "X")
    gm.pick("Tear off")
    gm.right_click_card("War rig")
    gm.pick("Bring in")
    gm.press("Ctrl+3")
    assert "Betsy is in a running combat" in gm.texts()
    gm.press("Ctrl+1", "Ctrl+Shift+F", "Return", "Ctrl+3")

    def betsy():
        return gm.screen.members.current().body

    assert (gm.state.round, betsy().structure["front"], betsy().stock["shells"]) == (6, 0, 3)
    gm.click(gm.screen.repairs.button)
    assert (betsy().structure["front"], betsy().degree["engine"], betsy().stock["shells"]) == (10, 0, 8)
    gm.restart()
    gm.press("Ctrl+3", "Ctrl+Z")
    assert betsy().stock["shells"] == 3
    assert [each.text for each in gm.screen.history.rows.items] == [
        f"the fight “{gm.combat.row.name}”",
        "create Betsy",
    ]
    gm.press("Ctrl+Y", "Ctrl+4", "Ctrl+R")
    assert "detached copy" in gm.notice


def test_kits_healing_and_a_refit_in_the_fleet(gm):
    enlist(gm, "Mule", "Betsy")
    prepare(gm, "Betsy")
    gm.press("Ctrl+R")
    gm.right_click_spot("engine", "item")
    gm.pick("Set its state", "Serious damage")
    gm.pick("Target", "Someone aboard", "Driver", "Name and figures")
    gm.fill("Hit points", 3)
    gm.press("Return", "Ctrl+Shift+F", "Return", "Ctrl+3")
    gm.click("More")
    gm.pick("Refit to a design…")
    gm.choose("Design", "Coursier")
    gm.click("Refit")
    gm.click("Repair for 2 kits")
    vehicle = gm.screen.members.current().body
    assert (vehicle.design.name, vehicle.degree["engine"], vehicle.kits) == ("Coursier", 0, 1)
    gm.click_row(gm.screen.members, 1)
    assert "3/16" in gm.texts()
    gm.click("Heal")
    assert "16/16" in gm.texts()


def test_undo_after_binning_puts_it_back_and_touches_nothing_else(gm):
    enlist(gm, "Raider", "One")
    enlist(gm, "Raider", "Two")
    gm.click("More")
    gm.pick("Move to the bin")
    gm.press("Ctrl+Z")
    assert (gm.screen.members.current().name, len(gm.context.campaign.vehicles.all())) == ("Two", 2)


def test_the_rules_and_tables_of_a_combat_are_chosen_in_words(gm):
    gm.add("Mule")
    gm.pick("Combat", "This combat", "Rules and options")
    gm.choose("Rules", "Twin Galaxies hybrid")
    gm.choose("Overflow", "It spills")
    assert gm.dialog.preset.currentText() == "Twin Galaxies hybrid, adjusted"
    gm.tab("Critical check")
    gm.app.clipboard().setText("01-90\tno critical")
    gm.click("Paste")
    gm.click("OK")
    assert "Gap: no row covers 91–100." in gm.dialog.error.text()
    gm.app.clipboard().setText("01-90\tno critical\n91-00\t3")
    gm.click("Paste")
    gm.click("OK")
    options = gm.state.options
    assert (
        gm.state.ruleset.name,
        options.overflow,
        options.critical_check.results[95],
        gm.combat.row.status,
    ) == (
        "Twin Galaxies hybrid",
        "spill",
        "3",
        "prepared",
    )


def test_dragging_sets_the_order_and_a_vehicle_keeps_its_key(gm):
    gm.ambush()
    gm.use("Turns")
    gm.drag(gm.screen.order.viewport(), QPoint(60, 30), QPoint(60, 170))
    gm.press("F3", "Ctrl+Up", "F1")
    assert [each.name for each in gm.screen.order.cards][:3] == ["Raider 1", "Mule", "Coursier"]
    assert gm.screen.target.header.name.text() == "Coursier"


def test_forty_vehicles_get_compact_cards_and_wrecks_fold(gm):
    gm.ambush()
    gm.press("Ctrl+D")
    gm.type("34 x raider\r")
    gm.press("F1", "PgUp")
    gm.type("1\r")
    roster = gm.screen.order
    assert gm.screen.feed.story.title.text().startswith("Raider 37 takes 1")
    assert roster.viewport().rect().contains(roster.visualRect(roster.model().index(39)))
    gm.right_click_card("Raider 37")
    gm.pick("Surrenders")
    gm.press("F3")
    assert [roster.visualRect(roster.model().index(row)).height() for row in (38, 39)] == [44, 28]
    gm.press("Ctrl+D")
    gm.type("161 x raider\r")
    assert "at most 200 vehicles" in gm.dialog.error.text()


def test_nothing_hidden_appears_on_the_players_screen(gm):
    people = [
        {"id": "spy", "hidden": True},
        {"id": "thug", "hp": 4321},
        {"id": "stowaway", "vehicle": "seen", "seat": "bench", "hidden": True},
    ]
    document = script(
        do("note", text="SECRET"),
        do("set", target="a", figure="armour", part="core", value=8765),
        people=people,
    )
    document["vehicles"][1] |= {"name": "Lurker", "reserve": True}
    document["vehicles"] += [
        {"id": "ghost", "design": "rig.json", "shown": "hidden"},
        {"id": "seen", "design": "rig.json", "side": "players", "armour": {"core": 2468}},
    ]
    gm.play(document)
    gm.click("Players")
    gm.pick("Players’ screen")
    seen = players_see(gm)
    assert [text for text in (" seen<", "2468", " a<", " thug<") if text not in seen] == []
    assert [
        text
        for text in ("SECRET", "Lurker", "ghost", "spy", "stowaway", "8765", "4321", "npc", "Test")
        if text in seen
    ] == []
    gm.press("F2", "X")
    gm.pick("Bring in")
    assert "Lurker" in players_see(gm)


def test_no_stray_key_starts_an_empty_combat_or_reopens_a_finished_one(gm):
    gm.press("Ctrl+N", "Return", "Ctrl+R")
    assert gm.combat.row.status == "prepared"
    gm.pick("Combat", "Other combats", "Sample: a whole chase")
    gm.press("Ctrl+Shift+F", "Return", "Ctrl+R", "V")
    assert (gm.combat.row.status, gm.dialog, "is finished" in gm.notice) == ("finished", None, True)
    gm.click("Reopen")
    assert gm.combat.row.status == "running"
