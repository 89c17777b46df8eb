"""Who fires what in a forecast. The tactics are plain, and the same for both sides."""

from operator import attrgetter
from typing import NamedTuple

from tracker.model.actions import Attack, ref_to_fields
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.design import Equipment
from tracker.model.standing import (
    CAMPS,
    acting_crew,
    can_act,
    firing_rank,
    inability,
    is_gutted,
    is_out_for_good,
)
from tracker.model.state import State
from tracker.odds.dice_odds import mean_of
from tracker.rules.weapons import can_fire, weapons_of


class Option:
    """A weapon that someone could fire."""

    def __init__(self, owner: Ref, weapon: Equipment, shooter: str | None) -> None:
        self.owner, self.weapon, self._shooter = owner, weapon, shooter
        self.key = owner.kind, owner.id, weapon.id  # the same, whoever fires it
        self._attacks: dict[Ref, Attack] = {}

    def attack_on(self, target: Ref) -> Attack:
        if target not in self._attacks:
            attacker = self.owner.id if self.owner.kind == "vehicle" else None
            self._attacks[target] = Attack(
                **ref_to_fields(target), attacker=attacker, weapon=self.weapon.id, shooter=self._shooter
            )
        return self._attacks[target]


class Firer(NamedTuple):
    """Someone who fires one weapon in a turn: the first of their options that is loaded and free."""

    camp: int
    options: list[Option]
    rank: int = 0  # among the crew


class Tactics:
    """Nobody changes seats or weapons in a forecast, so what each could fire is worked out once."""

    def __init__(self, state: State) -> None:
        people = [each for each in state.people.values() if each.side in CAMPS]
        self._armed = {each.id: _firer(state, each, mounted=True) for each in people}
        self._alone = {each.id: _firer(state, each, mounted=False) for each in people}
        self._unmanned = {
            vehicle.id: [Firer(CAMPS[vehicle.side], [each]) for each in _best_first(vehicle, None)]
            for vehicle in state.vehicles.values()
            if vehicle.side in CAMPS and not vehicle.design.of_kind("seat")
        }

    def firers_in_turn(self, state: State, ref: Ref) -> list[Firer]:
        """A vehicle with no seats fires all its weapons."""
        combatant = state[ref]
        if not can_act(state, combatant):
            return []
        if isinstance(combatant, Vehicle):
            crew = [self._armed[each.id] for each in acting_crew(state, combatant) if each.side in CAMPS]
            return self._unmanned.get(ref.id) or sorted(crew, key=attrgetter("rank"))
        if combatant.side not in CAMPS:
            return []
        vehicle = state.vehicle_of(combatant)  # they have a turn of their own, perhaps aboard it
        is_usable = vehicle and inability(state, vehicle) in (None, "no_crew")
        return [(self._armed if is_usable else self._alone)[ref.id]]


def _firer(state: State, person: Person, *, mounted: bool) -> Firer:
    options, rank = _best_first(person, person.id), 0
    if vehicle := state.vehicle_of(person):
        rank = firing_rank(vehicle, person)
        if mounted:
            options = sorted([*_best_first(vehicle, person.id), *options], key=_weakness)
    return Firer(CAMPS[person.side or ""], options, rank)


def _best_first(owner: Combatant, shooter: str | None) -> list[Option]:
    return sorted((Option(owner.ref, weapon, shooter) for weapon in weapons_of(owner)), key=_weakness)


def _weakness(option: Option) -> float:
    weapon = option.weapon
    return -mean_of(weapon.damage or 0) - (mean_of(weapon.specific.damage) if weapon.specific else 0)


def has_something_to_fire(state: State, ref: Ref) -> bool:
    """Now or later: a reserve will arrive, and a stun will pass."""
    combatant = state[ref]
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
