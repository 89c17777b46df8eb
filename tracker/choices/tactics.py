"""What a combatant does by its orders. “Play the others” and the forecast both play these.

Each function yields actions one at a time, and reads the simulation again once each has been played.
"""

from collections.abc import Callable, Iterator
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from tracker.choices.aiming import fair_aims, with_aim
from tracker.choices.chase import is_moving, leaving, new_drivers
from tracker.choices.held_fire import held_against
from tracker.choices.options import Option, Shoot
from tracker.choices.shots import can_hit, default_dodge
from tracker.choices.simulation import Simulation
from tracker.choices.stations import Station, station_of
from tracker.model import actions as a
from tracker.model.combatants import Combatant, Orders, Ref, Vehicle
from tracker.model.manoeuvres import ALONGSIDE
from tracker.model.ruleset import FLEE
from tracker.model.standing import (
    CAMPS,
    are_foes,
    driver_of,
    is_battered,
    is_beaten,
    is_out_for_good,
    is_steered,
    lacks_driver,
    quarry_of,
)
from tracker.model.state import State
from tracker.rules.collisions import mass_dice
from tracker.rules.manoeuvre_check import speed_of
from tracker.rules.road import lead
from tracker.rules.scores import control_score
from tracker.rules.weapons import can_fire

_NEXT_TURN = a.NextTurn()
_PLAIN_CONTROL = a.Control("")
_RANK = attrgetter("rank")


def plain_fire(sim: Simulation, place: Ref) -> Iterator[a.Attack]:
    """Everyone fires their strongest free weapon at a random foe, however far."""
    for station in sorted(sim.stations(place), key=_RANK):
        camp = CAMPS.get(sim.state[station.actor].side or "")
        for option in station.weapons if camp is not None else ():
            if _is_ready(sim, option) and (foes := sim.foes_of(camp or 0)):
                yield option.action(foes[int(sim.rng.random() * len(foes))])
                if station.actor.kind == "person":
                    break


def _is_ready(sim: Simulation, option: Shoot) -> bool:
    return option.identity not in sim.record.fired and can_fire(sim.state[option.owner], option.weapon)


def rest_of_turn(sim: Simulation, plays: Callable[[Combatant], bool]) -> Iterator[a.Action]:
    """The turn in hand, for those whom the program `plays`."""
    if (place := sim.state.order.current) is None or sim.state[place].side not in CAMPS:
        return
    unit = sim.state[place]
    if (
        unit.flees
        and plays(unit)
        and is_battered(unit, sim.state.ruleset)
        and not is_out_for_good(sim.state, unit)
    ):
        yield from leaving(sim.state, unit, FLEE)
        return
    for station in sim.stations(place)[:1]:
        if station.drives and station.actor not in sim.record.deeds:
            actor = sim.state[station.actor]
            if plays(actor):
                yield from _drive(sim, station, actor, plays)
    for station in sorted(sim.stations(place), key=_RANK):
        if all(sim.standing) and not sim.record.is_done(station):
            actor = sim.state[station.actor]
            if plays(actor):
                yield from _act(sim, station, actor)


def passing_the_turn(sim: Simulation, plays: Callable[[Combatant], bool]) -> Iterator[a.Action]:
    """Sees to the vehicles that were upset in this turn, lets held fire go, and passes it on."""
    while sim.upset:
        ref, has_lost_handling = sim.upset.popitem()
        if isinstance(vehicle := sim.state.get(ref), Vehicle) and is_moving(vehicle) and plays(vehicle):
            yield from _recover(sim, vehicle, has_lost_handling)
    if sim.may_hold:
        yield from held_shots(sim, _NEXT_TURN, plays)
    yield _NEXT_TURN


def _recover(sim: Simulation, vehicle: Vehicle, has_lost_handling: bool) -> Iterator[a.Action]:
    state = sim.state
    if has_lost_handling and not lacks_driver(state, vehicle):
        yield a.Control(vehicle.id)
    elif lacks_driver(state, vehicle) and (seat := next(new_drivers(state, vehicle), None)):
        yield seat
    state = sim.state
    vehicle = state.vehicles[vehicle.id]
    if vehicle.speed and not is_steered(state, vehicle):
        yield a.Speed(vehicle.id, 0, unfollow=True)


def held_shots(sim: Simulation, action: a.Action, plays: Callable[[Combatant], bool]) -> Iterator[a.Attack]:
    for holder, foe, distance in held_against(sim.state, action):
        state = sim.state
        station = station_of(state, state[holder]) if plays(state[holder]) else None
        option = next((each for each in station.weapons if _is_ready(sim, each)), None) if station else None
        if option and not is_beaten(state, state[foe]):
            attack = replace(option.action(foe), distance=distance)
            yield _aimed(sim, attack, state[foe], orders_of(state, state[holder]))


def orders_of(state: State, actor: Combatant) -> Orders:
    return actor.orders or state.unit_of(actor).orders or "hold"


def _by_distance(sim: Simulation, actor: Combatant) -> list[tuple[int, Combatant]]:
    """The foes with their gaps, the nearest first."""
    state, here, found = sim.state, sim.state.position_of(actor), []
    vehicles = state.vehicles
    for ref in sim.foes_of(CAMPS[actor.side]) if actor.side in CAMPS else ():
        foe = vehicles[ref.id] if ref.kind == "vehicle" else state.people[ref.id]
        found.append((0 if here is None or foe.position is None else abs(foe.position - here), foe))
    found.sort(key=itemgetter(0))
    return found


def driving_option(state: State, station: Station, orders: Orders, target: Combatant) -> Option | None:
    """The manoeuvre that these orders call for, if any can be tried."""
    vehicle = state.vehicle_of(state[station.actor])
    assert vehicle
    gap = abs(lead(state, vehicle, target) or 0)
    wanted: tuple[str, ...] = ()
    if orders == "escape":
        is_boarded = state.attached and state.attached_to(vehicle.id, "clinging")
        swerves = is_boarded or _is_outdriven(state, vehicle, target)
        wanted = ("m:swerve", "m:shake_off") if swerves else ("m:shake_off", "m:swerve")
    elif orders == "ram" and vehicle.speed:
        is_light = mass_dice(vehicle, target) > 1
        wanted = ("m:force_off", "m:close_in") if is_light else ("m:ram", "m:close_in")
    elif orders != "hold" and gap > _reach(state, station):
        wanted = ("m:close_in",)
    options = (station.others[key] for key in wanted if key in station.others)
    return next((each for each in options if not each.obstacle(state, target)), None)


def _is_outdriven(state: State, vehicle: Vehicle, other: Combatant) -> bool:
    """Whether the other's driver is the better, so that an opposed test is a poor bet."""
    if not isinstance(other, Vehicle):
        return False
    own, theirs = (control_score(state, each, _PLAIN_CONTROL).total for each in (vehicle, other))
    return theirs > own


def _reach(state: State, station: Station) -> int:
    """The range of the strongest weapon that it can still fire."""
    for option in station.weapons:
        if can_fire(state[option.owner], option.weapon):
            return option.reach
    return ALONGSIDE


def _drive(
    sim: Simulation, station: Station, actor: Combatant, plays: Callable[[Combatant], bool]
) -> Iterator[a.Action]:
    if (orders := orders_of(sim.state, actor)) == "hold" or not (foes := _by_distance(sim, actor)):
        return
    target = next((foe for _gap, foe in foes if foe.ref == sim.quarry), foes[0][1])
    if option := driving_option(sim.state, station, orders, target):
        action = option.action_on(sim.state, target)
        if option.key == "m:ram" and sim.may_hold:
            yield from held_shots(sim, action, plays)
            if option.obstacle(sim.state, sim.state[target.ref]):
                return
        yield action


def _act(sim: Simulation, station: Station, actor: Combatant) -> Iterator[a.Action]:
    """Boards, fires or, with nobody in range, fights a fire or holds its own."""
    state = sim.state
    orders, foes = orders_of(state, actor), _by_distance(sim, actor)
    if not foes:
        return
    if orders == "ram" and station.rank == 1 and (jump := _boarding(sim, station, foes[0][1])):
        yield jump
        return
    has_fired = False
    for option in station.weapons:
        if foes and foes[0][0] <= option.reach and _is_ready(sim, option):
            target = _target(sim, actor, orders, option, foes)
            yield _aimed(sim, option.action(target.ref), target, orders)
            has_fired = True
            if station.actor.kind == "person":
                return
            foes = _by_distance(sim, actor)
    if has_fired or station.actor in sim.record.deeds:
        return
    unit, douse = state.unit_of(actor), station.others.get("m:fight_fire")
    if unit.conditions and douse and not douse.obstacle(state, None):
        yield douse.action(None)
    elif (
        "hold" in station.others
        and station.own
        and not speed_of(state, actor)
        and speed_of(state, foes[0][1])
    ):
        yield station.others["hold"].action(None)


def _boarding(sim: Simulation, station: Station, target: Combatant) -> a.Action | None:
    """A passenger with no mounted weapon of their own jumps across."""
    jump, is_free = (
        station.others.get("m:jump_aboard"),
        all(each.owner.kind == "person" for each in station.own),
    )
    if jump and is_free and not jump.obstacle(sim.state, target):
        return jump.action(target.ref)
    return None


def _target(
    sim: Simulation, actor: Combatant, orders: Orders, option: Shoot, foes: list[tuple[int, Combatant]]
) -> Combatant:
    """Whom to fire this weapon at, among those in its range."""
    state = sim.state
    if state.attached and (carrier := state.carrier_of(actor)) and carrier is not state.vehicle_of(actor):
        crew = [each for each in state.aboard(carrier.id) if are_foes(actor, each) and not each.down]
        if crew:
            return driver_of(state, carrier) or crew[0]
    near = [foe for gap, foe in foes if gap <= option.reach]
    if orders == "hold":
        return near[int(sim.rng.random() * len(near))]
    return next((foe for foe in near if foe.ref == sim.quarry), near[0])


def _aimed(sim: Simulation, attack: a.Attack, target: Combatant, orders: Orders) -> a.Attack:
    state = sim.state
    if target.ref in sim.dodgers:
        attack = replace(attack, dodge=default_dodge(state, target))
    if orders == "disable" and isinstance(target, Vehicle) and target.speed:
        for aim in fair_aims(state, target):
            if aim.kind in ("wheel", "engine") and can_hit(state, aimed := with_aim(state, attack, aim)):
                return aimed
    return attack


def suggested_driving(state: State, station: Station, target: Combatant) -> Option | None:
    """What a driver is offered first, as the road calls for. None leaves them their shot."""
    vehicle = state.vehicle_of(state[station.actor])
    if not (station.drives and vehicle):
        return None
    usual: Orders = "escape" if quarry_of(state) is vehicle and not station.is_alone else "hunt"
    option = driving_option(state, station, vehicle.orders or usual, state.unit_of(target))
    gap = abs(lead(state, vehicle, target) or 0)
    has_a_shot = station.is_alone or any(gap <= each.reach for each in station.own)
    return option or (None if has_a_shot else station.others["pass"])
