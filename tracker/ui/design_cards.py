"""How a design is shown in a list."""

from functools import lru_cache

from tracker.campaign.shelf import Record
from tracker.files.design_file import all_problems
from tracker.rules.design import Design
from tracker.rules.state import Vehicle, unscathed
from tracker.ui.cards import Card
from tracker.words import terms
from tracker.words.language import _, ngettext


@lru_cache(maxsize=64)
def _examined(record: Record[Design]) -> tuple[int, Vehicle]:
    return len(all_problems(record.body)), unscathed(record.body)


def design_card(record: Record[Design]) -> Card:
    design, (problems, vehicle) = record.body, _examined(record)
    if problems:
        return Card(
            record.name,
            "⚠ " + ngettext("Draft: {n} problem", "Draft: {n} problems", problems),
            "warn",
            vehicle,
        )
    kind = _(terms.CHASSIS[design.chassis]) if design.chassis else ""
    return Card(record.name, design.note or kind, "dim", vehicle)
