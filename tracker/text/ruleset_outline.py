"""A whole ruleset as sentences, for its editor and for its reference page."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from msgspec import to_builtins

from tracker.model.folding import folded
from tracker.model.options import Options
from tracker.model.refusal import FieldPath
from tracker.model.ruleset import EffectTable, EquipmentRule, Ruleset
from tracker.model.tables import Table, span
from tracker.text import terms
from tracker.text.language import _, dotted, labelled, signed, with_sign
from tracker.text.names import criticals
from tracker.text.rulebook import OPTIONS
from tracker.text.ruleset_words import (
    condition_text,
    critical_text,
    entry_name,
    manoeuvre_text,
    part_name,
    preset_text,
    rules_name,
    stages_text,
    table_text,
    translate_if_shipped,
)

_ALWAYS_TOLD = ("armour", "critical_by", "open_die")


class Sentence(NamedTuple):
    section: str
    path: FieldPath
    label: str
    text: str
    mark: str | None = None


def outline(ruleset: Ruleset) -> list[Sentence]:
    options, general = ruleset.options, _("Procedure")
    check = _rows_text(options.critical_check, lambda count: criticals(int(count)))
    body = _rows_text(options.body, lambda part: _(terms.PARTS[part]).lower())
    lines = [
        Sentence(general, ("options",), _("Damage and criticals"), _options_text(options)),
        Sentence(general, ("options", "test"), _("Tests"), _test_text(options)),
        Sentence(general, ("options", "critical_check"), _("Critical check"), check),
        Sentence(general, ("options", "body"), _("Body table"), body),
    ]
    if options.critical_by == "percent":
        lines = [each for each in lines if each.path != ("options", "critical_check")]
    sections: dict[str, tuple[str, Callable[[Ruleset, Any], str], Callable[[Ruleset, Any], str]]] = {
        "equipment": (_("Critical effects"), entry_name, _entry_text),
        "tables": (_("Tables"), part_name, _table_text),
        "conditions": (_("Conditions"), part_name, condition_text),
        "presets": (_("Attack toggles"), part_name, lambda _rules, each: preset_text(each) or _("nothing")),
        "manoeuvres": (_("Manoeuvres"), part_name, manoeuvre_text),
    }
    for field, (section, name, text) in sections.items():
        for index, part in enumerate(getattr(ruleset, field)):
            lines.append(
                Sentence(section, (field, index), name(ruleset, part), text(ruleset, part), part.mark)
            )
    if not ruleset.manoeuvres:
        names = dotted(*(part_name(ruleset, each) for each in ruleset.manoeuvre.values()))
        lines.append(Sentence(_("Manoeuvres"), ("manoeuvres",), _("The standard ones"), names, "house"))
    return lines


def _options_text(options: Options) -> str:
    """The options in words. Most are told only where they are not the usual."""
    chosen = [
        labelled(_(label), _(values[getattr(options, option)][0]).lower())
        for option, (label, values) in OPTIONS.items()
        if option in _ALWAYS_TOLD or getattr(options, option) != getattr(Options(), option)
    ]
    return dotted(*chosen)


def _test_text(options: Options) -> str:
    test = options.test
    text = (
        _("{die} at or under the score")
        if test.succeeds == "under"
        else _("{die} plus the score must reach {against}")
    )
    return dotted(
        text.format(die=test.die, against=signed(test.against)),
        labelled(_("usual skill"), signed(test.skill)),
        _("{amount} for each range beyond the first").format(amount=with_sign(options.range_penalty)),
        _("{amount} for a chosen location").format(amount=with_sign(options.aiming)),
        labelled(_("initiative"), options.initiative),
    )


def _rows_text(table: Table, name: Callable[[str], str]) -> str:
    rows = (labelled(span(row.low, row.high), name(row.hits) if row.hits else "?") for row in table.rows)
    return dotted(str(table.die), *rows)


def _entry_text(ruleset: Ruleset, entry: EquipmentRule) -> str:
    critical = _("as for its kind") if entry.critical is None else critical_text(ruleset, entry.critical)
    return dotted(critical, stages_text(entry.stages or ()))


def _table_text(ruleset: Ruleset, table: EffectTable) -> str:
    return dotted(
        table_text(ruleset, table), _(terms.OFFERED[table.offered]).lower() if table.offered else ""
    )


def searched_words(ruleset: Ruleset) -> str:
    """A ruleset's sentences and notes, without case or accents."""

    def notes(node: Any) -> Iterator[str]:
        if isinstance(node, dict):
            yield translate_if_shipped(ruleset, node.get("note", ""))
            node = list(node.values())
        for child in node if isinstance(node, list | tuple) else ():
            yield from notes(child)

    sentences = (f"{each.label} {each.text}" for each in outline(ruleset))
    return folded(" ".join([rules_name(ruleset), *sentences, *notes(to_builtins(ruleset))]))
