"""The sides that a book gives armour or structure for, and which location is on which."""

import re
from collections.abc import Iterable
from typing import Literal

from tracker.model.boxes import boxes_of, location_at
from tracker.model.design import Design
from tracker.model.folding import folded

Side = Literal["front", "side", "left", "right", "rear", "top", "under"]
BY_SIDE = ("armour", "structure")  # the figures that a book may give for each side
SIDE_WORDS: dict[Side, str] = {
    "front": "front fore forward nose bow glacis avant face f av",
    "side": "side sides flank cote cotes flanc flancs lateral s r/l-side l/r-side",
    "left": "left port gauche babord l g ls left-side cote-gauche flanc-gauche",
    "right": "right starboard droite droit tribord d rs right-side cote-droit flanc-droit",
    "rear": "rear back aft stern tail arriere b r ar",
    "top": "top turret roof dorsal tourelle toit dessus t tur",
    "under": "under underside underbody bottom belly ventral dessous u",
}
_SIDE = {word: side for side, words in SIDE_WORDS.items() for word in words.split()}


def sides_named(words: Iterable[str]) -> list[Side | None]:
    """An R is the rear, unless a left or a back comes with it."""
    plain = [folded(each).strip(" .") for each in words]
    is_right = any(_SIDE.get(each) == "left" or each == "b" for each in plain)
    return ["right" if each == "r" and is_right else _SIDE.get(each) for each in plain]


def side_in(text: str) -> Side | None:
    """The side that a text names in full."""
    return next((_SIDE[x] for x in re.findall(r"[a-z]{3,}", folded(text)) if x in _SIDE), None)


def sides_of(design: Design) -> dict[str, Side]:
    """By location, wheels apart. What is on no other side is on top."""
    ends: dict[str, Side] = {location_at(design, "rear"): "rear", location_at(design, "front"): "front"}
    boxes = boxes_of(design)
    return {
        each.id: side_in(f"{each.id} {each.name}") or ends.get(each.id, "top")
        for each in design.locations
        if boxes[each.id].shape != "wheel"
    }
