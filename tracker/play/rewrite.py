"""Changing the log from one point on: a new action, a corrected die, an edit. What followed is played again.

Each function takes its source last, and asks it only the questions that the log has not answered.
"""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.actions import Action, Attack, Done, Hit
from tracker.model.answers import Answer, Question, Reply, Source, replay_in_order, replay_matching
from tracker.model.refusal import Problem, Refused
from tracker.model.state import State
from tracker.rules.perform import Pause, Step, perform


class Rewrite(Struct, frozen=True):
    """New steps for the log, and the old ones that have become impossible."""

    steps: tuple[Step, ...]
    dropped: tuple[tuple[Step, Problem], ...] = ()

    @property
    def pause(self) -> Pause | None:
        return self.steps[-1].pause

    @property
    def in_view(self) -> Step:
        """The step that waits for a die, or else the one that the GM changed."""
        return self.steps[-1 if self.pause else 0]


def append(state: State, actions: Sequence[Action], source: Source) -> Rewrite:
    """New actions, which are one undo step."""
    steps: list[Step] = []
    for action in actions:
        steps.append(perform(steps[-1].state if steps else state, action, source))
        if steps[-1].pause:
            break
    return Rewrite(tuple(steps))


def correct_die(past: Sequence[Step], die: int, source: Source) -> Rewrite:
    """Asks again for answer number `die` of the first step."""
    first, *later = past
    answers = _answers(first)
    rest = replay_matching(answers[die + 1 :], source)
    asked = False

    def corrected(question: Question) -> Reply:
        nonlocal asked
        if asked:
            return rest(question)
        asked = True
        return source(replace(question, insistent=True))

    kept = [answer.reply for _depth, answer in answers[:die]]
    return _with_later(perform(first.prior, first.action, replay_in_order(kept, corrected)), later, source)


def edit(past: Sequence[Step], action: Action, source: Source) -> Rewrite:
    """Puts another action in the place of the first step. Its dice stay wherever they still fit."""
    first, *later = past
    kept = replay_matching(_answers_for(action, first), source)
    return _with_later(perform(first.prior, action, kept), later, source)


def _answers_for(action: Action, old: Step) -> list[tuple[int, Answer]]:
    """An attack keeps two legs for each of its hits. A hit takes the second only for specific damage."""
    answers = _answers(old)
    if any(event.rule == "specific" for event in old.events):
        return answers
    if isinstance(old.action, Hit) and isinstance(action, Attack):
        return [(depth, replace(each, leg=2 * each.leg - 1)) for depth, each in answers]
    if isinstance(old.action, Attack) and isinstance(action, Hit):
        return [(depth, replace(each, leg=(each.leg + 1) // 2)) for depth, each in answers]
    return answers


def annotate(past: Sequence[Step], note: str) -> Rewrite:
    """No rule is run: a remark changes nothing that happened."""
    first, *later = past
    return Rewrite((replace(first, action=replace(first.action, note=note)), *later))


def _with_later(first: Step, later: Sequence[Step], source: Source) -> Rewrite:
    steps, dropped = [first], []
    for old in later:
        if steps[-1].pause:
            break
        state = steps[-1].state
        try:
            steps.append(perform(state, _again(old, state), replay_matching(_answers(old), source)))
        except Refused as refusal:
            dropped.append((old, refusal.problems[0]))
    return Rewrite(tuple(steps), tuple(dropped))


def _answers(step: Step) -> list[tuple[int, Answer]]:
    return [(event.depth, answer) for event in step.events for answer in event.answers]


def _again(old: Step, state: State) -> Action:
    """A reminder is ticked off by its number, which the change may have given to another."""
    action = old.action
    if not isinstance(action, Done):
        return action
    was, now = ([each for each in at.reminders if each.ref == action.ref] for at in (old.prior, state))
    ticked = was[action.number - 1]
    return replace(action, number=(now.index(ticked) if ticked in now else len(now)) + 1)
