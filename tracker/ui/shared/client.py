"""A screen's connection to the controller of the combat that it shows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.campaign.combats.combat import Combat
from tracker.controller.command import Command
from tracker.controller.controller import Controller
from tracker.controller.playing import Play
from tracker.controller.session import Changes
from tracker.controller.view import GmView
from tracker.model.actions import Action
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.model.step import Step
from tracker.ui.shared.context import AppContext


class CombatClient(QObject):
    """Sends commands, and turns the changes that come back into signals."""

    changed = Signal()  # with no change to the campaign
    step_saved = Signal(object)
    finish_wanted = Signal()

    def __init__(self, parent: QObject, context: AppContext, combat: Callable[[], Combat | None]) -> None:
        super().__init__(parent)
        self.context, self._combat = context, combat

    @property
    def controller(self) -> Controller:
        if (combat := self._combat()) is None:
            raise Refused("There is no combat yet. Start one first.")
        return self.context.controller_of(combat)

    @property
    def view(self) -> GmView:
        return self.controller.view()

    @property
    def state(self) -> State:
        return self.view.state

    @property
    def phone_die(self) -> Step | None:
        """A phone's action that waits for a die of the GM's."""
        phones = self.context.phones
        return self.controller.die_for_the_gm() if phones and phones.phones.server else None

    def submit(self, command: Command) -> Changes:
        """Sends a command. A refusal goes on to the caller."""
        changes = self.context.submit(self.controller, command)
        if not changes.written:
            self.changed.emit()
        if changes.step:
            self.step_saved.emit(changes.step)
        if changes.asks_to_finish:
            self.finish_wanted.emit()
        return changes

    def send(self, command: Command) -> Changes | None:
        """Sends a command. A refusal is shown at the foot of the window, and gives None."""
        try:
            return self.submit(command)
        except Refused as refusal:
            self.context.tell_refusal(refusal)
            return None

    def sender_of(self, command: Command) -> Callable[[], object]:
        return partial(self.send, command)

    def play(self, *actions: Action, typed: bool | None = None) -> None:
        """Submits actions, for a form, which shows a refusal itself."""
        self.submit(Play(actions, typed))

    def do(self, *actions: Action, typed: bool | None = None) -> None:
        self.send(Play(actions, typed))

    def when_idle(self, run: Callable[[], object], *, edits: bool = True) -> Callable[[], object]:
        """Wraps a menu command so that it runs only between actions and, if it edits, in an open combat."""

        def checked() -> None:
            if edits or self._combat():
                self.view.check_idle(edits=edits)
            run()

        return partial(self.context.report_refusal, checked)
