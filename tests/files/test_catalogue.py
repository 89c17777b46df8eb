import pytest
from msgspec.structs import replace

from tests.rig import HOSTILE, refusal
from tracker.files.catalogue import Gear, parse_catalogue, read_catalogue, write_catalogue
from tracker.files.samples import sample_catalogue
from tracker.text import terms
from tracker.text.language import set_language

EXPECTED = [Gear("Canon, léger", "weapon", 2, "2D+1", 1000, family="energy"), Gear("Radio", "option")]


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
    ],
    ids=["clean", "french", "title and blanks", "tabs"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text):
    (path := tmp_path / "gear.csv").write_bytes(text.encode())
    assert read_catalogue(path).gear == EXPECTED


def test_a_plain_list_of_weapons_needs_no_kind_and_other_columns_are_named():
    sheet = parse_catalogue("Name,Damage,Price\nBow,1D,30\n")
    assert (sheet.gear, sheet.ignored_columns) == ([Gear("Bow", "weapon", damage="1D")], ["Price"])


def test_each_bad_row_is_named_by_its_line():
    rows = [
        "title",
        "name;kind;damage;rounds",
        "A;weapon;2x6",
        "",
        "B;gizmo",
        "C;ammo;6;1,000",
        "D;option",
        "d;option",
        "E;ammo;6",
    ]
    assert [line.split(":")[0] for line in refusal(parse_catalogue, "\n".join(rows)).splitlines()] == [
        "line 3, Damage",
        "line 5, Kind",
        "line 6, Rounds",
        "line 8",
        "line 9, Rounds",
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_told_how_to_be_saved(tmp_path, encoding):
    (path := tmp_path / "gear.csv").write_text("nom;type\nÉtau;option\n", encoding)
    assert "CSV UTF-8" in refusal(read_catalogue, path)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_an_export_comes_back_whole_and_holds_no_formula(tmp_path, language):
    set_language(language)
    samples = sample_catalogue()
    catalogue = [*samples, *(replace(samples[0], name=name) for name in (*HOSTILE, "'=x", "-a", '"q"'))]
    write_catalogue(catalogue, tmp_path / "gear.csv")
    assert read_catalogue(tmp_path / "gear.csv").gear == catalogue
    assert '"\'=1+1"' in (tmp_path / "gear.csv").read_text("utf-8")
    assert {each.kind for each in samples} == set(terms.KINDS)
