"""An escort that goes wrong: nobody takes a decision from the players, and the story names who suffers."""

import json
from random import Random

from tests.rig import RIG, do, run, script
from tracker.controller.controller import Controller
from tracker.controller.offers import offers
from tracker.controller.planner import Trigger
from tracker.controller.playing import UseFeature
from tracker.controller.selecting import SelectAttacker
from tracker.controller.shooting import ChooseWeapon, Fire
from tracker.files.design_file import design_document
from tracker.files.samples import sample_designs
from tracker.model.actions import Attack
from tracker.model.combatants import Ref
from tracker.model.standing import can_act
from tracker.moves.chase import paces_for
from tracker.moves.kinds import Target
from tracker.moves.shot_warnings import firer_warning
from tracker.moves.stations import station_of
from tracker.rules.scores import attack_score
from tracker.story.beats import beats_of
from tracker.tactics.others import _needs_the_gm


def road(*actions, seed=1):
    """The players' b stands behind a, an ally that is chased. The foes' c stands beside it."""
    people = [
        {"id": "ace", "vehicle": "b", "seat": "wheel", "hp": 30, "side": "players"},
        {"id": "kid", "hp": 30, "side": "players", "position": 90},
        {"id": "foe", "vehicle": "c", "seat": "wheel", "hp": 30, "side": "enemies"},
    ]
    document = script(*actions, people=people) | {"route": {"terrain": "open", "rounds": 8}}
    first, second = document["vehicles"]
    first |= {"position": 100, "speed": 0, "side": "allies"}
    second |= {"position": 95, "side": "players"}
    document["vehicles"].append(second | {"id": "c", "side": "enemies", "position": 90, "leader": "a"})
    for each in document["people"][:2]:
        each["side"] = "allies"
    return run(document, seed).steps


def test_a_player_who_has_pulled_up_is_asked_whether_to_follow():
    steps = road(do("speed", target="a", speed=90))
    assert _needs_the_gm(steps[-1])
    assert "a drives on. Does b follow?" in [each.title for each in offers(steps)]


def test_a_boarder_keeps_their_turn_while_the_others_are_left_behind():
    steps = road(
        do("attach", who="kid", to="c", how="clinging"), do("speed", target="a", speed=90), do("next_round")
    )
    state = steps[-1].state
    assert (state.vehicles["b"].left_behind, can_act(state, state.people["kid"])) == (True, True)
    assert _needs_the_gm(steps[-1])


def test_nobody_goes_flat_out_from_a_standstill():
    state = road()[-1].state
    assert paces_for(state, state.vehicles["a"]) == [90]


def test_a_blast_that_reaches_another_vehicle_says_whose_parts_it_breaks():
    tank = next(each.id for each in RIG.of_kind("fuel"))
    for seed in range(60):
        step = road({"do": "hit", "target": "a", "item": tank, "total": 30}, seed=seed)[-1]
        if step.state.vehicles["b"].structure != step.prior.vehicles["b"].structure:
            assert " of b " in beats_of(step)[0].outcome
            return
    raise AssertionError("no tank exploded")


def test_first_aid_goes_to_a_friend_before_a_foe():
    hurt = do("amend", who="foe", hp=0), do("seat", who="foe"), do("amend", who="kid", hp=9)
    state = road(*hurt)[-1].state
    aid = station_of(state, state.people["kid"]).by_purpose["heal"]
    assert [each.ref for each in aid.candidates(state)][-1] == Ref("person", "foe")


def test_a_tank_of_water_is_no_blast_and_a_wound_behind_a_lost_wheel_is_explained():
    van = {"id": "a", "design": json.loads(json.dumps(design_document(sample_designs()["bastion"])))}
    water = next(
        x for x in sample_designs()["bastion"].equipment if str(x.damage) == "0" and x.kind == "ammo"
    )
    document = {"format": "vehicle-tracker/script", "version": 1, "vehicles": [van]}
    steps = run(document | {"actions": [{"do": "hit", "target": "a", "item": water.id, "total": 25}]}).steps
    assert offers(steps) == [] and "knocked out" in beats_of(steps[-1])[0].outcome
    shot = do("hit", 60, {"ruled": "engine"}, target="a", location="rear-left-wheel", total=30)
    assert "Splinters fly on" in beats_of(run(document | {"actions": [shot]}).steps[-1])[0].outcome


def test_whoever_clings_to_a_vehicle_shares_its_cover():
    def score(*actions):
        state = road(do("condition", target="b", id="swerving"), *actions)[-1].state
        return attack_score(state, Attack(who="kid", damage=1), None).total

    assert score(do("attach", who="kid", to="b", how="clinging")) < score()


def test_the_players_see_their_boarder_strike_someone_whom_they_cannot_name():
    blow = do("manoeuvre", 1, 99, 6, id="punch", who="kid", victim="foe")
    step = road(do("attach", who="kid", to="c", how="clinging"), blow)[-1]
    assert [each.text for each in beats_of(step, for_players=True)] == [
        "kid swings at someone aboard c. Someone aboard c is hit."
    ]


def controller_on(campaign, action):
    steps = road(action)
    combat = campaign.new_combat("Escort", steps[0].action, running=True)
    combat.do(steps[-1].action)
    controller = Controller(campaign, combat, Random(1))
    for feature in ("turns", "rolls"):
        controller.submit(UseFeature(feature, True))
    return controller


def test_whoever_types_the_die_of_a_blow_is_asked_for_its_damage(campaign):
    controller = controller_on(campaign, do("attach", who="kid", to="c", how="clinging"))
    controller.submit(SelectAttacker(Ref("person", "kid")))
    controller.submit(ChooseWeapon("m:punch", Target(Ref("person", "foe"))))
    controller.submit(Fire(Trigger("1")))
    assert controller.view().pending.question.purpose == "wound"


def test_a_shot_from_a_vehicle_that_has_given_up_takes_a_second_press():
    state = road(do("condition", target="c", id="surrendered"))[-1].state
    assert firer_warning(state, state.people["foe"], state.vehicles["a"]) == "c cannot act."
