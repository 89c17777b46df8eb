from random import Random
from statistics import mean, pstdev

import pytest

from tests.rig import refusal
from tracker.model.dice import Dice, read_face, throw
from tracker.model.dice_code import parse, read_code
from tracker.model.tables import table_dice


@pytest.mark.parametrize(
    ("code", "plain", "rolls", "lowest", "highest"),
    [
        (6, "6", 0, 6, 6),
        ("1 000", "1000", 0, 1000, 1000),
        ("D", "d6", 1, 1, 6),
        (" 3 d + 5 ", "3d6+5", 1, 8, 23),
        ("2 D 10", "2d10", 1, 2, 20),
        ("1d6−4", "d6-4", 1, -3, 2),
        ("1d6–1", "d6-1", 1, 0, 5),
        ("d%", "d100", 1, 1, 100),
        ("2W6", "2d6", 1, 2, 12),
        ("1000d1000", "1000d1000", 1, 1000, 1_000_000),
        ("2D6+1D4", "2d6+d4", 2, 3, 16),
        ("d6+d6", "d6+d6", 2, 2, 12),
        ("2d6-1d4", "2d6-d4", 2, -2, 11),
        ("8+1D", "d6+8", 1, 9, 14),
        ("2D+1+2", "2d6+3", 1, 5, 15),
        ("10-1d6", "10-d6", 1, 4, 9),
        ("3d6 x 10", "3d6×10", 1, 30, 180),
        ("3d6*10", "3d6×10", 1, 30, 180),
        ("6d×3+18", "6d6×3+18", 1, 36, 126),
        ("1d6/2", "d6/2", 1, 0, 3),
        ("5-1d6/2", "5-d6/2", 1, 2, 5),
    ],
)
def test_codes_as_books_print_them(code, plain, rolls, lowest, highest):
    read = read_code(code)
    assert (str(read), len(read.terms), read.lowest, read.highest) == (plain, rolls, lowest, highest)


@pytest.mark.parametrize(
    "code",
    [
        *("", "2x6", "2D+", "0D", "d0", "1001D", "d1001", "1D+1000001", "-3", "٣D", "9" * 5000, "2-12"),
        *("2x3d6", "d6/0", "d6x0", "2d6/1d4", "6/12/18", "d6x2x2", "600d6+600d6", "d1000x7+d1000x9+d1000"),
    ],
)
def test_what_is_no_code_or_past_a_limit_is_refused(code):
    assert code[:20] in refusal(read_code, code)


@pytest.mark.parametrize(("code", "stored"), [("2D6 2", "2d62"), ("3D 1", "3d1"), ("2 3d6", "23d6")])
def test_an_ambiguous_space_is_refused_but_a_stored_code_plays_as_it_did(code, stored):
    assert ("ambiguous" in refusal(read_code, code), str(parse(code))) == (True, stored)


def test_a_multiple_multiplies_each_terms_dice_and_each_number():
    assert [str(parse(code).times(4)) for code in ("2D+1", "d6x10-d4+2")] == ["8d6+4", "4d6×10-4d4+8"]


def test_a_d66_shows_only_its_digits():
    rng, dice = Random(1), table_dice("d66")
    assert {throw(rng, dice) for _ in range(2000)} == {10 * a + b for a in range(1, 7) for b in range(1, 7)}


@pytest.mark.parametrize(
    ("typed", "die", "value"), [("00", "d100", 100), ("0", "d10", 10), ("07", "d100", 7), ("0", "d100", 0)]
)
def test_real_dice_show_zeros(typed, die, value):
    assert read_face(typed, table_dice(die)) == value


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (3, 6), (200, 6), (200, 100), (60, 1000)])
def test_every_way_of_throwing_is_fair(count, sides):
    rng = Random(1)
    sums = [throw(rng, Dice(count, sides)) for _ in range(4000)]
    spread = (count * (sides**2 - 1) / 12) ** 0.5
    assert mean(sums) == pytest.approx(count * (sides + 1) / 2, abs=spread / 15)
    assert pstdev(sums) == pytest.approx(spread, rel=0.05)
