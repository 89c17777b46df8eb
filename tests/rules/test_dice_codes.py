"""Sums, factors and the d66, as the rules roll them."""

import pytest
from msgspec.structs import replace

from tests.rig import after, do, hit, refusal, rig_document, run, script
from tracker.files.script_export import script_document
from tracker.model.actions import Hit
from tracker.model.answers import replay_in_order
from tracker.model.facts import DamageRolled, Exploded
from tracker.rules.perform import perform
from tracker.text.questions import question_text


def facts(played, kind):
    return [event.fact for event in played.steps[-1].events if isinstance(event.fact, kind)]


@pytest.mark.parametrize(
    ("code", "dice", "total"), [("2d6-1d4", (5, 3), 2), ("1d4-1d6", (1, 6), 0), ("d6x2+d6/2+1", (1, 3), 4)]
)
def test_each_term_is_one_roll_in_the_order_written(code, dice, total):
    played = run(script(hit(code, "front", *dice), open_die=False))
    assert facts(played, DamageRolled)[0].total == total


def test_a_typed_term_is_asked_for_alone():
    step = perform(
        after(), Hit(target="a", location="front", damage="2d6x3+d4"), replay_in_order([(7, "typed")])
    )
    assert question_text(step) == "Weapon damage: d4 (these dice alone, out of 2d6×3+d4)"


def test_a_magazine_multiplies_each_terms_dice():
    design = rig_document()
    magazine = next(each for each in design["equipment"] if each["kind"] == "ammo")
    magazine |= {"damage": "1d6x2+1d4+1", "rounds": 3}
    played = run(script({"do": "critical", "target": "a", "item": magazine["id"]}, design=design))
    event = next(each for each in played.steps[-1].events if isinstance(each.fact, Exploded))
    first, second = event.answers[-2:]
    assert (str(first.dice), str(second.dice)) == ("3d6", "3d4")
    assert event.fact.total == 2 * first.value + second.value + 3


@pytest.mark.parametrize(("dice", "hits"), [((3, 4, 1), 1), ((3, 3), 0), (({"ruled": "no"},), 0)])
def test_a_test_may_be_a_sum(dice, hits):
    test = {"die": "d6+d4", "succeeds": "over", "against": 7, "skill": 0}
    attack = do("attack", *dice, target="a", location="front", damage="d2")
    assert len(facts(run(script(attack, test=test, open_die=False)), DamageRolled)) == hits


def d66_script(low, *dice):
    design = rig_document()
    rows = [
        {"low": low, "high": 26, "hits": "front"},
        {"low": 27 if low == 1 else 31, "high": 66, "hits": "rear"},
    ]
    design["hit_tables"] = [{"id": "any", "die": "d66", "rows": rows}]
    return script(do("hit", *dice, target="a", damage=0), design=design, open_die=False)


def test_a_d66_is_read_as_digits_unless_its_table_starts_at_one():
    assert "each of its digits" in refusal(run, d66_script(11, 28))
    assert [run(d66_script(*each)).steps[-1].events[0].fact.location for each in ((11, 26), (1, 28))] == [
        "front",
        "rear",
    ]


def test_a_stored_code_with_a_space_is_exported_as_it_was_played():
    *earlier, last = run(script({"do": "hit", "target": "a", "damage": "2d62"})).steps
    document = script_document("", [*earlier, replace(last, action=replace(last.action, damage="2D6 2"))])
    assert run(document).steps[-1].state == last.state
