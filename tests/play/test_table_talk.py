"""What the window warns of, offers and proposes, without the window."""

from random import Random

from hypothesis import given

from tests import generated
from tests.rig import RIG, after, do, hit, run, script
from tracker.campaign.combats.lineup import Lineup
from tracker.files.samples import sample_designs
from tracker.model.actions import Leave
from tracker.model.answers import random_dice
from tracker.play import naming
from tracker.play.bill import bill
from tracker.play.offers import offers
from tracker.play.order_cards import order_cards
from tracker.play.players_view import players_view
from tracker.play.rams import propose_ram
from tracker.play.rewrite import append
from tracker.play.shots import oddity
from tracker.text.status import person_tag


def offered(*actions, **settings):
    steps = run(script(*actions, **settings)).steps
    return [(each.title, [response.label for response in each.responses]) for each in offers(steps)]


def test_a_moving_vehicle_with_no_driver_is_offered_its_fates_until_one_is_chosen():
    down = do("amend", who="npc", hp=0)
    assert offered(down) == [("a has no driver", ["Crash", "Coast", "pc takes the wheel"])]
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
    assert (oddity(state, a, b), oddity(state, b, a)) == (None, "Nobody aboard b can fire.")
    assert oddity(state, state.people["npc"], state.people["pc"]) == "pc is on the same side as npc."


def test_a_head_on_ram_lands_on_the_fronts():
    state = after()
    assert propose_ram(state, *state.vehicles.values(), "head_on").locations == ("front", "front")
    assert propose_ram(state, *state.vehicles.values(), "rear").locations[1] != "front"


def test_the_players_see_no_gap_in_the_numbers_and_no_name_twice(campaign):
    raider, combat = (
        sample_designs()["raider"],
        campaign.save_played(run(script() | {"vehicles": [], "people": []})),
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
    seen = sorted(each.name for each in players_view(combat.state).vehicles)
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
        ("b", "2 rounds fired"),
    ]


@given(generated.randoms)
def test_every_offer_can_be_taken_up(rng):
    steps = generated.combat(rng)
    for end in range(1, len(steps), 3):
        state = steps[end].state
        assert len(order_cards(state)) == len(state.order.places)
        for response in (each for offer in offers(steps[: end + 1]) for each in offer.responses):
            assert append(state, response.actions, random_dice(Random(1))).pause is None
