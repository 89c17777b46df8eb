"""Every reader gives a right result or a clear refusal, never a traceback."""

import json
from contextlib import contextmanager
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests import generated, workbooks
from tests.rig import rig_document, run
from tracker.files.catalogue import checked_gear
from tracker.files.design_file import all_problems, parse_design
from tracker.files.pasted.names import Targets
from tracker.files.pasted.tables import read_pasted
from tracker.files.script_export import script_document
from tracker.files.spreadsheets.lists import open_lists, pasted_lists, things_in
from tracker.model.dice_code import read_code
from tracker.model.refusal import Refused
from tracker.reports.combat_log import CombatLog
from tracker.reports.export import WRITERS

ODD = [
    None,
    True,
    0,
    -1,
    1.5,
    10**30,
    float("nan"),
    float("inf"),
    "",
    "\0",
    "\ud800",
    "{x}",
    "a",
    "l0",
    "i0",
    "2D",
    [],
    {},
    [[]],
    [{}],
    {"do": []},
]


@contextmanager
def clear_or_right():
    try:
        yield
    except Refused as refusal:
        assert str(refusal).encode()


def mutate(rng, document):
    slots = []

    def walk(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            slots.append((node, key))
            if isinstance(node[key], dict | list):
                walk(node[key])

    walk(document)
    # Each field's name is as likely as any other, however often it occurs.
    name = rng.choice(sorted({str(key) for _node, key in slots}))
    node, key = rng.choice([slot for slot in slots if str(slot[1]) == name])
    donor, donated = rng.choice(slots)
    if rng.random() < 0.2:
        del node[key]
    else:
        node[key] = json.loads(json.dumps(rng.choice([*ODD, donor[donated], donor[donated]])))
    return document


def texts(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=40).map("".join)


@given(texts(*"0169dDw%x/!+-− "))
def test_dice_codes(text):
    with clear_or_right():
        code = read_code(text)
        assert read_code(str(code)) == code


@given(generated.randoms)
def test_designs(rng):
    for _ in range(20):
        with clear_or_right():
            assert all_problems(parse_design(mutate(rng, rig_document()))) == []


@given(generated.randoms)
def test_scripts(rng):
    text = json.dumps(script_document("x", generated.combat(rng, 15)))
    for _ in range(12):
        with clear_or_right():
            played = run(mutate(rng, json.loads(text)))
            assert "".join(WRITERS["text"](CombatLog(played.name, played.steps))).encode()


@given(
    texts("weapon", "ammo", "seat", "2D", "6", "x", "fire", ",", ",", ",", ";", '"', "\n", "\r", "\0", "-")
)
@example('"' + "x" * 200_000)
def test_spreadsheets(rows):
    with clear_or_right():
        for gear in things_in(pasted_lists("name,kind,damage,rounds,specific\n" + rows)):
            fields = {name: getattr(gear, name) for name in gear.__struct_fields__}
            assert checked_gear(fields) == gear


@given(
    texts(
        "01",
        "00",
        "0",
        "5",
        "12",
        "-",
        " – ",
        "+",
        ",",
        " or less",
        "<",
        "*",
        "d6",
        *"\t\n\n;| ",
        "Front",
        "²",
        "٣",
    )
)
def test_pasted_rows(text):
    targets = Targets({"front": "Front"})
    with clear_or_right():
        for pasted in read_pasted(text, "d100", targets).tables:
            rows = pasted.table(targets, {}).rows
            assert rows
            assert all(0 <= row.low <= row.high and row.hits in ("front", None) for row in rows)


@pytest.mark.parametrize("name", workbooks.WRITERS)
def test_damaged_spreadsheets(tmp_path, name):
    path = workbooks.WRITERS[name](tmp_path / name, {"Armes": workbooks.ARMOURY})
    whole, rng = path.read_bytes(), Random(1)
    for _ in range(60 if path.suffix in (".csv", ".txt") else 8):  # each workbook takes a process
        data = bytearray(whole[: rng.choice((len(whole), rng.randrange(1, len(whole))))])
        data[rng.randrange(len(data))] = rng.randrange(256)
        path.write_bytes(data)
        with clear_or_right():
            assert all(each.name for each in things_in(open_lists(path)))


def test_an_xls_that_states_its_first_row_below_its_last_is_still_read(tmp_path):
    path = workbooks.WRITERS["LIST.XLS"](tmp_path / "list.xls", {"Armes": workbooks.ARMOURY})
    clean, data = things_in(open_lists(path)), bytearray(path.read_bytes())
    data[data.index(b"\x00\x02\x0e\x00") + 4] = 103  # the first row, in the DIMENSIONS record
    path.write_bytes(data)
    assert things_in(open_lists(path)) == clean != []
