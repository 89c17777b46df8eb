"""New steps for the log, and playing new actions into them."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.model.actions import Action
from tracker.model.answers import Answer, Source
from tracker.model.combatants import Ref
from tracker.model.refusal import Problem
from tracker.model.state import State
from tracker.model.step import Pause, Step
from tracker.rules.perform import perform


class LogChange(Struct, frozen=True):
    """New steps for the log, and the old ones that have become impossible."""

    steps: tuple[Step, ...]
    dropped: tuple[tuple[Step, Problem], ...] = ()
    missed: tuple[tuple[Ref, int], ...] = ()  # who now has a turn in a round that is over, and does nothing

    @property
    def pause(self) -> Pause | None:
        return self.steps[-1].pause

    @property
    def in_view(self) -> Step:
        """The step that waits for a die, or else the one that the GM changed."""
        return self.steps[-1 if self.pause else 0]


def append(state: State, actions: Sequence[Action], source: Source) -> LogChange:
    """Plays new actions one after another, up to the first that waits for a die."""
    steps: list[Step] = []
    for action in actions:
        steps.append(perform(steps[-1].state if steps else state, action, source))
        if steps[-1].pause:
            break
    return LogChange(tuple(steps))


def answers_with_depth(step: Step) -> list[tuple[int, Answer]]:
    """Every answer that a step has had so far, each with its depth in the cascade."""
    given = [(event.depth, answer) for event in step.events for answer in event.answers]
    return given + [(step.pause.depth, answer) for answer in step.pause.answers] if step.pause else given
