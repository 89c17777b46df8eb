"""One fight of a forecast, played to its end with the table's own actions and tactics."""

from collections import Counter
from itertools import chain
from random import Random
from typing import Literal

from msgspec.structs import replace

from tracker.choices.chase import has_escaped, is_moving
from tracker.choices.simulation import Simulation
from tracker.choices.tactics import passing_the_turn, plain_fire, rest_of_turn
from tracker.model import facts as e
from tracker.model.actions import Action, Attack, Describe, NextRound, TryManoeuvre
from tracker.model.answers import Source
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.people import People
from tracker.model.refusal import Refused
from tracker.model.standing import CAMPS, PARTY, is_beaten, is_gutted, is_out_for_good
from tracker.model.state import State
from tracker.rules.perform import perform
from tracker.rules.weapons import can_fire, weapons_of

Ending = Literal["win", "lose", "draw", "out_of_ammunition"]
# Rounds too short for anyone to advance, so the gaps on the road are held.
_ROUNDS_PER_MINUTE_AT_REST = 10**9


def has_orders(state: State) -> bool:
    """Whether anything says how the fight moves. If not, everyone holds their gap and fires."""
    is_due = any(each.arrives for each in state.vehicles.values())
    return (
        bool(state.escape or state.attached)
        or is_due
        or any(each.orders or each.flees for each in state.combatants)
    )


def _everyone(_combatant: Combatant) -> bool:
    return True


class Opening:
    """What every fight starts from, worked out once."""

    def __init__(self, state: State, lent_hp: int) -> None:
        order, self.moves = state.order, has_orders(state)
        self.first_turns = [*filter(None, [order.current]), *order.waiting()]
        people = People(
            each if each.hp is not None else replace(each, hp=lent_hp, max_hp=lent_hp)
            for each in state.people.values()
        )
        self.people, state = list(people.values()), replace(state, people=people)
        if not self.moves:
            options = replace(state.options, rounds_per_minute=_ROUNDS_PER_MINUTE_AT_REST)
            state = replace(
                state, ruleset=replace(state.ruleset, options=options), order=order.with_turn(None)
            )
        self.sim = Simulation(state, Random())
        if len(set(self.sim.camp.values())) < 2:
            raise Refused("A forecast needs players or allies on one side, and enemies on the other.")
        moving = (each.ref for each in state.vehicles.values() if is_moving(each))
        self.runner = next(moving, None)  # that may get away, if nobody keeps pace with it
        for ref in order.places:
            self.sim.stations(ref)


class Fight:
    def __init__(self, opening: Opening, rng: Random, source: Source) -> None:
        self._opening, self._source, self.sim = opening, source, opening.sim.copy(rng)
        self.rounds = 0
        self.harm: Counter[tuple[Ref, Ref]] = Counter()  # points lost, by whom they hurt and who dealt them

    @property
    def state(self) -> State:
        return self.sim.state

    def play(self, most_rounds: int) -> Ending:
        sim, turns = self.sim, self._opening.first_turns
        while all(sim.standing):
            self.rounds += 1
            if self._opening.moves:
                self._play_by_orders()
            else:
                self._play_plainly(turns)
            if not all(sim.standing):
                break
            if (ending := self._escape()) is not None:
                return ending
            if not self._can_go_on():
                return "out_of_ammunition"
            if self.rounds == most_rounds:
                return "draw"
            if not self._opening.moves:
                self._perform(NextRound())
                turns = list(self.state.order.places)
            for ref in sim.reserves:  # with no round of their own, they arrive in the second
                if not self.state.vehicles[ref.id].arrives:
                    self._perform(Describe(ref.id, reserve=False))
        party, enemies = sim.standing
        return "win" if party else "lose" if enemies else "draw"

    def is_beaten(self, vehicle: Vehicle) -> bool:
        camp = self.sim.camp.get(vehicle.ref)
        return is_beaten(self.state, vehicle) if camp is None else vehicle.ref not in self.sim.standing[camp]

    def _play_plainly(self, turns: list[Ref]) -> None:
        for ref in turns:
            for action in plain_fire(self.sim, ref):
                self._perform(action)
                if not all(self.sim.standing):
                    return

    def _play_by_orders(self) -> None:
        """Plays the rest of the round."""
        sim, round = self.sim, self.state.round
        while sim.state.round == round:
            for action in chain(rest_of_turn(sim, _everyone), passing_the_turn(sim, _everyone)):
                self._perform(action)
                if not all(sim.standing):
                    return

    def _escape(self) -> Ending | None:
        state, sim = self.state, self.sim
        ref = self._opening.sim.quarry or self._opening.runner
        if not state.escape or ref is None or ref not in sim.camp:
            return None
        camp = sim.camp[ref]
        if has_escaped(state, state.vehicles[ref.id], (state[each] for each in sim.standing[1 - camp])):
            return "win" if camp == PARTY else "lose"
        return None

    def _can_go_on(self) -> bool:
        state = self.state
        if any(_has_something_to_fire(state, state[ref]) for ref in state.order.places):
            return True
        return any(state[ref].orders in ("ram", "escape") for side in self.sim.standing for ref in side)

    def _perform(self, action: Action) -> None:
        step = perform(self.sim.state, action, self._source)
        self.sim.note(step)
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
                self.harm[Ref("vehicle", fact.vehicle), dealer] += max(0, fact.marks[1] - fact.marks[0])
            elif type(fact) is e.Wounded and dealer:
                self.harm[Ref("person", fact.who), dealer] += fact.hp[0] - fact.hp[1]


def _has_something_to_fire(state: State, combatant: Combatant) -> bool:
    """Now or later: a reserve will arrive, and a stun will pass."""
    if combatant.side not in CAMPS or not _will_act(state, combatant):
        return False
    owners: list[Combatant] = [combatant]
    if isinstance(combatant, Vehicle) and combatant.design.of_kind("seat"):
        crew = [each for each in state.aboard(combatant.id) if each.side in CAMPS and _will_act(state, each)]
        owners = [combatant, *crew] if crew else []
    return any(can_fire(owner, weapon) for owner in owners for weapon in weapons_of(owner))


def _will_act(state: State, combatant: Combatant) -> bool:
    if isinstance(combatant, Person):
        return not combatant.down and not is_out_for_good(state, combatant)
    return not (combatant.wreck or is_gutted(combatant) or is_out_for_good(state, combatant))
