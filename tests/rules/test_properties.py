"""What holds for every design, ruleset, action and sequence of dice."""

from random import Random
from typing import get_args

from hypothesis import given
from msgspec import json

from tests import generated
from tracker.model import actions
from tracker.model.answers import Unanswered, replay_in_order
from tracker.model.facts import AnyFact, DamageRolled, Event, Exploded, Spilled, Struck, answers_of, fold
from tracker.model.state import State
from tracker.rules.perform import perform
from tracker.text.rulebook import RULES


def test_the_generator_reaches_every_action_fact_and_rule():
    steps = [step for seed in range(400) for step in generated.combat(Random(seed))]
    assert {type(step.action) for step in steps} == set(get_args(actions.Action))
    assert {type(event.fact) for step in steps for event in step.events} == set(get_args(AnyFact))
    cited = {
        event.rule for step in steps for event in step.events if event.rule not in step.state.ruleset.cited
    }
    assert cited == set(RULES) - {"own_check"}


@given(generated.randoms)
def test_every_cascade_ends_and_nothing_explodes_twice(rng):
    for step in generated.combat(rng):
        blasts = [
            (each.fact.vehicle, each.fact.item) for each in step.events if isinstance(each.fact, Exploded)
        ]
        assert step.pause is None
        assert len(set(blasts)) == len(blasts)
        assert all(step.state.vehicles[vehicle].degree[item] == 3 for vehicle, item in blasts)


def points(vehicle):
    return sum(vehicle.armour.values()) + sum(vehicle.structure.values())


@given(generated.randoms)
def test_points_lost_add_up(rng):
    for step in generated.combat(rng, own_game=False):
        amount = None
        lost = dict.fromkeys(step.prior.vehicles, 0)
        for event in step.events:
            fact = event.fact
            if isinstance(fact, DamageRolled | Exploded | Spilled):
                amount = fact.amount if isinstance(fact, Spilled) else fact.total
            elif event.rule == "shield":
                amount -= fact.before - fact.after
            elif isinstance(fact, Struck):
                lost[fact.vehicle] += fact.lost
                if event.rule != "ruling":
                    absorbed = 0 if event.rule == "ignore_armour" else min(amount, fact.armour[0])
                    assert absorbed + fact.structure[0] - fact.structure[1] + fact.overflow == amount
                    assert fact.armour[1] == (0 if fact.destroys else fact.armour[0] - absorbed + fact.held)
                    assert min(*fact.armour, *fact.structure, fact.overflow) >= 0
        for id in lost.keys() & step.state.vehicles.keys():
            assert points(step.prior.vehicles[id]) - points(step.state.vehicles[id]) == lost[id]


@given(generated.randoms)
def test_the_stored_events_fold_to_the_live_state(rng):
    state = State()
    for step in generated.combat(rng):
        state = fold(state, json.decode(json.encode(step.events), type=tuple[Event, ...]))
        assert (state, list(state.vehicles)) == (step.state, list(step.state.vehicles))
        assert json.decode(json.encode(step.action), type=actions.Action) == step.action


def never(question):
    raise Unanswered(question)


@given(generated.randoms)
def test_an_action_is_a_pure_function_of_its_answers_and_can_pause_at_any_of_them(rng):
    for step in generated.combat(rng):
        before, replies = repr(step.prior), [each.reply for each in answers_of(step.events)]
        assert perform(step.prior, step.action, replay_in_order(replies)) == step
        if rolls := [index for index, each in enumerate(answers_of(step.events)) if each.count]:
            at = rng.choice(rolls)
            paused = perform(step.prior, step.action, replay_in_order(replies[:at], never))
            assert paused.pause
            assert paused.events == step.events[: len(paused.events)]
        assert repr(step.prior) == before
