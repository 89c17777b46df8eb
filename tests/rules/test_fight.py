"""Rolls to hit, people as shooters and targets, turns and the road: one rule at a time."""

import tracemalloc

import pytest

from tests.rig import after, do, document, refusal, rig_document, run, script
from tracker.files.state_file import state_document
from tracker.model.combatants import Ref
from tracker.model.facts import Scored
from tracker.model.standing import is_beaten, stop_cause

PISTOL = {"id": "pistol", "damage": 5, "rounds": 3, "range": 10, "fa": 2}
COP = {"id": "cop", "hp": 20, "skill": 60, "weapons": [PISTOL]}
TURN, ROUND = do("next_turn"), do("next_round")


def attack(*dice, **fields):
    return do("attack", *dice, **{"open_die": False} | fields)


def place(position, **who):
    return do("move", position=position, **who)


def score(*actions, **settings):
    events = run(script(*actions, people=[COP], **settings)).steps[-1].events
    return next(dict(each.fact.terms) for each in events if isinstance(each.fact, Scored))


def front(state):
    return state.vehicles["a"].armour["front"]


@pytest.mark.parametrize(("dice", "armour"), [((50,), 7), ((51,), 10), (({"ruled": "yes"},), 7)])
def test_an_attack_hits_at_or_under_its_score(dice, armour):
    assert front(after(attack(*dice, target="a", damage=3, location="front"))) == armour


@pytest.mark.parametrize(("roll", "armour"), [(6, 7), (5, 10)])
def test_a_test_that_goes_over_adds_the_score_to_the_roll(roll, armour):
    test = {"die": "2d6", "succeeds": "over", "against": 8, "skill": 2}
    assert front(after(attack(roll, target="a", damage=3, location="front"), test=test)) == armour


def test_each_hit_of_a_burst_is_tested_and_may_be_dodged():
    assert (
        front(after(attack(90, 10, 30, 10, 31, target="a", damage=3, location="front", hits=3, dodge=30)))
        == 7
    )


def test_the_score_counts_range_and_the_defence_of_whoever_shelters_the_target():
    shot = attack(100, shooter="cop", weapon="pistol", who="npc", modifier=5)
    terms = score(place(0, who="cop"), place(21, target="a"), do("condition", target="a", id="smoke"), shot)
    assert terms == {"skill": 60, "modifier": 5, "range": -40, "defence": -20}


def test_a_shot_at_a_person_is_a_located_wound_that_spends_a_carried_round():
    state = document(attack(1, 2, shooter="cop", weapon="pistol", who="npc", bonus=4), people=[COP])
    assert (state["people"]["npc"], state["people"]["cop"]["rounds"]) == ({"hp": 26}, {"pistol": 2})
    assert state["reminders"] == [{"who": "npc", "kind": "soak", "fa": 2}]


def test_an_empty_carried_weapon_cannot_fire():
    miss = do("miss", shooter="cop", weapon="pistol", shots=2)
    assert "too few shots: 1 left, 2 needed" in refusal(after, miss, miss, people=[COP])


@pytest.mark.parametrize(("firer", "dice", "location"), [(-11, (2,), "side"), (-10, (1,), "front")])
def test_an_attack_uses_the_hit_table_of_its_facing(firer, dice, location):
    design = rig_document()
    design["hit_tables"][1]["from"] = "behind"
    shot = attack(1, *dice, attacker="b", damage=1, target="a")
    steps = run(script(place(0, target="a"), place(firer, target="b"), shot, design=design)).steps
    assert steps[-1].events[2].fact.location == location


def test_a_blast_strikes_vehicles_and_people_in_one_action():
    victims = [{"target": "a", "damage": 4, "location": "front"}, {"who": "cop", "damage": 7}]
    state = after(do("blast", victims=victims, shooter="cop", weapon="pistol"), people=[COP])
    assert (front(state), state.people["cop"].hp, state.people["cop"].rounds) == (6, 13, {"pistol": 2})


def test_control_is_driving_plus_handling_and_fails_unrolled_with_no_driver():
    assert score(do("amend", who="npc", driving=40), do("control", 60, target="a")) == {
        "skill": 40,
        "handling": 20,
    }
    failed, table = run(script(do("control", 1, target="b"))).steps[-1].events
    assert (failed.answers, failed.fact.passed, table.fact.table) == ((), False, "loss_of_control")


def turn(*actions, **settings):
    state = document(*actions, people=[COP, {"id": "thug", "hp": 5}], **settings)
    return state["round"], state.get("turn")


def test_the_turn_skips_whoever_cannot_act_and_leads_to_the_next_round():
    assert turn(TURN, TURN) == (1, {"who": "cop"})  # b has nobody aboard
    assert turn(TURN, TURN, do("amend", who="thug", hp=0), TURN) == (2, {"target": "a"})
    assert turn(ROUND) == (2, None)


def test_when_the_one_whose_turn_it_is_leaves_the_turn_goes_to_whoever_came_after():
    assert turn(TURN, TURN, do("leave", who="cop")) == (1, None)
    assert turn(TURN, TURN, do("leave", who="cop"), TURN) == (1, {"who": "thug"})
    assert turn(TURN, TURN, do("leave", who="cop"), do("leave", who="thug"), TURN) == (2, {"target": "a"})


def test_whoever_steps_out_goes_last_and_stays_where_the_vehicle_was():
    state = after(place(70, target="a"), do("seat", who="pc"), people=[COP])
    assert (list(state.order.places)[-1], state.people["pc"].position) == (Ref("person", "pc"), 70)


def test_initiative_adds_their_own_and_keeps_ties_in_order():
    state = after(TURN, do("initiative", 4, 6, 3), people=[COP | {"initiative": 3}])
    assert [(ref.id, total) for ref, total in state.order.places.items()] == [("b", 6), ("cop", 6), ("a", 4)]
    assert state.order.current is None


def test_an_order_names_everyone_once():
    assert "cop is missing" in refusal(
        after, do("order", combatants=[{"target": "a"}, {"target": "b"}]), people=[COP]
    )


def test_a_follower_takes_its_leaders_speed_up_to_its_own_top_speed():
    chase = (place(50, target="a"), place(0, target="b"), do("follow", target="b", leader="a"))
    assert [each["position"] for each in document(*chase, ROUND)["vehicles"].values()] == [383, 333]
    slow = do("set", target="b", figure="max_speed", value=60)
    assert document(*chase, slow, ROUND)["vehicles"]["b"]["speed"] == 60


def test_stopped_and_beaten():
    state = after(do("amend", who="npc", hp=0), do("apply", who="pc", table="surrender"))
    assert (stop_cause(state, state.vehicles["a"]), is_beaten(state, state.people["pc"])) == ("driver", True)


def test_an_action_costs_no_more_memory_for_a_crowd_that_it_does_not_touch():
    def bytes_a_wound(crowd):
        people = [{"id": f"p{number}", "hp": 9} for number in range(crowd)]
        wounds = [do("wound", who=f"p{number}", damage=1, located=False) for number in range(200)]
        sizes = []
        for actions in ([], wounds):
            tracemalloc.start()
            played = run(script(*actions, people=people))
            sizes.append(tracemalloc.get_traced_memory()[0])
            tracemalloc.stop()
            assert len(state_document(played.steps[-1].state)["people"]) == crowd + 2
        return (sizes[1] - sizes[0]) / 200

    assert bytes_a_wound(5000) < 2 * bytes_a_wound(250)
