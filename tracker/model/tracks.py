"""A vehicle's tracks: those of its design, and those that the ruleset gives every vehicle."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.combatants import Vehicle
from tracker.model.design import Design
from tracker.model.ruleset import Ruleset


class TrackState(NamedTuple):
    id: str
    marked: int
    size: int


def track_size(design: Design, ruleset: Ruleset, id: str) -> int:
    return design.tracks.get(id, ruleset.track[id].size if id in ruleset.track else 0)


def tracks_of(vehicle: Vehicle, ruleset: Ruleset) -> list[TrackState]:
    """Those that have a size."""
    sizes = {id: track_size(vehicle.design, ruleset, id) for id in (*ruleset.track, *vehicle.design.tracks)}
    return [TrackState(id, min(vehicle.tracks.get(id, 0), size), size) for id, size in sizes.items() if size]


def with_marks(vehicle: Vehicle, marks: Mapping[str, int]) -> Vehicle:
    return replace(vehicle, tracks={id: count for id, count in {**vehicle.tracks, **marks}.items() if count})
