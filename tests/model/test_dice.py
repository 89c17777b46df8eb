from random import Random
from statistics import mean, pstdev

import pytest

from tests.rig import refusal
from tracker.model.dice import Dice, parse, read_face, throw


@pytest.mark.parametrize(
    ("code", "dice"),
    [
        (6, Dice(0, 6, 6)),
        ("D", Dice(1, 6)),
        ("2D", Dice(2, 6)),
        (" 3 d + 5 ", Dice(3, 6, 5)),
        ("1d6−4", Dice(1, 6, -4)),
        ("D100", Dice(1, 100)),
        ("1000d1000", Dice(1000, 1000)),
    ],
)
def test_a_code_ignores_case_and_spaces(code, dice):
    assert parse(code) == dice


@pytest.mark.parametrize(
    "code", ["", "2x6", "2D+", "0D", "d0", "1001D", "d1001", "1D+1000001", "-3", "٣D", "9" * 5000]
)
def test_what_is_no_code_or_past_a_limit_is_refused(code):
    assert code[:20] in refusal(parse, code)


def test_a_multiple_multiplies_the_modifier_too():
    assert str(parse("2D+1").times(4)) == "8d6+4"


@pytest.mark.parametrize(
    ("typed", "die", "value"), [("00", "d100", 100), ("0", "d10", 10), ("07", "d100", 7), ("0", "d100", 0)]
)
def test_real_dice_show_zeros(typed, die, value):
    assert read_face(typed, parse(die)) == value


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (3, 6), (200, 6), (200, 100), (60, 1000)])
def test_every_way_of_throwing_is_fair(count, sides):
    rng = Random(1)
    sums = [throw(rng, count, sides) for _ in range(4000)]
    spread = (count * (sides**2 - 1) / 12) ** 0.5
    assert mean(sums) == pytest.approx(count * (sides + 1) / 2, abs=spread / 15)
    assert pstdev(sums) == pytest.approx(spread, rel=0.05)
