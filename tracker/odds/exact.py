"""The exact chances of a shot, by counting."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.actions import Attack, Hit
from tracker.model.checks import Check
from tracker.model.combatants import Vehicle
from tracker.model.dice_code import DiceCode, fixed, parse
from tracker.model.dice_odds import code_at_most, table_chances
from tracker.model.options import Options
from tracker.model.standing import is_destroyed
from tracker.model.state import State
from tracker.model.tables import covered
from tracker.rules.readings import margin_dice
from tracker.rules.scores import attack_score, check_for, dodge_score

# Twenty sixes in a row are rarer than a float can tell from never.
_SIXES = 20


class Exact(Struct, frozen=True):
    penetrates: float
    critical: float | None  # None where a table or a second blow decides, and it must be sampled


@lru_cache(maxsize=128)
def _open_die(chance: float) -> dict[int, float]:
    confirmed = min(chance, 100) / 100
    totals = dict.fromkeys(range(1, 6), 1 / 6) | {6: (1 - confirmed) / 6}
    for sixes in range(1, _SIXES + 1):
        totals |= {6 * sixes + face: confirmed / 6 ** (sixes + 1) for face in range(1, 6)}
    return totals


@lru_cache(maxsize=8192)
def _exceeds(code: DiceCode, chance: float | None, armour: int) -> float:
    """The chance that the code (0 at least), plus the open die if it has a chance, is above `armour`."""
    added = {0: 1.0} if chance is None else _open_die(chance)
    return sum(
        share * (1.0 if extra > armour else 1 - code_at_most(code, armour - extra))
        for extra, share in added.items()
    )


def _critical_chance(options: Options, past: Callable[[int], float]) -> float:
    """`past(n)` is the chance that more than n goes through."""
    table = options.critical_check
    if options.critical_by == "roll":
        return past(0) * (1 - table_chances(table).get("0", 0.0))
    if options.critical_by == "percent":
        return sum(past(amount) for amount in range(100)) / 100
    chance, rolls = 0.0, table.dice.results
    for row in table.rows:
        if row.hits != "0":
            own = covered(table.dice, row)
            reached = past(rolls[own.start - 1] if own.start else 0)
            chance += reached - (0.0 if own.stop == len(rolls) else past(rolls[own.stop - 1]))
    return chance


def chance_to_land(state: State, shot: Hit | Attack) -> float:
    """For one hit of a shot that names no firer."""
    if isinstance(shot, Hit):
        return 1.0
    dodge = None if shot.dodge is None else dodge_score(state, state[shot.ref], shot.dodge)
    return _to_hit(state, shot).chance * (1 - (check_for(state, dodge).chance if dodge else 0))


def _to_hit(state: State, shot: Attack) -> Check:
    return check_for(state, attack_score(state, shot, None))


def _damage_codes(state: State, hit: Hit | Attack) -> dict[DiceCode, float]:
    """The share of the hits that rolls each code, with what its margin adds."""
    code = parse(hit.damage or 0)
    code = code.exploding() if state.options.aces else code
    if isinstance(hit, Hit) or not state.options.damage_bonus or not (check := _to_hit(state, hit)).chance:
        return {code: 1.0}
    codes: defaultdict[DiceCode, float] = defaultdict(float)
    for margin, chance in check.margins.items():
        codes[code.plus(margin_dice(state, hit, hit, margin))] += chance / check.chance
    return codes


def _confirmation(state: State, shot: Hit | Attack) -> float:
    """The chance, in percent, that a 6 on the open die is confirmed."""
    if isinstance(shot, Hit):
        return shot.chance
    return 100 * _to_hit(state, shot).chance


def exact_odds(state: State, hit: Hit | Attack) -> Exact:
    """For the first blow of a shot at a vehicle that names no firer, and its specific damage.

    An attack's roll to hit counts.
    """
    target = state.vehicles[hit.ref.id]
    table = target.design.table[hit.table] if hit.table else target.design.hit_tables[0]
    is_open = state.options.open_die if hit.open_die is None else hit.open_die
    codes, confirmed, bonus = (
        _damage_codes(state, hit),
        _confirmation(state, hit) if is_open else None,
        hit.bonus,
    )
    if hit.total is not None:
        codes, confirmed, bonus = {fixed(hit.total): 1.0}, None, 0

    def exceeds(armour: int) -> float:
        return sum(share * _exceeds(code, confirmed, armour) for code, share in codes.items())

    pierce = state.options.piercing(target.design.stats, hit.pierce or 0)
    chosen = target.design.item[hit.item].location if hit.item else hit.location
    penetrates = critical = 0.0
    for location, share in ({chosen: 1.0} if chosen else table_chances(table)).items():
        stops = {0: 1.0} if hit.ignore_armour else _stopping(state.options, target, location, pierce)
        past = partial(_past, exceeds, stops, bonus, target.design.location[location].factor)
        penetrates += share * past(0)
        if hit.specific:
            penetrates += share * _only_specific(state.options, target, location, hit, exceeds, stops, bonus)
        is_checked = not is_destroyed(target, location) and not hit.item
        critical += share * (_critical_chance(state.options, past) if is_checked else past(0))
    lands = chance_to_land(state, hit)
    penetrates, critical = (min(1.0, max(0.0, lands * each)) for each in (penetrates, critical))
    is_by_table = state.ruleset.table_for_family.get(hit.family, state.options.through)
    return Exact(penetrates, None if is_by_table or hit.specific else critical)


def _only_specific(
    options: Options,
    target: Vehicle,
    location: str,
    hit: Hit | Attack,
    exceeds: Callable[[int], float],
    stops: dict[int, float],
    bonus: int,
) -> float:
    """The chance that the blow is stopped, and its specific damage then gets through what it has left."""
    assert hit.specific
    code, factor = parse(hit.specific.damage), target.design.location[location].factor
    second = partial(_exceeds, code.exploding() if options.aces else code, None)
    shield, total = 0 if hit.ignore_armour else target.shield or 0, 0.0
    for stopped, chance in stops.items() if factor else ():
        above = 1.0
        for amount in range(stopped + ceil(1 / factor - 1e-9)):
            share, above = above - exceeds(amount - bonus), exceeds(amount - bonus)
            worn = min(stopped, amount) - min(shield, amount) if options.armour == "wears" else 0
            armour = target.armour | {location: target.armour[location] - worn}
            after = replace(target, shield=max(0, shield - amount), armour=armour)
            left = {0: 1.0} if hit.ignore_armour else _stopping(options, after, location, 0)
            total += chance * share * _past(second, left, 0, factor, 0)
            if above < 1e-12:
                break
    return total


def _stopping(options: Options, target: Vehicle, location: str, pierce: int) -> dict[int, float]:
    """The chance of each amount that the shield and the armour stop."""
    points, shield = max(0, target.armour[location] - pierce), target.shield or 0
    if options.armour != "dice":
        return {shield + points: 1.0}
    code = parse(options.armour_die).within_limit(points)
    chances: dict[int, float] = {}
    below = 0.0
    for stopped in range(max(0, code.lowest), max(0, code.highest) + 1):
        reached = code_at_most(code, stopped)
        chances[shield + stopped], below = reached - below, reached
        if reached > 1 - 1e-12:
            break
    return chances


def _past(
    exceeds: Callable[[int], float], stops: dict[int, float], bonus: int, factor: float, amount: int
) -> float:
    """The chance that more than this amount is through."""
    if not factor:
        return 0.0
    needed = ceil((amount + 1) / factor - 1e-9) - 1
    return sum(chance * exceeds(stopped - bonus + needed) for stopped, chance in stops.items())
