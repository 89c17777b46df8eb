"""The plain job: a typed number is the damage. Each way to it is held to its count of inputs."""

import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from tracker.controller.playing import Play
from tracker.model.actions import Attack, Hit, Set
from tracker.model.facts import answers_of
from tracker.story.rows import TYPED_TOTAL


@pytest.fixture
def depot(gm):
    """Damage only, with the truck as the target."""
    gm.click("Try a first hit")
    gm.inputs = 0
    return gm


@pytest.fixture
def marie(gm):
    """The whole chase, with the van's gunner about to fire."""
    gm.sample_combat()
    gm.press("P")
    gm.click("Marie")
    gm.inputs = 0
    return gm


def last(gm):
    return gm.combat.steps[-1].action


def dice(gm):
    return {each.purpose: each.value for each in answers_of(gm.combat.steps[-1].events)}


def lost(gm):
    before, after = (state[last(gm).ref] for state in (gm.combat.steps[-1].prior, gm.state))
    return sum(
        sum(getattr(before, each).values()) - sum(getattr(after, each).values())
        for each in ("armour", "structure")
    )


def controls(gm):
    """What can be used, besides the cards, the cutaway, the road, the feed and pop-ups."""
    found = (
        each for kind in (QAbstractButton, QLineEdit, QComboBox) for each in gm.window.findChildren(kind)
    )
    return [each for each in found if each.isVisible() and not gm.screen.feed.isAncestorOf(each)]


def test_14_to_anywhere_takes_two(depot):
    depot.type("14")
    assert depot.screen.attack.fire_button.text() == "Deal 14 damage ⏎"
    depot.press("Return")
    assert (depot.inputs, last(depot).total, last(depot).location) == (2, 14, None)


def test_14_to_a_location_takes_two_and_nothing_is_added(depot):
    depot.type("14")
    depot.click_spot("front")
    assert (depot.inputs, last(depot).location, lost(depot)) == (2, "front", 14)


@pytest.mark.parametrize("number_first", [True, False])
def test_14_to_the_engine_takes_three(depot, number_first):
    steps = [lambda: depot.type("14"), lambda: depot.click_spot("engine", "item")]
    for step in steps if number_first else reversed(steps):
        step()
    depot.click("Engine")
    degrees = depot.vehicle("Juggernaut").degree
    assert (depot.inputs, lost(depot), [id for id in degrees if degrees[id]]) == (3, 14, ["engine"])
    assert depot.screen.feed.story.sentence.text() == "The engine is damaged."


def test_a_dice_code_is_rolled_as_the_game_rolls_damage(depot):
    depot.type("3")
    depot.type("D+2\r")
    assert (last(depot).damage, last(depot).total, "open_die" in dice(depot)) == (
        "3D+2",
        None,
        True,
    )


def test_a_players_own_damage_is_their_weapons_hit_in_two(marie):
    marie.type("13")
    marie.click("It is damage")
    assert (marie.inputs, type(last(marie)), last(marie).total) == (2, Hit, 13)
    assert marie.vehicle("Packhorse").stock["shells"] == 19


def test_their_damage_is_corrected_by_a_click_on_it_as_a_die_is(marie):
    marie.type("13")
    marie.click("It is damage")
    marie.click_die(marie.screen.feed.story.trail, TYPED_TOTAL)
    marie.type("3\r")
    marie.click("Apply the correction")
    assert last(marie).total == 3


def test_a_players_roll_to_hit_is_followed_by_their_damage(marie):
    marie.type("23")
    marie.press("Return")
    marie.dice("4+3+4")
    assert (type(last(marie)), last(marie).total, dice(marie)["to_hit"]) == (
        Attack,
        11,
        23,
    )


def test_a_player_aims_at_a_driver_then_gives_the_roll_and_the_damage(marie):
    marie.click_card("Juggernaut")
    driver = marie.state.aboard(marie.vehicle("Juggernaut").id)[0]
    marie.click_spot(driver.id, "person")
    assert "Aimed at the driver’s seat" in marie.screen.attack.advice.text()
    marie.dice(2, 24)
    assert (marie.inputs, last(marie).item, last(marie).weapon) == (6, driver.seat, "gun")
    assert (dice(marie)["to_hit"], last(marie).total) == (2, 24)


def test_roll_the_rest_first_takes_what_is_in_the_box(marie):
    marie.press("D", "Return")
    marie.type("23")
    marie.click("Roll the rest")
    assert "It hits" in marie.trail()[0]
    assert marie.screen.feed.story.trail.rows[0].line.dice[0][1].reply == (23, "typed")


def test_a_new_campaign_has_its_own_fight_of_two_kinds_in_four(gm):
    gm.click("New combat…")
    names = [each.name for each in gm.dialog.library.rows.items]
    for name in ("Packhorse", "Jackal"):
        gm.click_row(gm.dialog.library, names.index(name))
    gm.click("Start the fight")
    assert (gm.inputs, gm.view.uses, gm.view.target.label) == (4, set(), "Jackal")
    assert [(each.label, each.side) for each in gm.state.vehicles.values()] == [
        ("Packhorse", "players"),
        ("Jackal", "enemies"),
    ]
    gm.type("5\r")
    assert gm.combat.row.status == "running"


@pytest.mark.parametrize(("word", "name"), [("van", "Packhorse"), ("buggy", "Scarab"), ("ammo", "Mule")])
def test_the_search_reads_notes_chassis_and_kinds(gm, word, name):
    gm.click("New combat…")
    gm.type(word)
    assert name in [each.name for each in gm.dialog.library.rows.items]


def test_the_players_keep_their_van_and_crew_and_repair_it_in_two(depot):
    depot.click_card("Packhorse")
    depot.type("15")
    depot.click_spot("front")
    depot.click("Finish…")
    depot.click("Finish")
    depot.restart()
    campaign = depot.context.campaign
    (van,) = campaign.vehicles.all()
    assert (van.body.structure["front"], [each.name for each in campaign.usual_crew(van)]) == (
        9,
        ["Basile", "Marie"],
    )
    depot.inputs = 0
    depot.click("Fleet")
    depot.click(depot.screen.repairs.button)
    (van,) = campaign.vehicles.all()
    assert (depot.inputs, van.body.structure["front"], any(van.body.degree.values())) == (2, 12, False)


def test_damage_only_shows_16_controls_at_most_even_while_something_burns(depot):
    depot.type("5\r")
    assert not depot.screen.top.round_button.isVisible()
    depot.right_click_card("Jackal 1")
    depot.pick("Conditions", "On fire")
    assert (depot.screen.top.round_button.isVisible(), len(controls(depot)) <= 16) == (True, True)


def test_the_whole_fight_shows_30_controls_at_most(marie):
    assert 16 < len(controls(marie)) <= 30


def test_what_is_off_has_no_menu_entry_and_a_new_combat_is_like_the_last(gm):
    def entries():
        return [each.text() for each in gm.screen.menus[0].actions() if each.isVisible()]

    gm.add("Mule", "Raider")
    assert {"Order of play", "Places on the road…"}.isdisjoint(entries())
    gm.use("Turns")
    assert "Order of play" in entries()
    gm.press("Ctrl+N")
    gm.click_row(gm.dialog.library, 0)
    gm.click("Start the fight")
    assert gm.view.uses == {"turns"}


def test_a_restart_opens_where_the_gm_left_off_and_an_offer_let_go_stays_gone(depot):
    bike = depot.vehicle("Jackal 2")
    depot.click_card("Jackal 2")
    depot.dice(1)
    depot.screen.client.send(Play([Set(bike.id, "structure", 0, each) for each in ("fork", "frame", "rear")]))
    depot.settle()
    assert "Jackal 2 has nothing left standing." in depot.texts()
    while depot.screen.feed.offers.offers:
        depot.click(depot.screen.feed.offers.ignore if depot.view.offers[0].key else "Done")
    depot.press("Ctrl+2")
    depot.restart()
    assert depot.window.tabs.value == "garage"
    depot.press("Ctrl+1")
    assert (depot.view.target.label, depot.view.offers) == ("Jackal 2", [])


def test_a_cascade_of_four_criticals_fits_without_scrolling(depot):
    depot.press("D")
    depot.type("9")
    depot.click_spot("deck")
    depot.dice(100)
    depot.press("R")
    assert depot.screen.feed.story.trail.verticalScrollBar().maximum() == 0


def test_what_is_shipped_and_unedited_follows_the_language(gm):
    gm.pick("View", "Language", "Français")
    assert "Chacal" in [each.name for each in gm.context.campaign.designs.all()]


def test_a_new_designs_criticals_stay_in_their_location_and_its_wheels_blow_out(gm):
    gm.press("Ctrl+2", "Ctrl+N")
    gm.pick("Parts", "Add four wheels")
    gm.pick("Parts", "Add a roof")
    design = gm.screen.editor.design
    for place in design.locations:
        assert set((place.internal_table or design.internal_table).named) == {
            each.id for each in design.items_in(place.id)
        }
    assert [design.location[id].box.shape for id in ("roof", "underside")] == ["panel", "panel"]
    gm.click("Start a fight with it…")
    gm.click("Start the fight")
    gm.type("30")
    gm.click(gm.screen.target.schematic, gm.spot(gm.screen.target.schematic, "front-left-wheel"))
    assert [each.id for each in gm.view.target.conditions] == ["flat"]
