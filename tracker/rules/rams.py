"""The one model of a ram, for the manoeuvre and for the GM's own collisions."""

from typing import Literal

from tracker.model.actions import Collide, Collider
from tracker.model.boxes import End, location_at
from tracker.model.combatants import Combatant, Vehicle
from tracker.model.manoeuvres import Ram
from tracker.model.performance import performance
from tracker.model.state import State
from tracker.rules.geometry import gap_between, lead, mass_dice, speed_of

Angle = Literal["rear", "side", "sideswipe", "head_on"]
# Which end of the rammer meets which end of the rammed.
_ENDS: dict[Angle, tuple[End, End]] = {
    "rear": ("front", "rear"),
    "side": ("front", "side"),
    "sideswipe": ("side", "side"),
    "head_on": ("front", "front"),
}


_FULL = Ram()


def usual_angle(state: State, rammed: Combatant | None) -> Angle:
    """Whatever has stopped is taken to be across the road."""
    return "rear" if rammed and speed_of(state, rammed) else "side"


def ram_of(
    state: State,
    rammer: Vehicle,
    rammed: Combatant | None,
    angle: Angle | None = None,
    ram: Ram = _FULL,
    run_up: int | None = None,
) -> Collide:
    """Works out the collision. With nobody rammed, it is an obstacle."""
    angle = angle or usual_angle(state, rammed)
    one, other = rammer.speed, speed_of(state, rammed) if rammed else 0
    own_end, other_end = _ENDS[angle]
    extra = mass_dice(state, rammer, rammed) if rammed else 0
    speeds: tuple[int | None, int | None] = (None, None)
    if angle == "rear":
        run_up = gap_between(state, rammer, rammed) if run_up is None and rammed else run_up or 0
        speed = max(ram.least, min(ram.least + run_up, performance(rammer, state.ruleset).max_speed - other))
        if rammed and (lead(state, rammer, rammed) or 0) > 0:  # it brakes into its pursuer
            own_end, other_end = other_end, own_end
    elif angle == "side":  # the heavier ploughs on, and the lighter stops dead
        speed, speeds = one or ram.least, (one // 2 if extra < 0 else 0, other // 2 if other else None)
    elif angle == "head_on":
        speed, speeds = one + other, (0, 0)
    else:
        speed = max(abs(one - other), one // 3)
    speed = min(speed, ram.most or speed)
    struck: list[Collider] = []
    if isinstance(rammed, Vehicle):
        location = location_at(rammed.design, other_end)
        struck = [Collider(rammed.id, location, None, mass_dice(state, rammed, rammer), speeds[1])]
    elif rammed:
        struck, speeds = [Collider(who=rammed.id, extra_dice=mass_dice(state, rammed, rammer))], (None, None)
    own = Collider(rammer.id, location_at(rammer.design, own_end), None, extra, speeds[0])
    return Collide(speed, "cushioned" if angle == "sideswipe" else "violent", (own, *struck))
