"""The convoy and the roadblock, played to their end with no paper; and what driving costs in inputs."""

import pytest

from tests.ui.test_plain_job import controls
from tracker.controller.playing import Play
from tracker.model.actions import Attack, Describe, Speed
from tracker.model.combatants import Attachment
from tracker.model.facts import ImpactBandFound
from tracker.model.standing import is_beaten
from tracker.moves.kinds import has_test


@pytest.fixture
def convoy(gm):
    """On the rig's first turn."""
    gm.encounter("The convoy")
    gm.press("P")
    gm.inputs = 0
    return gm


def facts(gm, kind):
    return [fact for step in gm.combat.steps for fact in step.facts if isinstance(fact, kind)]


def play_to_the_end(gm):
    """Each player does what is proposed, and the GM takes up what is suggested."""
    for _ in range(400):
        view = gm.view
        if not view.pending and any(not each.actions for offer in view.offers for each in offer.responses):
            return
        is_theirs = view.attacker and view.attacker.side == "players"
        if view.pending:
            gm.type("r")
        elif view.offers and view.offers[0].key == "charge":
            gm.press("O")
        elif is_theirs and not all(each.is_done for each in view.stations):
            if gm.screen.attack.advice.text().startswith("⚠"):
                gm.click("Other")
                gm.pick("Do nothing")
            gm.press("Return")
        else:
            gm.press("G")
    raise AssertionError("the scene never ends")


def hold_fire_until_they_come(gm):
    while not any(each.key == "charge" for each in gm.view.offers):
        if gm.view.attacker.side == "players":
            gm.click("Other")
            gm.pick("Hold fire")
            gm.press("Return")
        gm.press("G")


def test_the_convoy_plays_to_its_end_and_the_rig_goes_to_the_fleet(convoy):
    play_to_the_end(convoy)
    rig = convoy.vehicle("Leviathan")
    assert not convoy.vehicle("Juggernaut").reserve
    convoy.press("Ctrl+Shift+F")
    convoy.click("Finish")
    (kept,) = convoy.context.campaign.vehicles.all()
    assert (kept.body.armour, len(convoy.context.campaign.usual_crew(kept))) == (rig.armour, 4)


def test_the_roadblock_holds_its_fire_shoots_the_driver_and_takes_a_surrender(gm):
    gm.encounter("The roadblock")
    gm.press("G")
    hold_fire_until_they_come(gm)
    van = gm.vehicle("Mule")
    assert "Mule comes within 10 m" in gm.texts()
    driver = gm.state.aboard(van.id)[0]
    gm.click_spot(driver.id, "person")
    gm.dice(2, 12)
    gm.type("r" * bool(gm.view.pending))
    assert gm.state.people[driver.id].hp < driver.hp
    gm.right_click_card("Mule")
    gm.pick("Surrenders")
    assert (gm.vehicle("Mule").speed, is_beaten(gm.state, gm.vehicle("Mule"))) == (0, True)
    assert "Every enemy is beaten" in [each.title for each in gm.view.offers]


def test_a_chase_starts_in_three_and_a_crash_drops_one_alone(gm):
    gm.add("Packhorse", "3 x Jackal")
    gm.inputs = 0
    gm.use("The road")
    gm.press("Return")
    van, vehicles = gm.vehicle("Packhorse"), gm.state.vehicles.values()
    assert (gm.inputs, {each.speed for each in vehicles}) == (3, {90})
    assert [each.leader for each in vehicles] == [None, van.id, van.id, van.id]
    gm.right_click_card("Jackal 1")
    gm.pick("Declare a wreck")
    gm.press("Ctrl+R")
    assert [each.position > 200 for each in gm.state.vehicles.values()] == [True, False, True, True]


def test_the_raiders_turns_take_one_key_and_one_undo(convoy):
    before = convoy.state
    convoy.press("G")
    assert (convoy.inputs, convoy.state.round, convoy.view.attacker.name) == (1, 2, "Basile")
    assert any(isinstance(each.action, Attack) for each in convoy.combat.steps)
    convoy.press("Ctrl+Z")
    assert convoy.state == before


def test_acting_moves_on_to_the_next_of_the_crew(convoy):
    acted = []
    for _ in range(4):
        acted.append(convoy.view.attacker.name)
        assert len(controls(convoy)) <= 30
        convoy.click("It fails" if has_test(convoy.view.move) else "Miss")
    assert (acted, convoy.inputs) == (["Basile", "Marie", "Sam", "Lou"], 4)
    assert "This turn is played" in convoy.screen.attack.advice.text()


def test_closing_in_and_ramming_takes_three(convoy):
    convoy.click_card("Hyena", shift=True)
    convoy.inputs = 0
    convoy.click_card("Leviathan")
    convoy.click("Ram")
    convoy.click("It works")
    assert convoy.inputs == 3
    convoy.dice("n")  # Basile's own roll to get out of the way
    convoy.type("r" * bool(convoy.view.pending))
    assert convoy.screen.feed.story.title.text() == "Hyena smashes into Leviathan"
    gap = convoy.vehicle("Leviathan").position - convoy.vehicle("Hyena").position
    assert (gap, len(facts(convoy, ImpactBandFound))) == (5, 1)


def test_a_raider_leaps_aboard_in_three_and_is_carried_along(convoy):
    convoy.click_card("Hyena", shift=True)
    convoy.click("Close in")
    convoy.press("Return")
    convoy.inputs = 0
    convoy.click("Ganger")
    convoy.click("Jump aboard")
    convoy.click("It works")
    rig = convoy.vehicle("Leviathan")
    assert (convoy.inputs, [*convoy.state.attached.values()]) == (3, [Attachment(rig.id, "clinging")])
    convoy.press("Ctrl+R")
    (boarder,) = convoy.state.attached_to(rig.id)
    assert boarder.position == convoy.vehicle("Leviathan").position > rig.position


def test_the_window_says_why_a_choice_is_not_on_offer(convoy):
    convoy.click("Other")
    (closed,) = (each.menu() for each in convoy.app.activePopupWidget().actions() if each.text() == "Not now")
    off = [each.text() for each in closed.actions()]
    assert any("30 m away, and this needs 10 m or less" in each for each in off)


def test_waiting_puts_the_turn_off_until_the_others_have_had_theirs(convoy):
    convoy.press("Shift+P", "G")
    assert (convoy.state.round, convoy.view.attacker.name) == (1, "Basile")


def test_a_question_with_no_detail_stays_in_sight(convoy):
    escort, rig = convoy.vehicle("Escort"), convoy.vehicle("Leviathan")
    convoy.screen.client.send(Play([Describe(target=escort.id, side="players"), Speed(rig.id, 0)]))
    convoy.settle()
    strip = convoy.screen.feed.offers
    assert strip.title.text() == "Leviathan has stopped. Does Escort pull up?"
    short = strip.height()
    convoy.screen.client.play(Describe(rig.id, name="Leviathan of the salt flats and far beyond"))
    convoy.settle()
    assert strip.height() > short and strip.title.height() >= strip.title.heightForWidth(strip.title.width())
    assert strip.height() >= strip.minimumSizeHint().height() > 0
