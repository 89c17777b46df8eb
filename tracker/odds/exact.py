"""Exact chances, by counting."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import accumulate
from math import erf, exp, pi, sqrt

from msgspec import Struct

from tracker.model.actions import Attack, Hit
from tracker.model.dice import Dice, parse
from tracker.model.options import Options, Test
from tracker.model.state import State
from tracker.model.tables import Row, Table
from tracker.rules.scores import attack_score

# Twenty sixes in a row are rarer than a float can tell from never.
_SIXES = 20
_COUNTABLE = 60_000  # counting 1000d1000 would hold the window for ten seconds


class Exact(Struct, frozen=True):
    penetrates: float
    critical: float


@lru_cache(maxsize=16)
def _cumulative(count: int, sides: int) -> list[float]:
    """P(sum ≤ count + k), from the recurrence for the coefficients of (1 + x + … + x^(sides-1))^count."""
    ways = deque([0] * sides + [1], maxlen=sides + 1)
    total = sides**count
    chances = [1 / total]
    for k in range(count * (sides - 1)):
        near = (k + count) * ways[-1] + (k + 1 - sides - count * sides) * ways[1]
        ways.append((near + (count * (sides - 1) - k + sides) * ways[0]) // (k + 1))
        chances.append(ways[-1] / total)
    return list(accumulate(chances))


def _edgeworth(dice: Dice, value: int) -> float:
    """The normal law with its first correction: within 0.00001 for the pools too large to count."""
    z = (value + 0.5 - dice.count * (dice.sides + 1) / 2) / spread(dice)
    return min(
        1.0,
        max(
            0.0,
            (1 + erf(z / sqrt(2))) / 2 + exp(-z * z / 2) / sqrt(2 * pi) * (z**3 - 3 * z) / (20 * dice.count),
        ),
    )


def spread(dice: Dice) -> float:
    return sqrt(dice.count * (dice.sides**2 - 1) / 12)


def at_most(dice: Dice, value: int) -> float:
    """The chance that the dice, before their modifier, show `value` or less."""
    if value >= dice.highest:
        return 1.0
    if value < dice.count:
        return 0.0
    if dice.highest > _COUNTABLE:
        return _edgeworth(dice, value)
    return _cumulative(dice.count, dice.sides)[value - dice.count]


def row_chance(dice: Dice, row: Row) -> float:
    return max(0.0, at_most(dice, row.high) - at_most(dice, row.low - 1))


def table_chances(table: Table) -> dict[str, float]:
    chances: dict[str, float] = {}
    for row in table.rows:
        chances[row.hits or ""] = chances.get(row.hits or "", 0.0) + row_chance(table.dice, row)
    return chances


@lru_cache(maxsize=128)
def _open_die(chance: float) -> dict[int, float]:
    confirmed = min(chance, 100) / 100
    totals = dict.fromkeys(range(1, 6), 1 / 6) | {6: (1 - confirmed) / 6}
    for sixes in range(1, _SIXES + 1):
        totals |= {6 * sixes + face: confirmed / 6 ** (sixes + 1) for face in range(1, 6)}
    return totals


@lru_cache(maxsize=8192)
def _exceeds(dice: Dice, chance: float | None, armour: int) -> float:
    """The chance that the code (0 at least), plus the open die if it has a chance, is above `armour`."""
    added = {0: 1.0} if chance is None else _open_die(chance)
    return sum(
        share * (1.0 if extra > armour else 1 - at_most(dice, armour - extra - dice.modifier))
        for extra, share in added.items()
    )


def _critical_chance(options: Options, past: Callable[[int], float]) -> float:
    """`past(n)` is the chance that more than n goes through."""
    table = options.critical_check
    if options.critical_by == "roll":
        return past(0) * (1 - table_chances(table).get("0", 0.0))
    if options.critical_by == "percent":
        return sum(past(amount) for amount in range(100)) / 100
    chance = 0.0
    for row in table.rows:
        if row.hits != "0":
            reached = past(0 if row.low == table.dice.count else row.low - 1)
            chance += reached - (0.0 if row.high == table.dice.highest else past(row.high))
    return chance


def chance_to_land(state: State, shot: Hit | Attack) -> float:
    """For one hit of a shot that names no firer."""
    if isinstance(shot, Hit):
        return 1.0
    test = state.options.test
    dodged = 0.0 if shot.dodge is None else chance_to_pass(test, shot.dodge)
    return chance_to_pass(test, attack_score(state, shot, None).total) * (1 - dodged)


def _confirmation(state: State, shot: Hit | Attack) -> float:
    """The chance, in percent, that a 6 on the open die is confirmed."""
    if isinstance(shot, Hit):
        return shot.chance
    return 100 * chance_to_pass(state.options.test, attack_score(state, shot, None).total)


def exact_odds(state: State, hit: Hit | Attack) -> Exact:
    """For the first blow of a shot at a vehicle that names no firer. An attack's roll to hit counts."""
    target = state.vehicles[hit.ref.id]
    table = target.design.table[hit.table] if hit.table else target.design.hit_tables[0]
    is_open = state.options.open_die if hit.open_die is None else hit.open_die
    exceeds = partial(_exceeds, parse(hit.damage or 0), _confirmation(state, hit) if is_open else None)
    penetrates = critical = 0.0
    for location, share in ({hit.location: 1.0} if hit.location else table_chances(table)).items():
        stopped = 0 if hit.ignore_armour else target.armour[location] + (target.shield or 0)
        past = partial(_past, exceeds, stopped - hit.bonus)
        penetrates += share * past(0)
        critical += share * (_critical_chance(state.options, past) if target.structure[location] else past(0))
    lands = chance_to_land(state, hit)
    return Exact(*(min(1.0, max(0.0, lands * each)) for each in (penetrates, critical)))


def _past(exceeds: Callable[[int], float], stopped: int, amount: int) -> float:
    return exceeds(stopped + amount)


def chance_to_pass(test: Test, score: int) -> float:
    """The chance to pass a test at this score."""
    dice = parse(test.die)
    if test.succeeds == "under":
        return at_most(dice, score - dice.modifier)
    return 1 - at_most(dice, test.against - score - dice.modifier - 1)
