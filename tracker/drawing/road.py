"""The road: everyone's place, and the gaps between them.

It is not to scale. Each has a slot of their own, and a wider gap only gets a little more room.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf, log1p
from typing import NamedTuple

from tracker.drawing.canvas import Canvas, Font, abridged
from tracker.drawing.cutaway.hazards import draw_flame
from tracker.drawing.palette import Palette, blend
from tracker.drawing.silhouettes import Figure, draw_silhouette
from tracker.model.combatants import Combatant, Person
from tracker.model.rect import Rect
from tracker.model.standing import is_out
from tracker.model.state import State
from tracker.model.visibility import visibility
from tracker.rules.geometry import position_of
from tracker.text.game_words import Ranges, range_name
from tracker.text.namesakes import group_name
from tracker.views.interior import signs_of

_SLOT = 84
_ROUNDING = 5  # metres, when dragging


class RoadMark(NamedTuple):
    name: str
    side: str | None
    figure: Figure
    metres: int  # along the road
    strong: bool = False  # it fires, or is fired at
    faded: bool = False  # it is hidden, or out of the fight
    burning: bool = False


def slot_width(count: int, area: Rect, zoom: float) -> float:
    return min(_SLOT * zoom, (area.width - 24 * zoom) / max(1, count))


def road_places(marks: Sequence[RoadMark], area: Rect, zoom: float) -> list[float]:
    """Where each mark's middle is. The marks come rearmost first."""
    slot = slot_width(len(marks), area, zoom)
    weights = [log1p((ahead.metres - behind.metres) / 10) for behind, ahead in pairwise(marks)]
    spare = area.width - 24 * zoom - slot * len(marks)
    unit = min(40 * zoom, spare / sum(weights)) if any(weights) else 0
    start = area.x + 6 * zoom + slot / 2 + (spare - unit * sum(weights)) / 2
    return list(accumulate((slot + unit * weight for weight in weights), initial=start))[: len(marks)]


def position_at(x: float, others: Sequence[tuple[float, int]]) -> int:
    """The metres that a point stands for, given where some positions are drawn, from left to right."""
    for (left, behind), (right, ahead) in pairwise(others):
        if left <= x <= right:
            metres = behind + (ahead - behind) * (x - left) / (right - left)
            break
    else:
        edge, metres = others[0] if x < others[0][0] else others[-1]
        metres += (x - edge) / 2
    return round(metres / _ROUNDING) * _ROUNDING


def draw_road(
    canvas: Canvas,
    marks: Sequence[RoadMark],
    places: Sequence[float],
    area: Rect,
    palette: Palette,
    zoom: float,
    scroll: float = 0,
    ranges: Ranges = (),
) -> None:
    """`scroll` runs from 0 to 1 as the round's movement is shown."""
    canvas.box(area, 6, palette.well)
    lane, slot = area.y + area.height * 0.44, slot_width(len(marks), area, zoom)
    dash = 22 * zoom
    for number in range(int(area.width / dash) + 1):
        x = area.x + (number - scroll * 6 % 1) * dash
        if area.x + 4 < x < area.right - dash:
            canvas.line(((x, lane), (x + dash / 2, lane)), palette.line, 1.5 * zoom)
    canvas.text(area.right - 6 * zoom, lane - zoom, "›", Font(18 * zoom, bold=True), palette.dim, "right")
    _draw_gaps(canvas, marks, places, Rect(area.x, area.y, slot, area.height), palette, zoom, ranges)
    # A name may run halfway to its neighbours, one of whom may be dragged over it.
    spots = sorted(set(places))
    gaps = [inf, *(after - before for before, after in pairwise(spots)), inf]
    nearest = dict(zip(spots, map(min, pairwise(gaps)), strict=False))
    for mark, x in zip(marks, places, strict=True):
        room = min(2 * (x - area.x), 2 * (area.right - x), nearest[x])
        colour = blend(palette.side(mark.side), palette.well, 0.62 if mark.faded else 0.15)
        width = min(slot - 6, 58 * zoom)
        draw_silhouette(
            canvas, mark.figure, Rect(x - width / 2, lane - 14 * zoom, width, 28 * zoom), colour, palette
        )
        if mark.burning:
            draw_flame(canvas, (x - width * 0.14, lane - 3 * zoom), min(17 * zoom, width * 0.4), palette)
        font = Font(11 * zoom, bold=mark.strong)
        ink = palette.text if mark.strong else palette.dim
        canvas.text(
            x,
            area.bottom - 10 * zoom,
            abridged(canvas, mark.name, font, max(slot - 2, room - 8)),
            font,
            ink,
            "centre",
        )


def _draw_gaps(
    canvas: Canvas,
    marks: Sequence[RoadMark],
    places: Sequence[float],
    slot: Rect,
    palette: Palette,
    zoom: float,
    ranges: Ranges,
) -> None:
    """Between neighbours; but between the firer and the target, the whole range."""
    y, font = slot.y + 9 * zoom, Font(10.5 * zoom)
    strong = [index for index, each in enumerate(marks) if each.strong]
    first, last = (strong[0], strong[-1]) if len(strong) > 1 else (0, 0)
    for index, (behind, ahead) in enumerate(pairwise(marks)):
        text, gap = range_name(ranges, ahead.metres - behind.metres), places[index + 1] - places[index]
        if not first <= index < last and ahead.metres > behind.metres and canvas.width(text, font) < gap:
            canvas.text(places[index] + gap / 2, y, text, font, palette.dim, "centre")
    if first < last:
        text, bold = (
            range_name(ranges, marks[last].metres - marks[first].metres),
            font._replace(bold=True),
        )
        middle, half = (places[first] + places[last]) / 2, canvas.width(text, bold) / 2 + 4
        for end, start in ((places[first], middle - half), (places[last], middle + half)):
            canvas.line(((end, y + 4 * zoom), (end, y), (start, y)), palette.accent, zoom, dashed=True)
        canvas.text(middle, y, text, bold, palette.accent, "centre")


def road_mark(state: State, group: Sequence[Combatant], *, strong: bool = False) -> RoadMark:
    """The GM's mark for a vehicle, or for people who stand together."""
    first, name = group[0], group_name([each.label for each in group])
    faded = is_out(state, first) or visibility(state, first) == "hidden"
    if isinstance(first, Person):
        return RoadMark(name, first.side, "person", position_of(state, first) or 0, strong, faded)
    burning = bool(signs_of(state.ruleset, first).fires)
    return RoadMark(
        name, first.side, first.design.chassis, position_of(state, first) or 0, strong, faded, burning
    )
