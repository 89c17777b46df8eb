import json

import pytest

from tests.rig import CASES, refusal, run
from tracker.files.state_file import state_document


def cases(*names):
    found = [case for name in names for case in json.loads((CASES / f"{name}.json").read_text())]
    return pytest.mark.parametrize("case", found, ids=lambda case: case["name"])


def part_of(state, expected):
    return (
        {key: part_of(state[key], value) for key, value in expected.items()}
        if isinstance(expected, dict)
        else state
    )


@cases("silicium", "twin_galaxies_and_cops")
def test_rule(case):
    state = state_document(run(case["script"]).steps[-1].state)
    assert part_of(state, case["expect"]) == case["expect"]


CAUSES = {
    "too few dice": "actions[0].dice: Too few dice",
    "too many dice": "actions[0].dice: Too many dice",
    "a 7 on a d6": "d6 cannot show 7",
    "an unknown location": "actions[0].location: “roof” is unknown",
    "a code that is not one": "“2x6” is not a dice code",
    "a million dice": "past the limit: 1 to 1000 dice",
    "a misspelt field": "Unknown field “ignore_armor”. Is it “ignore_armour”?",
    "a destroyed weapon fires": "actions[1].weapon: gun is destroyed",
    "more shots than rounds": "3 left, 4 needed",
    "repairing what is destroyed": "radio is destroyed: it cannot be repaired",
    "nothing to undo": "nothing to undo",
}


@cases("refused")
def test_refusal_names_its_cause(case):
    assert CAUSES[case["name"]] in refusal(run, case["script"])
