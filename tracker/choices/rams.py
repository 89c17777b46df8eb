"""What to propose for a ram. These are house rules, and the GM can change each figure."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tracker.model.actions import Collide, Collider, Impact
from tracker.model.boxes import End, location_at
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.rules.road import facing

Angle = Literal["rear", "side", "sideswipe", "head_on"]
# Which end of the rammer meets which end of the rammed.
_ENDS: dict[Angle, tuple[End, End]] = {
    "rear": ("front", "rear"),
    "side": ("front", "side"),
    "sideswipe": ("side", "side"),
    "head_on": ("front", "front"),
}


class RamProposal(NamedTuple):
    closing_speed: int
    kind: Impact
    locations: tuple[str | None, str | None]  # the rammer's, then the rammed's
    new_speeds: tuple[int, int]


def likely_ram(
    state: State, attacker: Combatant | None, target: Combatant
) -> tuple[Vehicle, Combatant | None]:
    """Who would ram whom: the attacker's vehicle, the target. A lone vehicle meets an obstacle."""
    rammed = state.unit_of(target)
    own = state.vehicle_of(attacker) if attacker else None
    rammer = next((each for each in (own, *state.vehicles.values()) if each and each is not rammed), None)
    if rammer:
        return rammer, rammed
    if isinstance(rammed, Vehicle):
        return rammed, None
    raise Refused("There is no vehicle in this combat yet. Add one first.")


def likely_angle(state: State, rammer: Vehicle, rammed: Combatant | None) -> Angle:
    """The angle to propose. A vehicle that has stopped is taken to be across the road."""
    if not isinstance(rammed, Vehicle) or not rammed.speed:
        return "side"
    side = facing(state, rammer, rammed)
    if side is None:
        return "side"
    return "sideswipe" if side == "side" else "rear"


def propose_ram(state: State, rammer: Vehicle, rammed: Combatant | None, angle: Angle) -> RamProposal:
    """The figures to propose for a ram at this angle. With nobody rammed, it is an obstacle."""
    own_end, other_end = _ENDS[angle]
    one = rammer.speed
    if not isinstance(rammed, Vehicle):
        closing = one // 3 if angle == "sideswipe" else one
        after = one if isinstance(rammed, Person) or angle == "sideswipe" else 0
        return RamProposal(closing, "violent", (location_at(rammer.design, own_end), None), (after, 0))
    other = rammed.speed
    if angle == "rear" and facing(state, rammer, rammed) == "ahead":  # it brakes into its pursuer
        own_end, other_end = other_end, own_end
    closing, speeds = {
        "head_on": (one + other, (0, 0)),
        "side": (one, (one // 2, other // 2)),
        "rear": (abs(one - other), ((one + other) // 2, (one + other) // 2)),
        "sideswipe": (max(abs(one - other), one // 3), (one, other)),
    }[angle]
    locations = (location_at(rammer.design, own_end), location_at(rammed.design, other_end))
    return RamProposal(closing, "cushioned" if angle == "sideswipe" else "violent", locations, speeds)


def collision(
    speed: int | float, kind: Impact, colliders: Sequence[Collider], ignore_armour: bool
) -> Collide:
    if len({each.ref for each in colliders}) < len(colliders):
        raise Refused("A vehicle cannot ram itself.")
    return Collide(speed, kind, tuple(colliders), ignore_armour=ignore_armour)
