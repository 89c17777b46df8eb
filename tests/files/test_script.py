import pytest
from hypothesis import given

from tests import generated
from tests.rig import after, do, hit, refusal, run, script
from tracker.files.script_export import script_document


@given(generated.randoms)
def test_undo_then_redo_changes_nothing(rng):
    steps = generated.combat(rng)
    document = script_document("x", steps)
    depth = rng.randint(0, next(n for n, step in enumerate(reversed(steps)) if step.is_opening))
    document["actions"] += [{"do": "undo"}] * depth
    assert run(document).steps[-1].state == steps[-1 - depth].state
    document["actions"] += [{"do": "redo"}] * depth
    assert run(document).steps[-1].state == steps[-1].state


def test_an_action_after_an_undo_ends_what_could_be_redone():
    assert "actions[3]: There is nothing to redo" in refusal(
        after, do("next_round"), do("undo"), do("next_round"), do("redo")
    )


def test_a_seed_fixes_the_dice():
    document = script(*[{"do": "hit", "target": "a", "damage": "4D"}] * 5)
    assert run(document, 1).steps == run(document, 1).steps != run(document, 2).steps


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"vehicles": [{"id": "a", "design": "gone.json"}]},
            "vehicles[0].design: The file “gone.json” cannot be used",
        ),
        ({"vehicles": [{"id": str(n), "design": "rig.json"} for n in range(201)]}, "past the limit of 200"),
        ({"vehicles": [{"id": "a", "design": "rig.json"}] * 2}, "vehicles[1].id: Duplicate id"),
        (
            {"vehicles": [{"id": "a", "design": "rig.json", "fleet": {"member": 1, "revision": 1}}]},
            "Unknown field “fleet”",
        ),
        ({"people": [{"id": "x", "vehicle": "a", "seat": "engine"}]}, "people[0].seat: “engine” is unknown"),
        ({"people": [{"id": id, "vehicle": "a", "seat": "wheel"} for id in "xy"]}, "already taken"),
        ({"options": {"criticals": "cops"}}, "options.criticals: “cops” is unknown"),
        ({"actions": [hit(1, "front", hits=101)]}, "actions[0].hits: 101 is not from 1 to 100"),
        ({"actions": [hit(1, "front", attacker="b", weapon="gun")]}, "either “damage”"),
        ({"actions": [hit("1D", "front", "3")]}, 'actions[0].dice[0]: "3" is not a whole number'),
        ({"actions": [hit(1, "front", shots=2)]}, "either “damage”"),
        ({"actions": [do("start"), do("start")]}, "actions[1]: The combat has already started"),
        ({"actions": [do("blast", victims=[{"who": "x", "damage": 1}])]}, "actions[0].victims[0].who"),
        ({"actions": [do("begin")]}, "actions[0].do: “begin” is unknown"),
    ],
)
def test_a_bad_script_is_refused_with_its_place(change, message):
    assert message in refusal(run, script() | change)
