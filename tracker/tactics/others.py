"""“Play the others”: every turn up to the next player's, as ordinary actions."""

from typing import NamedTuple

from tracker.model.actions import Announce, Attack, NextTurn, Shot, TryManoeuvre
from tracker.model.answers import Source
from tracker.model.combatants import Combatant
from tracker.model.standing import can_act, in_the_open, is_moving, is_steered
from tracker.model.state import State
from tracker.model.step import Step, opens_a_round
from tracker.moves.chase import stragglers
from tracker.rules.held_fire import owed_shots
from tracker.rules.outcome import fight_outcome
from tracker.rules.perform import perform
from tracker.tactics.simulation import Simulation
from tracker.tactics.turn import play_turn

_MOST_STEPS = 20_000


class OthersPlayed(NamedTuple):
    steps: list[Step]
    waiting: Step | None = None  # it has stopped at a player's die


def _is_played(combatant: Combatant) -> bool:
    return combatant.side != "players"


def play_the_others(sim: Simulation, source: Source, *, only_one: bool = False) -> OthersPlayed:
    """Stops at a player's turn, their die or their held fire, at the fight's end, or after a whole round."""
    steps: list[Step] = []
    was_fought, state = all(sim.standing), sim.state
    last_round = state.round + any(not _is_played(each) and can_act(state, each) for each in state.combatants)
    while len(steps) < _MOST_STEPS:
        for action in play_turn(sim, _is_played):
            step = perform(sim.state, action, source)
            if step.pause:
                return OthersPlayed(steps, waiting=step)
            steps.append(step)
            sim.note(step)
            is_owed = isinstance(action, Announce) and awaits_a_player(step.state)
            has_ended = step.state.chase and opens_a_round(step) and fight_outcome(step.state)
            if is_owed or has_ended or (was_fought and not all(sim.standing)) or _needs_the_gm(step):
                return OthersPlayed(steps)
        is_enough = only_one and any(isinstance(each.action, Shot | TryManoeuvre) for each in steps)
        if is_enough or not _is_theirs(sim) or sim.state.round > last_round:
            break
    return OthersPlayed(steps)


def awaits_a_player(state: State) -> bool:
    """Whether a player is owed the shot that they have held."""
    return any(not _is_played(state[each.holder]) for each in owed_shots(state))


def _is_theirs(sim: Simulation) -> bool:
    place = sim.state.order.current
    return place is not None and all(_is_played(sim.state[each.actor]) for each in sim.stations(place))


def may_go_on(sim: Simulation, step: Step) -> bool:
    """Whether the others still have something to play after this step, with a fight to go on with."""
    is_theirs = _is_theirs(sim) or isinstance(sim.state.turn.interrupted, NextTurn)
    return is_theirs and not fight_outcome(sim.state) and not _needs_the_gm(step)


def _needs_the_gm(step: Step) -> bool:
    """Whether the players have just been wrecked, left behind or left standing, or have nobody to steer."""
    before, after = step.prior, step.state
    if after.chase:
        theirs = (x for x in in_the_open(after) if x.side == "players" and x.ref in before)
        if any(each.left_behind and not before[each.ref].left_behind for each in theirs):
            return True
        if stragglers(after) and not stragglers(before):
            return True
    if not isinstance(step.action, Attack | TryManoeuvre):
        return False
    if any(
        x.wreck and x.side == "players" and not before.vehicles[x.id].wreck for x in after.vehicles.values()
    ):
        return True
    moving = (each for each in after.vehicles.values() if each.side == "players" and is_moving(each))
    return any(
        not is_steered(after, each) and is_steered(before, before.vehicles[each.id]) for each in moving
    )
