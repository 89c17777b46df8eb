"""A combatant's weapons, and whether they can still fire."""

from collections.abc import Sequence

from tracker.model.actions import Blast, Shot
from tracker.model.combatants import Combatant, Vehicle
from tracker.model.design import DESTROYED, Equipment, Item
from tracker.model.refusal import find
from tracker.model.state import State


def weapons_of(owner: Combatant) -> Sequence[Equipment]:
    return owner.design.of_kind("weapon") if isinstance(owner, Vehicle) else owner.weapons


def rounds_left(owner: Combatant, weapon: Equipment) -> int | None:
    """None if it never runs out."""
    if isinstance(owner, Vehicle):
        ammo = weapon.ammo if isinstance(weapon, Item) else None
        if ammo is None or isinstance(ammo, str):
            return owner.stock[ammo] if ammo else None
        return sum(map(owner.stock.__getitem__, ammo))
    return owner.rounds.get(weapon.id)


def can_fire(owner: Combatant, weapon: Equipment) -> bool:
    is_destroyed = isinstance(owner, Vehicle) and owner.degree[weapon.id] == DESTROYED
    return not is_destroyed and rounds_left(owner, weapon) != 0


def working_guns(vehicle: Vehicle) -> list[Item]:
    return [each for each in vehicle.design.of_kind("weapon") if can_fire(vehicle, each)]


def is_armed(owner: Combatant) -> bool:
    return any(can_fire(owner, each) for each in weapons_of(owner))


def firer_of(state: State, action: Shot | Blast) -> Combatant | None:
    """The vehicle that fires or, with none, the shooter. It owns the weapon."""
    shooter = None if action.shooter is None else find(state.people.by_id, action.shooter, "shooter")
    return shooter if action.attacker is None else find(state.vehicles, action.attacker, "attacker")


def own_weapon(state: State, shot: Shot) -> Equipment | None:
    """The weapon that a shot names, whether or not it can fire."""
    firer = firer_of(state, shot)
    return next((each for each in weapons_of(firer) if each.id == shot.weapon), None) if firer else None
