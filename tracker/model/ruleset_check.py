"""Everything that keeps a ruleset out of a combat. What passes here cannot cascade for ever."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from tracker.model import limits
from tracker.model.design import DESTROYED
from tracker.model.effects import Damage, Effects, EndCondition, GiveCondition, Roll, TakeCritical
from tracker.model.manoeuvres import EFFECT_LISTS, Cling, CloseIn, Manoeuvre, Ram
from tracker.model.options import option_problems
from tracker.model.refusal import N_, FieldPath, Problem, duplicates, problem, unknown, within
from tracker.model.ruleset import EffectTable, Ruleset
from tracker.model.tables import cover_problems


class Reach(NamedTuple):
    """What a list of effects can lead to, rolls included."""

    effects: int
    strikes: bool  # by a blow or a critical


def ruleset_problems(ruleset: Ruleset) -> Iterator[Problem]:
    yield from within(option_problems(ruleset.options), "options")
    yield from within(_equipment_problems(ruleset), "equipment")
    yield from within(duplicates(each.id for each in ruleset.tables), "tables")
    yield from within(duplicates(each.id for each in ruleset.conditions), "conditions")
    yield from within(duplicates(each.id for each in ruleset.presets), "presets")
    yield from within(duplicates(each.id for each in ruleset.manoeuvres), "manoeuvres")
    for index, manoeuvre in enumerate(ruleset.manoeuvres):
        yield from within(_manoeuvre_problems(manoeuvre), "manoeuvres", index)
    for index, table in enumerate(ruleset.tables):
        yield from within(_table_problems(table), "tables", index)
    for place, effects in effect_lists(ruleset):
        yield from within(_unknown_names(ruleset, effects), *place)
    yield from _cascade_problems(ruleset)


def effect_lists(ruleset: Ruleset) -> Iterator[tuple[FieldPath, Effects]]:
    for index, entry in enumerate(ruleset.equipment):
        yield ("equipment", index, "critical"), entry.critical or ()
    for index, table in enumerate(ruleset.tables):
        yield ("tables", index, "effects"), table.effects
        for number, row in enumerate(table.rows):
            yield ("tables", index, "rows", number, "effects"), row.effects
    for index, condition in enumerate(ruleset.conditions):
        yield ("conditions", index, "each_round"), condition.each_round
    for index, manoeuvre in enumerate(ruleset.manoeuvres):
        for name in EFFECT_LISTS:
            yield ("manoeuvres", index, name), getattr(manoeuvre, name)


def _manoeuvre_problems(manoeuvre: Manoeuvre) -> Iterator[Problem]:
    own = (*manoeuvre.passes, *manoeuvre.fails, *manoeuvre.fails_badly)
    needs_one = manoeuvre.passes_on_target or manoeuvre.fails_on_target or manoeuvre.test == "opposed"
    if manoeuvre.on == "nobody" and (
        needs_one or any(isinstance(each, CloseIn | Ram | Cling) for each in own)
    ):
        yield problem("This manoeuvre needs a target.", "on")


def _equipment_problems(ruleset: Ruleset) -> Iterator[Problem]:
    seen = set()
    for index, entry in enumerate(ruleset.equipment):
        if entry.family is not None and entry.kind is None:
            yield problem("The family “{family}” needs a kind.", index, "family", family=entry.family)
        elif (entry.kind, entry.family) in seen:
            items = " ".join(filter(None, (entry.kind, entry.family))) or "—"
            yield problem(
                "Duplicate entry: two are for the same kind and family ({items}).", index, items=items
            )
        seen.add((entry.kind, entry.family))
        if entry.stages is not None and len(entry.stages) != DESTROYED:
            text = N_("There must be 3 stages, one for each degree, not {count}.")
            yield problem(text, index, "stages", count=len(entry.stages))


def _table_problems(table: EffectTable) -> Iterator[Problem]:
    if table.die is None:
        if table.rows:
            yield problem("“{field}” is missing.", "die", field="die")
        return
    if table.effects:
        yield problem("A table has either “effects”, or a “die” and its “rows”.", "effects")
    yield from within(duplicates(table.keys), "rows")
    yield from cover_problems(table.die, table.rows)


def _unknown_names(ruleset: Ruleset, effects: Effects) -> Iterator[Problem]:
    for index, effect in enumerate(effects):
        if isinstance(effect, Roll) and effect.table not in ruleset.table:
            yield unknown(effect.table, ruleset.table, index, "table")
        elif isinstance(effect, GiveCondition | EndCondition) and effect.id not in ruleset.condition:
            yield unknown(effect.id, ruleset.condition, index, "id")


def _cascade_problems(ruleset: Ruleset) -> Iterator[Problem]:
    rolls = {
        table.id: [each.table for effects in table.lists for each in effects if isinstance(each, Roll)]
        for table in ruleset.tables
    }
    try:
        innermost_first = [id for id in TopologicalSorter(rolls).static_order() if id in ruleset.table]
    except CycleError as error:
        loop = error.args[1][::-1]
        index = [each.id for each in ruleset.tables].index(loop[0])
        yield problem("The tables roll each other in a loop: {loop}.", "tables", index, loop=" → ".join(loop))
        return
    tables: dict[str, Reach] = {}
    for id in innermost_first:
        reaches = [_reach(effects, tables) for effects in ruleset.table[id].lists]
        tables[id] = Reach(max(each.effects for each in reaches), any(each.strikes for each in reaches))
    for place, effects in effect_lists(ruleset):
        reach = _reach(effects, tables)
        if reach.effects > limits.EFFECTS:
            text = N_("This list can lead to more than {most} effects, which is the limit.")
            yield problem(text, *place, most=limits.EFFECTS)
        if reach.strikes and place[0] == "equipment":
            yield problem(
                "An item’s critical cannot lead to “damage” or “critical”: the cascade might never end.",
                *place,
            )


def _reach(effects: Effects, tables: dict[str, Reach]) -> Reach:
    rolled = [tables[each.table] for each in effects if isinstance(each, Roll) and each.table in tables]
    strikes = any(isinstance(each, Damage | TakeCritical) for each in effects)
    return Reach(
        len(effects) + sum(each.effects for each in rolled), strikes or any(each.strikes for each in rolled)
    )
