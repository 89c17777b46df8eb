import pytest

from tests.rig import refusal
from tracker.files.cells import decimal_number
from tracker.files.pasted import parse_rows
from tracker.model.dice import D100
from tracker.model.tables import Row

NAMES = {"front": "Avant", "rear": "Arrière", "pod": "Pod 2"}


@pytest.mark.parametrize(
    "text",
    [
        "01-50\tAvant\n51\tPod 2\n52-00\tArrière",
        "Table 1\r\nd100\tLocalisation\r\n\r\n01 – 50\tAVANT\r\n51\tpod 2\r\n52 — 100\tarriere\r\n",
        "1\t50\tfront\n51\t51\tpod\n52\t100\trear\n",
        "Avant\t01-50\nPod 2\t51\nArrière\t52 à 00",
        "01-50 Avant\n51 Pod 2\n52 - 00: Arrière",
        '"01-50";"Avant";50%\n51;Pod 2;1%\n52-00;Arrière;49%',
    ],
)
def test_rows_as_people_paste_them(text):
    assert parse_rows(text, D100, NAMES) == [Row(1, 50, "front"), Row(51, 51, "pod"), Row(52, 100, "rear")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1-50\tAvant\n51-100\tToit", "line 2: “Toit” is unknown"),
        ("01/05/2026\tAvant\n6-100\tArrière", "line 1: “01/05/2026” is not a range"),
        ("janv-50\tAvant\n51-100\tArrière", "line 1: “janv-50” is not a range"),
        ("50-1\tAvant", "runs backwards"),
        ("hello", "No range was found"),
    ],
)
def test_a_bad_row_is_named_by_its_line(text, message):
    assert message in refusal(parse_rows, text, D100, NAMES)


@pytest.mark.parametrize("text", ["1,5", "1.5", " 1,50 "])
def test_a_number_is_typed_in_the_users_own_way(text):
    assert decimal_number(text) == 1.5
