"""Weapon lists and tables, from a file or the clipboard."""

import pytest

from tests import workbooks
from tests.rig import HOSTILE
from tracker.model.tables import Row


def catalogue_names(gm):
    return [each.name for each in gm.screen.editor_view.catalogue.list.rows.items]


def test_a_french_workbook_comes_in_with_one_key_and_is_shown(gm, tmp_path):
    gm.drop(workbooks.xlsx(tmp_path / "armes.xlsx", {"Armes": workbooks.ARMOURY}))
    assert "3 new items" in gm.texts()
    gm.press("Return")
    assert catalogue_names(gm) == ["Cloueuse « Sœur Anne »", "Harpon à vapeur", "Écumoire"]
    gm.choose("Kind", "Seat")
    assert {each.kind for each in gm.screen.editor_view.catalogue.list.rows.items} == {"seat"}
    gm.press("Ctrl+Z")
    gm.choose("Kind", "Just imported")
    assert catalogue_names(gm) == []


def test_columns_are_changed_and_marked_lines_are_mended_or_skipped(gm):
    gm.app.clipboard().setText(
        f"Gizmo\tOuch\tReach\nBow\t1d6\t80\nSling\t2D6 2\t20\nHeavy ones\nClub\tbig\n{HOSTILE[0]}\t1d4\t5"
    )
    gm.press("Ctrl+2")
    gm.pick("Parts", "Catalogue", "Paste a list")
    assert "2 lines are left out, unless they are mended" in gm.texts()
    gm.press("F2", "Ctrl+A")
    gm.type("2D6+2")
    gm.press("Return")
    gm.choose("Column: Reach", "Range")
    gm.click("Import")
    assert "Left out: line 5, Damage" in gm.texts()
    gear = gm.screen.editor_view.catalogue.list.rows.items
    assert [(each.name, each.damage, each.range) for each in gear] == [
        ("Bow", "1d6", 80),
        ("Sling", "2D6+2", 20),
        (HOSTILE[0], "1d4", 5),
    ]


@pytest.fixture
def car(gm):
    gm.press("Ctrl+2", "Ctrl+N")
    gm.tab("Tables")
    return gm


def paste(gm, text):
    gm.app.clipboard().setText(text)
    gm.click("Paste")


def test_a_table_with_a_column_for_each_facing_gives_a_table_for_each(car):
    text = "2d6\tAhead\tBehind\n2\tFront (crit)\tRear (crit)\n3-12\tRear\tFront"
    for _twice in range(2):
        paste(car, text)
        tables = car.screen.editor.design.hit_tables
        assert [(each.name, each.facing, each.die, each.rows[0]) for each in tables] == [
            ("Ahead", "ahead", "2d6", Row(2, 2, "front")),
            ("Behind", "behind", "2d6", Row(2, 2, "rear")),
        ]
        assert "Left out: (crit)" in car.texts()


def test_an_unknown_name_is_asked_about_and_the_die_typed_again_changes_nothing(car):
    paste(car, "2-5 Front\n6-12 Tail end")
    car.choose("Tail end", "Rear")
    car.click("Paste")
    car.fill("Die", "2D6\r")
    assert car.screen.editor.design.hit_tables[0].rows == (Row(2, 5, "front"), Row(6, 12, "rear"))


def test_a_search_looks_beyond_what_was_just_imported(gm, tmp_path):
    gm.drop(workbooks.xlsx(tmp_path / "armes.xlsx", {"Armes": workbooks.ARMOURY}))
    gm.press("Return", "Ctrl+E")
    gm.type("engine")
    assert "Small engine" in catalogue_names(gm)


MULE = """Le Molosse
Localisation\tJet\tBlindage\tStructure\tÉquipement\tCouleur
Avant\t1-5\t10\t12\tMoteur V8, Direction\trouge
Cabine\t6-10\t8\t10\tSiège du pilote, 2x Siège passager\t
Tourelle\t11-13\t6\t8\tSiège du tireur, Machine gun, Laser (3D)\t
Arrière\t14-20\t7\t11\tRéservoir, Munitions, Klaxon\t
"""


def test_a_row_for_each_location_gives_one_vehicle(gm):
    gm.press("Ctrl+2")
    gm.app.clipboard().setText(MULE)
    gm.press("Ctrl+V")
    assert "Not in the catalogue, so with no figures: Klaxon." in gm.texts()
    gm.click("Import")
    design = gm.screen.editor.design
    assert (design.name, [(x.label, x.armour, x.structure, x.note) for x in design.locations][:2]) == (
        "Le Molosse",
        [("Avant", 10, 12, "Couleur: rouge"), ("Cabine", 8, 10, "")],
    )
    assert [[x.kind for x in design.items_in(id)] for id in design.location] == [
        ["engine", "steering"],
        ["seat"] * 3,
        ["seat", "weapon", "weapon"],
        ["ammo", "fuel", "option"],
    ]
    ((die, rows),) = [(x.die, [(r.low, r.high) for r in x.rows]) for x in design.hit_tables]
    assert (die, rows) == ("d20", [(1, 5), (6, 10), (11, 13), (14, 20)])
    assert [each.name for each in design.crew] == ["Driver", "Gunner"]
