"""Shots and blasts: whether they hit, where they land and for how much."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tracker.model.actions import Attack, Blast, Hit, Miss, Shot, Victim
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.design import Specific
from tracker.model.dice_code import fixed, parse
from tracker.model.facts import DamageRolled, Tested
from tracker.model.refusal import Refused, find, located
from tracker.rules import damage, effects
from tracker.rules.open_die import Confirmation, by_chance, by_test, roll_open_die
from tracker.rules.resolution import Resolution
from tracker.rules.road import facing_table
from tracker.rules.scope import Scope
from tracker.rules.scores import score_between
from tracker.rules.weapons import Weapon, fire
from tracker.rules.wounds import Harm, check_part, wound


class Payload(Struct, frozen=True, gc=False):
    """What each hit of a shot delivers: the action's own figures, or else its weapon's."""

    code: str | int
    specific: Specific | None
    fa: int
    also: str | None
    table: str | None
    confirm: Confirmation  # of a 6 on the open die


def payload_of(shot: Shot, weapon: Weapon | None, table: str | None, confirm: Confirmation) -> Payload:
    if weapon is None:
        return Payload(shot.damage or 0, shot.specific, shot.fa or 0, shot.also, table, confirm)
    specific, also = shot.specific or weapon.specific, shot.also or weapon.also
    fa = weapon.fa if shot.fa is None else shot.fa
    return Payload(weapon.damage or 0, specific, fa or 0, also, table, confirm)


def hit(res: Resolution, action: Hit) -> None:
    target = _checked_target(res, action)
    _firer, weapon = fire(res, action, action.damage)
    payload = payload_of(action, weapon, action.table, by_chance(action.chance))
    for _ in range(action.hits):
        res.leg += 1
        _LANDINGS[type(target)](res, action, target, payload)


def attack(res: Resolution, action: Attack) -> None:
    target = _checked_target(res, action)
    firer, weapon = fire(res, action, action.damage)
    before = res.state
    scored = score_between(before, action, firer, target, weapon)
    res.record("score", scored)
    score = scored.total
    for number in range(action.hits):
        res.leg = 2 * number + 1  # a hit takes two legs at most, and a miss must not shift those after it
        if _hits(res, action, target, score):
            table = action.table or facing_table(before, firer, target)
            _LANDINGS[type(target)](res, action, target, payload_of(action, weapon, table, by_test(score)))


def miss(res: Resolution, action: Miss) -> None:
    if action.aimed_at:
        _checked_target(res, action)
    fire(res, action, action.damage)


def blast(res: Resolution, action: Blast) -> None:
    fire(res, action, None if action.weapon else 0)  # its victims have the codes
    for index, victim in enumerate(action.victims):
        with located("victims", index):
            _blast_victim(res, victim)


def _checked_target(res: Resolution, shot: Shot) -> Combatant:
    target = res.combatant(shot.ref)
    if not isinstance(target, Vehicle):
        check_part(shot.part)
        if shot.location is not None or shot.table is not None:
            raise Refused("A person has a “part”, and no “location” or “table”.")
        return target
    if shot.part is not None:
        raise Refused("A vehicle has a “location”, and no “part”.", "part")
    if shot.table is not None:
        find(target.design.table, shot.table, "table")
    if shot.location is not None:
        find(target.design.location, shot.location, "location")
    return target


def _hits(res: Resolution, action: Attack, target: Combatant, score: int) -> bool:
    passed = res.test("to_hit", score, target.id)
    res.record("to_hit", Tested("to_hit", score, passed))
    if not passed or action.dodge is None:
        return passed
    dodged = res.test("dodge", action.dodge, target.id)
    res.record("dodge", Tested("dodge", action.dodge, dodged))
    return not dodged


def _land_on_vehicle(res: Resolution, shot: Shot, target: Vehicle, payload: Payload) -> None:
    if shot.location is None:
        table = target.design.table[payload.table] if payload.table else target.design.hit_tables[0]
        location, row_also = damage.roll_location(res, target, table, "location")
    else:
        location, row_also = damage.locate(res, target, shot.location), None
    strike = damage.blow if target.shield is None else damage.shielded_blow
    force = strike(res, target.id, location, _roll_damage(res, shot, target, payload), shot.ignore_armour)
    if payload.specific:
        strike(res, target.id, location, _roll_specific(res, target, payload.specific), shot.ignore_armour)
    if row_also:
        effects.set_off(res, row_also, Scope(target.ref, location, force=force))
    if payload.also:
        effects.set_off(res, payload.also, Scope(target.ref, location, force=force))


def _land_on_person(res: Resolution, shot: Shot, target: Person, payload: Payload) -> None:
    amount = fixed(_roll_damage(res, shot, target, payload))
    harm = Harm("shot", amount, True, shot.part, shot.ignore_armour, fa=payload.fa, already_rolled=True)
    wound(res, target.id, harm)
    if specific := payload.specific:
        amount = fixed(_roll_specific(res, target, specific))
        wound(
            res, target.id, Harm(specific.kind, amount, ignore_armour=shot.ignore_armour, already_rolled=True)
        )
    if payload.also:
        effects.set_off(res, payload.also, Scope(target.ref))


_LANDINGS: dict[type, Callable[[Resolution, Shot, Any, Payload], None]] = {
    Vehicle: _land_on_vehicle,
    Person: _land_on_person,
}


def _roll_damage(res: Resolution, shot: Shot, target: Combatant, payload: Payload) -> int:
    terms: tuple[int, ...] = (res.roll("damage", parse(payload.code), target.id),)
    if shot.bonus:
        terms += (shot.bonus,)
    is_open = res.options.open_die if shot.open_die is None else shot.open_die
    if is_open:
        terms += roll_open_die(res, target.id, payload.confirm)
    total = max(0, sum(terms))
    res.record("damage", DamageRolled("weapon", str(payload.code), terms, total))
    return total


def _roll_specific(res: Resolution, target: Combatant, specific: Specific) -> int:
    res.leg += 1
    amount = res.roll("specific", parse(specific.damage), target.id)
    res.record("specific", DamageRolled(specific.kind, str(specific.damage), (amount,), amount))
    return amount


def _blast_victim(res: Resolution, victim: Victim) -> None:
    target, dice = res.combatant(victim.ref), parse(victim.damage)
    if isinstance(target, Person):
        if victim.location is not None:
            raise Refused("A blast on a person has no “location”.", "location")
        wound(res, target.id, Harm("blast", dice, fa=victim.fa))
        return
    location = damage.locate(res, target, victim.location)
    amount = res.roll("blast", dice, target.id)
    res.record("area", DamageRolled("blast", str(victim.damage), (amount,), amount))
    damage.shielded_blow(res, target.id, location, amount)
