"""Changing the past: a corrected die, an edit, a remark. What followed is played again.

Each function takes its source last, and asks it only the questions that the log has not answered.
"""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from tracker.history.log_change import LogChange, answers_with_depth
from tracker.model.actions import Action, Attack, Done, Hit, TryManoeuvre
from tracker.model.answers import Answer, Question, Reply, Source, replay_in_order, replay_matching
from tracker.model.facts import DamageRolled
from tracker.model.refusal import Refused
from tracker.model.standing import is_moving, quarry_of
from tracker.model.state import State
from tracker.model.step import Step
from tracker.model.weapon import SpecificKind
from tracker.rules.perform import perform


def correct_die(die: int, past: Sequence[Step], source: Source) -> LogChange:
    """Asks again for answer number `die` of the first step. Its own value again changes nothing."""
    first, *later = past
    answers = answers_with_depth(first)
    rest = replay_matching(answers[die + 1 :], source)
    given: list[Reply] = []

    def corrected(question: Question) -> Reply:
        if given:
            return rest(question)
        given.append(source(replace(question, is_correction=True)))
        return given[0]

    kept = [answer.reply for _depth, answer in answers[:die]]
    step = perform(first.prior, first.action, replay_in_order(kept, corrected))
    if given and given[0][0] == answers[die][1].reply[0]:
        return LogChange(tuple(past))  # even if they were played under an older release's rules
    return _with_later(step, later, source)


def edit(action: Action, past: Sequence[Step], source: Source) -> LogChange:
    """Puts another action in the place of the first step. Its dice stay wherever they still fit."""
    first, *later = past
    kept = replay_matching(_answers_for(action, first), source)
    return _with_later(perform(first.prior, action, kept), later, source)


def _answers_for(action: Action, old: Step) -> list[tuple[int, Answer]]:
    """The old step's answers, regrouped: an attack has two roll groups for each hit, and a plain hit one."""
    answers = answers_with_depth(old)
    if any(isinstance(each, DamageRolled) and each.cause in get_args(SpecificKind) for each in old.facts):
        return answers
    if isinstance(old.action, Hit) and isinstance(action, Attack):
        return [(depth, replace(each, roll_group=2 * each.roll_group - 1)) for depth, each in answers]
    if isinstance(old.action, Attack) and isinstance(action, Hit):
        return [(depth, replace(each, roll_group=(each.roll_group + 1) // 2)) for depth, each in answers]
    return answers


def annotate(past: Sequence[Step], note: str) -> LogChange:
    """Changes the private note of the first step. No rule is run."""
    first, *later = past
    return LogChange((replace(first, action=replace(first.action, note=note)), *later))


def _with_later(first: Step, later: Sequence[Step], source: Source) -> LogChange:
    steps, dropped = [first], []
    for old in later:
        if steps[-1].pause:
            break
        state = steps[-1].state
        try:
            _check_still_called_for(old, state)
            steps.append(perform(state, _again(old, state), replay_matching(answers_with_depth(old), source)))
        except Refused as refusal:
            dropped.append((old, refusal.problems[0]))
    return LogChange(tuple(steps), tuple(dropped))


def _check_still_called_for(old: Step, state: State) -> None:
    """Refuses a stop that was made for a quarry which, once corrected, has not stopped."""
    if isinstance(old.action, TryManoeuvre) and old.action.speed == 0:
        was, now = quarry_of(old.prior), quarry_of(state)
        if was and now and is_moving(now) and not is_moving(was):
            raise Refused("It pulled up for {name}, which now drives on.", name=now.label)


def _again(old: Step, state: State) -> Action:
    """The old step's action, for a changed state: a reminder's number may now be another's."""
    action = old.action
    if not isinstance(action, Done):
        return action
    was, now = ([each for each in at.reminders if each.ref == action.ref] for at in (old.prior, state))
    ticked = was[action.number - 1]
    return replace(action, number=(now.index(ticked) if ticked in now else len(now)) + 1)
