"""The one fight loop: a turn, as the program plays it. “Play the others” and the forecast both use it.

Each function yields actions one at a time, and reads the simulation again once each has been played.
"""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Literal

from tracker.model import actions as a
from tracker.model.combatants import Combatant, Ref, Vehicle
from tracker.model.performance import performance
from tracker.model.ruleset import FLEE
from tracker.model.standing import (
    CAMPS,
    can_act,
    can_be_driven,
    has_control,
    is_battered,
    is_beaten,
    is_moving,
    is_steered,
    lacks_driver,
)
from tracker.model.state import State
from tracker.moves.chase import leaving, new_drivers
from tracker.moves.kinds import Shoot, Target
from tracker.moves.legal import action_for, can_go_on, legal
from tracker.moves.stations import Station, is_done
from tracker.rules.held_fire import announced, held_shot_of, owed_shots
from tracker.tactics.picking import Pick, Tactician
from tracker.tactics.simulation import Simulation

Plays = Callable[[Combatant], bool]  # whether the program plays this combatant
_NEXT_TURN = a.NextTurn()
_RANK = attrgetter("rank")


def play_turn(sim: Simulation, plays: Plays) -> Iterator[a.Action]:
    """Plays the rest of the turn in hand, and passes it on."""
    coming = sim.state.turn.interrupted
    if coming is None or isinstance(coming, a.TryManoeuvre):
        if coming:
            yield from _after_held_fire(sim, coming, plays)
        if sim.soaks or sim.upset:
            yield from _aftermath(sim, plays)
        yield from _moves(sim, plays)
        if sim.soaks or sim.upset:
            yield from _aftermath(sim, plays)
        coming = _NEXT_TURN
    yield from _after_held_fire(sim, coming, plays)


def _moves(sim: Simulation, plays: Plays) -> Iterator[a.Action]:
    if (place := sim.state.order.current) is None:
        return
    unit = sim.state[place]
    if unit.flees and plays(unit) and _runs_for_it(sim.state, unit):
        yield from leaving(sim.state, unit, FLEE)
        return
    for station in sim.stations(place)[:1]:
        if station.drives and station.actor not in sim.state.turn.deeds and _is_played(sim, station, plays):
            tactician = Tactician(sim, station)
            if pace := tactician.pace():
                yield _action(sim, pace)
                tactician = Tactician(sim, station)
            if pick := tactician.emergency() or tactician.driving():
                yield from _after_held_fire(sim, _action(sim, pick), plays)
    for actor in [each.actor for each in sorted(sim.stations(place), key=_RANK)]:
        # One action can change who is where, and a vehicle with no seats has several.
        while (
            (now := _station(sim, place, actor))
            and not is_done(sim.state, now)
            and _is_played(sim, now, plays)
        ):
            if (pick := Tactician(sim, now).action()) is None:
                break
            yield _action(sim, pick)


def _runs_for_it(state: State, unit: Combatant) -> bool:
    can_go = not isinstance(unit, Vehicle) or (can_be_driven(state, unit) and has_control(state, unit))
    return can_go and is_battered(unit, state.ruleset) and not is_beaten(state, unit)


def _station(sim: Simulation, place: Ref, actor: Ref) -> Station | None:
    for station in sim.stations(place):
        if station.actor == actor:
            return station
    return None


def _is_played(sim: Simulation, station: Station, plays: Plays) -> bool:
    actor = sim.state[station.actor]
    return actor.side in CAMPS and plays(actor) and all(sim.standing)


def _action(sim: Simulation, pick: Pick) -> a.Action:
    dodges = pick.target is not None and pick.target.ref in sim.dodgers
    return action_for(sim.state, pick.move, pick.target, aim=pick.aim, dodges=dodges)


def _after_held_fire(sim: Simulation, action: a.Action, plays: Plays) -> Iterator[a.Action]:
    """Lets whoever has held their fire shoot first. A ram that this stops is dropped."""
    if sim.may_hold and (announcement := announced(sim.state, action)) is not action:
        yield announcement
    if sim.state.turn.interrupted:
        yield from held_shots(sim, plays)
        if isinstance(action, a.TryManoeuvre) and not can_go_on(sim.state):
            return
    yield action


def held_shots(sim: Simulation, plays: Plays) -> Iterator[a.Action]:
    for owed in owed_shots(sim.state):
        moves = legal(sim.state, owed.holder) if plays(sim.state[owed.holder]) else []
        if held_shot_of(sim.state, owed.holder) and moves and isinstance(moves[0].move, Shoot):
            yield _action(sim, Pick(moves[0].move, Target(owed.foe)))


def _aftermath(sim: Simulation, plays: Plays) -> Iterator[a.Action]:
    """Makes the soak rolls that are due, and sees to the vehicles that have been upset."""
    while sim.soaks or sim.upset:
        if sim.soaks:
            yield from _soak(sim.state, sim.soaks.pop(0), plays)
            continue
        ref, has_lost_handling = sim.upset.popitem()
        if not (isinstance(vehicle := sim.state.get(ref), Vehicle) and is_moving(vehicle)):
            continue
        if not plays(vehicle):  # its driver is asked for the die
            yield from [a.Control(vehicle.id)] * (has_lost_handling and has_control(sim.state, vehicle))
        else:
            riders = [*sim.state.aboard(vehicle.id), *sim.state.attached_to(vehicle.id, "clinging")]
            is_theirs = all(plays(each) or not can_act(sim.state, each) for each in riders)
            yield from _recover(sim, vehicle, has_lost_handling, may_seal_its_fate=is_theirs)


def _soak(state: State, ref: Ref, plays: Plays) -> Iterator[a.Done]:
    """Someone who could not act anyway has nothing to roll for."""
    kinds = [each.kind for each in state.reminders if each.ref == ref]
    if "soak" in kinds and plays(state[ref]):
        answer: Literal["test"] | None = "test" if can_act(state, state[ref]) else None
        yield a.Done(who=ref.id, number=kinds.index("soak") + 1, answer=answer)


def _recover(
    sim: Simulation, vehicle: Vehicle, has_lost_handling: bool, *, may_seal_its_fate: bool
) -> Iterator[a.Action]:
    """What becomes of a runaway is left to the table while a player rides on it."""
    state = sim.state
    if has_lost_handling and not lacks_driver(state, vehicle):
        yield a.Control(vehicle.id)
    elif lacks_driver(state, vehicle) and (seat := next(new_drivers(state, vehicle), None)):
        yield seat
    vehicle = sim.state.vehicles[vehicle.id]
    if may_seal_its_fate and is_moving(vehicle) and not is_steered(sim.state, vehicle):
        fate = next((each.id for each in state.ruleset.tables if each.offered == "no_driver"), None)
        if fate and performance(vehicle, state.ruleset).max_speed:  # or else it coasts already
            yield a.Apply(vehicle.id, table=fate)
        vehicle = sim.state.vehicles[vehicle.id]
        is_coasting = (
            state.chase and vehicle.design.deceleration and not performance(vehicle, state.ruleset).max_speed
        )
        if vehicle.speed and not is_coasting:
            yield a.Speed(vehicle.id, 0, unfollow=True)
