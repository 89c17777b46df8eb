"""Aiming at a place or a part: what it costs, and what stands between a shot and a person."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from tracker.model.combatants import Combatant, Vehicle
from tracker.model.design import DESTROYED, Item
from tracker.model.standing import driver_of, is_destroyed
from tracker.model.state import State
from tracker.rules.geometry import facing_table, lead

AimKind = Literal["wheel", "engine", "weapon", "driver"]


class FairAim(NamedTuple):
    """What a player's phone, or an order, may aim at. A magazine is none, or it would be a kill button."""

    kind: AimKind
    location: str | None = None
    item: str | None = None


def fair_aims(state: State, vehicle: Vehicle, firer: Combatant) -> Iterator[FairAim]:
    """One of each kind that the vehicle still has, and shows to the firer. The wheel is the nearest."""
    design, way = vehicle.design, -1 if (lead(state, firer, vehicle) or 0) < 0 else 1
    wheels = [each for each in design.locations if each.box and each.box.shape == "wheel"]
    wheels.sort(key=lambda each: way * each.box.y if each.box else 0)
    if wheel := next((each for each in wheels if not is_destroyed(vehicle, each.id)), None):
        yield FairAim("wheel", wheel.id)
    kinds: tuple[Literal["engine", "weapon"], ...] = ("engine", "weapon")
    in_sight = _in_sight(state, vehicle, firer)
    for kind in kinds:
        if item := next((x for x in in_sight if x.kind == kind and vehicle.degree[x.id] < DESTROYED), None):
            yield FairAim(kind, item=item.id)
    if (driver := driver_of(state, vehicle)) and any(each.id == driver.seat for each in in_sight):
        yield FairAim("driver", item=driver.seat)


def _in_sight(state: State, vehicle: Vehicle, firer: Combatant) -> list[Item]:
    """Lists the parts in the locations that a shot from there could land on."""
    design, table = vehicle.design, facing_table(state, firer, vehicle)
    return [each for each in design.equipment if table is None or each.location in design.table[table].named]


def aims_offered(state: State, target: Combatant, firer: Combatant) -> list[AimKind]:
    """The same whatever is left inside, so that the list betrays nothing. The far side is left out."""
    if not isinstance(target, Vehicle):
        return []
    design, in_sight = target.design, _in_sight(state, target, firer)
    hidden = {x.role or x.kind for x in design.equipment} - {x.role or x.kind for x in in_sight}
    has_wheels = any(each.box and each.box.shape == "wheel" for each in design.locations)
    return [kind for kind in get_args(AimKind) if kind not in hidden and (has_wheels or kind != "wheel")]
