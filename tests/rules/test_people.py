import pytest

from tests.rig import after, do, refusal
from tracker.files.state_file import state_document

COLUMNS = [{"damage": 6, "recoil": 1}, {"damage": 9, "recoil": 2}]


def hp(*actions, who="npc", **settings):
    return after(*actions, **settings).people[who].hp


@pytest.mark.parametrize(
    ("figures", "left"),
    [({}, 10), ({"helmet": 1}, 16), ({"organic": False}, 15), ({"armour": 9, "endurance": 1}, 12)],
)
def test_only_a_bare_organic_head_doubles_and_after_protection(figures, left):
    person = {"id": "x", "hp": 20, **figures}
    assert hp(do("wound", 1, who="x", damage=5), who="x", people=[person], head_doubles=True) == left


def test_a_non_lethal_wound_never_raises_hit_points():
    harms = (
        do("wound", who="npc", damage=99, located=False),
        do("wound", who="npc", damage=9, located=False, non_lethal=True),
    )
    assert hp(*harms) == 0


def test_a_crew_hit_of_no_force_still_rolls_or_reminds():
    state = after(do("critical", 2, 6, 3, target="a", item="wheel"), do("critical", target="a", item="hatch"))
    assert state.people["npc"].hp == 26
    assert state_document(state)["reminders"] == [{"who": "pc", "kind": "crew_hit", "force": 0}]


def test_harm_of_nothing_leaves_no_reminder():
    assert after(do("wound", who="pc", damage=0), do("fall", who="pc", height=1)).reminders == ()


def test_an_untracked_person_gets_one_reminder_with_all_that_is_due():
    (reminder,) = after(do("fall", who="pc", height=5, rules="cops")).reminders
    assert (reminder.kind, reminder.code, reminder.fa, reminder.ignore_armour) == ("harm", "4d6", 6, True)


@pytest.mark.parametrize(("strength", "left"), [(4, 30), (5, 29), (9, 29), (10, 26), (99, 26)])
def test_a_strike_reads_one_column_for_each_five_and_stops_at_the_last(strength, left):
    assert (
        hp(do("strike", attacker="pc", who="npc", strength=strength, columns=COLUMNS, part="torso")) == left
    )


def test_people_drown_in_the_order_they_were_listed():
    drowning = [do("drown", who=who, cool=0) for who in ("x", "pc")]
    assert [each.who for each in after(*drowning, do("next_round"), people=[{"id": "x"}]).reminders] == [
        "pc",
        "x",
    ]


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (do("poison", who="npc", successes=1, rows=[{"successes": 1, "damage": 2}]), "row for 0 successes"),
        (do("strike", attacker="pc", strength=9, columns=COLUMNS), "either on a person"),
        (do("wound", who="pc", damage=1, part="tail"), "“tail” is unknown"),
    ],
)
def test_impossible_harm_is_refused(action, cause):
    assert cause in refusal(after, action)
