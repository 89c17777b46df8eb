"""How a vehicle or a body is to be drawn, and what can be pointed at once it is."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tracker.drawing.palette import Palette, blend
from tracker.model.rect import Rect
from tracker.model.state import State
from tracker.model.tables import Table
from tracker.views.cascade import StruckPart


class Spot(NamedTuple):
    kind: Literal["location", "item", "person"]
    id: str
    location: str
    rect: Rect


@dataclass
class Look:
    palette: Palette
    zoom: float = 1
    table: str | None = None  # the hit table whose ranges are shown
    outlined: str | None = None
    chosen_item: str | None = None
    tints: Mapping[str, tuple[str, float]] = field(default_factory=dict)
    captions: Mapping[str, str] = field(default_factory=dict)
    glow: Mapping[StruckPart, float] = field(default_factory=dict)  # of a cascade, from 0 to 1
    seats: bool = False  # name the seats and not who is in them

    def tinted(self, fill: str, location: str) -> str:
        if location in self.tints:
            fill = blend(fill, *self.tints[location])
        glow = self.glow.get(("location", location))
        return blend(fill, self.palette.flame, 0.5 * glow) if glow else fill


def rolls_text(table: Table, low: int, high: int) -> str:
    is_percentile = str(table.die).lower().replace(" ", "") in ("d100", "1d100", "d%")
    ends = [f"{roll % 100:02}" if is_percentile and roll <= 100 else str(roll) for roll in (low, high)]
    return ends[0] if low == high else "–".join(ends)


def rolls_on(table: Table, part: str) -> str:
    return ", ".join(rolls_text(table, row.low, row.high) for row in table.rows if row.hits == part)


def item_at(state: State, spot: Spot) -> str | None:
    """The item that a spot of the cutaway stands for. For a person, it is their seat."""
    return state.people[spot.id].seat if spot.kind == "person" else spot.id if spot.kind == "item" else None
