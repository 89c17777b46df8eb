"""A blow and its cascade: armour, structure, criticals, explosions, spills.

A blow, a critical and an explosion call each other. Each explosion first destroys an item, so the
stack is at most three frames an item deep; spills are a loop.
"""

from tracker.model.actions import Critical
from tracker.model.design import Item
from tracker.model.dice import parse
from tracker.model.facts import CriticalsCounted, CriticalWasted, Exploded, LocationHit, Spilled, Struck
from tracker.model.options import COUNTS
from tracker.model.refusal import find
from tracker.model.state import DESTROYED, State, Vehicle
from tracker.model.tables import Table
from tracker.rules import equipment
from tracker.rules.resolution import Resolution
from tracker.rules.wounds import crew_hit

REROLLS = 20


def locate(
    res: Resolution, vehicle: Vehicle, chosen: str | None, table: Table | None = None, rule: str = "location"
) -> str:
    design = vehicle.design
    if chosen is None:
        table = table or design.hit_tables[0]
        chosen = res.ask("location", table.dice, vehicle.id, table.results, design.location).outcome or ""
        res.record(rule, LocationHit(vehicle.id, chosen))
    else:
        res.record("aimed", LocationHit(vehicle.id, find(design.location, chosen, "location").id))
    return chosen


def blow(res: Resolution, target: str, location: str, amount: int, ignore_armour: bool = False) -> None:
    options = res.state.options
    while True:
        struck = _land(res, target, location, amount, ignore_armour)
        if not struck.through:
            return
        if count := _check(res, struck):
            force = struck.through - struck.overflow if options.crew_force == "capped" else struck.through
            res.depth += 1
            for _ in range(count):
                if item := _pick(res, target, location):
                    _critical(res, target, item, force)
            res.depth -= 1
        spills = struck.overflow and options.overflow == "spill"
        if not (onward := spills and res.state.vehicles[target].design.location[location].spills_to):
            return
        res.record("spill", Spilled(target, onward, struck.overflow))
        location, amount, ignore_armour = onward, struck.overflow, False


def declare_critical(res: Resolution, action: Critical) -> None:
    vehicle = res.vehicle(action.target)
    item = find(vehicle.design.item, action.item, "item")
    if _is_live(res.state, vehicle, item.id):
        _critical(res, vehicle.id, item, action.force)
    else:
        res.record("dead", CriticalWasted(vehicle.id, item.id))


def _land(res: Resolution, target: str, location: str, amount: int, ignore_armour: bool) -> Struck:
    vehicle = res.state.vehicles[target]
    armour, structure = vehicle.armour[location], vehicle.structure[location]
    absorbed = 0 if ignore_armour else armour if armour < amount else amount
    through = amount - absorbed
    lost = structure if structure < through else through
    destroyed = 0 < structure == lost
    left = 0 if destroyed else armour - absorbed
    struck = Struck(target, location, (armour, left), (structure, structure - lost), through, through - lost)
    res.record("ignore_armour" if ignore_armour else "destroyed" if destroyed else "blow", struck)
    if destroyed and res.state.options.destroyed_location == "loses_equipment":
        for item in vehicle.design.items_in(location):
            if item.kind != "seat" and vehicle.degree[item.id] < DESTROYED:
                equipment.change(res, "loses_equipment", target, item, DESTROYED)
    return struck


def _check(res: Resolution, struck: Struck) -> int:
    table = res.state.options.critical_check
    check = res.ask("critical_check", table.dice, struck.vehicle, table.results, COUNTS)
    count = int(check.outcome or 0)
    if count == 0 and struck.structure[0] == 0 and check.origin != "ruled":  # a veto holds
        res.record("at_least_one", CriticalsCounted(struck.vehicle, 1))
        return 1
    res.record("critical_check", CriticalsCounted(struck.vehicle, count))
    return count


def _is_live(state: State, vehicle: Vehicle, id: str) -> bool:
    if not id or vehicle.degree[id] == DESTROYED:
        return False
    kind = vehicle.design.item[id].kind
    if kind == "seat":
        return state.occupant(vehicle.id, id) is not None
    return kind != "ammo" or vehicle.stock[id] > 0


def _pick(res: Resolution, target: str, location: str) -> Item | None:
    """The live item that a critical strikes, if any."""
    state = res.state
    vehicle = state.vehicles[target]
    design = vehicle.design
    table = design.location[location].internal_table or design.internal_table
    assert table is not None  # a design without one cannot enter a combat
    reroll = state.options.dead_critical == "reroll"
    if reroll and not any(_is_live(state, vehicle, id) for id in table.named):
        res.record("nothing_left", CriticalWasted(target, ""))
        return None
    for _ in range(REROLLS if reroll else 1):
        answer = res.ask("internal", table.dice, target, table.results, design.strikable)
        id = answer.outcome or ""
        if _is_live(state, vehicle, id):
            return design.item[id]
        ruled = answer.origin == "ruled"
        res.record("reroll" if reroll and not ruled else "dead", CriticalWasted(target, id))
        if ruled:
            break
    return None


def _critical(res: Resolution, target: str, item: Item, force: int) -> None:
    if item.kind == "seat":
        crew_hit(res, target, item.id, force)
    elif blast := equipment.damage(res, target, item):
        _explode(res, target, blast)


def _explode(res: Resolution, target: str, blast: equipment.Blast) -> None:
    location = blast.item.location
    if res.state.options.blast_location == "rolled":
        location = locate(res, res.state.vehicles[target], None, rule="blast_location")
    total = res.amount("blast", parse(blast.code).times(blast.times), target)
    res.record("explosion", Exploded(target, blast.item.id, location, blast.times, str(blast.code), total))
    res.depth += 1
    blow(res, target, location, total)
    res.depth -= 1
