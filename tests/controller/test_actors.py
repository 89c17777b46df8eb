from random import Random

import pytest
from msgspec.structs import replace

from tests.rig import RIG, SILICIUM, refusal
from tracker.controller.controller import GM, Actor, Controller
from tracker.controller.player_commands import GiveGmsDie, GiveOwnDie, TakeChoice
from tracker.controller.playing import PassTime, Play, PlayOthers, UseFeature
from tracker.controller.selecting import SelectAttacker, SelectTarget
from tracker.controller.shooting import Fire
from tracker.files.ruleset_file import shipped_ruleset
from tracker.files.samples import sample_designs
from tracker.model.actions import AddCondition, Attack, Begin, Control, Hit, Leave, TakeTurn, Wreck
from tracker.model.answers import replay_in_order, wait
from tracker.model.combatants import Person, Ref, Vehicle
from tracker.model.design import CarriedWeapon
from tracker.rules.perform import perform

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


def with_real_dice(campaign, vehicles, people, ruleset=SILICIUM):
    """On Anna's turn, with Anna and Ben on phones."""
    combat = campaign.new_combat("Test", Begin(vehicles, people, ruleset=ruleset), running=True)
    controller = Controller(campaign, combat, Random(1))
    for command in (UseFeature("turns", True), UseFeature("rolls", True), PassTime(TakeTurn(who="anna"))):
        controller.submit(command)
    combat.change_settings(types_dice=True)
    controller.seat_phones([ANNA.character, BEN.character])
    return controller


def choose(controller, name, target):
    names = [each.name for each in controller.player_view(ANNA.character).turn.choices]
    controller.submit(TakeChoice(names.index(name), target, own_dice=True), ANNA)


def test_a_phone_is_asked_no_die_for_someone_in_hiding(campaign):
    lurker = Vehicle(id="lurker", design=RIG, position=31, shown="hidden")
    grenade = CarriedWeapon(id="grenade", damage="1D+9", blast=5, range=50)
    people = (
        Person(id="anna", side="players", skill=90, position=0, weapons=(grenade,)),
        Person(id="thug", hp=40, position=30),
    )
    controller, asked = with_real_dice(campaign, (lurker,), people), {True: set(), False: set()}
    choose(controller, "grenade", "thug")
    while rolls := controller.awaited_rolls():
        is_gms = controller.die_for_the_gm() is not None
        asked[is_gms].add(rolls[0][1].pause.question.about)
        controller.submit(GiveGmsDie("2") if is_gms else GiveOwnDie("2"), ANNA)
    assert "lurker" in asked[True] and asked[False] == {"thug"}


def test_a_phone_cannot_take_back_a_die_that_another_has_typed(campaign):
    people = (Person(id="anna", side="players", skill=90), Person(id="thug", hp=9, skill=50))
    controller = with_real_dice(campaign, (), people)
    choose(controller, "Overpower", "thug")
    controller.submit(GiveOwnDie("10"), ANNA)
    assert controller.player_view(ANNA.character).can_take_back
    controller.submit(GiveGmsDie("90"), ANNA)
    assert not controller.player_view(ANNA.character).can_take_back


def test_the_gm_sees_the_target_of_a_phones_shot_that_waits_for_their_die(campaign):
    vehicles = Vehicle(id="foe", design=RIG), Vehicle(id="friend", design=RIG, side="players")
    anna = Person(id="anna", side="players", skill=90, weapons=(CarriedWeapon(id="gun", damage="40"),))
    controller = with_real_dice(campaign, vehicles, (anna,))
    controller.submit(SelectTarget(FRIEND))
    choose(controller, "gun", "foe")
    while not controller.die_for_the_gm():
        controller.submit(GiveOwnDie("2"), ANNA)
    assert controller.view().on_screen.id == "foe"


def test_a_location_that_every_roll_gives_is_not_asked_for(campaign):
    first = RIG.hit_tables[0]
    table = replace(first, rows=tuple(replace(row, hits=first.rows[0].hits) for row in first.rows))
    controller = with_real_dice(
        campaign, (Vehicle(id="foe", design=replace(RIG, hit_tables=(table,))),), (Person(id="anna"),)
    )
    controller.submit(Play([Hit(target="foe", total=1)], typed=True))
    step = controller.combat.steps[-1]
    assert controller.view().pending is None and step.facts[0].location == first.rows[0].hits
    assert perform(step.prior, step.action, replay_in_order([(3, "typed")])).facts == step.facts


def test_finishing_is_offered_once_the_foes_sit_in_wrecks(campaign):
    foe = Vehicle(id="foe", design=sample_designs()["saloon"])
    driver = Person(id="d", vehicle="foe", seat=next(iter(foe.design.driver_seats)), hp=9)
    controller = with_real_dice(campaign, (foe,), (Person(id="anna", side="players"), driver))
    assert not controller.view().offers
    controller.submit(Play([Wreck("foe")]))
    assert [each.title for each in controller.view().offers] == ["No enemy vehicle can fight on"]


@pytest.mark.parametrize(("condition", "is_rolled"), [("shaken", True), ("stunned", False)])
def test_a_shaken_driver_still_rolls_to_keep_control(campaign, condition, is_rolled):
    anna = Person(id="anna", side="players", vehicle="own", seat="wheel")
    own, game = Vehicle(id="own", design=RIG, side="players", speed=50), shipped_ruleset("wounds-and-raises")
    controller = with_real_dice(campaign, (own,), (anna,), game)
    controller.submit(Play([AddCondition(who="anna", id=condition)]))
    paused = perform(controller.combat.state, Control("own"), wait).pause
    assert (paused is not None and paused.question.purpose == "control") == is_rolled


def test_a_phone_is_told_that_a_die_is_for_its_raise(campaign):
    anna = Person(id="anna", side="players", skill="d8", weapons=(CarriedWeapon(id="gun", damage="2d6"),))
    foe, game = Vehicle(id="foe", design=RIG), shipped_ruleset("wounds-and-raises")
    controller, titles = with_real_dice(campaign, (foe,), (anna,), game), []
    controller.combat.change_settings(types_dice=False)
    choose(controller, "gun", "foe")
    for die in ("11", "5", "3"):
        titles.append(controller.player_view(ANNA.character).roll.title)
        controller.submit(GiveOwnDie(die), ANNA)
    assert ["for a raise" in each for each in titles] == [False, False, True]
