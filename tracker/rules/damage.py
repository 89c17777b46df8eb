"""A blow and its cascade: shield, armour, structure, criticals, spills.

A blow applies effects, and effects land blows. Each such nesting first destroys an item or a location,
so the stack is a few frames deep for each of those. Spills and tables that roll tables are loops.
"""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from msgspec.structs import replace

from tracker.model.actions import Critical
from tracker.model.combatants import Ref, Vehicle
from tracker.model.design import DESTROYED, Item, Location
from tracker.model.dice import D100, NO_DICE, Dice
from tracker.model.dice_code import fixed
from tracker.model.effects import Cross
from tracker.model.facts import (
    CriticalPassedOn,
    CriticalsCounted,
    CriticalWasted,
    ItemPicked,
    LocationHit,
    Spilled,
    Struck,
)
from tracker.model.options import COUNTS
from tracker.model.refusal import find
from tracker.model.standing import is_destroyed
from tracker.model.state import State
from tracker.model.tables import HitTable, Table
from tracker.rules import effects
from tracker.rules.armour import stopped_by
from tracker.rules.equipment import change_item
from tracker.rules.resolution import Resolution
from tracker.rules.scope import PLAIN, Delivery, Scope

REROLLS = 20


def roll_location(res: Resolution, vehicle: Vehicle, table: HitTable, rule: str) -> tuple[str, str | None]:
    """The location, and the `also` of its row if it was rolled."""
    if res.options.through and len(vehicle.armour) == 1 and not table.also:
        return locate(res, vehicle, vehicle.design.locations[0].id), None
    is_moot = len(table.named) == 1 and not table.also
    read = table.nearest if is_moot else table.results.get
    answer = res.ask("location", table.dice, vehicle.id, read, vehicle.design.location, is_moot=is_moot)
    location = answer.outcome or ""
    res.record(rule, LocationHit(vehicle.id, location))
    return location, table.also.get(answer.value or 0)


def locate(res: Resolution, vehicle: Vehicle, chosen: str | None = None, rule: str = "location") -> str:
    """The chosen location, or else one rolled on the default hit table."""
    if chosen is None:
        return roll_location(res, vehicle, vehicle.design.hit_tables[0], rule)[0]
    res.record("aimed", LocationHit(vehicle.id, find(vehicle.design.location, chosen, "location").id))
    return chosen


def shielded_blow(res: Resolution, target: str, location: str, amount: int, how: Delivery = PLAIN) -> int:
    """A blow from outside, which a shield meets first."""
    vehicle = res.state.vehicles[target]
    if vehicle.shield and amount and not how.ignore_armour:
        absorbed = min(vehicle.shield, amount)
        res.change("shield", vehicle, "shield", vehicle.shield - absorbed)
        amount -= absorbed
        if not amount:
            return 0
    return blow(res, target, location, amount, how)


def blow(res: Resolution, target: str, location: str, amount: int, how: Delivery = PLAIN) -> int:
    """Lands an amount of damage, to its very end. Returns what it put through that location's armour."""
    if how.pierce and res.options.pierce_limit:
        how = replace(how, pierce=res.options.piercing(res.state.vehicles[target].design.stats, how.pierce))
    if table := res.ruleset.table_for_family.get(how.family, res.options.through):
        return _blow_by_table(res, target, location, amount, how, table)
    struck = first = land(res, target, location, amount, how)
    while struck.through:
        if struck.destroys:
            lose_location(res, struck)
        force = struck.through - struck.overflow if res.options.crew_force == "capped" else struck.through
        if how.aimed and struck is first:
            _aimed_critical(res, target, how.aimed, force)
        elif count := _count_criticals(res, struck):
            res.depth += 1
            for _ in range(count):
                if item := roll_item(res, target, struck.location, force):
                    critical(res, target, item, force)
            res.depth -= 1
        onward = _spills_to(res, struck) if res.options.overflow == "spill" else None
        if onward is None:
            break
        res.record("spill", Spilled(target, onward, struck.overflow))
        struck = land(res, target, onward, struck.overflow)
    return first.through


def _blow_by_table(
    res: Resolution, target: str, location: str, amount: int, how: Delivery, table: str
) -> int:
    """The table runs if the damage reaches the armour, even with nothing through."""
    vehicle = res.state.vehicles[target]
    armour, structure = vehicle.armour[location], vehicle.structure[location]
    stops, factor = _stopping(res, target, armour, amount, how), vehicle.design.location[location].factor
    absorbed = min(stops, amount)
    through, worn = multiplied(amount - absorbed, factor), absorbed if res.options.armour == "wears" else 0
    changes = (armour, armour - worn), (structure, structure)
    res.record(
        "through",
        Struck(
            target,
            location,
            *changes,
            through,
            0,
            absorbed - worn,
            how.ignore_armour,
            how.pierce,
            factor,
            True,
        ),
    )
    crossed = how.aimed if how.aimed and _crosses(res, table, vehicle.design.location[location]) else None
    if amount >= max(1, stops):
        effects.set_off(
            res, table, Scope(vehicle.ref, location, None, through, amount, how.facing, aimed=crossed)
        )
    if through and how.aimed and not crossed:
        _aimed_critical(res, target, how.aimed, through)
    return through


def _crosses(res: Resolution, table: str, location: Location) -> bool:
    """Whether what gets through goes on through layers. An aim then picks the first, and adds no critical."""
    return bool(location.then) and any(type(each) is Cross for each in res.ruleset.table[table].effects)


def _aimed_critical(res: Resolution, target: str, item: Item, force: int) -> None:
    res.record("aimed_item", CriticalsCounted(target, 1))
    res.depth += 1
    _critical_if_live(res, target, item, force)
    res.depth -= 1


def multiplied(through: int, factor: float) -> int:
    """Rounded down, but not by a float's error."""
    return int(through * factor + 1e-9)


def _stopping(res: Resolution, target: str, armour: int, amount: int, how: Delivery) -> int:
    """How much of a blow this armour can stop."""
    points = 0 if how.ignore_armour or how.pierce >= armour else armour - how.pierce
    return stopped_by(res, Ref("vehicle", target), points, amount) if res.options.armour == "dice" else points


def _spills_to(res: Resolution, struck: Struck) -> str | None:
    location = res.state.vehicles[struck.vehicle].design.location[struck.location]
    return location.spills_to if struck.overflow else None


def land(res: Resolution, target: str, location: str, amount: int, how: Delivery = PLAIN) -> Struck:
    """Takes a blow off a location's armour, then off its structure."""
    vehicle = res.state.vehicles[target]
    armour, structure = vehicle.armour[location], vehicle.structure[location]
    stops = _stopping(res, target, armour, amount, how)
    absorbed = stops if stops < amount else amount
    through, factor = amount - absorbed, vehicle.design.location[location].factor
    if factor != 1:
        through = multiplied(through, factor)
    lost = through if through < structure else structure
    if structure and lost == structure:
        rule, armour_left, held = "destroyed", 0, 0
    elif res.options.armour != "wears":
        rule, armour_left, held = "armour_holds", armour, absorbed
    else:
        rule, armour_left, held = "blow", armour - absorbed, 0
    struck = Struck(
        target,
        location,
        (armour, armour_left),
        (structure, structure - lost),
        through,
        through - lost,
        held,
        how.ignore_armour,
        how.pierce,
        factor,
    )
    res.record("ignore_armour" if how.ignore_armour else rule, struck)
    return struck


def lose_location(res: Resolution, struck: Struck) -> None:
    vehicle = res.state.vehicles[struck.vehicle]
    if res.options.destroyed_location == "loses_equipment":
        for item in vehicle.design.items_in(struck.location):
            if item.kind != "seat" and vehicle.degree[item.id] < DESTROYED:
                change_item(res, "loses_equipment", vehicle.id, item, DESTROYED)
    if table := vehicle.design.location[struck.location].when_destroyed:
        effects.set_off(res, table, Scope(vehicle.ref, struck.location, force=struck.through))
    if res.options.destroyed_location == "wrecks" and not res.state.vehicles[vehicle.id].wreck:
        res.change("wrecks", vehicle, "wreck", True)


def _count_criticals(res: Resolution, struck: Struck) -> int:
    options, table = res.options, res.options.critical_check
    if options.critical_by == "roll":
        rule = "critical_check"
        answer = res.ask("critical_check", table.dice, struck.vehicle, table.results.get, COUNTS)
    elif options.critical_by == "percent":
        rule, through = "critical_percent", struck.through
        answer = res.ask(
            "critical_check", D100, struck.vehicle, partial(_one_if_under, through), COUNTS, through
        )
    else:
        rule = "critical_amount"
        answer = res.ask(
            "critical_check", NO_DICE, struck.vehicle, table.nearest, COUNTS, code=fixed(struck.through)
        )
    count = int(answer.outcome or 0)
    was_empty = not (count or struck.structure[0]) and answer.origin != "ruled"  # a veto holds
    if was_empty and is_destroyed(res.state.vehicles[struck.vehicle], struck.location):
        rule, count = "at_least_one", 1
    res.record(rule, CriticalsCounted(struck.vehicle, count))
    return count


def _one_if_under(through: int, roll: int) -> str:
    return "1" if roll <= through else "0"


def is_live(state: State, vehicle: Vehicle, id: str) -> bool:
    """Whether a critical on this result of an internal table does anything."""
    item = vehicle.design.item.get(id)
    if item is None:
        return False
    if item.kind == "seat":  # a destroyed seat shelters nobody
        return state.occupant(vehicle.id, id) is not None
    return vehicle.degree[id] < DESTROYED and (item.kind != "ammo" or vehicle.stock[id] > 0)


def _table_inside(state: State, vehicle: Vehicle, location: str) -> Table | None:
    """The table for a critical here. A destroyed location with nothing left hands it to the whole vehicle."""
    own = vehicle.design.location[location].internal_table
    if own is None or (
        not vehicle.structure[location]
        and is_destroyed(vehicle, location)
        and not own.also
        and not any(map(partial(is_live, state, vehicle), own.named))
    ):
        return vehicle.design.internal_table
    return own


def pick_item(res: Resolution, vehicle: Vehicle, ids: Sequence[str]) -> Item:
    """Picks one of these items at random. One alone takes no roll."""
    id = ids[0]
    if len(ids) > 1:
        id = res.ask("pick", Dice(1, len(ids)), vehicle.id, lambda roll: ids[roll - 1], ids).outcome or id
    res.record("strike_item", ItemPicked(vehicle.id, id))
    return vehicle.design.item[id]


def roll_item(res: Resolution, target: str, location: str, force: int) -> Item | None:
    """The live item that a critical at this location strikes, if any. A row's own table runs first."""
    state = res.state
    vehicle = state.vehicles[target]
    design, table = vehicle.design, _table_inside(state, vehicle, location)
    if (own := design.location[location].internal_table) and own is not table:
        res.record("passed_on", CriticalPassedOn(target, location))
    if table is None:
        if live := [id for id in design.item if is_live(state, vehicle, id)]:
            return pick_item(res, vehicle, live)
        res.record("nothing_left", CriticalWasted(target, "", "nothing_left"))
        return None
    reroll = res.options.dead_critical == "reroll"
    if reroll and not table.also and not any(map(partial(is_live, state, vehicle), table.named)):
        res.record("nothing_left", CriticalWasted(target, "", "nothing_left"))
        return None
    for _ in range(REROLLS if reroll else 1):
        answer = res.ask("internal", table.dice, target, table.results.get, design.strikable)
        id = answer.outcome or ""
        also = table.also.get(answer.value or 0)
        if also in res.ruleset.table and not res.in_critical_row:
            res.in_critical_row = True  # or its table's own criticals could read this row for ever
            # No deeper than its die, or a correction would not find that die again.
            effects.apply_table(res, res.ruleset.table[also], Scope(vehicle.ref, location, force=force))
            res.in_critical_row = False
            return design.item[id] if is_live(res.state, res.state.vehicles[target], id) else None
        if is_live(state, vehicle, id):
            return design.item[id]
        ruled = answer.origin == "ruled"
        why: Literal["reroll", "dead"] = "reroll" if reroll and not ruled else "dead"
        res.record(why, CriticalWasted(target, id, why))
        if ruled:
            break
    return None


def critical(res: Resolution, target: str, item: Item, force: int) -> None:
    """Does to a live item what the ruleset says."""
    rule, events = res.ruleset.rule_for(item), len(res.events)
    effects.apply(res, rule.rule_id, rule.critical, Scope(Ref("vehicle", target), item.location, item, force))
    if len(res.events) == events:
        res.record(rule.rule_id, CriticalWasted(target, item.id, "holds"))


def declare_critical(res: Resolution, action: Critical) -> None:
    vehicle = res.vehicle(action.target)
    _critical_if_live(res, vehicle.id, find(vehicle.design.item, action.item, "item"), action.force)


def _critical_if_live(res: Resolution, target: str, item: Item, force: int) -> None:
    if is_live(res.state, res.state.vehicles[target], item.id):
        critical(res, target, item, force)
    else:
        res.record("dead", CriticalWasted(target, item.id))
