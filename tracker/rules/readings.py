"""The figures that a table can be read on."""

from tracker.model.ruleset import EffectTable
from tracker.model.state import State
from tracker.model.tracks import track_size
from tracker.rules.scope import Scope


def added_to(state: State, table: EffectTable, scope: Scope) -> int:
    """What a table adds to its die: its figure, and its modifier for where the hit came from."""
    by_facing = {None: 0, "ahead": 0, "behind": table.from_behind}.get(scope.facing, table.from_side)
    return _figure(state, table, scope) * table.times + by_facing


def _figure(state: State, table: EffectTable, scope: Scope) -> int:
    vehicle = state.vehicle_of(state[scope.subject])
    if table.adds in ("through", "damage", "roll"):
        return {"through": scope.force, "damage": scope.damage, "roll": scope.roll}[table.adds]
    if table.adds is None or vehicle is None:
        return 0
    if table.adds == "degree":
        return vehicle.degree[scope.item.id] if scope.item else 0
    if table.adds == "structure":
        return sum(vehicle.structure.values())
    size = track_size(vehicle.design, state.ruleset, table.track or "")
    marks = min(size, vehicle.tracks.get(table.track or "", 0))
    return {"marks": marks, "left": size - marks, "share": 100 * scope.force // size if size else 0}[
        table.adds
    ]
