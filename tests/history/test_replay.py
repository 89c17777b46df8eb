"""After a correction, every later action stays in its turn."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.good_sense import RandomFight, doer
from tests.rig import do, run, script
from tracker.files.ruleset_file import shipped_rulesets
from tracker.history.browsing import struck_out
from tracker.history.corrections import correct_die, edit
from tracker.history.difference import difference
from tracker.model import actions as a
from tracker.model.answers import random_dice, wait
from tracker.model.combatants import Ref
from tracker.model.facts import Acted, answers_of
from tracker.model.standing import can_act

NEXT = do("next_turn")


def fight(*actions):
    """Three vehicles, a, b and c, which play in that order. It is a's turn."""
    document = script(NEXT, *actions)
    document["people"] = [{"id": f"{id}1", "vehicle": id, "seat": "wheel", "hp": 30} for id in "abc"]
    document["vehicles"].append(document["vehicles"][1] | {"id": "c"})
    return run(document).steps


def shot(attacker, target):
    return do("hit", attacker=attacker, target=target, location="front", damage=1, open_die=False)


def standing(change):
    state = change.steps[-1].state
    return state.round, state.order.current.id


def told(steps, change):
    return [each.text for each in difference(steps[-1].state, change)]


def test_a_foe_who_is_now_wrecked_loses_its_shot_and_nobody_else_a_turn():
    steps = fight(shot("a", "b"), NEXT, shot("b", "a"), NEXT)
    change = edit(a.Wreck("b"), steps[2:], wait)
    assert standing(change) == (1, "c")
    assert change.steps[-1].state.vehicles["a"] == steps[0].state.vehicles["a"]
    assert told(steps, change)[0].endswith("By then, b can no longer act.")


def test_a_round_that_now_ends_sooner_keeps_its_dice():
    fire = do("condition", target="a", id="fire", location="front")
    steps = fight(fire, shot("a", "c"), NEXT, NEXT, shot("c", "b"), {"do": "next_turn"}, shot("a", "b"))
    change = edit(a.Wreck("c"), steps[3:], wait)
    assert (standing(change), change.pause) == ((2, "a"), None)
    assert answers_of(change.steps[-2].events) == answers_of(steps[-2].events) != []


def without_b(*actions):
    steps = fight(do("condition", target="b", id="fled"), NEXT, shot("c", "a"), *actions)
    return steps, edit(struck_out(steps[2]), steps[2:], wait)


def test_someone_who_can_act_again_plays_after_the_others():
    assert standing(without_b()[1]) == (1, "c")
    assert list(without_b()[1].steps[-1].state.order.waiting()) == [Ref("vehicle", "b")]


def test_a_turn_that_is_missed_for_good_is_named():
    steps, change = without_b(NEXT)
    assert standing(change) == (2, "a")
    assert told(steps, change)[0] == "b could now act in round 1, which is over."


def test_striking_out_a_next_turn_shifts_the_turns():
    steps = fight(NEXT, NEXT)
    assert standing(edit(struck_out(steps[2]), steps[2:], wait)) == (1, "b")


def cards(steps):
    dealt = ((x.state.round, each) for x in steps for each in answers_of(x.events) if each.purpose == "card")
    return {(round, each.about): each.outcome for round, each in dealt}


def deeds(steps):
    return [x for x in steps if any(isinstance(each, Acted) and each.deed for each in x.facts)]


@pytest.mark.parametrize(
    "seed",
    [*range(22), *(n for n in range(22, 120) if shipped_rulesets()[n % 11].key == "wounds-and-raises")],
)
def test_in_a_random_fight_no_correction_moves_a_deed_or_gives_one_to_the_helpless(seed):
    steps, rng = RandomFight(seed).play().steps, Random(seed)
    shots = [n for n, x in enumerate(steps) if isinstance(x.action, a.Attack) and x.action.target]
    for index in rng.sample(shots, min(2, len(shots))):
        past = [replace(x, action=replace(x.action, note=str(n))) for n, x in enumerate(steps[index:])]
        for change in (
            correct_die(0, past, random_dice(rng)),
            edit(struck_out(past[0]), past, random_dice(rng)),
            edit(a.Wreck(past[0].action.target), past, random_dice(rng))
            if not past[0].prior.vehicles[past[0].action.target].wreck
            else edit(replace(past[0].action, modifier=0), past, random_dice(rng)),
        ):
            if past[0].prior.options.initiative_by == "cards":
                old, new = cards(past), cards(change.steps)
                clashes = {x for x in old if x in new and old[x] != new[x]}
                assert all(old[x] in [card for y, card in new.items() if y[0] == x[0]] for x in clashes)
            rounds = {each.action.note: each.prior.round for each in deeds(past[1:])}
            for step in (each for each in change.steps[1:] if each.action.note in rounds):
                assert step.prior.round == rounds[step.action.note]
                assert not doer(step.action) or can_act(step.prior, step.prior[doer(step.action)])


def test_a_card_stays_its_holders_whatever_else_is_dealt():
    steps = RandomFight(
        next(n for n, x in enumerate(shipped_rulesets()) if x.key == "wounds-and-raises")
    ).steps
    dealt = cards(steps[-1:])
    first = next(iter(steps[-1].prior.order.places))
    again = edit(a.Initiative(given=(a.Ranked(**a.ref_to_fields(first), total=0),)), steps[-1:], wait)
    assert cards(again.steps).items() < dealt.items() and not again.pause


@pytest.mark.parametrize(
    ("cause", "sequel", "is_dropped"),
    [
        (do("critical", target="a", item="steering"), do("control", target="a"), True),
        (shot("b", "a"), do("control", target="a"), False),
        (do("wound", who="a1", damage=99), do("speed", target="a", speed=0), True),
        (shot("b", "a"), do("speed", target="a", speed=0), False),
    ],
)
def test_a_sequel_goes_with_its_cause(cause, sequel, is_dropped):
    steps = fight(*({key: value for key, value in each.items() if key != "dice"} for each in (cause, sequel)))
    change = edit(struck_out(steps[2]), steps[2:], wait)
    assert [step for step, _why in change.dropped] == [steps[3]] * is_dropped
