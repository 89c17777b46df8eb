"""One line of a list as a person."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.files.catalogue import Gear
from tracker.files.spreadsheets.gear_cells import Cell
from tracker.files.spreadsheets.line_reader import LineReader
from tracker.files.spreadsheets.quantities import METRES, read_distance, unit_key
from tracker.files.validation import check_limits
from tracker.model import limits
from tracker.model.design import Body, CarriedWeapon
from tracker.model.ruleset import Ruleset
from tracker.model.weapon import weapon_fields


def person_of(
    cells: Sequence[Cell], name: str, ruleset: Ruleset, catalogue: Mapping[str, Gear]
) -> tuple[Body, set[int]]:
    """The person, and which cells were not taken whole."""
    line = LineReader(cells)
    figures: dict[str, Any] = line.counts("hp armour helmet endurance") | line.counts(
        "skill driving initiative", -limits.FIGURE
    )
    weapons = [
        CarriedWeapon(
            id=f"weapon{number}", name=each.name, rounds=each.rounds, **weapon_fields(each.as_item())
        )
        for number, each in enumerate(line.weapons(catalogue, ruleset), 1)
    ]
    if weapons:
        reach = line.read(
            "range", lambda text: read_distance(text, METRES.get(unit_key(line.unit("range"))) or 1)
        )
        weapons[0] = replace(weapons[0], range=reach or weapons[0].range, **line.counts("rounds"))
    person = Body(name=name, game=ruleset.key, weapons=tuple(weapons), **figures)
    check_limits(person)
    return person, line.noted
