import openpyxl
import pytest
from msgspec.structs import replace

from tests import workbooks
from tests.rig import HOSTILE, refusal
from tracker.files.catalogue import Gear, write_catalogue
from tracker.files.samples import sample_catalogue
from tracker.files.spreadsheets.gear_list import gear_in, open_lists, pasted_lists
from tracker.text import terms
from tracker.text.language import set_language

EXPECTED = [Gear("Canon, léger", "weapon", 2, 1000, damage="2D+1", family="energy"), Gear("Radio", "option")]


def pasted(text, *catalogue):
    return gear_in(pasted_lists(text), catalogue)


@pytest.mark.parametrize(
    "text",
    [
        'name,kind,spaces,damage,rounds,family\n"Canon, léger",weapon,2,2D+1,1000,energy\nRadio,option,,,,\n',
        "\ufeffNOM;TYPE;ESPACES;DÉGÂTS;MUNITIONS;FAMILLE\r\nCanon, "
        "léger;ARME;2,0;2D+1;1\u00a0000;Énergie\r\nRadio;Option\r\n",
        "My weapons;;;\n\n Kind ; Name ;Damage;Spaces;Family;Rounds;\n;;;\nWeapon; Canon, léger "
        ";2D+1;2;Energy;1000;\n\noption;Radio;-;1;;;\n",
        "sep=\t\nNom\tType\tEspaces\tDommages\tMunitions\tFamille\nCanon, "
        "léger\tarme\t2\t2D+1\t1000\tenergie\nRadio\toption\n",
        '"Item","Category","Slots","Dmg.","Shots","Family"\n'
        '"Canon, léger",Weapons,2,2D+1,1000 rds,Energy\nRadio,Option',
    ],
    ids=["clean", "french", "title and blanks", "tabs", "other words"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    (path := tmp_path / "gear.csv").write_bytes(text.encode())
    assert gear_in(open_lists(path)) == EXPECTED


@pytest.mark.parametrize("name", workbooks.WRITERS)
def test_every_format_gives_the_same_weapons(tmp_path, name):
    gear = gear_in(open_lists(workbooks.WRITERS[name](tmp_path / name, {"Armes": workbooks.ARMOURY})))
    assert [(each.name, each.damage, each.range, each.rounds, each.note) for each in gear] == [
        ("Cloueuse « Sœur Anne »", "4", None, 30, "Type: Légère\nPortée: 5/10/20\nPrix (€): 250"),
        ("Harpon à vapeur", "2D+1d4", 1500, None, "Type: Lourde\nPrix (€): 1200"),
        ("Écumoire", "3d6x2", 40, None, "Type: Épaule\nMunitions: ?"),
    ]


@pytest.mark.parametrize(
    ("heading", "cell", "fields"),
    [
        ("Range (km)", "2", {"range": 2000}),
        ("Portée en mètres", "1 200", {"range": 1200}),
        ("Range (yards)", "200", {"note": "Range (yards): 200"}),
        ("Range", "1,500", {"note": "Range: 1,500"}),
        ("Spaces", "0,5", {"note": "Spaces: 0,5"}),
        ("Rounds", "50000", {"note": "Rounds: 50000"}),
        ("Role", "gunner", {"note": "Role: gunner"}),
        ("Specific", "fire", {"note": "Specific: fire"}),
        ("Weapon", "Sling", {"note": "Weapon: Sling"}),
        ("", "cursed", {"note": "cursed"}),
    ],
)
def test_an_optional_cell_is_read_or_else_noted(heading, cell, fields):
    assert pasted(f"Name;Damage;{heading}\nBow;1D;{cell}") == [Gear("Bow", "weapon", damage="1D", **fields)]


def test_only_a_name_or_a_damage_marks_a_line():
    rows = ["title", "name;kind;damage;rounds", "A;weapon;2x6", "", ";weapon;2", "C;ammo;6;1,000", "D;weapon"]
    lines = refusal(pasted, "\n".join(rows)).splitlines()
    assert [line.split(":")[0] for line in lines] == ["line 3, Damage", "line 5, Name", "line 7, Damage"]


def test_a_name_that_comes_twice_is_numbered_and_a_heading_that_does_is_refused():
    assert [each.name for each in pasted("Name,Damage\nBow,1\nbow,2")] == ["Bow", "bow (2)"]
    assert "Two columns are “Damage”" in refusal(pasted, "Name,Damage,damage\nBow,1,2")


def test_importing_again_leaves_alone_what_has_no_column():
    (old,) = pasted("Name,Kind,Damage,Rounds,Range,Price,Maker\nShells,ammo,2D,9,,30,Acme")
    assert pasted("Name,Spaces,Price\nShells,3,45", old) == [
        replace(old, spaces=3, note="Maker: Acme\nPrice: 45")
    ]
    (bow,) = pasted("Name,Damage,Rounds,Range\nBow,1D,9,80")
    assert pasted("Name,Rounds,Range\nBow,,far", bow) == [replace(bow, rounds=None, note="Range: far")]


def test_every_sheet_with_headings_is_read_and_names_its_lines(tmp_path):
    sheets = {"Read me": [["Prices are in fuel"]], "Guns": [["Name", "Damage"], ["A", 1]], "Empty": []}
    path = workbooks.xlsx(tmp_path / "a.xlsx", sheets | {"More": [[], ["Arme", "Dégâts"], ["B", "x"]]})
    assert refusal(gear_in, open_lists(path)).startswith("More, line 3, Damage")


def test_rows_with_no_headings_are_guessed_but_not_taken_unseen():
    (sheet,) = pasted_lists("12\tBow\t1d6\n40\tSling\t1d4")
    assert (sheet.meanings, len(sheet.lines)) == (["to_note", "name", "damage"], 2)
    assert "No row of headings" in refusal(gear_in, [sheet])


def far_corner(path):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "x"
    book.save(path)


@pytest.mark.parametrize(
    ("name", "write"),
    [
        ("a.xlsx", far_corner),
        ("a.ods", lambda path: workbooks.ods(path, {"a": [["x"]]}, repeat=16_000)),
        ("a.xls", lambda path: workbooks.xls(path, {"a": [["x"], *[[]] * 65_534, [""] * 255 + ["x"]]})),
        ("a.csv", lambda path: path.write_text("a,b,c\n" * 70_000)),
    ],
)
def test_a_small_file_with_a_huge_sheet_is_refused(tmp_path, name, write):
    write(tmp_path / name)
    assert "limit of 200000 cells" in refusal(open_lists, tmp_path / name)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_export_comes_back_whole_and_holds_no_formula(tmp_path, language):
    set_language(language)
    samples = sample_catalogue()
    names = (*HOSTILE, "'=x", "-a", '"q"')
    catalogue = [*samples, *(replace(samples[0], name=name, note=f"{name}\nPrice: 3") for name in names)]
    write_catalogue(catalogue, tmp_path / "gear.csv")
    assert gear_in(open_lists(tmp_path / "gear.csv")) == catalogue
    assert '"\'=1+1"' in (tmp_path / "gear.csv").read_text("utf-8")
    assert {each.kind for each in samples} == set(terms.KINDS)
