import json
from typing import get_args

import pytest
from hypothesis import given

from tests import generated
from tests.rig import RIG, refusal, rig_document
from tracker.files.design_file import all_problems, parse_design, read_design, write_design
from tracker.files.disk import file_name
from tracker.files.samples import sample_designs, template
from tracker.model.design import Chassis
from tracker.model.refusal import Refused
from tracker.text.language import explain, set_language


def changed(*changes):
    document = rig_document()
    for *path, last, value in changes:
        node = document
        for step in path:
            node = node[step]
        node[last] = value
    return document


MISTAKES = [
    (("hit_tables", 0, "rows", 1, "low", 34), "hit_tables[0].rows[1]: Gap: no row covers 31–33."),
    (("hit_tables", 1, "rows", 1, "low", 3), "hit_tables[1].rows[1]: Overlap: two rows cover 3."),
    (("internal_table", "rows", 15, "high", 21), "internal_table.rows[15]: 16–21 is outside what d20 rolls"),
    (("hit_tables", 0, "rows", 0, "hits", None), "hit_tables[0].rows[0].hits: The row 1–30 must name"),
    (("equipment", 2, "ammo", "radio"), "equipment[2].ammo: “radio” is unknown"),
    (("equipment", 0, "location", "roof"), "equipment[0].location: “roof” is unknown"),
    (("equipment", 1, "rounds", 3), "equipment[1].rounds: An item of kind “steering” has no “rounds”"),
    (("equipment", 5, "id", "cells"), "equipment[5].id: Duplicate id: “cells”"),
    (("locations", 0, "armor", 3), "locations[0]: Unknown field “armor”. Is it “armour”?"),
    (
        ("locations", 3, "spills_to", "side"),
        "locations[3].spills_to: The spills form a loop: core → side → core.",
    ),
    (("locations", 2, "structure", -1), "locations[2].structure: -1 is not from 0 to 1000000."),
    (("max_speed", 1_000_001), "max_speed: 1000001 is not from 0 to 1000000."),
    (("name", "x" * 201), "past the limit of 200 characters"),
    (("equipment", 14, "damage", "1001D"), "equipment[14].damage: “1001D” is past the limit"),
]
ALONE = [
    (("version", 2), "version: Version 2 is newer"),
    (("format", "vehicle-tracker/script"), "format: The format must be “vehicle-tracker/design”"),
    (("locations", 0, "armour", "10"), 'locations[0].armour: "10" is not a whole number.'),
    (("locations", 0, "armour", True), "true is not a whole number."),
    (("hit_tables", 0, "die", "d100+1"), "hit_tables[0].die: A table takes one to three dice"),
    (("internal_table", None), "No internal table serves: front, side, rear, core."),
    (
        ("locations", [{"id": str(n), "armour": 1, "structure": 1} for n in range(33)]),
        "33 entries are past the limit of 32",
    ),
    (
        ("equipment", 14, {"id": "rack", "kind": "ammo", "location": "core", "damage": "3D", "rounds": 7000}),
        "20000 dice in the blast",
    ),
]


@pytest.mark.parametrize(("change", "message"), MISTAKES + ALONE)
def test_a_mistake_is_told_with_its_place_and_its_value(change, message):
    assert message in refusal(parse_design, changed(change))


def test_every_mistake_is_told_at_once():
    told = refusal(parse_design, changed(*(change for change, _message in MISTAKES)))
    assert [message for _change, message in MISTAKES if message not in told] == []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b'{"a":\n}', "Line 2, column 1"),
        (b'{"name": "a", "name": "b"}', "“name” is written twice"),
        ('{"name": "é"}'.encode("cp1252"), "not UTF-8"),
        (b"[" * 100_000, "nested too deep"),
        (b" " * (2**20 + 1), "limit of 1 MB"),
    ],
    ids=["syntax", "twice", "encoding", "deep", "large"],
)
def test_a_bad_file_is_named(tmp_path, data, message):
    (path := tmp_path / "bad.json").write_bytes(data)
    told = refusal(read_design, path)
    assert told.startswith(str(path))
    assert message in told


def test_a_bom_and_windows_line_ends_change_nothing(tmp_path):
    (path := tmp_path / "rig.json").write_bytes(
        json.dumps(rig_document(), indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert read_design(path) == RIG


def test_a_whole_number_may_have_a_point(tmp_path):
    (path := tmp_path / "rig.json").write_text(json.dumps(rig_document() | {"version": 1.0, "range": 600.0}))
    assert read_design(path) == RIG


@given(generated.randoms)
def test_a_design_comes_back_as_it_was_written(tmp_path, rng):
    design = generated.design(rng)
    write_design(design, tmp_path / "design.json")
    assert read_design(tmp_path / "design.json") == design


def test_every_sample_and_template_can_fight():
    designs = [*sample_designs().values(), *map(template, get_args(Chassis))]
    assert [all_problems(each) for each in designs] == [[]] * len(designs)


@pytest.mark.parametrize(
    ("name", "file"),
    [("../a/b", "_a_b.pdf"), ("CON", "_CON.pdf"), ("Été <b>", "Été _b_.pdf"), ("..", "_.pdf")],
)
def test_a_name_is_never_a_path(name, file):
    assert file_name(name, "pdf") == file


def test_a_syntax_error_is_told_in_french_too(tmp_path):
    set_language("fr")
    (path := tmp_path / "bad.json").write_text('{"a": 1 "b": 2}')
    with pytest.raises(Refused) as caught:
        read_design(path)
    assert "il manque une virgule" in explain(caught.value)
