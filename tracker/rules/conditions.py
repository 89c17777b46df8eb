"""Conditions: gaining them, ending them, and what they do each round."""

from math import inf

from msgspec.structs import replace

from tracker.model import limits
from tracker.model.actions import AddCondition, RemoveCondition
from tracker.model.combatants import Combatant, HeldCondition, Ref, Vehicle
from tracker.model.facts import ConditionActed, ConditionChanged
from tracker.model.refusal import N_, Refused, find
from tracker.model.ruleset import Condition
from tracker.model.standing import in_reserve, is_away, is_beaten, is_burnt_out, pilot_of
from tracker.model.state import State
from tracker.rules import effects
from tracker.rules.equipment import figure_changes
from tracker.rules.marks import set_marks
from tracker.rules.resolution import Resolution
from tracker.rules.scope import Scope, Ticking
from tracker.rules.scores import plain_score


def oldest(holder: Combatant, wanted: HeldCondition) -> int | None:
    return next((index for index, each in enumerate(holder.conditions) if each.is_like(wanted)), None)


def give(res: Resolution, rule: str, ref: Ref, condition: HeldCondition, *, anew: bool = False) -> None:
    """Gives a condition. One that is held already, and does not stack, keeps the longer of the two times.

    With `anew`, it takes the new time.
    """
    holder = res.state[ref]
    known = res.ruleset.condition.get(condition.id or "")
    index = None if known and known.stacks else oldest(holder, condition)
    if index is not None:
        held = holder.conditions[index]
        time = condition if anew else max(condition, held, key=_time_left)
        _change(
            res,
            rule,
            ConditionChanged(
                ref, index, held, replace(held, rounds=time.rounds, turns=time.turns, times=condition.times)
            ),
        )
    elif len(holder.conditions) < limits.CONDITIONS:
        _change(res, rule, ConditionChanged(ref, len(holder.conditions), None, condition))


def _time_left(held: HeldCondition) -> float:
    return inf if held.is_endless else held.rounds or held.turns or 0


def timed(
    state: State, known: Condition, rounds: int | None = None, turns: int | None = None
) -> HeldCondition:
    """Makes a condition last the time that is given, or else its own."""
    if not (rounds or turns):
        counts_turns = state.order.in_progress or not known.rounds
        turns = 1 if known.until_turn else known.turns if counts_turns else None
        rounds = None if turns else known.rounds
    return HeldCondition(known.id, rounds=rounds, turns=turns)


def grant(res: Resolution, rule: str, ref: Ref, id: str) -> None:
    """Gives one of the ruleset's conditions, for its own time."""
    give(res, rule, ref, timed(res.state, res.ruleset.condition[id]))


def use_up_help(res: Resolution, tester: Combatant | None) -> None:
    """Ends the conditions that have just counted in someone's test."""
    if tester and tester.conditions:
        for index, held in reversed(list(enumerate(res.state[tester.ref].conditions))):
            if (known := res.ruleset.condition.get(held.id or "")) and known.next_test:
                end(res, known.rule_id, tester.ref, index)


def holders_in_turn(state: State, place: Ref) -> list[Ref]:
    """Those who act in this place's turn, and hold a condition."""
    found = [place] if state[place].conditions else []
    for person in state.aboard(place.id) if place.kind == "vehicle" else ():
        if person.conditions and person.ref not in state.order.places:
            found.append(person.ref)
    return found


def try_to_recover(res: Resolution, place: Ref) -> None:
    """Tests whoever holds a condition that only a test ends. One who fails keeps it through this turn."""
    for ref in holders_in_turn(res.state, place):
        for index, held in reversed(list(enumerate(res.state[ref].conditions))):
            holder, known = res.state[ref], res.ruleset.condition.get(held.id or "")
            if (
                not (known and known.until_passed)
                or is_beaten(res.state, holder)
                or is_away(res.state, holder)
            ):
                continue
            res.roll_group += 1
            if res.test_of("recovery", known.rule_id, plain_score(res.state, holder), holder).margin >= 0:
                end(res, known.rule_id, ref, index)
            else:
                res.record("turns", ConditionChanged(ref, index, held, replace(held, rounds=None, turns=2)))


def begin_turn(res: Resolution, place: Ref) -> None:
    """Counts down what lasts for turns. What lasts until a vehicle's next turn goes by its driver's."""
    state, holders = res.state, holders_in_turn(res.state, place)
    ride = state.vehicle_of(state[place]) if place.kind == "person" else None
    for ref in (*holders, ride.ref) if ride and ride.conditions else holders:
        for index, held in reversed(list(enumerate(res.state[ref].conditions))):
            known = res.ruleset.condition.get(held.id or "")
            if known and known.until_turn and held.turns == 1:
                if state.place_of(pilot_of(state, state[ref])) == place:
                    end(res, "turns", ref, index)
            elif held.turns and ref in holders:
                res.record("turns", ConditionChanged(ref, index, held, replace(held, turns=held.turns - 1)))


def count_this_turn(res: Resolution, ref: Ref) -> None:
    """Takes the turn under way off the time of all that stops someone."""
    for index, held in enumerate(res.state[ref].conditions):
        if held.turns and held.id in res.ruleset.stopping:
            res.record("turns", ConditionChanged(ref, index, held, replace(held, turns=held.turns - 1)))


def end_turn(res: Resolution, place: Ref) -> None:
    for ref in holders_in_turn(res.state, place):
        for index, held in reversed(list(enumerate(res.state[ref].conditions))):
            if held.turns == 0:
                end(res, "turns", ref, index)


def lose_turn(res: Resolution, place: Ref) -> None:
    """A turn that is skipped counts as one."""
    if not in_reserve(res.state, res.state[place]):
        begin_turn(res, place)
        end_turn(res, place)


def lose_remaining_turns(res: Resolution) -> None:
    state = res.state
    holders: list[Combatant] = [*state.vehicles.values(), *state.people.ticking()]
    counting = [each for each in holders for held in each.conditions if held.turns is not None]
    for place in dict.fromkeys(map(state.place_of, counting)):
        if place in state.order.put_off:
            end_turn(res, place)
        elif not state.order.has_had(place):
            lose_turn(res, place)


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
    holder, condition = res.combatant(action.ref), _named(action)
    if action.rounds and action.turns:
        raise Refused("A condition lasts either “rounds” or “turns”.", "turns")
    condition = replace(condition, rounds=action.rounds, turns=action.turns)
    if action.id is not None:
        condition = timed(
            res.state, find(res.ruleset.condition, action.id, "id"), action.rounds, action.turns
        )
    if action.location is not None:
        find(holder.design.location if isinstance(holder, Vehicle) else {}, action.location, "location")
    give(res, "gm", holder.ref, replace(condition, location=action.location), anew=True)


def remove_by_gm(res: Resolution, action: RemoveCondition) -> None:
    holder = res.combatant(action.ref)
    index = oldest(holder, _named(action))
    if index is None:
        text = N_("{name} does not hold the condition “{condition}”.")
        raise Refused(
            text, "id" if action.id else "text", name=holder.label, condition=action.id or action.text
        )
    end(res, "gm", holder.ref, index)
    if (track := holder.conditions[index].track) and holder.tracks.get(track):
        set_marks(res, "gm", res.state[holder.ref], track, holder.tracks[track] - 1)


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
    if known and known.each_round and not is_burnt_out(res.state, res.state[ticking.holder]):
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
