"""What the window warns of, offers and proposes, without the window."""

from random import Random

from hypothesis import given
from msgspec.structs import replace

from tests import generated
from tests.rig import RIG, after, do, hit, run, script
from tracker.campaign.combats import naming
from tracker.campaign.combats.lineup import Lineup
from tracker.controller.offers import offers
from tracker.files.samples import sample_designs
from tracker.history.log_change import append
from tracker.model.actions import Attack, Leave, NextRound
from tracker.model.answers import random_dice
from tracker.model.combatants import default_crew, has_stock_name, unscathed
from tracker.model.design import Crew
from tracker.moves.shot_warnings import firer_warning, shot_warning
from tracker.rules.rams import ram_of
from tracker.text.namesakes import stem_of
from tracker.text.status import person_tag
from tracker.views.bill import bill
from tracker.views.order_cards import order_cards
from tracker.views.players_view import players_view

GUNNER = {"id": "ace", "vehicle": "b", "seat": "wheel"}


def offered(*actions, **settings):
    steps = run(script(*actions, **settings)).steps
    return [(each.title, [response.label for response in each.responses]) for each in offers(steps)]


def test_a_moving_vehicle_with_no_driver_is_offered_its_fates_until_one_is_chosen():
    down = do("amend", who="npc", hp=0)
    assert offered(down) == [("a has no driver", ["pc takes the wheel", "Crash", "Coast"])]
    assert offered(down, do("apply", target="a", table="coast")) == []


def test_lost_handling_offers_a_control_test_until_it_is_made():
    steering = do("critical", target="a", item="steering")
    assert offered(steering) == [("a loses handling at 120 km/h", ["Control test"])]
    assert offered(steering, do("control", 1, target="a")) == []


def test_a_soak_roll_of_someone_who_is_down_stays_in_the_state_and_out_of_the_way():
    actions = (do("speed", target="a", speed=0), do("wound", who="npc", damage=99, located=False, fa=3))
    state = after(*actions)
    assert (len(state.reminders), offered(*actions), person_tag(state, state.people["npc"])[0]) == (
        1,
        [],
        "npc ✕",
    )


def test_firing_with_nobody_able_or_on_ones_own_side_is_odd():
    state = after(do("describe", target="b", side="players"))
    a, b = state.vehicles.values()
    assert (firer_warning(state, a, b), firer_warning(state, b, a)) == (None, "Nobody aboard b can fire.")
    assert firer_warning(state, state.people["npc"], state.people["pc"]) == "pc is on the same side as npc."


def test_a_head_on_ram_lands_on_the_fronts():
    state = after()
    head_on, rear = (ram_of(state, *state.vehicles.values(), angle).targets for angle in ("head_on", "rear"))
    assert [each.location for each in head_on] == ["front", "front"] and rear[1].location != "front"


def test_the_players_see_no_gap_in_the_numbers_and_no_name_twice(campaign):
    raider, combat = (
        sample_designs()["raider"],
        campaign.combat(campaign.save_played(run(script() | {"vehicles": [], "people": []}))),
    )

    def add(how_many, *, hidden=False):
        lineup = Lineup(combat.steps, hidden=hidden)
        lineup.add_design(raider, how_many)
        combat.do(lineup.action())

    add(3)
    add(4, hidden=True)
    add(1)
    combat.do(Leave("v2"))
    add(1)
    combat.do(naming.reveal(combat.steps, combat.state.vehicles["v6"]))
    seen = sorted(each.name for each in players_view(combat.state).combatants)
    assert seen == ["Raider 1", "Raider 3", "Raider 4", "Raider 5", "Raider 6"]


def test_the_bill_counts_what_is_broken_and_what_was_spent():
    steps = run(
        script(
            hit(11, "front", 51, 1),
            do("repair", target="a", item="engine"),
            do("miss", attacker="b", weapon="gun", shots=2),
        )
    ).steps
    assert [(each.name, each.text) for each in bill(steps)] == [
        ("a", f"{RIG.location['front'].armour + 1} points to patch · 1 kit used"),
        ("b", "2 shots fired"),
    ]


@given(generated.randoms)
def test_every_offer_can_be_taken_up(rng):
    steps = generated.combat(rng)
    for end in range(1, len(steps), 3):
        state = steps[end].state
        assert len(order_cards(state, turns=True)) == len(state.order.places)
        responses = (each for offer in offers(steps[: end + 1]) for each in offer.responses)
        for response in (each for each in responses if each.actions):
            assert append(state, response.actions, random_dice(Random(1))).pause is None


def chase(*actions):
    """“b” pursues “a”, with “c” further ahead."""
    document = script(do("follow", target="b", leader="a"), *actions, people=[GUNNER])
    document["vehicles"].append({"id": "c", "design": "rig.json", "speed": 90, "side": "players"})
    document["people"].append({"id": "cab", "vehicle": "c", "seat": "wheel"})
    for vehicle, position in zip(document["vehicles"], (50, 0, 200), strict=True):
        vehicle |= {"position": position, "speed": 100, "side": "enemies" if position == 0 else "players"}
    return run(document).steps


def a_round_later(steps):
    actions = [NextRound()]
    return append(steps[-1].state, actions, random_dice(Random(1))).steps[-1].state.vehicles


def test_a_pursuer_that_has_crashed_stays_where_it_is_unless_told_to_go_on():
    crash = {"do": "apply", "target": "b", "table": "crash"}
    assert a_round_later(chase(crash))["b"].position == 0
    assert a_round_later(chase(crash, do("follow", target="b", leader="a")))["b"].speed > 0


def test_pursuers_pull_up_by_a_wreck():
    assert a_round_later(chase(do("wreck", target="a")))["b"].position == 0


def test_a_beaten_side_ends_the_fight():
    wrecked, down = do("wreck", target="b"), do("amend", who=GUNNER["id"], hp=0)
    assert [each.title for each in offers(chase(wrecked))] == ["No enemy vehicle can fight on"]
    assert [each.title for each in offers(chase(wrecked, down))] == ["Every enemy is beaten"]


def test_a_shot_that_cannot_hit_is_odd():
    state = chase()[-1].state
    odd = [shot_warning(state, state.vehicles["b"], Attack("a", damage=5, skill=skill)) for skill in (1, 0)]
    assert odd == [None, "At this score, the shot cannot hit."]


def test_a_word_in_brackets_is_the_gms_and_outlives_a_reveal():
    steps = run(script(people=[{"id": "x", "name": "Cop (red)", "hidden": True}])).steps
    assert naming.reveal(steps, steps[-1].state.people["x"]).name == "Cop (red)"
    assert {stem_of(each) for each in naming.new_names("Cop", 60, set(), hidden=True)} == {"Cop"}


def test_a_default_crew_with_no_name_is_still_a_default_crew():
    design = replace(RIG, crew=(Crew(seat="wheel"),))
    assert has_stock_name(unscathed(design), *default_crew(design, "a"))


def test_a_gutted_vehicle_is_offered_as_a_wreck_with_no_talk_of_overflow():
    steps = run(script(*(do("tear_off", target="b", location=id) for id in RIG.location))).steps
    assert any(each.title.endswith("has nothing left standing.") for each in offers(steps))
