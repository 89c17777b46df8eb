import pytest

from tests.rig import after, deepest_design, do, hit, refusal, rig_document, run, script, top_speed
from tracker.model.actions import Critical
from tracker.model.answers import replay_in_order
from tracker.model.facts import Exploded
from tracker.rules.perform import perform


def critical(item, *dice):
    return do("critical", *dice, target="a", item=item)


@pytest.mark.parametrize(
    ("item", "by_face"),
    [
        ("radio", "1 1 1 2 2 3"),
        ("gun", "1 1 1 2 2 3"),
        ("laser", "1 2 3 3 3+3d6 3+3d6"),
        ("glue", "1 2 2 3 3 3"),
        ("plasma", "2 3 3+5d6+2 3+5d6+2 3+5d6+2 3+5d6+2"),
        ("tubes", "2 3 3 3+2d6+1 3+2d6+1 3+8d6+4"),
    ],
)
def test_each_face_gives_its_degree_and_its_blast(item, by_face):
    start = after(criticals="degrees")
    steps = [perform(start, Critical("a", item), replay_in_order([(face, "typed")])) for face in range(1, 7)]
    blasts = [f"+{step.pause.question.code}" if step.pause else "" for step in steps]
    assert [
        f"{step.state.vehicles['a'].degree[item]}{blast}" for step, blast in zip(steps, blasts, strict=True)
    ] == by_face.split()


def test_a_launcher_with_an_empty_magazine_only_breaks():
    vehicle = after(
        do("miss", attacker="a", weapon="tubes", shots=4), critical("tubes", 6), criticals="degrees"
    ).vehicles["a"]
    assert (vehicle.degree["tubes"], vehicle.degree["rack"], vehicle.armour["core"]) == (3, 0, 5)


def test_a_launcher_with_no_magazine_explodes_for_its_own_code():
    design = rig_document()
    del design["equipment"][13]["ammo"]
    assert (
        after(critical("tubes", 6, 7), design=design, criticals="degrees").vehicles["a"].armour["front"] == 2
    )


def test_engines_are_weighted_by_spaces_and_rounded_once():
    design = rig_document() | {"max_speed": 101}
    design["equipment"].append({"id": "spare", "kind": "engine", "location": "rear", "spaces": 1})
    vehicle = after(critical("engine"), critical("spare"), design=design).vehicles["a"]
    assert top_speed(vehicle) == 80  # 101 × (3 × 90% + 50%) / 4


def test_a_reroll_gives_up_after_twenty_rolls():
    assert (
        after(hit(11, "front", 51, *[20] * 20), dead_critical="reroll").vehicles["a"].structure["front"] == 7
    )


def test_no_roll_is_made_on_a_table_with_nothing_live():
    design = rig_document()
    design["locations"][0]["internal_table"] = {"die": "d6", "rows": [{"low": 1, "high": 6, "hits": "bench"}]}
    assert (
        run(script(hit(11, "front", 96), design=design, dead_critical="reroll")).steps[-1].events[-1].rule
        == "nothing_left"
    )


def test_ignoring_armour_does_not_cover_the_spill():
    state = after(hit(10, "side", 1, ignore_armour=True), overflow="spill")
    assert (state.vehicles["a"].armour["core"], state.vehicles["a"].structure["core"]) == (1, 60)


def test_a_weapon_brings_its_own_specific_damage():
    design = rig_document()
    design["equipment"][2]["specific"] = {"kind": "fire", "damage": "1D"}
    shot = do("hit", 1, 2, target="b", attacker="a", weapon="gun", location="front")
    assert after(shot, design=design).vehicles["b"].armour["front"] == 1


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([do("repair", target="a", item="engine")], "intact"),
        (
            [
                critical("steering"),
                do("set", target="a", figure="kits", value=1),
                do("repair", target="a", item="steering"),
            ],
            "1 left, 2 needed",
        ),
    ],
)
def test_an_impossible_repair_is_refused(actions, cause):
    assert cause in refusal(after, *actions)


def test_a_hundred_nested_explosions_fit_on_the_stack():
    down = [die for magazine in range(2, 101) for die in (20_000, 51, magazine)]
    document = script(critical("m0", *down, 20_000, 51, 1), design=deepest_design()) | {"people": []}
    events = run(document).steps[-1].events
    assert sum(isinstance(event.fact, Exploded) for event in events) == 100
    assert max(event.depth for event in events) == 200
