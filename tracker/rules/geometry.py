"""Distance, facing and reach. It is the only reader of a position, and everyone heads toward the higher.

The rules ask it for gaps and for places beside someone. `position_of` is for showing or copying a place.
"""

from collections.abc import Iterable
from math import log2

from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.construction import mass_of
from tracker.model.design import Item
from tracker.model.manoeuvres import ALONGSIDE
from tracker.model.performance import performance
from tracker.model.standing import can_be_driven, in_the_open, is_away, is_exposed, is_left_behind, is_out
from tracker.model.state import State
from tracker.model.tables import Facing

_BODY_MASS = 80


def position_of(state: State, combatant: Combatant) -> int | None:
    """Where someone is on the road, or their vehicle."""
    if type(combatant) is Person and combatant.vehicle:
        return state.vehicles[combatant.vehicle].position
    return combatant.position


def is_placed(state: State, combatant: Combatant) -> bool:
    return position_of(state, combatant) is not None


def has_own_place(combatant: Combatant) -> bool:
    """Whether they are on the road themselves, and not only aboard something that is."""
    return combatant.position is not None


def beside(state: State, anchor: Combatant, gap: int = 0) -> int | None:
    """The place so many metres ahead of someone, or behind, if they are on the road."""
    return None if (here := position_of(state, anchor)) is None else here + gap


def is_at(state: State, combatant: Combatant, place: int | None) -> bool:
    return position_of(state, combatant) == place


def lead(state: State, one: Combatant | None, other: Combatant) -> int | None:
    """How far one is ahead of the other, if both are on the road."""
    here, there = position_of(state, one) if one else None, position_of(state, other)
    return None if here is None or there is None else here - there


def range_steps(gap: int | None, reach: int | None) -> int:
    """How many times the range penalty counts: once past the weapon's range, twice past double that."""
    return (abs(gap) - 1) // reach if gap and reach else 0


def facing(state: State, firer: Combatant | None, target: Combatant, gap: int | None = None) -> Facing | None:
    """Where the target is fired at from. A `gap` that is given, as a foe charges, is never alongside."""
    if gap is None:
        gap = lead(state, firer, target)
        if gap is None or abs(gap) <= ALONGSIDE:
            return None if gap is None else "side"
    return "ahead" if gap > 0 else "behind" if gap else "side"


def facing_table(
    state: State, firer: Combatant | None, target: Combatant, gap: int | None = None
) -> str | None:
    """The id of the target's first hit table for that facing, if it has one."""
    side = facing(state, firer, target, gap)
    if side is None or isinstance(target, Person):
        return None
    return target.design.table_facing.get(side)


def metres_a_round(state: State, speed: int) -> int:
    return speed * 1000 // (60 * state.options.rounds_per_minute)


def speed_of(state: State, combatant: Combatant) -> int:
    carrier = state.carrier_of(combatant)
    return carrier.speed if carrier and not carrier.wreck else 0


def spare_speed(state: State, vehicle: Vehicle, target: Combatant) -> int:
    return performance(vehicle, state.ruleset).max_speed - speed_of(state, target)


def closing(state: State, vehicle: Vehicle, target: Combatant, gap: int) -> int:
    """The metres that a vehicle gains, or gives up, as it closes to this gap from a target."""
    ahead = lead(state, target, vehicle) or 0
    if ahead <= 0:
        return min(0, ahead + gap)
    return max(0, min(ahead - gap, metres_a_round(state, spare_speed(state, vehicle, target))))


def behind_armour(state: State, firer: Combatant | None, person: Person) -> Vehicle | None:
    """The vehicle whose armour a shot at this person must go through, if any."""
    vehicle = state.vehicle_of(person)
    if vehicle is None or is_exposed(state, person) or (firer and state.carrier_of(firer) is vehicle):
        return None
    return vehicle


def sealed_in(state: State, person: Combatant) -> Vehicle | None:
    """The spaceship whose hull is closed around someone, if any."""
    vehicle = state.vehicle_of(person)
    is_aboard = vehicle and vehicle.design.chassis == "spaceship"
    return vehicle if is_aboard and isinstance(person, Person) and not is_exposed(state, person) else None


def gap_between(state: State, one: Combatant, other: Combatant) -> int:
    """How far apart two are. Off the road, everyone is at hand."""
    here, there = position_of(state, one), position_of(state, other)
    return 0 if here is None or there is None else abs(here - there)


def gaps_to(state: State, one: Combatant, units: Iterable[Ref]) -> list[tuple[int, Ref]]:
    """Pairs each vehicle that is not in reserve, or person on foot, with its gap from someone."""
    here, found = position_of(state, one), []
    for ref in units:
        if type(unit := state[ref]) is Person or not unit.reserve:
            found.append((0 if here is None or unit.position is None else abs(unit.position - here), ref))
    return found


def is_at_hand(state: State, person: Combatant, other: Combatant) -> bool:
    """Whether someone can lay a hand on a person or a vehicle: they ride together, or stand side by side."""
    own, theirs = state.carrier_of(person), state.carrier_of(other)
    if own and own is theirs:
        return True
    is_apart = speed_of(state, person) or speed_of(state, other) or is_left_behind(state, other)
    return not (is_apart or state.vehicle_of(person)) and gap_between(state, person, other) <= ALONGSIDE


def shelter_of(state: State, combatant: Combatant) -> Vehicle | None:
    """A vehicle itself, or the one that a person is in, on or behind."""
    held = state.attached.get(combatant.id) if isinstance(combatant, Person) else None
    return state.vehicles[held.vehicle] if held else state.vehicle_of(combatant)


def on_the_road(state: State) -> list[Combatant]:
    """Lists everyone who has a position, the rearmost first."""
    placed = [
        each for each in in_the_open(state) if each.position is not None and not is_left_behind(state, each)
    ]
    return sorted(placed, key=lambda each: each.position or 0)


def caught_in_blast(state: State, target: Combatant, metres: int) -> list[Combatant]:
    """Lists the others in the open who are this near. Off the road, it is those on or behind its vehicle."""
    centre, shelter = state.unit_of(target), shelter_of(state, target)
    near: list[Combatant]
    if centre.position is None:
        near = [shelter, *state.attached_to(shelter.id)] if shelter else []
    else:
        near = [each for each in on_the_road(state) if gap_between(state, each, centre) <= metres]
    return [
        each for each in near if each is not centre and not is_away(state, each) and not is_out(state, each)
    ]


def mass_dice(state: State, own: Combatant, other: Combatant) -> int:
    """The lighter takes a die more for each doubling of the other's mass, up to 3; the heavier, one fewer."""
    mine, theirs = (
        mass_of(each.design, state.ruleset) if isinstance(each, Vehicle) else _BODY_MASS
        for each in (own, other)
    )
    return min(3, round(log2(theirs / mine)))


def bears(state: State, vehicle: Vehicle, weapon: Item, target: Combatant, ahead: int | None = None) -> bool:
    """Whether a mounted weapon's arc holds the target, which may be said to be so far `ahead`.

    A vehicle at rest that can be driven turns to it.
    """
    if weapon.arc is None or (ahead := lead(state, target, vehicle) if ahead is None else ahead) is None:
        return True
    return in_arc(weapon, ahead) or (not vehicle.speed and can_be_driven(state, vehicle))


def in_arc(weapon: Item, ahead: int) -> bool:
    return {"front": ahead > 0, "rear": ahead < 0, "sides": abs(ahead) <= ALONGSIDE}.get(
        weapon.arc or "", True
    )
