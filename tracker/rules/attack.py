"""Shots and blasts: whether they hit, where they land and for how much."""

from msgspec import Struct

from tracker.model.actions import Attack, Blast, Hit, Miss, Shot, Victim
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.design import Specific
from tracker.model.dice import Dice, parse
from tracker.model.facts import DamageRolled, Tested
from tracker.model.refusal import Refused, find, located
from tracker.model.tables import HitTable
from tracker.rules import damage, effects
from tracker.rules.open_die import Confirmation, by_chance, by_test, roll_open_die
from tracker.rules.resolution import Resolution
from tracker.rules.road import facing_table
from tracker.rules.scope import Scope
from tracker.rules.scores import attack_score
from tracker.rules.weapons import Weapon, fire, firer_of
from tracker.rules.wounds import Harm, check_part, wound


class Payload(Struct, frozen=True, gc=False):
    """What each hit of a shot delivers: the action's own figures, or else its weapon's."""

    code: str | int
    specific: Specific | None
    fa: int
    also: str | None


def payload_of(shot: Shot, weapon: Weapon | None) -> Payload:
    if weapon is None:
        return Payload(shot.damage or 0, shot.specific, shot.fa or 0, shot.also)
    fa = weapon.fa if shot.fa is None else shot.fa
    return Payload(weapon.damage or 0, shot.specific or weapon.specific, fa or 0, shot.also or weapon.also)


def hit(res: Resolution, action: Hit) -> None:
    target = _checked_target(res, action)
    payload = payload_of(action, fire(res, action))
    for _ in range(action.hits):
        res.leg += 1
        _land(res, action, target, action.table, payload, by_chance(action.chance))


def attack(res: Resolution, action: Attack) -> None:
    target = _checked_target(res, action)
    weapon = fire(res, action)
    scored = attack_score(res.state, action, weapon)
    res.record("score", scored)
    table = action.table or facing_table(res.state, firer_of(res.state, action), target)
    payload, score = payload_of(action, weapon), scored.total
    for number in range(action.hits):
        res.leg = 2 * number + 1  # a hit takes two legs at most, and a miss must not shift those after it
        if _hits(res, action, target, score):
            _land(res, action, target, table, payload, by_test(score))


def miss(res: Resolution, action: Miss) -> None:
    if action.aimed_at:
        _checked_target(res, action)
    fire(res, action)


def blast(res: Resolution, action: Blast) -> None:
    fire(res, action)
    for index, victim in enumerate(action.victims):
        with located("victims", index):
            _blast_victim(res, victim)


def _checked_target(res: Resolution, shot: Shot) -> Combatant:
    target = res.combatant(shot.ref)
    if isinstance(target, Person):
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


def _land(
    res: Resolution, shot: Shot, target: Combatant, table: str | None, payload: Payload, confirm: Confirmation
) -> None:
    if isinstance(target, Vehicle):
        hit_table = target.design.table[table] if table else target.design.hit_tables[0]
        _land_on_vehicle(res, shot, target, hit_table, payload, confirm)
    else:
        _land_on_person(res, shot, target, payload, confirm)


def _land_on_vehicle(
    res: Resolution, shot: Shot, target: Vehicle, table: HitTable, payload: Payload, confirm: Confirmation
) -> None:
    if shot.location is None:
        location, row_also = damage.roll_location(res, target, table, "location")
    else:
        location, row_also = damage.locate(res, target, shot.location), None
    amount = _roll_damage(res, shot, target, payload.code, confirm)
    force = _strike(res, target, location, amount, shot.ignore_armour)
    if payload.specific:
        _strike(res, target, location, _roll_specific(res, target, payload.specific), shot.ignore_armour)
    for also in (row_also, payload.also):
        if also:
            effects.set_off(res, also, Scope(target.ref, location, force=force))


def _strike(res: Resolution, target: Vehicle, location: str, amount: int, ignore_armour: bool) -> int:
    """A blow from outside, which a shield meets first. Returns what went through the armour."""
    left = amount if ignore_armour else damage.past_shield(res, target.id, amount)
    if amount and not left:
        return 0
    return damage.blow(res, target.id, location, left, ignore_armour)


def _land_on_person(
    res: Resolution, shot: Shot, target: Person, payload: Payload, confirm: Confirmation
) -> None:
    amount = Dice(0, 6, _roll_damage(res, shot, target, payload.code, confirm))
    harm = Harm("shot", amount, True, shot.part, shot.ignore_armour, fa=payload.fa, already_rolled=True)
    wound(res, target.id, harm)
    if specific := payload.specific:
        amount = Dice(0, 6, _roll_specific(res, target, specific))
        wound(
            res, target.id, Harm(specific.kind, amount, ignore_armour=shot.ignore_armour, already_rolled=True)
        )
    effects.set_off(res, payload.also, Scope(target.ref))


def _roll_damage(
    res: Resolution, shot: Shot, target: Combatant, code: str | int, confirm: Confirmation
) -> int:
    terms = [res.roll("damage", parse(code), target.id)]
    if shot.bonus:
        terms.append(shot.bonus)
    is_open = res.state.options.open_die if shot.open_die is None else shot.open_die
    if is_open:
        terms += roll_open_die(res, target.id, confirm)
    total = max(0, sum(terms))
    res.record("damage", DamageRolled("weapon", str(code), tuple(terms), total))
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
    _strike(res, target, location, amount, ignore_armour=False)
