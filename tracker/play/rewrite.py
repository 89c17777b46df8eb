"""Correcting the past: one die changes, and what followed is played again."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.model.actions import Action, Done
from tracker.model.answers import Answer, Question, Reply, Source, replay_in_order, replay_matching
from tracker.model.refusal import Problem, Refused
from tracker.model.state import State
from tracker.rules.perform import Pause, Step, perform


class Rewrite(Struct, frozen=True):
    steps: tuple[Step, ...]
    dropped: tuple[tuple[Step, Problem], ...]

    @property
    def pause(self) -> Pause | None:
        return self.steps[-1].pause


def rewrite(past: Sequence[Step], die: int, source: Source) -> Rewrite:
    """Asks again for answer number `die` of the first step. `source` is asked only new questions."""
    first = past[0]
    answers = _answers(first)
    rest = replay_matching(answers[die + 1 :], source)
    asked = False

    def corrected(question: Question) -> Reply:
        nonlocal asked
        ask, asked = rest if asked else source, True
        return ask(question)

    steps = [
        perform(
            first.prior,
            first.action,
            replay_in_order([each.reply for _depth, each in answers[:die]], corrected),
        )
    ]
    dropped = []
    for old in past[1:]:
        if steps[-1].pause:
            break
        try:
            steps.append(
                perform(steps[-1].state, _again(old, steps[-1].state), replay_matching(_answers(old), source))
            )
        except Refused as refusal:
            dropped.append((old, refusal.problems[0]))
    return Rewrite(tuple(steps), tuple(dropped))


def _answers(step: Step) -> list[tuple[int, Answer]]:
    return [(event.depth, answer) for event in step.events for answer in event.answers]


def _again(old: Step, state: State) -> Action:
    """A reminder is ticked off by its number, which the correction may have given to another."""
    action = old.action
    if not isinstance(action, Done):
        return action
    was, now = ([each for each in at.reminders if each.who == action.who] for at in (old.prior, state))
    ticked = was[action.number - 1]
    return Done(action.who, (now.index(ticked) if ticked in now else len(now)) + 1)
