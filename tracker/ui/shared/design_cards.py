"""How a design is shown in a list."""

from functools import lru_cache

from tracker.campaign.records import Record
from tracker.files.design_file import all_problems
from tracker.model.combatants import Vehicle, unscathed
from tracker.model.design import Design
from tracker.text import terms
from tracker.text.language import _, ngettext
from tracker.ui.widgets.cards import Card


@lru_cache(maxsize=64)
def _examined(record: Record[Design]) -> tuple[int, Vehicle]:
    return len(all_problems(record.body)), unscathed(record.body)


def design_card(record: Record[Design]) -> Card:
    design, (problems, vehicle) = record.body, _examined(record)
    if problems:
        draft = ngettext("Draft: {n} problem", "Draft: {n} problems", problems)
        return Card(record.name, "⚠ " + draft, "warn", vehicle)
    kind = _(terms.CHASSIS[design.chassis]) if design.chassis else ""
    return Card(record.name, design.note or kind, "dim", vehicle)
