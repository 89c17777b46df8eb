"""The choices that a ruleset makes in the procedure, with its two tables."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Struct

from tracker.model import limits
from tracker.model.limits import Between, Code, Count, Formula, Id, Positive, Signed
from tracker.model.refusal import Problem, problem, within
from tracker.model.tables import Row, Table, table_problems
from tracker.model.test_rule import Test
from tracker.model.units import Units

PARTS = ("head", "torso", "right_arm", "left_arm", "right_leg", "left_leg")
COUNTS = tuple(str(count) for count in range(limits.CRITICALS + 1))

CRITICAL_CHECK = Table("d100", (Row(1, 50, "0"), Row(51, 80, "1"), Row(81, 95, "2"), Row(96, 100, "4")))
BODY = Table(
    "d10",
    (Row(1, 1, "head"), Row(2, 6, "torso"), *(Row(roll, roll, PARTS[roll - 5]) for roll in range(7, 11))),
)


Steps = Annotated[tuple[Count, ...], Between(1, limits.BANDS)]


class Bands(Struct, frozen=True):
    """Where each band of an impact starts, in metres or km/h. Each band that is reached deals `damage`."""

    fall: Steps = (2, 3, 6, 9, 14, 20, 40, 90, 150)
    violent: Steps = (20, 25, 40, 50, 60, 75, 100, 150, 200)
    cushioned: Steps = (30, 40, 60, 75, 90, 110, 150, 220, 300)
    damage: Formula = "1D"  # one that reads `bands`, `speed` or `extra` is the whole damage


class Options(Struct, frozen=True):
    """Stored whole, defaults included, so that a combat keeps the rules it was played with."""

    open_die: bool = True
    head_doubles: bool = False
    armour: Literal["wears", "holds", "dice"] = "wears"
    critical_by: Literal["roll", "percent", "amount"] = "roll"
    overflow: Literal["lost", "spill"] = "lost"
    blast_location: Literal["item", "rolled"] = "item"
    dead_critical: Literal["wasted", "reroll"] = "wasted"
    crew_force: Literal["through", "capped"] = "through"
    destroyed_location: Literal["keeps_equipment", "loses_equipment", "wrecks"] = "keeps_equipment"
    rounds_per_minute: Positive = 6
    critical_check: Table = CRITICAL_CHECK
    body: Table = BODY
    test: Test = Test()
    initiative: Code = "d10"
    range_penalty: Signed = -20
    aim_penalty: Signed | None = None  # for a chosen location. By default −20, scaled to the test.
    initiative_each_round: bool = False
    twins_share_initiative: bool = False
    through: Id | None = None  # the table that runs for what is through, in place of structure and the check
    armour_die: Code = "d6>=6"  # what each point of armour stops, where it is dice
    bands: Bands = Bands()
    light_repair: Positive = 1  # in kits
    serious_repair: Positive = 2
    initiative_by: Literal["dice", "cards", "side"] = "dice"
    joker: Signed = 0  # added to the tests of whoever is dealt one, and to their `damage_bonus`
    punch: Code | None = None  # its damage, if not the usual one
    damage_bonus: Formula | None = None  # added to the damage of an attack that is rolled
    aces: bool = False  # every die of damage explodes
    pierce_limit: Id | None = None  # the stat that gives the most that a vehicle's armour can be pierced by
    harm: Id | None = None  # the table that runs for what gets through to a person, in place of hit points
    units: Units = Units()

    def piercing(self, stats: Mapping[str, int], pierce: int) -> int:
        """How much of a weapon's piercing counts against a design with these stats."""
        return max(0, min(pierce, stats.get(self.pierce_limit or "", pierce)))

    @property
    def aiming(self) -> int:
        return self.test.scaled(-20) if self.aim_penalty is None else self.aim_penalty


def option_problems(options: Options) -> Iterator[Problem]:
    yield from within(table_problems(options.critical_check, COUNTS, may_be_empty=False), "critical_check")
    yield from within(table_problems(options.body, PARTS, may_be_empty=False), "body")
    if str(options.test.die).strip().isdecimal():
        yield problem("A test needs a die, not the number {code}.", "test", "die", code=options.test.die)

    for name in ("fall", "violent", "cushioned"):
        if any(low >= high for low, high in pairwise(getattr(options.bands, name))):
            yield problem("Each band must start above the one before.", "bands", name)
