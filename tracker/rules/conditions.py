"""Conditions: gaining them, ending them, and what they do each round."""

from msgspec.structs import replace

from tracker.model import limits
from tracker.model.actions import AddCondition, RemoveCondition
from tracker.model.combatants import Combatant, HeldCondition, Ref, Vehicle
from tracker.model.facts import ConditionActed, ConditionChanged
from tracker.model.refusal import N_, Refused, find
from tracker.model.standing import in_reserve
from tracker.rules import effects
from tracker.rules.equipment import figure_changes
from tracker.rules.resolution import Resolution
from tracker.rules.scope import Scope, Ticking


def oldest(holder: Combatant, wanted: HeldCondition) -> int | None:
    return next((index for index, each in enumerate(holder.conditions) if each.is_like(wanted)), None)


def give(res: Resolution, rule: str, ref: Ref, condition: HeldCondition) -> None:
    """Gives a condition. One that is already held only has its rounds set anew, unless it stacks."""
    holder = res.state[ref]
    known = res.ruleset.condition.get(condition.id or "")
    index = None if known and known.stacks else oldest(holder, condition)
    if index is not None:
        held = holder.conditions[index]
        _change(res, rule, ConditionChanged(ref, index, held, replace(held, rounds=condition.rounds)))
    elif len(holder.conditions) < limits.CONDITIONS:
        _change(res, rule, ConditionChanged(ref, len(holder.conditions), None, condition))


def end(res: Resolution, rule: str, ref: Ref, index: int) -> None:
    if res.ticking and index < len(res.ticking.still_held):
        del res.ticking.still_held[index]
    _change(res, rule, ConditionChanged(ref, index, res.state[ref].conditions[index], None))


def _change(res: Resolution, rule: str, fact: ConditionChanged) -> None:
    holder = res.state[fact.holder]
    after = fact.applied_to(holder)
    if isinstance(holder, Vehicle) and isinstance(after, Vehicle) and not (fact.before and fact.after):
        shown, masked = figure_changes(holder, after, res.ruleset)
        fact = replace(fact, effects=shown, masked=masked)
    res.record(rule, fact)


def _named(action: AddCondition | RemoveCondition) -> HeldCondition:
    if (action.id is None) == (action.text is None):
        raise Refused("Name the condition by either “id” or “text”.")
    return HeldCondition(action.id, action.text or "")


def add_by_gm(res: Resolution, action: AddCondition) -> None:
    holder, condition, rounds = res.combatant(action.ref), _named(action), action.rounds
    if action.id is not None:
        known = find(res.ruleset.condition, action.id, "id")
        rounds = rounds or known.rounds
    if action.location is not None:
        find(holder.design.location if isinstance(holder, Vehicle) else {}, action.location, "location")
    give(res, "gm", holder.ref, replace(condition, rounds=rounds, location=action.location))


def remove_by_gm(res: Resolution, action: RemoveCondition) -> None:
    holder = res.combatant(action.ref)
    index = oldest(holder, _named(action))
    if index is None:
        text = N_("{name} does not hold the condition “{condition}”.")
        raise Refused(
            text, "id" if action.id else "text", name=holder.label, condition=action.id or action.text
        )
    end(res, "gm", holder.ref, index)


def tick_all(res: Resolution) -> None:
    """Only the conditions that are held now act: one that they give waits for the next round."""
    state = res.state
    holders: list[Combatant] = [*state.vehicles.values(), *state.people.ticking()]
    for ticking in [Ticking(each) for each in holders if each.conditions and not in_reserve(state, each)]:
        res.ticking = ticking
        res.roll_group += 1
        for number in list(ticking.still_held):
            ticking.current = number
            _act(res, ticking)
            _count_down(res, ticking)
    res.ticking = None


def _act(res: Resolution, ticking: Ticking) -> None:
    index = ticking.current_index()
    if index is None:
        return
    held = res.state[ticking.holder].conditions[index]
    known = res.ruleset.condition.get(held.id or "")
    if known and known.each_round:
        ticking.current_id = known.id
        res.record(known.rule_id, ConditionActed(ticking.holder, held))
        res.depth += 1
        effects.apply(res, known.rule_id, known.each_round, Scope(ticking.holder, held.location))
        res.depth -= 1
        effects.check_length(res)


def _count_down(res: Resolution, ticking: Ticking) -> None:
    index = ticking.current_index()
    if index is None:
        return
    held = res.state[ticking.holder].conditions[index]
    if held.rounds == 1:
        end(res, "duration", ticking.holder, index)
    elif held.rounds:
        res.record(
            "duration", ConditionChanged(ticking.holder, index, held, replace(held, rounds=held.rounds - 1))
        )
