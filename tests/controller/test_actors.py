from random import Random

import pytest

from tests.rig import RIG, SILICIUM, refusal
from tracker.controller.answering import GiveDie
from tracker.controller.controller import Actor, Controller
from tracker.controller.planner import Trigger
from tracker.controller.playing import Play
from tracker.controller.selecting import SelectAttacker, SelectTarget
from tracker.controller.shooting import Fire
from tracker.model.actions import Begin, Describe, Leave, Note
from tracker.model.combatants import Person, Ref, Vehicle
from tracker.model.design import CarriedWeapon
from tracker.model.facts import answers_of

ANNA, BEN = Actor(Ref("person", "anna")), Actor(Ref("person", "ben"))
FOE, FRIEND = Ref("vehicle", "foe"), Ref("vehicle", "friend")


@pytest.fixture
def controller(campaign):
    vehicles = Vehicle(id="foe", design=RIG), Vehicle(id="friend", design=RIG, side="players")
    pistol = (CarriedWeapon(id="pistol", damage="1D"),)
    people = tuple(Person(id=id, side="players", weapons=pistol) for id in ("anna", "ben"))
    combat = campaign.new_combat("Test", Begin(vehicles, people, ruleset=SILICIUM), running=True)
    combat.aims.remember(ANNA.character, typed=True)
    return Controller(campaign, combat, Random(1))


def test_each_actor_has_their_own_target_and_dice(controller):
    controller.submit(SelectTarget(FRIEND))
    controller.submit(Fire(Trigger(location="front")), ANNA)
    assert (controller.view(ANNA).target, str(controller.view(ANNA).awaited)) == ("foe", "d6")
    assert controller.view(BEN).awaited is None
    assert (controller.view().target.ref, controller.view().pending) == (FRIEND, None)


def test_a_players_dice_are_kept_when_another_action_lands_first(controller):
    controller.submit(Fire(Trigger(location="front")), ANNA)
    controller.submit(GiveDie("2"), ANNA)
    controller.submit(Play([Note("Meanwhile")]))
    step = controller.submit(GiveDie("1"), ANNA).step
    assert step.prior is controller.combat.steps[-2].state
    assert [each.value for each in answers_of(step.events)] == [2, 1]


def test_a_shot_that_has_become_impossible_is_dropped(controller):
    controller.submit(Fire(), ANNA)
    controller.submit(Play([Leave("foe")]))
    assert controller.view(ANNA).awaited is None


def test_a_player_neither_rules_nor_aims_at_what_is_hidden(controller):
    assert refusal(controller.submit, Play([Leave("foe")]), ANNA) == "Only the GM can do that."
    controller.submit(Play([Describe("foe", reserve=True)]))
    controller.submit(SelectTarget(FOE), ANNA)
    assert controller.view(ANNA).target != "foe"


def test_a_shot_at_a_friend_takes_a_second_press(controller):
    controller.submit(SelectTarget(FRIEND), ANNA)
    controller.submit(Fire(), ANNA)
    assert controller.view(ANNA).awaited is None
    controller.submit(Fire(), ANNA)
    assert controller.view(ANNA).awaited is not None


def test_nothing_else_is_done_while_dice_are_awaited(controller):
    controller.submit(SelectAttacker(ANNA.character))
    controller.submit(Fire())
    assert "Finish the dice first" in refusal(controller.submit, SelectTarget(FRIEND))
