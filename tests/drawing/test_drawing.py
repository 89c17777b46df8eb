import shutil
import subprocess
from itertools import combinations

import pytest
from msgspec import convert
from msgspec.structs import replace

from tests.rig import HYBRID, RIG, SILICIUM, after, deepest_design, do, hit
from tracker.drawing.cutaway.miniature import draw_miniature
from tracker.drawing.cutaway.painter import draw_cutaway
from tracker.drawing.layout import frame_of
from tracker.drawing.look import Look
from tracker.drawing.palette import DARK, LIGHT
from tracker.drawing.sheet import sheet_pages, write_sheet
from tracker.drawing.svg_canvas import SvgCanvas
from tracker.files.samples import sample_designs
from tracker.model.combatants import Vehicle, unscathed
from tracker.model.design import Design, Location
from tracker.text.language import set_language
from tracker.views.interior import Interior, interior_of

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
    grounds = [
        getattr(palette, name) for name in ("window", "panel", "card", "well", "plate", "ruin", "tile")
    ]
    pairs = [(ink, ground) for ink in inks for ground in grounds] + [
        ("#ffffff", palette.button),
        (palette.text, palette.selected),
    ]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []


def draw(canvas, interior):
    return draw_cutaway(
        canvas, interior, frame_of(interior.vehicle.design, canvas.area.inset(2, 2)), Look(DARK)
    )


@pytest.mark.parametrize("size", [(600, 430), (330, 330)])
def test_every_item_has_its_own_tile_inside_its_location(size):
    for design in (*sample_designs().values(), convert(deepest_design(), Design)):
        spots = draw(SvgCanvas(*size, ""), Interior(unscathed(design)))
        places = {spot.id: spot.rect for spot in spots if spot.kind == "location"}
        tiles = [spot for spot in spots if spot.kind == "item"]
        assert sorted(spot.id for spot in tiles) == sorted(design.item), design.name
        assert all(places[spot.location].holds(*spot.rect.centre) and spot.rect.height > 3 for spot in tiles)
        assert not any(one.rect.overlaps(other.rect) for one, other in combinations(tiles, 2))


def test_fire_smoke_and_stripped_armour_each_change_the_drawing():
    def markup(*actions):
        state, whole, small = after(*actions), SvgCanvas(600, 430, ""), SvgCanvas(40, 40, "")
        draw(whole, interior_of(state, state.vehicles["a"]))
        draw_miniature(small, state.vehicles["a"], small.area, DARK)
        return whole.markup(), small.markup()

    assert [DARK.flame in markup(*each)[0] for each in ([], [do("condition", target="a", id="fire")])] == [
        False,
        True,
    ]
    assert markup(do("condition", target="a", id="smoke"))[0].count("<path") > markup()[0].count("<path")
    stripped = markup(do("set", target="a", figure="armour", part="front", value=0))[1]
    assert (DARK.structure in stripped, DARK.structure in markup()[1]) == (True, False)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_sample_fits_one_page_in_french(qapp, paper):
    set_language("fr")
    pages = {id: len(sheet_pages(unscathed(each), HYBRID, paper)) for id, each in sample_designs().items()}
    assert pages == dict.fromkeys(pages, 1)


@pytest.mark.parametrize("count", range(1, 33))
def test_a_design_with_no_drawing_is_laid_out_legibly(count):
    locations = tuple(Location(id=f"Part {n}", armour=12, structure=34) for n in range(count))
    design, canvas = replace(RIG, locations=locations, equipment=()), SvgCanvas(600, 560, "")
    spots = draw(canvas, Interior(unscathed(design)))
    rects = [spot.rect for spot in spots]
    assert all(
        canvas.area.holds(each.x, each.y) and canvas.area.holds(each.right, each.bottom) for each in rects
    )
    assert not any(
        a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom
        for a, b in combinations(rects, 2)
    )
    assert canvas.markup().count(">A 12") == canvas.markup().count(">S 34") == count
    assert all(f">Part {n}<" in canvas.markup() for n in range(count))


def test_names_say_where_an_undrawn_location_goes():
    canvas = SvgCanvas(600, 560, "")
    spots = draw(canvas, Interior(after().vehicles["a"]))
    tops = {spot.id: spot.rect.y for spot in spots if spot.kind == "location"}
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
        "Shots 4/4",
        "on 6, explodes with its whole magazine",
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
