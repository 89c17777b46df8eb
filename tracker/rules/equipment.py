"""What a critical does to an item, in either game, and how kits mend it."""

from typing import NamedTuple

from tracker.model.actions import Repair
from tracker.model.design import Family, Item
from tracker.model.dice import D6
from tracker.model.facts import CriticalWasted, ItemChanged
from tracker.model.performance import DERIVED
from tracker.model.refusal import Refused, find
from tracker.model.state import DESTROYED, Override
from tracker.rules.resolution import Resolution

FUEL_CHANCE = 20
FUEL_BLAST = 20
SMALL_SPACES = 2
_DEGREES: dict[Family | None, str] = {
    None: "+1 +1 +1 +2 +2 destroyed",
    "energy": "+1 +2 destroyed destroyed explodes explodes",
    "stun": "+1 +2 +2 destroyed destroyed destroyed",
    "plasma": "+2 destroyed explodes explodes explodes explodes",
    "launcher": "+2 destroyed destroyed explodes explodes magazine",
}
DEGREE_TABLES = {family: dict(enumerate(row.split(), 1)) for family, row in _DEGREES.items()}
# What an item bears on. A second figure changes only when the item is destroyed, or comes back.
_FIGURES: dict[str, tuple[Override, ...]] = {
    "engine": ("max_speed",),
    "steering": ("handling", "can_steer"),
    "battery": ("range", "max_speed"),
    "fuel": ("range", "max_speed"),
}


class Blast(NamedTuple):
    item: Item
    times: int
    code: str | int


def change(
    res: Resolution, rule: str, target: str, item: Item, degree: int, stock: int | None = None
) -> None:
    """Gives an item its new degree. Whatever destroys it also empties it."""
    vehicle = res.state.vehicles[target]
    held = vehicle.stock.get(item.id)
    if degree == DESTROYED:
        stock = 0
    stocks = None if held is None or stock is None else (held, stock)
    fact = ItemChanged(target, item.id, (vehicle.degree[item.id], degree), stocks)
    if figures := _FIGURES.get(item.kind):
        after, effects = fact.applied_to(vehicle), []
        for name in figures if DESTROYED in fact.degree else figures[:1]:
            derive = DERIVED[name]
            if name not in vehicle.overrides and (was := derive(vehicle)) != (now := derive(after)):
                effects.append((name, was, now))
        fact = ItemChanged(target, item.id, fact.degree, stocks, tuple(effects))
    res.record(rule, fact)


def damage(res: Resolution, target: str, item: Item) -> Blast | None:
    """Applies a critical to a live item, and returns the explosion that it sets off."""
    by_rules = _silicium if res.state.options.criticals == "silicium" else _degrees
    return by_rules(res, target, item)


def _silicium(res: Resolution, target: str, item: Item) -> Blast | None:
    vehicle = res.state.vehicles[target]
    degree = vehicle.degree[item.id]
    match item.kind:
        case "ammo":
            change(res, "ammo", target, item, DESTROYED)
            return Blast(item, vehicle.stock[item.id], item.damage or 0)
        case "engine" | "steering" if degree == 0 and item.spaces <= SMALL_SPACES:
            change(res, "small_part", target, item, 2)
        case "engine" | "steering":
            change(res, item.kind, target, item, degree + 1)
        case "battery":
            left = vehicle.stock[item.id] - 1
            change(res, "battery", target, item, degree if left > 0 else DESTROYED, left)
        case "fuel":
            if res.passes("fuel", FUEL_CHANCE):
                change(res, "fuel", target, item, DESTROYED)
                return Blast(item, item.spaces, FUEL_BLAST)
            res.record("fuel_holds", CriticalWasted(target, item.id))
        case _:
            change(res, "item", target, item, DESTROYED)
    return None


def _degrees(res: Resolution, target: str, item: Item) -> Blast | None:
    vehicle = res.state.vehicles[target]
    table = DEGREE_TABLES[item.family]
    result = res.ask("degree", D6, target, table, dict.fromkeys(table.values())).outcome or ""
    added = int(result) if result.startswith("+") else DESTROYED
    rule = "no_family" if item.kind == "weapon" and not item.family else "degrees"
    change(res, rule, target, item, min(DESTROYED, vehicle.degree[item.id] + added))
    if result not in ("explodes", "magazine"):
        return None
    if item.family != "launcher" or not item.ammo:
        return Blast(item, 1, item.damage or 0)
    magazine, rounds = vehicle.design.item[item.ammo], vehicle.stock[item.ammo]
    if not rounds:
        res.record("empty_magazine", CriticalWasted(target, magazine.id))
        return None
    if result == "explodes":
        return Blast(item, 1, magazine.damage or 0)
    change(res, "magazine", target, magazine, DESTROYED)
    return Blast(magazine, rounds, magazine.damage or 0)


def repair(res: Resolution, action: Repair) -> None:
    vehicle = res.vehicle(action.target)
    item = find(vehicle.design.item, action.item, "item")
    cost = vehicle.degree[item.id]
    if cost == 0:
        raise Refused("{item} is intact: there is nothing to repair.", "item", item=item.label)
    if cost == DESTROYED:
        raise Refused("{item} is destroyed: it cannot be repaired, only replaced.", "item", item=item.label)
    if vehicle.kits < cost:
        raise Refused(
            "Too few kits to repair {item}: {left} left, {cost} needed.",
            item=item.label,
            left=vehicle.kits,
            cost=cost,
        )
    change(res, "repair", vehicle.id, item, 0)
    res.change_vehicle("repair", vehicle.id, "kits", vehicle.kits - cost)
