"""A chase and a roadblock, each from its preparation to the fleet, with no paper."""

import pytest

from tracker.model.standing import is_beaten


@pytest.fixture
def crew(gm):
    """The players' van is in the fleet, and a whole fight is being prepared with it."""
    gm.press("Ctrl+3", "Ctrl+N")
    gm.choose("Design", "Packhorse")
    gm.fill("Name", "Bess")
    gm.press("Return", "Ctrl+1")
    gm.add("Bess")
    gm.use("Turns", "Rolls to hit")
    return gm


def set_speed(gm, name, speed):
    gm.click_card(name)
    gm.press("S")
    gm.type(f"{speed}\r")


def whose_turn(gm):
    return gm.state[gm.state.order.current].label


def fleet(gm):
    return {each.name: each.body for each in gm.context.campaign.vehicles.all()}


def test_a_chase(crew):
    gm = crew
    gm.add("2 x Jackal")
    gm.use("The road")
    for name in ("Bess", "Jackal 1", "Jackal 2"):
        set_speed(gm, name, 90)
    gm.press("Ctrl+L", "Return", "Ctrl+Shift+I")
    for name, total in (("Bess", 9), ("Jackal 1", 7), ("Jackal 2", 4)):
        gm.fill(name, total)
    gm.press("Return", "P")
    assert (whose_turn(gm), gm.screen.attack.shot.bearing.text()) == ("Bess", "At Jackal 1, from ahead, 40 m")

    # The gunner's player throws: to hit, the front wheel, 3D, the open die, no critical.
    gm.press("D", "Return")
    gm.dice(20, 1, 10, 2, 5)
    assert "Jackal 1: flat tyre" in gm.screen.feed.story.sentence.text()
    gm.take_up("Control test")
    assert any("control" in line for line in gm.trail())

    # The second raider loses its rider, and coasts out of the chase.
    gm.press("F3")
    gm.click_spot("frame")
    gm.dice(5, 7, 2, 60, 1)
    gm.press("R")
    gm.right_click_spot(gm.state.aboard(gm.vehicle("Jackal 2").id)[0].id, "person")
    gm.pick("Where they are", "Thrown off")
    gm.click("Collide")
    if gm.view.pending:
        gm.press("R")
    gm.take_up("Coast")
    while gm.state.round < 4:
        gm.press("P")
    bess, left_behind = gm.vehicle("Bess"), gm.vehicle("Jackal 2")
    assert (bess.position, left_behind.speed < 90, bess.position - left_behind.position > 100) == (
        805,
        True,
        True,
    )

    gm.right_click_card("Jackal 1")
    gm.pick("Surrenders")
    assert all(is_beaten(gm.state, each) for each in gm.state.vehicles.values() if each.side == "enemies")
    gm.press("Ctrl+Shift+F")
    assert "2 shots fired" in gm.texts()
    gm.click("Jackal 1")
    gm.click("Finish")
    assert (fleet(gm)["Bess"].stock["shells"], [each.text for each in fleet(gm)["Jackal 1"].conditions]) == (
        18,
        ["Flat tyre"],
    )

    gm.press("Ctrl+3")
    gm.click_row(gm.screen.members, 1)
    gm.click("More")
    gm.pick("Patch in part…")
    gm.fill("Front wheel, Structure", 2)
    gm.press("Return")
    assert fleet(gm)["Jackal 1"].structure["front-wheel"] == 2
    gm.click("Repair everything")
    assert fleet(gm)["Jackal 1"].conditions == ()


def test_a_roadblock(crew):
    gm = crew
    gm.add("Greyhound", "4 x Cop", "Marksman")
    gm.right_click_card("Marksman")
    gm.pick("More", "Hide from the players")
    gm.use("The road")
    gm.press("Ctrl+L")
    cops = {f"Cop {number}": 205 for number in range(1, 5)}
    for name, position in {"Bess": 0, "Greyhound": 200, "Marksman": 260, **cops}.items():
        gm.fill(name, position)
    gm.press("Return")
    set_speed(gm, "Greyhound", 0)
    set_speed(gm, "Bess", 90)
    gm.press("Ctrl+I", "P")
    assert None not in gm.state.order.places.values()

    gm.take_up("Stop there")
    assert (gm.vehicle("Bess").position, gm.vehicle("Bess").speed) == (190, 0)
    gm.click_card("Marksman", shift=True)
    gm.click_card("Bess")
    gm.press("Return")
    gm.take_up("Reveal")
    assert not gm.person("Marksman").hidden

    # The van's gunner picks off a cop behind the car door.
    gm.click_card("Bess", shift=True)
    gm.click_card("Cop 1")
    gm.click("More")
    gm.pick("Cover")
    assert "60 skill − 20 cover" in gm.screen.attack.shot.score.toolTip()
    gm.press("D")
    gm.click_spot("torso")
    gm.dice(12, 18, 5)
    assert (gm.person("Cop 1").down, gm.screen.feed.story.sentence.text()) == (True, "Cop 1 goes down.")

    # Everyone has their turn, and the van then rams its way out.
    while gm.state.round < 2:
        if gm.view.attacker.side == "enemies":
            gm.press("Return")
        gm.press("P")
    gm.click_card("Bess")
    gm.press("S")
    gm.type("60\r")
    armour = gm.vehicle("Greyhound").armour["left"]
    gm.take_up("Ram")
    gm.press("R")
    assert gm.vehicle("Greyhound").armour["left"] < armour

    damaged = gm.vehicle("Bess")
    gm.press("Ctrl+Shift+F")
    assert "Cop 1\ndown" in gm.texts()
    gm.click("Finish")
    assert (fleet(gm)["Bess"].armour, fleet(gm)["Bess"].position) == (damaged.armour, None)
