"""A line drawing for each kind of item."""

import re
from functools import lru_cache
from math import cos, radians, sin

from tracker.drawing.canvas import Strokes
from tracker.model.design import Item
from tracker.model.folding import folded
from tracker.model.rect import Point
from tracker.text import terms


def _lines(text: str) -> Strokes:
    """Points as “x,y”, with a “|” where the pen lifts."""
    pairs = ([point.split(",") for point in stroke.split()] for stroke in text.split("|"))
    return tuple(tuple((float(x), float(y)) for x, y in stroke) for stroke in pairs)


def _arc(x: float, y: float, radius: float, start: int = 0, end: int = 360) -> tuple[Point, ...]:
    angles = (radians(degrees) for degrees in range(start, end + 1, 15))
    return tuple((x + radius * cos(angle), y + radius * sin(angle)) for angle in angles)


GLYPHS: dict[str, Strokes] = {
    "engine": _lines(
        "5,9 8,9 10,7 16,7 16,10 19,10 19,8 22,8 22,18 19,18 19,16 17,19 10,19 8,16 5,16 5,9"
        "|2,9 2,16|2,12.5 5,12.5|9,4 17,4|13,4 13,7"
    ),
    "steering": (
        _arc(12, 12, 9.5),
        _arc(12, 12, 2.5),
        *_lines("2.7,11 9.5,11.6|21.3,11 14.5,11.6|12,14.5 12,21.5"),
    ),
    "weapon": _lines(
        "6,21 6,15 8,13 16,13 18,15 18,21 6,21|10.5,13 10.5,5|13.5,13 13.5,5|9.5,5 14.5,5 14.5,2 9.5,2 9.5,5"
    ),
    "launcher": _lines(
        "9,17 9,7 12,2 15,7 15,17 9,17|9,12 5.5,16 5.5,19 9,17|15,12 18.5,16 18.5,19 15,17|12,19.5 12,22.5"
    ),
    "energy": _lines("14,2 5,13.5 11,13.5 10,22 19,10 13,10 14,2"),
    "ammo": _lines(
        "3,21 3,10 5.3,4 7.6,10 7.6,21 3,21|9.7,21 9.7,10 12,4 14.3,10 14.3,21 9.7,21"
        "|16.4,21 16.4,10 18.7,4 21,10 21,21 16.4,21"
    ),
    "battery": _lines(
        "2,7 19,7 19,18 2,18 2,7|19,10.5 22,10.5 22,14.5 19,14.5|6,10 6,15|10.5,10 10.5,15|15,10 15,15"
    ),
    "fuel": _lines("5,22 5,9 9,5 19,5 19,22 5,22|11,5 11,2.5 17,2.5 17,5|6.5,7 4,4.5|9,11 15,18|15,11 9,18"),
    "seat": _lines("7,3 11,3 12.5,13 19,13 20,17 8.5,17 7,3|10,17 9,21|17.5,17 18.5,21|7,21 21,21"),
    "person": (_arc(12, 7, 4), _arc(12, 22, 8, 180, 360)),
    "option": (
        _arc(12, 12, 6.5),
        _arc(12, 12, 2),
        *zip(_arc(12, 12, 6.5)[::3], _arc(12, 12, 10)[::3], strict=True),
    ),
    "radio": (
        _arc(12, 8, 1.3),
        *(_arc(12, 8, radius, start, start + 90) for radius in (5, 9) for start in (-45, 135)),
        *_lines("12,9.5 12,22"),
    ),
    "sensor": (_arc(12, 12, 9.5), _arc(12, 12, 5, 0, 270), _arc(12, 12, 0.8), *_lines("12,12 19,5")),
    "cargo": _lines("3,7 12,3 21,7 21,17 12,21.5 3,17 3,7 12,11.5 21,7|12,11.5 12,21.5"),
    "smoke": (
        _arc(7, 14, 4.5, 90, 270),
        _arc(12.5, 10, 5.5, 180, 360),
        _arc(18, 14.3, 4.2, 270, 450),
        *_lines("7,18.5 18,18.5"),
    ),
    "shield": _lines("12,2 20,5 20,12 17.5,17.5 12,22 6.5,17.5 4,12 4,5 12,2"),
    "medical": _lines("9,3 15,3 15,9 21,9 21,15 15,15 15,21 9,21 9,15 3,15 3,9 9,9 9,3"),
}
# An option has no finer kind, so its family or its id says what it looks like. Neither is translated.
_BY_ID = {
    "radio": r"radio|comm|antenn|transm|brouill|jammer|siren",
    "sensor": r"radar|sonar|sensor|capteur|senseur|scanner|viseur|sight|opti[qc]|camera|projecteur|light",
    "cargo": r"cargo|carga|soute|hold|coffre|crate|caisse|fret|freight|loot|butin",
    "smoke": r"smoke|fum",
    "shield": r"shield|bouclier|ecran",
    "medical": r"medic|medik|infirm|secours|stretcher|civiere|life",
}


@lru_cache(maxsize=1024)
def glyph_of(item: Item) -> Strokes:
    if item.kind == "weapon" and item.family in terms.WEAPON_FAMILIES:
        return GLYPHS["launcher" if item.family == "launcher" else "energy"]
    if item.kind != "option":
        return GLYPHS[item.kind]
    words = folded(f"{item.family or ''} {item.id}")
    return GLYPHS[next((glyph for glyph, pattern in _BY_ID.items() if re.search(pattern, words)), "option")]
