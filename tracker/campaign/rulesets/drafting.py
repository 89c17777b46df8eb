"""The edits that a GM makes to a ruleset. Each gives a new one, which may be a draft."""

from collections.abc import Iterable
from typing import Any, Literal

from msgspec import convert, to_builtins
from msgspec.structs import replace

from tracker.campaign.designs.drafting import new_id
from tracker.campaign.table_edits import proportional_rows
from tracker.files.ruleset_file import likely_sign
from tracker.model import effects as fx
from tracker.model.design import Kind
from tracker.model.dice import D6
from tracker.model.field_paths import value_at, with_value
from tracker.model.manoeuvres import SHAKEN_OFF, SWERVING, Manoeuvre
from tracker.model.refusal import FieldPath, Refused
from tracker.model.ruleset import Condition, EffectRow, EffectTable, EquipmentRule, Preset, Ruleset
from tracker.model.ruleset_check import effect_lists
from tracker.text.ruleset_words import rules_name, translate_if_shipped

Section = Literal["tables", "conditions", "presets", "manoeuvres"]
_WORDS = ("name", "note", "text")


def own_copy(ruleset: Ruleset) -> Ruleset:
    """Copies a ruleset for editing. A shipped one's words become the GM's own, in their language."""

    def in_words(node: Any) -> Any:
        if isinstance(node, dict):
            return {
                key: translate_if_shipped(ruleset, each) if key in _WORDS else in_words(each)
                for key, each in node.items()
            }
        return list(map(in_words, node)) if isinstance(node, list | tuple) else node

    copy = convert(in_words(to_builtins(ruleset)), Ruleset)
    return replace(copy, name=rules_name(ruleset), shipped=False, adjusted=False)


def edited(ruleset: Ruleset, path: FieldPath, value: Any) -> Ruleset:
    """Sets one value. A rule that is changed loses the book's mark, and the book's explanation."""
    if value_at(ruleset, path) == value:
        return ruleset
    if len(path) == 3 and path[2] == "id":
        return _with_id(ruleset, path, value)
    changed = with_value(ruleset, path, value)
    if path[-1] in ("name", "note"):
        return changed
    for depth in range(2, len(path)):
        part = value_at(changed, path[:depth])
        if isinstance(part, fx.Described) and part.mark in ("book", "reading"):
            changed = with_value(changed, path[:depth], replace(part, mark=None, game="", note=""))
    return changed


def _with_id(ruleset: Ruleset, path: FieldPath, id: str) -> Ruleset:
    """Renames a table or a condition, in the effects that name it too."""
    old, section = value_at(ruleset, path), path[0]
    if id in (each.id for each in value_at(ruleset, path[:1])):
        raise Refused("The name “{name}” is used twice.", name=id)

    def renamed(effect: fx.Effect) -> fx.Effect:
        if section == "tables" and isinstance(effect, fx.Roll) and effect.table == old:
            return replace(effect, table=id)
        if (
            section == "conditions"
            and isinstance(effect, fx.GiveCondition | fx.EndCondition)
            and effect.id == old
        ):
            return replace(effect, id=id)
        return effect

    for place, effects in effect_lists(ruleset):
        if effects:
            ruleset = with_value(ruleset, place, tuple(map(renamed, effects)))
    return with_value(ruleset, path, id)


def with_new(ruleset: Ruleset, section: Section, name: str, id: str = "") -> Ruleset:
    """Adds a table, a condition or a preset at the end of its list."""
    ruleset = with_own_manoeuvres(ruleset) if section == "manoeuvres" else ruleset
    parts = getattr(ruleset, section)
    kind = {"tables": EffectTable, "conditions": Condition, "presets": Preset, "manoeuvres": Manoeuvre}[
        section
    ]
    taken: Iterable[str] = (each.id for each in parts)
    new = kind(id=id or new_id(name, taken), name=name)
    if isinstance(new, Condition):
        new = replace(new, sign=likely_sign(name))
    return replace(ruleset, **{section: (*parts, new)})


def with_own_manoeuvres(ruleset: Ruleset) -> Ruleset:
    """Writes the standard manoeuvres and their conditions into a ruleset, where they can be changed."""
    own = {each.id for each in ruleset.conditions}
    added = (
        ruleset.condition[id] for id in (SWERVING, SHAKEN_OFF) if id not in own and not ruleset.manoeuvres
    )
    return replace(
        ruleset, manoeuvres=tuple(ruleset.manoeuvre.values()), conditions=(*ruleset.conditions, *added)
    )


def with_entry(ruleset: Ruleset, kind: Kind | None) -> Ruleset:
    """Adds a rule for a kind of equipment, starting from what happens to such an item now."""
    family = None
    if (kind, None) in ruleset.entry and kind:
        family = new_id("family", (each.family or "" for each in ruleset.equipment))
    critical: fx.Effects = (fx.WoundCrew(),) if kind == "seat" else (fx.Destroy(),)
    entry = EquipmentRule(kind=kind, family=family, critical=critical)
    return replace(ruleset, equipment=(*ruleset.equipment, entry))


def rolled(table: EffectTable) -> EffectTable:
    """A plain list of effects becomes the upper half of a d6."""
    low, high = proportional_rows(D6, {"low": 1, "high": 1})
    rows = (
        EffectRow(low=low.low, high=low.high),
        EffectRow(low=high.low, high=high.high, effects=table.effects),
    )
    return replace(table, die="d6", rows=rows, effects=())


def unrolled(table: EffectTable) -> EffectTable:
    """Turns a rolled table into a plain list: the effects of its last row that has any."""
    effects = next((row.effects for row in reversed(table.rows) if row.effects), ())
    return replace(table, die=None, rows=(), effects=effects)


def without(parts: tuple[Any, ...], index: int) -> tuple[Any, ...]:
    return (*parts[:index], *parts[index + 1 :])


def moved_up(parts: tuple[Any, ...], index: int) -> tuple[Any, ...]:
    return (*parts[: index - 1], parts[index], parts[index - 1], *parts[index + 1 :])
