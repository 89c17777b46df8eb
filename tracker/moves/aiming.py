"""Aiming at a place or a part: what it costs, and what stands between a shot and a person."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from tracker.model.combatants import Combatant, Vehicle
from tracker.model.design import DESTROYED
from tracker.model.standing import driver_of, is_destroyed
from tracker.model.state import State
from tracker.rules.geometry import lead

AimKind = Literal["wheel", "engine", "weapon", "driver"]


class FairAim(NamedTuple):
    """What a player's phone, or an order, may aim at. A magazine is none, or it would be a kill button."""

    kind: AimKind
    location: str | None = None
    item: str | None = None


def fair_aims(state: State, vehicle: Vehicle, firer: Combatant) -> Iterator[FairAim]:
    """One of each kind that the vehicle still has. The wheel is the nearest to the firer."""
    design, way = vehicle.design, -1 if (lead(state, firer, vehicle) or 0) < 0 else 1
    wheels = [each for each in design.locations if each.box and each.box.shape == "wheel"]
    wheels.sort(key=lambda each: way * each.box.y if each.box else 0)
    if wheel := next((each for each in wheels if not is_destroyed(vehicle, each.id)), None):
        yield FairAim("wheel", wheel.id)
    kinds: tuple[Literal["engine", "weapon"], ...] = ("engine", "weapon")
    for kind in kinds:
        if item := next((each for each in design.of_kind(kind) if vehicle.degree[each.id] < DESTROYED), None):
            yield FairAim(kind, item=item.id)
    if driver := driver_of(state, vehicle):
        yield FairAim("driver", item=driver.seat)


def aims_offered(target: Combatant) -> list[AimKind]:
    """The same whatever is left inside, so that the list betrays nothing."""
    if not isinstance(target, Vehicle):
        return []
    has_wheels = any(each.box and each.box.shape == "wheel" for each in target.design.locations)
    return [kind for kind in get_args(AimKind) if has_wheels or kind != "wheel"]
