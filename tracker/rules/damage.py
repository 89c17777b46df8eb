"""A blow and its cascade: armour, structure, criticals, explosions, spills.

A blow, a critical and an explosion call each other. Each explosion first destroys an item, so the
stack is at most three frames an item deep; spills are a loop.
"""

from tracker.model.actions import Critical
from tracker.model.design import Item
from tracker.model.dice import parse
from tracker.model.facts import Checked, Exploded, Located, Spared, Spilled, Struck
from tracker.model.options import COUNTS
from tracker.model.refusal import find
from tracker.model.state import DESTROYED, State, Vehicle
from tracker.model.tables import Table
from tracker.rules import equipment
from tracker.rules.resolution import Turn
from tracker.rules.wounds import crew_hit

REROLLS = 20


def locate(
    turn: Turn, vehicle: Vehicle, chosen: str | None, table: Table | None = None, rule: str = "location"
) -> str:
    design = vehicle.design
    if chosen is None:
        table = table or design.hit_tables[0]
        chosen = turn.ask("location", table.dice, vehicle.id, table.results, design.location).outcome or ""
        turn.tell(rule, Located(vehicle.id, chosen))
    else:
        turn.tell("aimed", Located(vehicle.id, find(design.location, chosen, "location").id))
    return chosen


def blow(turn: Turn, target: str, location: str, amount: int, ignore_armour: bool = False) -> None:
    options = turn.state.options
    while True:
        struck = _land(turn, target, location, amount, ignore_armour)
        if not struck.through:
            return
        if count := _check(turn, struck):
            force = struck.through - struck.overflow if options.crew_force == "capped" else struck.through
            turn.depth += 1
            for _ in range(count):
                if item := _pick(turn, target, location):
                    _critical(turn, target, item, force)
            turn.depth -= 1
        spills = struck.overflow and options.overflow == "spill"
        if not (onward := spills and turn.state.vehicles[target].design.location[location].spills_to):
            return
        turn.tell("spill", Spilled(target, onward, struck.overflow))
        location, amount, ignore_armour = onward, struck.overflow, False


def declare_critical(turn: Turn, action: Critical) -> None:
    vehicle = turn.vehicle(action.target)
    item = find(vehicle.design.item, action.item, "item")
    if _is_live(turn.state, vehicle, item.id):
        _critical(turn, vehicle.id, item, action.force)
    else:
        turn.tell("dead", Spared(vehicle.id, item.id))


def _land(turn: Turn, target: str, location: str, amount: int, ignore_armour: bool) -> Struck:
    vehicle = turn.state.vehicles[target]
    armour, structure = vehicle.armour[location], vehicle.structure[location]
    absorbed = 0 if ignore_armour else armour if armour < amount else amount
    through = amount - absorbed
    lost = structure if structure < through else through
    destroyed = 0 < structure == lost
    left = 0 if destroyed else armour - absorbed
    struck = Struck(target, location, (armour, left), (structure, structure - lost), through, through - lost)
    turn.tell("ignore_armour" if ignore_armour else "destroyed" if destroyed else "blow", struck)
    if destroyed and turn.state.options.destroyed_location == "loses_equipment":
        for item in vehicle.design.items_in(location):
            if item.kind != "seat" and vehicle.degree[item.id] < DESTROYED:
                equipment.change(turn, "loses_equipment", target, item, DESTROYED)
    return struck


def _check(turn: Turn, struck: Struck) -> int:
    table = turn.state.options.critical_check
    check = turn.ask("critical_check", table.dice, struck.vehicle, table.results, COUNTS)
    count = int(check.outcome or 0)
    if count == 0 and struck.structure[0] == 0 and check.origin != "ruled":  # a veto holds
        turn.tell("at_least_one", Checked(struck.vehicle, 1))
        return 1
    turn.tell("critical_check", Checked(struck.vehicle, count))
    return count


def _is_live(state: State, vehicle: Vehicle, id: str) -> bool:
    if not id or vehicle.degree[id] == DESTROYED:
        return False
    kind = vehicle.design.item[id].kind
    if kind == "seat":
        return state.occupant(vehicle.id, id) is not None
    return kind != "ammo" or vehicle.stock[id] > 0


def _pick(turn: Turn, target: str, location: str) -> Item | None:
    """The live item that a critical strikes, if any."""
    state = turn.state
    vehicle = state.vehicles[target]
    design = vehicle.design
    table = design.location[location].internal_table or design.internal_table
    assert table is not None  # a design without one cannot enter a combat
    reroll = state.options.dead_critical == "reroll"
    if reroll and not any(_is_live(state, vehicle, id) for id in table.named):
        turn.tell("nothing_left", Spared(target, ""))
        return None
    for _ in range(REROLLS if reroll else 1):
        answer = turn.ask("internal", table.dice, target, table.results, design.strikable)
        id = answer.outcome or ""
        if _is_live(state, vehicle, id):
            return design.item[id]
        ruled = answer.origin == "ruled"
        turn.tell("reroll" if reroll and not ruled else "dead", Spared(target, id))
        if ruled:
            break
    return None


def _critical(turn: Turn, target: str, item: Item, force: int) -> None:
    if item.kind == "seat":
        crew_hit(turn, target, item.id, force)
    elif blast := equipment.damage(turn, target, item):
        _explode(turn, target, blast)


def _explode(turn: Turn, target: str, blast: equipment.Blast) -> None:
    location = blast.item.location
    if turn.state.options.blast_location == "rolled":
        location = locate(turn, turn.state.vehicles[target], None, rule="blast_location")
    total = turn.amount("blast", parse(blast.code).times(blast.times), target)
    turn.tell("explosion", Exploded(target, blast.item.id, location, blast.times, str(blast.code), total))
    turn.depth += 1
    blow(turn, target, location, total)
    turn.depth -= 1
