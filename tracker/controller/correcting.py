"""Commands that change what is already in the log."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace

from tracker.controller.command import Command
from tracker.controller.session import Session
from tracker.files.validation import check_limits
from tracker.history.browsing import check_changeable, latest_notable, struck_out
from tracker.history.corrections import annotate, correct_die, edit
from tracker.history.log_change import LogChange
from tracker.history.pending import PendingAction
from tracker.model.actions import Action
from tracker.model.answers import Source
from tracker.model.step import Step


def _await_change(
    session: Session, index: int, change: Callable[[Sequence[Step], Source], LogChange], *, previewed: bool
) -> None:
    session.check_free()
    session.combat.check_open()
    steps = session.combat.steps
    check_changeable(steps[index])
    session.pending = PendingAction(partial(change, steps[index:]), index, steps[-1])
    session.pending.is_previewed = previewed
    session.save_if_whole()


class CorrectDie(Command, frozen=True):
    """Asks again for a die. The latest action is mended in place; for another, the difference is shown."""

    during_dice: ClassVar[bool] = True
    index: int
    die: int
    previewed: bool = False  # even for the latest

    def run(self, session: Session) -> None:
        steps = session.combat.steps
        if session.pending and session.pending.index == len(steps):
            session.pending.back_to(self.die)
        else:
            previewed = self.previewed or self.index != latest_notable(steps)
            _await_change(session, self.index, partial(correct_die, self.die), previewed=previewed)


class EditStep(Command, frozen=True):
    """Puts another action in the place of a past one or, with None, strikes it out. It is previewed."""

    index: int
    action: Action | None = None

    def run(self, session: Session) -> None:
        action = self.action or struck_out(session.combat.steps[self.index])
        check_limits(action)
        _await_change(session, self.index, partial(edit, action), previewed=True)


class Annotate(Command, frozen=True):
    index: int
    note: str

    def run(self, session: Session) -> None:
        past = session.combat.steps[self.index :]
        check_changeable(past[0])
        check_limits(replace(past[0].action, note=self.note))
        if self.note != past[0].action.note:
            session.combat.replace_from(self.index, annotate(past, self.note).steps)


class UndoStep(Command, frozen=True):
    """Takes back the last die while dice are awaited, and otherwise the last step of the log."""

    during_dice: ClassVar[bool] = True

    def run(self, session: Session) -> None:
        if session.pending is None:
            session.combat.undo()
        elif session.pending.replies:
            session.pending.take_back()
        else:
            session.pending = None


class RedoStep(Command, frozen=True):
    def run(self, session: Session) -> None:
        session.combat.redo()
