"""An edit keeps each die with the question that it answered."""

import pytest
from msgspec.structs import replace

from tests.rig import do, run, script
from tracker.history.corrections import edit
from tracker.history.edits import as_outcome
from tracker.model.answers import wait
from tracker.model.facts import answers_of


def rolls(step, purpose):
    return [each.value for each in answers_of(step.events) if each.purpose == purpose]


@pytest.mark.parametrize("specific", [None, {"kind": "fire", "damage": 1}])
def test_a_burst_keeps_its_locations_as_a_hit_or_as_an_attack(specific):
    burst = {"do": "hit", "target": "b", "damage": 1, "hits": 3, "open_die": False, "specific": specific}
    step = run(script(burst)).steps[-1]
    attack = edit(as_outcome(step.action, "attack"), [step], lambda _question: (1, "typed")).steps[-1]
    again = edit(as_outcome(attack.action, "hit"), [attack], wait).steps[-1]
    assert len(set(rolls(step, "location"))) == 3
    assert rolls(attack, "location") == rolls(again, "location") == rolls(step, "location")


def test_a_new_chance_keeps_the_confirming_die():
    step = run(script(do("hit", 6, 70, target="b", location="front", damage=1))).steps[-1]
    edited = edit(replace(step.action, chance=60), [step], wait)
    assert (edited.pause, rolls(edited.steps[-1], "confirm")) == (None, [70])
