"""How a design, or a fleet member, is shown in a list."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tracker.campaign.fleet.workshop import ruleset_of
from tracker.campaign.records import Record
from tracker.files.design_file import all_problems
from tracker.model.combatants import Person, Vehicle, picture_of, unscathed
from tracker.model.design import Design
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.text import terms
from tracker.text.language import _, dotted, ngettext
from tracker.text.status import Tag, damage_word, sheet_text, status_tags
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


def fleet_condition(vehicle: Vehicle) -> Tag:
    """Says the worst that is true of it."""
    word, tone = damage_word(vehicle, ruleset := ruleset_of(vehicle))
    tags = status_tags(State(ruleset=ruleset, vehicles={vehicle.id: vehicle}), vehicle)
    harm = [text for text, each in tags if each in ("bad", "warn") and text not in (word, _("No driver"))]
    return dotted(word, *harm[:2]), tone


def member_card(record: Record[Any], rules_for: Callable[[str], Ruleset]) -> Card:
    body = record.body
    text, tone = (
        fleet_condition(body)
        if isinstance(body, Vehicle)
        else (sheet_text(rules_for(body.game), body), "warn" if body.is_hurt else "dim")
    )
    if isinstance(body, Person) and body.down:
        text, tone = dotted(_("Down"), text), "bad"
    if record.combat is not None:
        text, tone = _("in a running combat"), "warn"
    return Card(
        record.name,
        text,
        tone,
        body if isinstance(body, Vehicle) else None,
        isinstance(body, Person),
        picture_of(body),
    )
