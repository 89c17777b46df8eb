"""The options of a combat, with the two tables that the GM may change."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tracker.model import limits
from tracker.model.limits import Positive
from tracker.model.refusal import Problem, within
from tracker.model.tables import Row, Table, table_problems

PARTS = ("head", "torso", "right_arm", "left_arm", "right_leg", "left_leg")
COUNTS = tuple(str(count) for count in range(limits.CRITICALS + 1))

CRITICAL_CHECK = Table("d100", (Row(1, 50, "0"), Row(51, 80, "1"), Row(81, 95, "2"), Row(96, 100, "4")))
BODY = Table(
    "d10",
    (Row(1, 1, "head"), Row(2, 6, "torso"), *(Row(roll, roll, PARTS[roll - 5]) for roll in range(7, 11))),
)


class Options(Struct, frozen=True):
    """Stored whole, defaults included, so that a combat keeps the rules it was played with."""

    criticals: Literal["silicium", "degrees"] = "silicium"
    open_die: bool = True
    head_doubles: bool = False
    overflow: Literal["lost", "spill"] = "lost"
    blast_location: Literal["item", "rolled"] = "item"
    dead_critical: Literal["wasted", "reroll"] = "wasted"
    crew_force: Literal["through", "capped"] = "through"
    destroyed_location: Literal["keeps_equipment", "loses_equipment"] = "keeps_equipment"
    rounds_per_minute: Positive = 6
    critical_check: Table = CRITICAL_CHECK
    body: Table = BODY


PRESETS = {
    "silicium": Options(),
    "hybrid": Options(criticals="degrees", open_die=False, head_doubles=True),
}


def option_problems(options: Options) -> Iterator[Problem]:
    yield from within(table_problems(options.critical_check, COUNTS, may_be_empty=False), "critical_check")
    yield from within(table_problems(options.body, PARTS, may_be_empty=False), "body")
