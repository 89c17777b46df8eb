"""A shot's `total` and `item`."""

from tests.rig import after, do, refusal


def shot(*dice, **fields):
    return do("hit", *dice, target="a", **fields)


def test_a_total_replaces_the_code_the_bonus_and_the_open_die():
    state = after(shot(location="front", total=4, bonus=9, attacker="b", weapon="gun"))
    assert (state.vehicles["a"].armour["front"], state.vehicles["b"].stock["belt"]) == (6, 2)


def test_an_item_takes_one_critical_with_no_check_if_anything_gets_through():
    held, through = (after(shot(item="engine", total=total)).vehicles["a"] for total in (10, 11))
    assert (held.degree["engine"], through.degree["engine"], through.structure["front"]) == (0, 1, 7)


def test_an_item_cannot_go_with_a_location_or_a_person():
    assert "either a “location” or an “item”" in refusal(
        after, shot(item="engine", location="front", total=1)
    )
    assert "Only a vehicle" in refusal(after, do("hit", who="npc", item="engine", total=1))


def test_a_wound_is_remembered_on_its_limb():
    state = after(do("wound", who="npc", damage=20, part="left_arm"))
    assert list(state.people["npc"].wounds) == ["left_arm"]
