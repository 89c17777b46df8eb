import shutil
import subprocess
from itertools import combinations

import pytest
from msgspec import convert
from msgspec.structs import replace

from tests.rig import HYBRID, RIG, SILICIUM, after, deepest_design, hit
from tracker.drawing.canvas import Rect
from tracker.drawing.layout import frame_of
from tracker.drawing.palette import DARK, LIGHT
from tracker.drawing.schematic import Look, Schematic
from tracker.drawing.sheet import write_sheet
from tracker.drawing.svg_canvas import SvgCanvas
from tracker.model.combatants import Vehicle
from tracker.model.design import Design, Location
from tracker.text.language import set_language

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler-utils")


def luminance(colour):
    channels = [each / 255 for each in bytes.fromhex(colour[1:])]
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
def test_text_has_the_contrast_of_wcag_aa(palette):
    inks = [getattr(palette, name) for name in ("text", "dim", "accent", "good", "warn", "bad")]
    grounds = [getattr(palette, name) for name in ("window", "panel", "card", "well", "plate", "ruin")]
    pairs = [(ink, ground) for ink in inks for ground in grounds] + [
        ("#ffffff", palette.button),
        (palette.text, palette.selected),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


@pytest.mark.parametrize("count", range(1, 33))
def test_a_design_with_no_drawing_is_laid_out_legibly(count):
    locations = tuple(Location(id=f"Part {n}", armour=12, structure=34) for n in range(count))
    design, canvas = replace(RIG, locations=locations, equipment=()), SvgCanvas(600, 560, "")
    drawn = Schematic(canvas, Vehicle(id="a", design=design).completed(), Look(DARK)).draw(
        frame_of(design, canvas.area)
    )
    rects = [spot.rect for spot in drawn.spots]
    assert all(
        canvas.area.holds(each.x, each.y) and canvas.area.holds(each.right, each.bottom) for each in rects
    )
    assert not any(
        a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom
        for a, b in combinations(rects, 2)
    )
    assert canvas.markup().count(">12/12<") == canvas.markup().count(">34/34<") == count
    assert all(f">Part {n}<" in canvas.markup() for n in range(count))


def test_names_say_where_an_undrawn_location_goes():
    canvas = SvgCanvas(600, 560, "")
    drawn = Schematic(canvas, after().vehicles["a"], Look(DARK)).draw(frame_of(RIG, Rect(0, 0, 600, 560)))
    tops = {spot.id: spot.rect.y for spot in drawn.spots if spot.kind == "location"}
    assert tops["front"] < tops["core"] < tops["rear"]


def sheet_text(tmp_path, vehicle, options, paper="a4"):
    write_sheet(vehicle, options, tmp_path / "sheet.pdf", paper)
    return subprocess.check_output(["pdftotext", "-layout", tmp_path / "sheet.pdf", "-"], encoding="utf-8")


@needs_poppler
def test_a_sheet_holds_the_tables_the_weapons_and_the_damage(qapp, tmp_path):
    text = " ".join(sheet_text(tmp_path, after(hit(11, "front", 51, 1)).vehicles["a"], HYBRID).split())
    for expected in (
        "Top speed: 162/180",
        "behind (2d6)",
        "91–00 core",
        "96–00 4 criticals",
        "5D+2 damage",
        "Rounds 4/4",
        "6 explodes with its whole magazine",
    ):
        assert expected in text


@needs_poppler
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_largest_design_with_long_french_names_runs_over_more_pages(qapp, tmp_path, paper):
    set_language("fr")
    document = deepest_design()
    for part in (*document["locations"], *document["equipment"]):
        part["name"] = (
            f"Compartiment arrière gauche blindé à déverrouillage électromagnétique end{part['id']}"
        )
    design = convert(document, Design)
    text = sheet_text(tmp_path, Vehicle(id="a", design=design).completed(), SILICIUM, paper)
    assert text.count("\f") > 2
    assert {f"end{id}" for id in (*design.location, *design.item)} <= set(text.split())
