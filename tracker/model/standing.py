"""The one definition of each of *no driver*, *stopped*, *cannot act* and *beaten*."""

from operator import attrgetter
from typing import Literal

from tracker.model.arms import is_armed
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.design import DESTROYED
from tracker.model.performance import conditions_of, engine_share, performance, power_share
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.model.tracks import tracks_of

StopCause = Literal["engine", "power", "speed", "steering", "driver", "gutted"]
Inability = Literal["reserve", "left_behind", "condition", "down", "wreck", "gutted", "no_crew"]
PARTY, FOES = 0, 1
CAMPS = {"players": PARTY, "allies": PARTY, "enemies": FOES}  # neutrals are in neither
_ID = attrgetter("id")
_FIRING_RANKS = {"gunner": 0, "driver": 2}


def is_party(combatant: Combatant) -> bool:
    """The players and their allies."""
    return CAMPS.get(combatant.side or "") == PARTY


def firing_rank(vehicle: Vehicle, person: Person) -> int:
    """Gunners fire first, and drivers last."""
    return _FIRING_RANKS.get(vehicle.design.item[person.seat or ""].role or "", 1)


def driver_of(state: State, vehicle: Vehicle, *, able: bool = False) -> Person | None:
    """The first listed person who is up, in a driver's seat that is not destroyed."""
    seats = vehicle.design.driver_seats
    for person in state.people.aboard(vehicle.id):
        is_driver = person.seat in seats and person.hp != 0 and vehicle.degree[person.seat] < DESTROYED
        if is_driver and not (able and person.conditions and _lets_go(state, person)):
            return person
    return None


def _lets_go(state: State, driver: Person) -> bool:
    return any(each.stops and not each.keeps_control for each in conditions_of(driver, state.ruleset))


def wheel_of(vehicle: Vehicle) -> str | None:
    """The id of the first driver's seat that is not destroyed."""
    for seat in vehicle.design.of_kind("seat"):
        if seat.role == "driver" and vehicle.degree[seat.id] < DESTROYED:
            return seat.id
    return None


def lacks_driver(state: State, vehicle: Vehicle) -> bool:
    return vehicle.design.needs_driver and driver_of(state, vehicle) is None


def is_steered(state: State, vehicle: Vehicle) -> bool:
    return bool(performance(vehicle, state.ruleset).can_steer) and not lacks_driver(state, vehicle)


def is_gutted(vehicle: Vehicle) -> bool:
    return not any(vehicle.structure.values()) and vehicle.design.has_structure


def is_immobilised(vehicle: Vehicle, ruleset: Ruleset) -> bool:
    """Whether a vehicle was built to move, and has no top speed left."""
    return vehicle.design.max_speed > 0 and performance(vehicle, ruleset).max_speed == 0


def stop_cause(state: State, vehicle: Vehicle) -> StopCause | None:
    """Why the vehicle is *stopped*, if it is."""
    if vehicle.design.max_speed:
        figures = performance(vehicle, state.ruleset)
        if not figures.max_speed:
            if not engine_share(vehicle, state.ruleset)[0]:
                return "engine"
            return "speed" if power_share(vehicle)[0] else "power"
        if not figures.can_steer:
            return "steering"
        if lacks_driver(state, vehicle):
            return "driver"
    return "gutted" if is_gutted(vehicle) else None


def in_reserve(state: State, combatant: Combatant) -> bool:
    vehicle = state.vehicle_of(combatant)
    return vehicle is not None and vehicle.reserve


def is_left_behind(state: State, combatant: Combatant) -> bool:
    return state.chase is not None and (state.carrier_of(combatant) or combatant).left_behind


def is_away(state: State, combatant: Combatant) -> bool:
    """Whether a combatant has yet to arrive, or has been left behind."""
    return in_reserve(state, combatant) or is_left_behind(state, combatant)


def inability(state: State, combatant: Combatant) -> Inability | None:
    """Why the combatant *cannot act*, if that is so."""
    if in_reserve(state, combatant):
        return "reserve"
    if is_left_behind(state, combatant):
        return "left_behind"
    if combatant.conditions and is_stopped(state, combatant):
        return "condition"
    if isinstance(combatant, Person):
        return "down" if combatant.down else None
    if combatant.wreck:
        return "wreck"
    if is_gutted(combatant):
        return "gutted"
    for person in state.people.aboard(combatant.id):
        if _acts_aboard(state, person):
            return None
    return "no_crew" if combatant.design.of_kind("seat") else None


def can_act(state: State, combatant: Combatant) -> bool:
    return inability(state, combatant) is None


def acting_crew(state: State, vehicle: Vehicle) -> list[Person]:
    """Those who act in the vehicle's turn, having none of their own."""
    return [] if vehicle.reserve else [each for each in state.aboard(vehicle.id) if _acts_aboard(state, each)]


def _acts_aboard(state: State, person: Person) -> bool:
    is_out = person.hp == 0 or (person.conditions and is_stopped(state, person))
    return not is_out and person.ref not in state.order.places


def is_out_for_good(state: State, combatant: Combatant) -> bool:
    """Whether a combatant holds a condition that stops it and has no end, such as having fled."""
    stopping = state.ruleset.stopping
    return is_stopped(state, combatant) and any(
        x.is_endless for x in combatant.conditions if x.id in stopping
    )


def is_ruined(vehicle: Vehicle) -> bool:
    """Whether a vehicle is a wreck, or has nothing left standing."""
    return vehicle.wreck or is_gutted(vehicle)


def can_be_driven(state: State, vehicle: Vehicle) -> bool:
    """Whether a vehicle would go, with someone at the wheel."""
    figures = performance(vehicle, state.ruleset)
    has_wheel = not vehicle.design.needs_driver or wheel_of(vehicle) is not None
    return bool(figures.max_speed and figures.can_steer) and has_wheel and not is_ruined(vehicle)


def is_beaten(state: State, combatant: Combatant) -> bool:
    """Whether a combatant can do nothing more: not fight, not flee. A vehicle that is merely empty is not."""
    if combatant.conditions and is_out_for_good(state, combatant):
        return True
    if isinstance(combatant, Person):
        vehicle = state.vehicles[combatant.vehicle] if combatant.vehicle else None
        return combatant.hp == 0 or bool(vehicle and vehicle.conditions and is_out_for_good(state, vehicle))
    crew = state.people.aboard(combatant.id)
    for person in crew:
        if not is_beaten(state, person):
            break
    else:
        if crew:
            return True
    return not can_be_driven(state, combatant) and (is_ruined(combatant) or _is_toothless(state, combatant))


def _is_toothless(state: State, vehicle: Vehicle) -> bool:
    """Whether it was built to move or to fire, and neither it nor its crew has a weapon left."""
    if is_armed(vehicle) or any(is_armed(x) and not is_beaten(state, x) for x in state.aboard(vehicle.id)):
        return False
    guns = vehicle.design.of_kind("weapon")
    return bool(vehicle.design.max_speed or (guns and all(vehicle.degree[x.id] == DESTROYED for x in guns)))


def is_out(state: State, combatant: Combatant) -> bool:
    """Whether a combatant is beaten, and so is everyone aboard it."""
    if not is_beaten(state, combatant):
        return False
    return isinstance(combatant, Person) or all(is_beaten(state, x) for x in state.aboard(combatant.id))


def is_burnt_out(state: State, combatant: Combatant) -> bool:
    """Whether it is a ruined vehicle with nobody standing in it, where no roll can change the fight."""
    return isinstance(combatant, Vehicle) and is_ruined(combatant) and is_out(state, combatant)


def has_a_turn(state: State, place: Combatant) -> bool:
    """Whether anyone can act in this place's turn. Those in a wreck still can."""
    why = inability(state, place)
    if why in ("wreck", "gutted"):
        return isinstance(place, Vehicle) and bool(acting_crew(state, place))
    return why is None


def in_the_open(state: State) -> list[Combatant]:
    """Lists the vehicles and the people on foot, in the order of play."""
    everyone = map(state.__getitem__, state.order.places)
    return [each for each in everyone if not (type(each) is Person and each.vehicle)]


def share_left(vehicle: Vehicle, ruleset: Ruleset) -> float:
    """Of all its armour and structure, or of its fullest track if that is less."""
    left = sum(vehicle.armour.values()) + sum(vehicle.structure.values())
    whole = sum(each.armour + each.structure for each in vehicle.design.locations)
    tracks = tracks_of(vehicle, ruleset) if vehicle.tracks else ()
    return min([left / whole if whole else 1, *(1 - each.marked / each.size for each in tracks)])


def is_battered(combatant: Combatant, ruleset: Ruleset) -> bool:
    if isinstance(combatant, Person):
        return combatant.hp is not None and 2 * combatant.hp <= (combatant.max_hp or 0)
    is_torn = 0 in combatant.structure.values() and any(
        is_destroyed(combatant, id) for id in combatant.structure
    )
    is_broken = is_torn or max(combatant.degree.values(), default=0) > 1
    return is_broken or share_left(combatant, ruleset) < 0.75


def has_control(state: State, vehicle: Vehicle) -> bool:
    """Whether it is steered, by a driver whom no condition has made let go."""
    return bool(performance(vehicle, state.ruleset).can_steer) and (
        not vehicle.design.needs_driver or able_driver(state, vehicle) is not None
    )


def able_driver(state: State, vehicle: Vehicle) -> Person | None:
    """The driver, unless a condition has made them let go of the wheel."""
    return driver_of(state, vehicle, able=True)


def is_stopped(state: State, combatant: Combatant) -> bool:
    held = combatant.conditions
    return bool(held) and not state.ruleset.stopping.isdisjoint(map(_ID, held))


def is_exposed(state: State, person: Person) -> bool:
    """Whether no armour of a vehicle is around a person."""
    if (vehicle := state.vehicle_of(person)) is None:
        return True
    seat = vehicle.design.item[person.seat or ""]
    return is_ruined(vehicle) or vehicle.design.is_open(seat) or is_destroyed(vehicle, seat.location)


def quarry_of(state: State) -> Vehicle | None:
    """The vehicle that most others keep pace with. Of a chain, it is the one at its head."""
    leaders = [each.leader for each in state.vehicles.values() if each.leader in state.vehicles]
    if not leaders:
        return state.vehicles.get(state.chase.quarry or "") if state.chase else None
    if leaders.count(leaders[0]) == len(leaders):
        return state.vehicles[leaders[0]]
    heads = (state.vehicles[id] for id in dict.fromkeys(leaders))
    return max(heads, key=lambda each: (each.leader is None, leaders.count(each.id)))


def are_friends(one: Combatant, other: Combatant) -> bool:
    """Whether two combatants are in one camp. Neutrals are in none."""
    return one.side in CAMPS and CAMPS[one.side] == CAMPS.get(other.side or "")


def are_foes(one: Combatant, other: Combatant) -> bool:
    return one.side in CAMPS and other.side in CAMPS and not are_friends(one, other)


def pilot_of(state: State, combatant: Combatant) -> Combatant:
    """Who makes a combatant's tests: a vehicle's driver, or else itself."""
    return (able_driver(state, combatant) if isinstance(combatant, Vehicle) else None) or combatant


def is_destroyed(vehicle: Vehicle, location: str) -> bool:
    """A location that was built with no structure never is."""
    return not vehicle.structure[location] and vehicle.design.location[location].structure > 0


def has_a_turn_left(state: State, place: Ref) -> bool:
    """Whether a place is owed a turn. Whoever acted aboard, and then got out, has had theirs."""
    has_acted = place.kind == "person" and place in state.turn.deeds and place not in state.order.put_off
    return not has_acted and has_a_turn(state, state[place])


def is_turn_fresh(state: State) -> bool:
    """Whether nobody has done anything yet with the turn in hand."""
    return all(state.place_of(state[x]) != state.order.current for x in state.turn.deeds if x in state)


def is_moving(vehicle: Vehicle) -> bool:
    return vehicle.speed > 0 and not (vehicle.wreck or vehicle.reserve or vehicle.left_behind)


def is_rolling(state: State, vehicle: Vehicle) -> bool:
    """Whether it was wrecked at speed in this round of a chase, and has yet to come to a halt."""
    return bool(state.chase and vehicle.wreck and vehicle.speed and not vehicle.left_behind)


def runner_of(state: State) -> Vehicle | None:
    """The vehicle that may get away: the quarry or, if nobody keeps pace, the first that moves."""
    return quarry_of(state) or next(filter(is_moving, state.vehicles.values()), None)
