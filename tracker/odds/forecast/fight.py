"""One fight of a forecast, played to its end with the table's own actions and tactics."""

from collections import Counter
from random import Random
from typing import Literal

from msgspec.structs import replace

from tracker.model import facts as e
from tracker.model.actions import Action, Attack, Describe, NextRound, NextTurn, TryManoeuvre
from tracker.model.answers import Source
from tracker.model.combatants import Combatant, Ref
from tracker.model.people import People
from tracker.model.refusal import Refused
from tracker.model.standing import (
    CAMPS,
    PARTY,
    are_foes,
    in_the_open,
    is_moving,
    is_out,
)
from tracker.model.state import State
from tracker.model.tracks import is_tracked
from tracker.rules.geometry import gap_between
from tracker.rules.held_fire import ends_the_round
from tracker.rules.outcome import fight_outcome, has_arrived, manned_camps
from tracker.rules.perform import perform
from tracker.tactics.picking import can_shoot
from tracker.tactics.simulation import Simulation
from tracker.tactics.turn import play_turn

Ending = Literal["win", "lose", "draw", "out_of_ammunition"]


def _everyone(_combatant: Combatant) -> bool:
    return True


class Opening:
    """What every fight starts from, worked out once."""

    def __init__(self, state: State, lent_hp: int) -> None:
        people = People(
            each if is_tracked(each, state.ruleset) else replace(each, hp=lent_hp, max_hp=lent_hp)
            for each in state.people.values()
        )
        self.people, state = list(people.values()), replace(state, people=people)
        self.sim = Simulation(state, Random())
        camps = manned_camps(state) | {CAMPS[x.side] for x in state.vehicles.values() if x.side in CAMPS}
        if len(camps) < 2:
            raise Refused("A forecast needs players or allies on one side, and enemies on the other.")
        self.reserves = [each.id for each in state.vehicles.values() if each.reserve and not each.arrives]
        for ref in state.order.places:
            self.sim.stations(ref)


class Fight:
    def __init__(self, opening: Opening, rng: Random, source: Source) -> None:
        self._opening, self._source, self.sim = opening, source, opening.sim.copy(rng)
        self.rounds = 0
        self._is_quiet = False  # all that this round has done is to pass the turn
        self.harm: Counter[tuple[Ref, Ref]] = Counter()  # points lost, by whom they hurt and who dealt them

    @property
    def state(self) -> State:
        return self.sim.state

    def play(self, most_rounds: int) -> Ending:
        sim, has_goal = self.sim, self.state.escape or self.state.chase
        while True:
            is_ahead = self.state.escape or has_arrived(self.state)
            if (is_ahead or not all(sim.standing)) and (outcome := fight_outcome(self.state)):
                return "draw" if outcome.winner is None else "win" if outcome.winner == PARTY else "lose"
            if self.rounds and not self._can_go_on():
                return "out_of_ammunition"
            if self.rounds == most_rounds:
                return "draw"
            self.rounds += 1
            before, self._is_quiet = self.state, not has_goal
            self._play_round()
            if self._is_quiet and _is_stalemate(before, self.state):
                self.rounds = most_rounds

    def _play_round(self) -> None:
        """Plays the rest of the round. A reserve with no round of its own arrives for the second."""
        sim, round = self.sim, self.state.round
        while sim.state.round == round:
            for action in play_turn(sim, _everyone):
                if self.rounds == 1 and self._opening.reserves and ends_the_round(sim.state, action):
                    for id in self._opening.reserves:
                        self._perform(Describe(id, reserve=False))
                    action = NextRound()
                self._perform(action)
                if not all(sim.standing):
                    return

    def _can_go_on(self) -> bool:
        units = (self.state[ref] for side in self.sim.standing for ref in side)
        return any(each.orders in ("ram", "board", "escape") or can_shoot(self.state, each) for each in units)

    def _perform(self, action: Action) -> None:
        step = perform(self.sim.state, action, self._source)
        self.sim.note(step)
        self._is_quiet &= type(action) is NextTurn
        if isinstance(action, Attack):
            dealer = action.firer
        elif isinstance(action, TryManoeuvre):
            dealer = step.prior.unit_of(step.prior[action.actor]).ref
        else:
            return
        for event in step.events:
            fact = event.fact
            if type(fact) is e.Struck and dealer:
                self.harm[Ref("vehicle", fact.vehicle), dealer] += fact.lost
            elif type(fact) is e.TrackMarked and dealer:
                self.harm[fact.holder, dealer] += step.state.ruleset.track[fact.track].damage(*fact.marks)
            elif type(fact) is e.Wounded and dealer:
                self.harm[Ref("person", fact.who), dealer] += fact.hp[0] - fact.hp[1]


def _is_stalemate(before: State, after: State) -> bool:
    """Whether a round in which nobody acted will be followed by none but the like."""
    if any(x.conditions and not is_out(before, x) for x in before.combatants) or any(
        x.reserve for x in before.vehicles.values()
    ):
        return False
    movers = [each for each in after.vehicles.values() if is_moving(each)]
    foes = ((x, other) for x in movers for other in in_the_open(after) if are_foes(x, other))
    return all(x.speed == before.vehicles[x.id].speed for x in movers) and all(
        gap_between(after, x, other) >= gap_between(before, before[x.ref], before[other.ref])
        for x, other in foes
    )
