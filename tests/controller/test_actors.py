from random import Random

import pytest

from tests.rig import RIG, SILICIUM, refusal
from tracker.controller.controller import GM, Actor, Controller
from tracker.controller.player_commands import GiveOwnDie, TakeChoice
from tracker.controller.playing import PassTime, Play, PlayOthers, UseFeature
from tracker.controller.selecting import SelectAttacker, SelectTarget
from tracker.controller.shooting import Fire
from tracker.files.samples import sample_designs
from tracker.model.actions import Attack, Begin, Leave, TakeTurn
from tracker.model.combatants import Person, Ref, Vehicle
from tracker.model.design import CarriedWeapon

ANNA, BEN = Actor(Ref("person", "anna")), Actor(Ref("person", "ben"))
FRIEND = Ref("vehicle", "friend")


@pytest.fixture
def controller(campaign):
    """On Anna's turn."""
    vehicles = Vehicle(id="foe", design=RIG), Vehicle(id="friend", design=RIG, side="players")
    pistol = (CarriedWeapon(id="pistol", damage="1D"),)
    people = tuple(Person(id=id, side="players", weapons=pistol) for id in ("anna", "ben"))
    combat = campaign.new_combat("Test", Begin(vehicles, people, ruleset=SILICIUM), running=True)
    combat.aims.remember(ANNA.character, typed=True)
    controller = Controller(campaign, combat, Random(1))
    controller.submit(UseFeature("turns", True))
    controller.submit(PassTime(TakeTurn(who="anna")))
    return controller


def test_a_players_roll_is_their_own_and_leaves_the_gm_free(controller):
    controller.submit(TakeChoice(0, "foe", own_dice=True), ANNA)
    controller.submit(SelectTarget(FRIEND))
    assert controller.player_view(ANNA.character).roll.title == "Roll d6 for damage"
    assert (controller.view().target.ref, controller.view().pending) == (FRIEND, None)
    assert refusal(controller.submit, GiveOwnDie("3"), BEN) == "The fight has moved on. Look again."


def test_a_player_acts_only_on_their_turn(controller):
    assert controller.player_view(BEN.character).asked is None
    assert refusal(controller.submit, TakeChoice(0, "foe"), BEN) == "The fight has moved on. Look again."


def test_a_player_neither_sends_an_action_nor_rules_a_die(controller):
    assert refusal(controller.submit, Play([Leave("foe")]), ANNA) == "Only the GM can do that."
    controller.submit(TakeChoice(0, "foe", own_dice=True), ANNA)
    assert "not a whole number" in refusal(controller.submit, GiveOwnDie("y"), ANNA)


def test_the_gm_does_nothing_else_while_dice_are_awaited(controller):
    controller.submit(SelectAttacker(ANNA.character), GM)
    controller.submit(Fire())
    assert "Finish the dice first" in refusal(controller.submit, SelectTarget(FRIEND))


def test_a_restart_loads_whoever_has_the_turn(controller, campaign):
    controller.submit(PassTime(TakeTurn("foe")))
    controller.submit(PassTime(TakeTurn(who="ben")))
    again = Controller(campaign, campaign.combat(controller.combat.row.id), Random(1))
    assert again.view().attacker.ref == BEN.character


def test_the_cutaway_shows_whom_a_phone_has_just_hit(controller):
    controller.submit(SelectTarget(FRIEND))
    controller.submit(TakeChoice(0, "foe", own_dice=True), ANNA)
    controller.submit(GiveOwnDie("6"), ANNA)
    assert controller.view().on_screen.id == "foe"


def test_the_turn_of_a_player_on_a_phone_is_passed_only_at_a_second_press(controller):
    controller.seat_phones([ANNA.character])
    assert "Press again" in controller.submit(PlayOthers()).notices[0][0]
    assert controller.combat.state.order.current == ANNA.character
    controller.submit(PlayOthers())
    assert controller.combat.state.order.current != ANNA.character


@pytest.mark.parametrize(("design", "cost"), [("jackal", -20), ("saloon", -40)])
def test_a_phone_says_what_aiming_at_the_driver_will_cost(campaign, design, cost):
    foe = Vehicle(id="foe", design=sample_designs()[design])
    anna = Person(id="anna", side="players", skill=90, weapons=(CarriedWeapon(id="pistol", damage="1D"),))
    driver = Person(id="d", vehicle="foe", seat=next(iter(foe.design.driver_seats)), hp=9)
    combat = campaign.new_combat("Test", Begin((foe,), (anna, driver), ruleset=SILICIUM), running=True)
    controller = Controller(campaign, combat, Random(1))
    for command in (UseFeature("turns", True), UseFeature("rolls", True), PassTime(TakeTurn(who="anna"))):
        controller.submit(command)
    label = dict(controller.player_view(ANNA.character).turn.choices[0].targets[0].aims)["driver"]
    controller.submit(TakeChoice(0, "foe", aim="driver"), ANNA)
    shot = next(each.action for each in combat.steps if isinstance(each.action, Attack))
    assert (shot.modifier, f"(−{-cost})" in label) == (cost, True)
