"""Correcting the past: one die changes, and what followed is played again."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.rules.answers import Question, Reply, Source, recalled, recited
from tracker.rules.engine import Pause, Step, perform
from tracker.rules.events import answers_of
from tracker.rules.refusal import Problem, Refused


class Rewrite(Struct, frozen=True):
    steps: tuple[Step, ...]
    dropped: tuple[tuple[Step, Problem], ...]

    @property
    def pause(self) -> Pause | None:
        return self.steps[-1].pause


def rewrite(past: Sequence[Step], die: int, source: Source) -> Rewrite:
    """Asks again for answer number `die` of the first step. `source` is asked only new questions."""
    first = past[0]
    answers = answers_of(first.events)
    rest = recalled(answers[die + 1 :], source)
    asked = False

    def corrected(question: Question) -> Reply:
        nonlocal asked
        ask, asked = rest if asked else source, True
        return ask(question)

    steps = [perform(first.prior, first.action, recited([each.reply for each in answers[:die]], corrected))]
    dropped = []
    for old in past[1:]:
        if steps[-1].pause:
            break
        try:
            steps.append(perform(steps[-1].state, old.action, recalled(answers_of(old.events), source)))
        except Refused as refusal:
            dropped.append((old, refusal.problems[0]))
    return Rewrite(tuple(steps), tuple(dropped))
