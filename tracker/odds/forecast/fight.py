"""One fight of a forecast, played to its end with the table's own actions."""

from collections import Counter
from collections.abc import Hashable
from random import Random
from typing import Literal

from msgspec.structs import replace

from tracker.model import facts as e
from tracker.model.actions import Describe, NextRound
from tracker.model.answers import Source
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.people import People
from tracker.model.refusal import Refused
from tracker.model.standing import CAMPS, is_beaten
from tracker.model.state import State
from tracker.odds.forecast.tactics import Firer, Option, Tactics, has_something_to_fire
from tracker.rules.perform import perform
from tracker.rules.weapons import can_fire

Ending = Literal["win", "lose", "draw", "out_of_ammunition"]
# Rounds too short for anyone to advance, so the gaps on the road are held.
_ROUNDS_PER_MINUTE_AT_REST = 10**9
_NEXT_ROUND = NextRound()


def _may_change_standing(event: e.Event) -> bool:
    """Whether it may leave someone beaten, or change who acts."""
    fact = event.fact
    if type(fact) is e.Struck:
        return fact.destroys
    if type(fact) is e.Wounded:
        return not fact.hp[1]
    if type(fact) is e.ConditionChanged:
        only_counts_down = fact.before and fact.after and fact.before.rounds and fact.after.rounds
        return not only_counts_down
    return type(fact) is e.ItemChanged or (type(fact) is e.VehicleChanged and fact.field == "wreck")


class Opening:
    """What every fight starts from, worked out once."""

    def __init__(self, state: State, lent_hp: int) -> None:
        order = state.order
        self.first_turns = [*filter(None, [order.current]), *order.waiting()]
        self.turns = list(order.places)
        people = People(
            each if each.hp is not None else replace(each, hp=lent_hp, max_hp=lent_hp)
            for each in state.people.values()
        )
        ruleset = replace(
            state.ruleset, options=replace(state.options, rounds_per_minute=_ROUNDS_PER_MINUTE_AT_REST)
        )
        self.state = state = replace(state, people=people, ruleset=ruleset, order=order.with_turn(None))
        self.people = list(people.values())
        units: list[Combatant] = [*state.vehicles.values(), *people.on_foot()]
        self.camp = {each.ref: CAMPS[each.side] for each in units if each.side in CAMPS}
        if len(set(self.camp.values())) < 2:
            raise Refused("A forecast needs players or allies on one side, and enemies on the other.")
        self.standing = [
            [ref for ref, camp in self.camp.items() if camp == side and not is_beaten(state, state[ref])]
            for side in (0, 1)
        ]
        self.reserves = [each.ref for each in state.vehicles.values() if each.reserve]
        # Whose turns depend on a vehicle: its own, and those of its crew who have one.
        self.turns_of = {ref: [ref] for ref in self.turns}
        for ref in self.turns:
            if isinstance(person := state[ref], Person) and person.vehicle:
                self.turns_of[Ref("vehicle", person.vehicle)].append(ref)
        self.tactics = Tactics(state)
        self.firers = {ref: self.tactics.firers_in_turn(state, ref) for ref in self.turns}


class Fight:
    def __init__(self, opening: Opening, rng: Random, source: Source) -> None:
        self._opening, self._rng, self._source = opening, rng, source
        self.state, self.rounds = opening.state, 0
        self.harm: Counter[tuple[Ref, Ref]] = Counter()  # points lost, by whom they hurt and who dealt them
        self._standing = [list(side) for side in opening.standing]
        self._waiting = opening.reserves
        self._firers = dict(opening.firers)

    def play(self, most_rounds: int) -> Ending:
        turns = self._opening.first_turns
        while all(self._standing):
            self.rounds += 1
            has_fired = self._play_turns(turns)
            if not all(self._standing):
                break
            # Those who have just fired are asked first, since one of them nearly always can again.
            if not any(has_something_to_fire(self.state, ref) for ref in (*has_fired, *self._opening.turns)):
                return "out_of_ammunition"
            if self.rounds == most_rounds:
                return "draw"
            self._next_round()
            turns = self._opening.turns
        party, enemies = self._standing
        return "win" if party else "lose" if enemies else "draw"

    def is_beaten(self, vehicle: Vehicle) -> bool:
        camp = self._opening.camp.get(vehicle.ref)
        return is_beaten(self.state, vehicle) if camp is None else vehicle.ref not in self._standing[camp]

    def _play_turns(self, turns: list[Ref]) -> list[Ref]:
        """Returns whose turns had a shot."""
        fired: set[Hashable] = set()
        shooting = []
        for ref in turns:
            if ref not in self._firers:
                self._firers[ref] = self._opening.tactics.firers_in_turn(self.state, ref)
            for firer in self._firers[ref]:
                if self._fire(firer, fired):
                    shooting.append(ref)
                    if not all(self._standing):
                        return shooting
        return shooting

    def _fire(self, firer: Firer, fired: set[Hashable]) -> bool:
        foes = self._standing[1 - firer.camp]
        if self._waiting:
            foes = [ref for ref in foes if ref not in self._waiting]
        for option in firer.options if foes else ():
            if option.key not in fired and can_fire(self.state[option.owner], option.weapon):
                fired.add(option.key)
                self._attack(option, foes[int(self._rng.random() * len(foes))])
                return True
        return False

    def _attack(self, option: Option, target: Ref) -> None:
        step = perform(self.state, option.attack_on(target), self._source)
        self.state = step.state
        if type(step.events[-1].fact) is e.Tested:  # it missed
            return
        for event in step.events:
            fact = event.fact
            if type(fact) is e.Struck:
                self.harm[target, option.owner] += fact.lost
            elif type(fact) is e.Wounded:
                self.harm[Ref("person", fact.who), option.owner] += fact.hp[0] - fact.hp[1]
        if any(map(_may_change_standing, step.events)):
            self._reassess(target)

    def _next_round(self) -> None:
        step = perform(self.state, _NEXT_ROUND, self._source)
        self.state = step.state
        changed = [
            ref for event in step.events if _may_change_standing(event) for ref in e.subjects_of(event.fact)
        ]
        for ref in self._waiting:
            self.state = perform(self.state, Describe(ref.id, reserve=False), self._source).state
        for ref in dict.fromkeys((*changed, *self._waiting)):
            self._reassess(self.state.unit_of(self.state[ref]).ref)
        self._waiting = []

    def _reassess(self, unit: Ref) -> None:
        """Whether a vehicle, or someone on foot, is beaten; and who can still act for it."""
        for ref in self._opening.turns_of[unit]:
            self._firers.pop(ref, None)
        if unit in self._opening.camp:
            standing = self._standing[self._opening.camp[unit]]
            is_out = is_beaten(self.state, self.state[unit])
            if is_out and unit in standing:
                standing.remove(unit)
            elif not is_out and unit not in standing:  # a condition that stopped it has ended
                standing.append(unit)
