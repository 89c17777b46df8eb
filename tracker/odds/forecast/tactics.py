"""Who fires what in a forecast. The tactics are plain, and the same for both sides."""

from typing import NamedTuple

from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.standing import acting_crew, can_act, inability, is_gutted, is_out_for_good
from tracker.model.state import State
from tracker.odds.dice_odds import mean_of
from tracker.rules.weapons import Weapon, can_fire, weapons_of

CAMPS = {"players": 0, "allies": 0, "enemies": 1}  # neutrals are in neither
_ROLES = {"gunner": 0, "driver": 2}  # gunners fire first, and drivers last


class Option(NamedTuple):
    """A weapon that someone could fire."""

    owner: Ref
    weapon: Weapon
    shooter: str | None


class Firer(NamedTuple):
    """Someone who fires one weapon in a turn: the first of their options that is loaded and free."""

    camp: int
    options: list[Option]


def firers_in_turn(state: State, ref: Ref) -> list[Firer]:
    """A vehicle with no seats fires all its weapons."""
    combatant = state[ref]
    if not can_act(state, combatant):
        return []
    if isinstance(combatant, Person):
        people = [combatant]
    elif combatant.design.of_kind("seat"):
        seats = combatant.design.item
        people = sorted(
            acting_crew(state, combatant), key=lambda each: _ROLES.get(seats[each.seat or ""].role or "", 1)
        )
    elif combatant.side in CAMPS:
        return [Firer(CAMPS[combatant.side], [each]) for each in _best_first(combatant, None)]
    else:
        return []
    return [Firer(CAMPS[each.side], _options(state, each)) for each in people if each.side in CAMPS]


def _options(state: State, person: Person) -> list[Option]:
    vehicle = state.vehicle_of(person)
    is_manned = vehicle and inability(state, vehicle) in (None, "no_crew")  # they may have their own turn
    mounted = _best_first(vehicle, person.id) if vehicle and is_manned else []
    return sorted([*mounted, *_best_first(person, person.id)], key=_weakness)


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
