"""Applies a ruleset's effects: one small function for each. Nothing here knows a game."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from tracker.model import effects as fx
from tracker.model import limits
from tracker.model.actions import Apply, Use
from tracker.model.combatants import Combatant, HeldCondition, Vehicle
from tracker.model.design import DESTROYED, Item
from tracker.model.dice import NO_DICE
from tracker.model.dice_code import DiceCode, Term, fixed, parse
from tracker.model.effects import ON_PEOPLE
from tracker.model.facts import CriticalWasted, DamageRolled, Exploded, Reminded, TableApplied
from tracker.model.formula import plain_code
from tracker.model.manoeuvres import SHAKEN_OFF, SWERVING
from tracker.model.refusal import N_, Refused, find
from tracker.model.ruleset import EffectTable
from tracker.model.state import Reminder
from tracker.rules import blasts, collisions, conditions, damage, riders, road, through, wounds
from tracker.rules.equipment import change_item
from tracker.rules.geometry import is_placed
from tracker.rules.readings import added_to, dice_of
from tracker.rules.resolution import Resolution
from tracker.rules.scope import Delivery, Due, Harm, Scope


def apply(res: Resolution, rule: str, effects: fx.Effects, scope: Scope) -> None:
    """Each effect in order, to its very end. `rule` is the part of the ruleset that lists them."""
    for effect in effects:
        if scope.subject.kind == "vehicle" or isinstance(effect, ON_PEOPLE):
            due = _HANDLERS[type(effect)](res, rule, effect, scope)
            if due is not None:
                _apply_due(res, due)


def _one_by_one(due: Iterable[Due]) -> Iterator[tuple[str, fx.Effect, Scope]]:
    return ((rule, each, scope) for rule, listed, scope in due for each in listed)


def _apply_due(res: Resolution, first: Iterable[Due]) -> None:
    """What an effect sets off goes on a stack, since tables may roll one another a hundred deep."""
    stack = [_one_by_one(first)]
    while stack:
        for own_rule, effect, own_scope in stack[-1]:
            if own_scope.subject.kind == "vehicle" or isinstance(effect, ON_PEOPLE):
                due = _HANDLERS[type(effect)](res, own_rule, effect, own_scope)
                if due is not None:
                    stack.append(_one_by_one(due))
                    break
        else:
            stack.pop()


def _roll(res: Resolution, _rule: str, effect: fx.Roll, scope: Scope) -> Iterator[Due]:
    table = res.ruleset.table[effect.table]
    rolls = min(max(0, scope.force - effect.past) // effect.per, limits.REPEATS) if effect.per else 1
    for _ in range(rolls):
        yield from read_table(res, table, scope, effect.repeat)


def set_off(res: Resolution, table: str | None, scope: Scope) -> None:
    """Applies the table that a design or a weapon names, if the ruleset has it."""
    if table in res.ruleset.table:
        res.depth += 1
        apply_table(res, res.ruleset.table[table], scope)
        res.depth -= 1


def apply_table(res: Resolution, table: EffectTable, scope: Scope) -> None:
    for due in read_table(res, table, scope):
        apply(res, *due)
    check_length(res)


def check_length(res: Resolution) -> None:
    if len(res.events) > limits.TABLE_EVENTS:
        raise Refused("This action is past the limit of {most} events.", most=limits.TABLE_EVENTS)


def apply_by_gm(res: Resolution, action: Apply) -> None:
    subject = res.combatant(action.ref)
    apply_table(res, find(res.ruleset.table, action.table, "table"), Scope(subject.ref))


def use(res: Resolution, action: Use) -> None:
    vehicle = res.vehicle(action.target)
    item = find(vehicle.design.item, action.item, "item")
    if action.who:
        res.person(action.who)
    if vehicle.degree[item.id] == DESTROYED:
        raise Refused("{item} is destroyed and cannot be used.", "item", item=item.label)
    if table := res.ruleset.table.get(item.when_used or ""):
        apply_table(res, table, Scope(vehicle.ref, item.location, item))


def read_table(res: Resolution, table: EffectTable, scope: Scope, repeat: int = 1) -> list[Due]:
    """The effects that a table comes to."""
    check_length(res)
    if table.has_rows:
        key, roll = read_row(res, table, scope)
        scope = replace(scope, row=table.row[key].name or scope.row)
        due = table.row_rule_id(key), table.row[key].effects, replace(scope, roll=roll)
    else:
        res.record(table.rule_id, TableApplied(scope.subject, table.id))
        due = table.rule_id, table.effects, scope
    return [*[due] * repeat, (table.rule_id, table.after, scope)] if table.after else [due] * repeat


def read_row(res: Resolution, table: EffectTable, scope: Scope) -> tuple[str, int]:
    """The key of the row that comes up, and the total that gives it."""
    if not table.is_open:
        answer, added = res.ask("table", table.dice, table.id, table.results.get, table.keys), 0
    elif table.die is None:
        code = fixed(added_to(res, table, scope))
        answer, added = res.ask("table", NO_DICE, table.id, table.key_at, table.keys, code=code), 0
    else:
        added = added_to(res, table, scope)
        code = DiceCode((Term(table.dice),), added)
        answer = res.ask(
            "table", table.dice, table.id, lambda roll: table.key_at(roll + added), table.keys, code=code
        )
    key = answer.outcome or ""
    total = table.row[key].low if answer.value is None else answer.value + added
    shown = total if table.is_open and answer.value is not None else None
    res.record(table.row_rule_id(key), TableApplied(scope.subject, table.id, key, shown, added))
    return key, total


def _vehicle(res: Resolution, scope: Scope) -> Vehicle:
    return res.state.vehicles[scope.subject.id]


def _breakable_item(res: Resolution, scope: Scope) -> Item | None:
    item = scope.item
    if item and item.kind != "seat" and res.state.vehicles[scope.subject.id].degree[item.id] < DESTROYED:
        return item
    return None


def _location(res: Resolution, scope: Scope) -> str:
    return scope.location or damage.locate(res, _vehicle(res, scope))


def _worsen(res: Resolution, rule: str, effect: fx.Worsen, scope: Scope) -> None:
    if item := _breakable_item(res, scope):
        was = _vehicle(res, scope).degree[item.id]
        degree = was + effect.by
        if was == 0 and item.spaces <= effect.small:
            degree = max(degree, 2)
        change_item(res, rule, scope.subject.id, item, min(degree, DESTROYED))


def _destroy(res: Resolution, rule: str, _effect: fx.Destroy, scope: Scope) -> None:
    if item := _breakable_item(res, scope):
        change_item(res, rule, scope.subject.id, item, DESTROYED)


def _drain(res: Resolution, rule: str, effect: fx.Drain, scope: Scope) -> None:
    if item := _breakable_item(res, scope):
        vehicle = _vehicle(res, scope)
        has_count = item.kind != "ammo" and item.id in vehicle.stock
        count = vehicle.stock[item.id] if has_count else 1
        left = count - (scope.force if effect.by == "force" else effect.by)
        if left <= 0:
            change_item(res, rule, vehicle.id, item, DESTROYED)
        elif left < count:
            change_item(res, rule, vehicle.id, item, vehicle.degree[item.id], left)


def _explode(res: Resolution, rule: str, effect: fx.Explode, scope: Scope) -> None:
    item = _breakable_item(res, scope)
    if item is None:
        return
    vehicle = _vehicle(res, scope)
    change_item(res, rule, vehicle.id, item, DESTROYED)
    if effect.ammo and item.ammo:
        feeding = next((id for id in item.magazines if vehicle.stock[id]), item.magazines[0])
        magazine, rounds = vehicle.design.item[feeding], vehicle.stock[feeding]
        code = magazine.damage
        if not rounds:
            res.record("empty_magazine", CriticalWasted(vehicle.id, magazine.id))
            return
        if effect.ammo == "all":
            change_item(res, rule, vehicle.id, magazine, DESTROYED)
            item, times = magazine, rounds
        else:
            times = 1
    elif effect.damage is not None:
        code, times = effect.damage, item.spaces if effect.per_space else 1
    else:
        code, times = item.damage, vehicle.stock[item.id] if item.kind == "ammo" else 1
    location, total = _roll_blast(res, vehicle, item, code or 0, times)
    res.depth += 1
    damage.blow(res, vehicle.id, location, total)
    if effect.blast and is_placed(res.state, vehicle):
        blasts.spread(res, vehicle, effect.blast, total)
    res.depth -= 1


def _roll_blast(
    res: Resolution, vehicle: Vehicle, item: Item, code: str | int, times: int
) -> tuple[str, int]:
    """Where an item's blast lands, and for how much."""
    dice = parse(code).times(times)
    if dice.dice_count > limits.BLAST_DICE:
        text = N_("That makes {count} dice, past the limit of {most}.")
        raise Refused(text, count=dice.dice_count, most=limits.BLAST_DICE)
    location = item.location
    if res.options.blast_location == "rolled":
        location = damage.locate(res, vehicle, rule="blast_location")
    total = res.roll("blast", dice, vehicle.id)
    res.record("explosion", Exploded(vehicle.id, item.id, location, times, str(code), total))
    return location, total


def _wound(res: Resolution, rule: str, effect: fx.WoundCrew, scope: Scope) -> None:
    state, vehicle = res.state, scope.subject.id
    sitting = state.occupant(vehicle, scope.item.id) if scope.item else None
    for person in state.aboard(vehicle) if effect.everyone else filter(None, [sitting]):
        force = (
            scope.force
            if effect.damage is None
            else res.roll("force", dice_of(res, effect.damage, scope), person.id)
        )
        if force or effect.damage is None or plain_code(effect.damage):
            wounds.crew_hit(res, rule, person, force)


def _give_condition(res: Resolution, rule: str, effect: fx.GiveCondition, scope: Scope) -> None:
    subject = res.state[scope.subject]
    holders: list[Combatant] = [subject]
    location = None
    if isinstance(subject, Vehicle):
        if effect.everyone:
            holders = [*res.state.aboard(subject.id)]
        else:
            location = damage.locate(res, subject) if effect.at == "rolled" else scope.location
    known = res.ruleset.condition[effect.id]
    times = max(1, res.tested.over) if known.by_margin and res.tested else 1
    held = replace(conditions.timed(res.state, known, effect.rounds), location=location, times=times)
    for holder in holders:
        conditions.give(res, rule, holder.ref, held)


def _end_condition(res: Resolution, rule: str, effect: fx.EndCondition, scope: Scope) -> None:
    if res.ticking and res.ticking.current_id == effect.id:
        index = res.ticking.current_index()
    else:
        index = conditions.oldest(res.state[scope.subject], HeldCondition(effect.id))
    if index is not None:
        conditions.end(res, rule, scope.subject, index)


def _damage(res: Resolution, rule: str, effect: fx.Damage, scope: Scope) -> None:
    dice, id = dice_of(res, effect.damage, scope), scope.subject.id
    if scope.subject.kind == "person":
        wounds.wound(res, id, Harm("effect", dice, ignore_armour=effect.ignore_armour))
        return
    location = _location(res, scope)
    amount = res.roll("effect", dice, id)
    res.record(
        rule,
        DamageRolled("effect", str(effect.damage if plain_code(effect.damage) else dice), (amount,), amount),
    )
    damage.blow(res, id, location, amount, Delivery(effect.ignore_armour))


def _critical(res: Resolution, _rule: str, _effect: fx.TakeCritical, scope: Scope) -> None:
    if item := damage.roll_item(res, scope.subject.id, _location(res, scope), scope.force):
        damage.critical(res, scope.subject.id, item, scope.force)


def _crash(res: Resolution, rule: str, effect: fx.Crash, scope: Scope) -> None:
    vehicle = _vehicle(res, scope)
    if vehicle.speed:
        res.change(rule, vehicle, "speed", 0)
        collisions.crash(res, vehicle, vehicle.speed)
        riders.throw_all(res, vehicle)
        if effect.damage is not None:
            felt = Harm(
                "collision",
                parse(effect.damage).within_limit(max(1, vehicle.speed // 40)),
                ignore_armour=True,
            )
            for person in res.state.aboard(vehicle.id):
                if not person.down:
                    wounds.wound(res, person.id, felt)
        if (index := conditions.oldest(_vehicle(res, scope), HeldCondition(SWERVING))) is not None:
            conditions.end(res, rule, vehicle.ref, index)
        if (chase := res.state.chase) and (vehicle.leader or chase.quarry == vehicle.id):  # it loses a turn
            conditions.grant(res, rule, vehicle.ref, SHAKEN_OFF)
    road.stop_following(res, vehicle)


def _wreck(res: Resolution, rule: str, _effect: fx.DeclareWreck, scope: Scope) -> None:
    vehicle = _vehicle(res, scope)
    if not vehicle.wreck:
        res.change(rule, vehicle, "wreck", True)


def _remind(res: Resolution, rule: str, effect: fx.Remind, scope: Scope) -> None:
    res.record(rule, Reminded(Reminder(scope.subject.id, "note", text=effect.text, on=scope.subject.kind)))


_HANDLERS: dict[type, Callable[[Resolution, str, Any, Scope], Iterable[Due] | None]] = {
    fx.Worsen: _worsen,
    fx.Destroy: _destroy,
    fx.Drain: _drain,
    fx.Explode: _explode,
    fx.WoundCrew: _wound,
    fx.Roll: _roll,
    fx.GiveCondition: _give_condition,
    fx.EndCondition: _end_condition,
    fx.Damage: _damage,
    fx.TakeCritical: _critical,
    fx.Crash: _crash,
    fx.DeclareWreck: _wreck,
    fx.Remind: _remind,
    fx.MarkTrack: through.mark,
    fx.Lose: through.lose,
    fx.StrikeItem: through.strike,
    fx.Cross: through.cross,
    fx.OfferControl: through.offer_control,
}
