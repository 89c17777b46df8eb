"""A table with a row for each location, as one design."""

import pytest

from tracker.campaign.combats.lineup import check_ready
from tracker.campaign.designs.from_locations import design_from_locations
from tracker.files.ruleset_file import default_ruleset, shipped_rulesets
from tracker.files.spreadsheets.lists import pasted_grids, pasted_lists, sample_catalogue
from tracker.files.spreadsheets.location_sheet import location_sheets
from tracker.model.refusal import Refused

TANK = """| 2d6 | Location | Armor | Contents |
|---|---|---|---|
| 2-4 | Front | 30 | Driver |
| 5-8 | Turret | 25 | Gunner, Cannon |
| 9 | Front | 30 | |
| 10-12 | Rear | 12 | Engine |
"""


def sheet_of(text, game=None):
    game = game or default_ruleset()
    return next(iter(location_sheets(pasted_grids(text, game)[0], game)), None)


def built(text, game=None):
    return design_from_locations(sheet_of(text, game), game or default_ruleset(), sample_catalogue())


@pytest.mark.parametrize("game", shipped_rulesets(), ids=lambda each: each.key)
def test_it_can_fight_in_every_game(game):
    design = built(TANK, game).design
    check_ready(design)
    assert [(each.label, each.armour) for each in design.locations] == [
        ("Front", 30),
        ("Turret", 25),
        ("Rear", 12),
    ]
    assert [each.hits for each in design.hit_tables[0].rows] == ["front", "turret", "front", "rear"]


def test_all_that_is_assumed_is_said():
    (said,) = built("Location,Armour\nNose,4\nTail,2").remarks
    assert all(word in said for word in ("speed", "structure", "Engine (Nose)", "the hit tables"))


def test_a_column_for_each_facing_gives_a_table_for_each():
    design = built("Location;From ahead;From behind;Armour\nFront;1-5;1;9\nRear;6;2-6;3").design
    assert [(x.facing, x.die, x.rows[0].high) for x in design.hit_tables] == [
        ("ahead", "d6", 5),
        ("behind", "d6", 1),
    ]


@pytest.mark.parametrize(
    "text",
    ["Name,Location,Armour\nVan,Depot,4", "Weapon,Location,Damage,Range\nGun,Front,2D,50"],
)
def test_a_list_with_a_column_of_locations_stays_a_list(text):
    assert sheet_of(text) is None


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("4-6,Rear,2D", "line 3: “2D” is not a whole number."),
        ("04-Jun,Rear,2", "line 3: “04-Jun”"),
        ("4-6,Front,2", "line 3: Front comes twice"),
    ],
)
def test_a_bad_cell_is_named(row, said):
    with pytest.raises(Refused) as refusal:
        built(f"Roll,Location,Armour\n1-3,Front,4\n{row}")
    assert said in str(refusal.value)


def test_elsewhere_it_is_sent_to_the_garage():
    with pytest.raises(Refused, match="in the Garage"):
        pasted_lists(TANK)


def test_a_title_and_the_headings_again_start_another_vehicle():
    top = "Roll,Location,Armour"
    text = "\n".join(["Ox", top, "1-6,Body,4", "Elk", top, "1-2,Body,9", top, "3-6,Cab,1"])
    sheets = location_sheets(pasted_grids(text, game := default_ruleset())[0], game)
    designs = [design_from_locations(each, game, ()).design for each in sheets]
    assert [(x.name, [y.armour for y in x.locations]) for x in designs] == [("Ox", [4]), ("Elk", [9, 1])]


def test_a_cell_may_have_a_part_on_each_line():
    design = built('Location,Armour,Contents\nBody,4,"Engine\nSteering\nDriver"').design
    assert [each.label for each in design.equipment] == ["Engine", "Steering", "Driver"]


def test_the_lines_around_it_give_its_name_and_figures():
    above = "Rust Magpie\nTop speed: 150 km/h\nHandling: +5\n"
    design, _game, remarks = built(f"{above}{TANK}Smells of oil")
    assert (design.name, design.max_speed, design.handling) == ("Rust Magpie", 150, 5)
    assert (design.note, "speed" in " ".join(remarks)) == ("Smells of oil", False)


@pytest.mark.parametrize(
    "written", ["Gatling 2D+2 (20 rounds)", "Gatling 2D+2 rounds 20", "Gatling (2D+2, 20 rounds)"]
)
def test_a_weapons_figures_follow_its_name_with_or_without_brackets(written):
    design = built(f"Location;Armour;Contents\nBody;4;{written}").design
    assert [(x.label, x.damage) for x in design.of_kind("weapon")] == [("Gatling", "2D+2")]
    assert design.of_kind("ammo")[0].rounds == 20


def test_a_smoke_screen_from_the_catalogue_can_be_used():
    item = built("Location;Armour;Contents\nBody;4;Smoke screen").design.equipment[0]
    assert (item.when_used, item.count) == ("smoke_screen", 3)


@pytest.mark.parametrize("weapon", ["Machine gun", "Gatling (2D)"])
@pytest.mark.parametrize("ammo", ["Munitions (30)", "Ammo (30 rounds)", "Ammo x30", "30 shells"])
def test_ammunition_keeps_its_count(weapon, ammo):
    design = built(f"Location;Armour;Contents\nFront;4;{weapon}\nRear;2;{ammo}").design
    (magazine,) = design.of_kind("ammo")
    assert (magazine.rounds, magazine.location, design.of_kind("weapon")[0].ammo) == (30, "rear", magazine.id)


def test_ammunition_with_no_count_is_said_to_have_the_catalogues():
    assert (
        "Machine gun ammo 20" in built("Location;Armour;Contents\nBody;4;Machine gun, Ammo 7.62").remarks[0]
    )


@pytest.mark.parametrize(
    ("written", "arc"),
    [("Machine gun (rear)", "rear"), ("Front machine gun", "front"), ("Gatling (2D, left)", "sides")],
)
def test_a_weapon_has_the_arc_that_is_written(written, arc):
    design, _game, remarks = built(f"Location;Armour;Contents\nNose;4;{written}\nTail;2;")
    assert (design.of_kind("weapon")[0].arc, "all round" in remarks[0]) == (arc, False)


def test_what_a_table_leaves_open_is_said():
    said = built(TANK).remarks[0]
    assert all(x in said for x in ("Cannon fires all round", "Cannon ammo 6", "one hit table for every side"))
    assert "ammo" not in built("Location;Armour;Contents\nBody;4;Gatling (2D, 20 rounds)").remarks[0]


@pytest.mark.parametrize(
    ("title", "chassis"), [("Camion blindé", "truck"), ("Blindé léger", "tank"), ("Ox", None)]
)
def test_its_name_gives_its_chassis(title, chassis):
    assert built(f"{title}\n{TANK}").design.chassis == chassis


def test_a_part_in_no_catalogue_costs_what_the_games_own_does():
    game = next(each for each in shipped_rulesets() if each.key == "one-pool")
    design, _game, remarks = built(TANK.replace("Engine", "V8 motor"), game)
    assert design.of_kind("engine")[0].values["cost"] > 0 and "the price of its parts" in remarks[0]


def test_where_damage_spills_it_goes_to_the_middle_and_that_is_said():
    game = next(each for each in shipped_rulesets() if each.options.overflow == "spill")
    design, _game, remarks = built(f"{TANK}| 13 | Left wheel | 2 | |".replace("2d6", "Size"), game)
    assert [each.spills_to for each in design.locations] == ["turret", None, "turret", None]
    assert "overflow spills to Turret" in remarks[0]
