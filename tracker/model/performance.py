"""What damage and conditions do to a combatant's figures, unless the GM overrides one."""

from math import prod
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import limits
from tracker.model.combatants import Combatant, Override, Vehicle
from tracker.model.design import DESTROYED, Item
from tracker.model.ruleset import Condition, Modifiers, Ruleset

NO_MODIFIERS = Modifiers()
FIGURES: tuple[Override, ...] = get_args(Override)


class Performance(Struct, frozen=True, gc=False):
    max_speed: int
    handling: int
    range: int
    can_steer: int  # 0 or 1, as the GM sets it
    attack: int
    defence: int


def stage_of(vehicle: Vehicle, item: Item, ruleset: Ruleset) -> Modifiers:
    degree = vehicle.degree[item.id]
    if degree and (stages := ruleset.rule_for(item).stages):
        return stages[degree - 1]
    return NO_MODIFIERS


def conditions_of(combatant: Combatant, ruleset: Ruleset) -> list[Condition]:
    """Those that it holds and that the ruleset knows."""
    return [ruleset.condition[each.id] for each in combatant.conditions if each.id in ruleset.condition]


def engine_share(vehicle: Vehicle, ruleset: Ruleset) -> tuple[int, int]:
    """As a fraction, so that the top speed is rounded only once."""
    left = whole = 0
    for engine in vehicle.design.of_kind("engine"):
        if vehicle.degree[engine.id] < DESTROYED:
            left += stage_of(vehicle, engine, ruleset).speed * engine.spaces
        whole += 100 * engine.spaces
    return (left, whole) if whole else (1, 1)


def power_share(vehicle: Vehicle) -> tuple[int, int]:
    left = whole = 0
    for battery in vehicle.design.of_kind("battery"):
        left += vehicle.stock[battery.id]
        whole += battery.stock or 0
    for tank in vehicle.design.of_kind("fuel"):
        if vehicle.degree[tank.id] < DESTROYED:
            left += 1
        whole += 1
    return (left, whole) if whole else (1, 1)


def derived(vehicle: Vehicle, ruleset: Ruleset) -> Performance:
    """By the rules alone."""
    design = vehicle.design
    speeds: list[int] = []
    handling, attack, defence = design.handling, 0, 0
    sources: list[tuple[str, Modifiers]] = [("", each) for each in conditions_of(vehicle, ruleset)]
    for id, degree in vehicle.degree.items():
        if degree:
            sources.append((design.item[id].kind, stage_of(vehicle, design.item[id], ruleset)))
    for kind, modifiers in sources:
        if kind != "engine":  # engines are averaged instead
            speeds.append(modifiers.speed)
        if kind != "steering":  # only the worst steering counts
            handling += modifiers.handling
        if kind != "weapon":  # a weapon's counts only when it fires
            attack += modifiers.attack
        defence += modifiers.defence
    steering = design.of_kind("steering")
    if steering:
        handling += min([stage_of(vehicle, each, ruleset).handling for each in steering])
    can_steer = DESTROYED not in [vehicle.degree[each.id] for each in steering]
    engines, all_engines = engine_share(vehicle, ruleset)
    power, all_power = power_share(vehicle)
    top = design.max_speed * engines * prod(speeds) // (all_engines * 100 ** len(speeds)) if power else 0
    range_ = design.range * power // all_power
    return Performance(min(top, limits.FIGURE), handling, range_, int(can_steer), attack, defence)


def performance(vehicle: Vehicle, ruleset: Ruleset) -> Performance:
    figures = derived(vehicle, ruleset)
    if vehicle.overrides:
        return replace(figures, **{str(name): value for name, value in vehicle.overrides.items()})
    return figures


def attack_of(combatant: Combatant, ruleset: Ruleset) -> int:
    if isinstance(combatant, Vehicle):
        return performance(combatant, ruleset).attack
    return sum(each.attack for each in conditions_of(combatant, ruleset))


def defence_of(combatant: Combatant, ruleset: Ruleset) -> int:
    if isinstance(combatant, Vehicle):
        return performance(combatant, ruleset).defence
    return sum(each.defence for each in conditions_of(combatant, ruleset))
