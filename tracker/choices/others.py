"""“Play the others”: every turn up to the next player's, as ordinary actions."""

from itertools import chain
from typing import NamedTuple

from tracker.choices.chase import is_moving
from tracker.choices.held_fire import held_against
from tracker.choices.simulation import Simulation
from tracker.choices.tactics import passing_the_turn, rest_of_turn
from tracker.model.actions import Action, Attack, TryManoeuvre
from tracker.model.answers import Source
from tracker.model.combatants import Combatant
from tracker.model.standing import can_act, is_steered
from tracker.model.step import Step
from tracker.rules.perform import perform

_MOST_STEPS = 3000


class OthersPlayed(NamedTuple):
    steps: list[Step]
    waiting: Step | None = None  # it has stopped at a player's die
    charge: Action | None = None  # the one that a player's held fire comes before


def _is_played(combatant: Combatant) -> bool:
    return combatant.side != "players"


def play_the_others(sim: Simulation, source: Source) -> OthersPlayed:
    """Stops at a player's turn, their die or their held fire, at the fight's end, or after a whole round."""
    steps: list[Step] = []
    first_round, was_fought = sim.state.round, all(sim.standing)
    while len(steps) < _MOST_STEPS:
        for action in chain(rest_of_turn(sim, _is_played), passing_the_turn(sim, _is_played)):
            state = sim.state
            if any(not _is_played(state[holder]) for holder, _foe, _gap in held_against(state, action)):
                return OthersPlayed(steps, charge=action)
            step = perform(state, action, source)
            if step.pause:
                return OthersPlayed(steps, waiting=step)
            steps.append(step)
            sim.note(step)
            if (was_fought and not all(sim.standing)) or _needs_the_gm(step):
                return OthersPlayed(steps)
        state = sim.state
        place = state.order.current
        if place is None or any(not _is_played(state[each.actor]) for each in sim.stations(place)):
            break
        has_players = any(each.side == "players" and can_act(state, each) for each in state.combatants)
        if state.round > first_round + has_players:
            break
    return OthersPlayed(steps)


def may_go_on(sim: Simulation, step: Step) -> bool:
    """Whether it is still the others' turn after this step, with a fight to go on with."""
    place = sim.state.order.current
    is_theirs = place is not None and all(_is_played(sim.state[each.actor]) for each in sim.stations(place))
    return is_theirs and all(sim.standing) and not _needs_the_gm(step)


def _needs_the_gm(step: Step) -> bool:
    """Whether a players' vehicle has just been left with nobody to steer it."""
    before, after = step.prior, step.state
    if not isinstance(step.action, Attack | TryManoeuvre):
        return False
    theirs = (each for each in after.vehicles.values() if each.side == "players" and is_moving(each))
    return any(
        not is_steered(after, each) and is_steered(before, before.vehicles[each.id]) for each in theirs
    )
