"""A shot: the rounds it spends, where it lands and for how much."""

from tracker.model.actions import Hit, Miss
from tracker.model.design import Item
from tracker.model.dice import parse
from tracker.model.facts import DamageRolled, Fired
from tracker.model.refusal import Refused, find
from tracker.model.state import DESTROYED, Vehicle
from tracker.rules.damage import blow, locate
from tracker.rules.resolution import Resolution


def hit(res: Resolution, action: Hit) -> None:
    target = res.vehicle(action.target)
    table = None if action.table is None else find(target.design.table, action.table, "table")
    code, specific = action.damage, action.specific
    if action.attacker is not None and action.weapon is not None and code is None:
        weapon = _fire(res, action.attacker, action.weapon, action.shots)
        code, specific = weapon.damage or 0, specific or weapon.specific
    elif code is None or action.weapon is not None or action.shots != 1:
        raise Refused("A hit takes either “damage”, or “attacker” with “weapon”.")
    elif action.attacker is not None:
        res.vehicle(action.attacker, "attacker")
    if action.shooter is not None:
        res.person(action.shooter, "shooter")
    is_open = res.state.options.open_die if action.open_die is None else action.open_die
    dice = parse(code)
    for _ in range(action.hits):
        res.leg += 1
        location = locate(res, target, action.location, table)
        terms = [res.amount("damage", dice, target.id) if dice.count else dice.modifier]
        if action.bonus:
            terms.append(action.bonus)
        if is_open:
            terms += res.open_die(target.id, action.chance)
        if (total := sum(terms)) < 0:
            total = 0
        res.record("damage", DamageRolled("weapon", str(code), tuple(terms), total))
        blow(res, target.id, location, total, action.ignore_armour)
        if specific:
            res.leg += 1
            amount = res.amount("specific", parse(specific.damage), target.id)
            res.record("specific", DamageRolled(specific.kind, str(specific.damage), (amount,), amount))
            blow(res, target.id, location, amount, action.ignore_armour)


def miss(res: Resolution, action: Miss) -> None:
    _fire(res, action.attacker, action.weapon, action.shots)


def loaded_weapon(vehicle: Vehicle, id: str, shots: int) -> Item:
    weapon = find(vehicle.design.item, id, "weapon")
    if weapon.kind != "weapon":
        raise Refused("{item} is not a weapon.", "weapon", item=weapon.label)
    if vehicle.degree[id] == DESTROYED:
        raise Refused("{item} is destroyed and cannot fire.", "weapon", item=weapon.label)
    if weapon.ammo and vehicle.stock[weapon.ammo] < shots:
        raise Refused(
            "{item} has too few rounds: {left} left, {shots} needed.",
            "shots",
            item=weapon.label,
            left=vehicle.stock[weapon.ammo],
            shots=shots,
        )
    return weapon


def _fire(res: Resolution, attacker: str, id: str, shots: int) -> Item:
    vehicle = res.vehicle(attacker, "attacker")
    weapon = loaded_weapon(vehicle, id, shots)
    if weapon.ammo:
        rounds = vehicle.stock[weapon.ammo]
        res.record("rounds", Fired(attacker, id, weapon.ammo, (rounds, rounds - shots)))
    return weapon
