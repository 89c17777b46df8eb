import pytest

from tests.rig import after, do, hit, refusal, run, script, top_speed
from tracker.history.corrections import correct_die
from tracker.model.answers import replay_in_order
from tracker.model.facts import answers_of
from tracker.model.standing import lacks_driver


def test_a_ruled_outcome_forges_no_die():
    step = run(script(hit(11, "front", {"ruled": "1"}, {"ruled": "radio"}))).steps[-1]
    assert [(each.origin, each.value) for each in answers_of(step.events)] == [("ruled", None)] * 2
    assert step.state.vehicles["a"].degree["radio"] == 3


def test_a_veto_holds_even_on_a_destroyed_location():
    step = run(script(hit(50, "side", 1), hit(1, "side", {"ruled": "0"}))).steps[-1]
    assert step.events[-1].fact.count == 0


def test_a_die_of_damage_cannot_be_ruled():
    assert "not a possible ruling" in refusal(after, hit("1D", "front", {"ruled": "6"}))


def test_an_override_holds_until_it_is_lifted():
    ruled = do("set", target="a", figure="max_speed", value=70), do("critical", target="a", item="engine")
    assert top_speed(after(*ruled).vehicles["a"]) == 70
    assert (
        top_speed(after(*ruled, do("set", target="a", figure="max_speed", value=None)).vehicles["a"]) == 162
    )


def test_tearing_off_takes_the_contents_without_exploding_and_unseats():
    state = after(do("tear_off", target="a", location="core"))
    vehicle = state.vehicles["a"]
    assert (vehicle.structure["core"], vehicle.degree["rack"], vehicle.stock["rack"]) == (0, 3, 0)
    assert state.people["pc"].vehicle is None


def test_changing_to_a_taken_seat_swaps():
    state = after(do("seat", who="pc", vehicle="a", seat="wheel"))
    assert (state.people["pc"].seat, state.people["npc"].seat) == ("wheel", "hatch")


@pytest.mark.parametrize("action", [do("seat", who="npc"), do("amend", who="npc", hp=0)])
def test_no_driver_when_the_seat_is_empty_or_they_are_down(action):
    assert [lacks_driver(state, state.vehicles["a"]) for state in (after(), after(action))] == [False, True]


def test_a_vehicle_keeps_its_key_in_any_order():
    state = after(do("order", vehicles=["b", "a"]))
    assert [(each.id, each.key) for each in state.vehicles.values()] == [("b", 2), ("a", 1)]


def test_a_ruling_is_held_to_the_magazine_limit():
    assert "past the limit" in refusal(
        after, do("set", target="a", figure="rounds", part="rack", value=10_001)
    )


def test_a_correction_keeps_later_answers_asks_new_questions_and_drops_the_impossible():
    past = run(
        script(hit(11, "front", 51, 7), do("miss", attacker="a", weapon="gun"), hit(1, "front", 40))
    ).steps[1:]
    corrected = correct_die(1, past, replay_in_order([(3, "typed")]))
    assert [type(step.action).__name__ for step in corrected.steps] == ["Hit", "Hit"]
    assert "gun is destroyed" in corrected.dropped[0][1].say()
    assert [each.value for each in answers_of(corrected.steps[1].events)] == [40]
    assert correct_die(0, past, replay_in_order([(81, "typed")])).pause.question.purpose == "internal"


def test_a_correction_never_moves_a_die_to_another_hit_of_the_burst():
    past = run(script(hit(11, "front", 60, 4, 1, 60, 7, hits=2))).steps[1:]
    (step,) = correct_die(0, past, replay_in_order([(6, "typed")])).steps
    assert [each.value for each in answers_of(step.events)] == [6, 60, 7]


def test_a_correction_ticks_off_the_same_reminder_and_no_other():
    past = run(script(hit(11, "front", 1), do("wound", who="pc", damage=3), do("done", who="pc"))).steps[1:]
    corrected = correct_die(0, past, replay_in_order([(51, "typed"), (9, "typed")]))
    assert [each.kind for each in corrected.steps[-1].state.reminders] == ["crew_hit"]


def test_hundreds_of_reminders_keep_their_order():
    wounds = [do("wound", who="pc", damage=number) for number in range(1, 301)]
    state = after(*wounds, do("done", who="pc", number=200))
    assert [int(each.code) for each in state.reminders] == [*range(1, 200), *range(201, 301)]
