"""Changing the past: a corrected die, an edit, a remark. What followed is played again.

Each function takes its source last, and asks it only the questions that the log has not answered.
"""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from msgspec.structs import replace

from tracker.history.log_change import LogChange, answers_with_depth
from tracker.history.replay import played_again, recorded
from tracker.history.typed_totals import at_its_margin
from tracker.model.actions import Action, Attack, Hit
from tracker.model.answers import Answer, Question, Reply, Source, replay_in_order, replay_matching, wait
from tracker.model.facts import DamageRolled
from tracker.model.step import Step
from tracker.model.weapon import SpecificKind
from tracker.rules.perform import perform


def correct_die(die: int, past: Sequence[Step], source: Source) -> LogChange:
    """Asks again for answer number `die` of the first step. Its own value again changes nothing."""
    first = past[0]
    answers = answers_with_depth(first)
    kept, given = [answer.reply for _depth, answer in answers[:die]], list[Reply]()

    def played(action: Action, then: Source) -> Step:
        rest = recorded(action, first.prior, answers[die + 1 :], past[1:], then)

        def corrected(question: Question) -> Reply:
            if given:
                return rest(question)
            given.append(source(replace(question, is_correction=True)))
            return given[0]

        return perform(first.prior, action, replay_in_order([*kept, *given], corrected))

    action = at_its_margin(first.action, first, lambda: played(first.action, wait))
    step = played(action if given else first.action, source)
    if given and given[0][0] == answers[die][1].reply[0]:
        return LogChange(tuple(past))  # even if they were played under an older release's rules
    return played_again(step, past, source)


def edit(action: Action, past: Sequence[Step], source: Source) -> LogChange:
    """Puts another action in the place of the first step. Its dice stay wherever they still fit."""
    prior, answers = past[0].prior, _answers_for(action, past[0])
    action = at_its_margin(action, past[0], partial(perform, prior, action, replay_matching(answers, wait)))
    return played_again(perform(prior, action, replay_matching(answers, source)), past, source)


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
