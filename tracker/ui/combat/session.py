"""The combat in play: its target, and the action that waits for dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.campaign.combats.combat import Combat, Outdated
from tracker.files.validation import check_limits
from tracker.model.actions import Action, Done, Hit, Miss, NextRound
from tracker.model.combatants import Vehicle
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.play.pending import PendingAction
from tracker.play.rewrite import append, correct_die
from tracker.text.language import _
from tracker.ui.shared.context import AppContext


class Session(QObject):
    changed = Signal()  # with no change to the campaign
    landed = Signal(object)  # the Step that was just saved

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.pending: PendingAction | None = None
        self.trouble = ""  # why the action could not be saved
        self.typed: Callable[[], bool] = lambda: False
        self._index = 0  # where the action will stand in the log

    @property
    def combat(self) -> Combat:
        if self.context.combat is None:
            raise Refused("There is no combat yet. Start one first.")
        return self.context.combat

    @property
    def state(self) -> State:
        return self.context.combat.state if self.context.combat else State()

    @property
    def target(self) -> Vehicle | None:
        vehicles = self.state.vehicles
        if self.context.target not in vehicles:
            likeliest = min(
                vehicles.values(), key=lambda each: each.side != "enemies" or each.reserve, default=None
            )
            self.context.target = likeliest.id if likeliest else ""
        return vehicles.get(self.context.target)

    @property
    def shown_index(self) -> int:
        """The place in the log of the trail in view. Ticking off a reminder leaves the dice in sight."""
        if self.pending:
            return self._index
        steps = self.combat.steps
        return next(
            index for index in reversed(range(len(steps))) if not isinstance(steps[index].action, Done)
        )

    def aimed_at(self) -> Vehicle:
        if self.target is None:
            raise Refused("There is no vehicle in this combat yet. Add one first.")
        return self.target

    def check_free(self) -> None:
        if self.pending:
            raise Refused("Finish the dice first, or drop the action with Esc.")

    def select(self, id: str) -> None:
        if id != self.context.target and self.context.report_refusal(self.check_free):
            self.context.target = id
            self.changed.emit()

    def do(self, action: Action) -> None:
        """With a refusal shown at the foot of the window."""
        self.context.report_refusal(partial(self.begin, action))

    def begin(self, action: Action, typed: bool | None = None) -> None:
        """Unless told, the dice are rolled or typed as the attack panel says."""
        self.check_free()
        combat = self.combat
        (combat.check_running if isinstance(action, Hit | Miss | NextRound) else combat.check_open)()
        check_limits(action)
        pending = PendingAction(partial(append, combat.state, [action]), self.context.rng)
        if pending.question and not (self.typed() if typed is None else typed):
            pending.roll_rest()
        self.pending, self._index = pending, len(combat.steps)
        self.advance()

    def correct(self, die: int) -> None:
        """A die of the action in view. The others stay wherever they still fit."""
        if self.pending is None:
            self.combat.check_open()
            self._index = self.shown_index
            past = self.combat.steps[self._index :]
            self.pending = PendingAction(partial(correct_die, past, die), self.context.rng)
        elif self._index == len(self.combat.steps):
            self.pending.back_to(die)
        self.advance()

    def advance(self) -> None:
        """Saves the action if it is whole. If it cannot be saved, its dice are kept for another try."""
        pending, self.trouble = self.pending, ""
        if pending is None or pending.question:
            self.changed.emit()
            return

        def save() -> None:
            self.combat.replace_from(self._index, pending.result.steps)
            self.pending = None

        try:
            self.context.write(save)
        except Refused as refusal:
            self.trouble = refusal.problems[0].cause(_)
            if isinstance(refusal, Outdated) or not (
                pending.replies or isinstance(pending.result.in_view.action, Hit)
            ):
                self.pending = None
            self.changed.emit()
            if self.pending is None:
                raise  # with no dice to keep, the form that asked stays open
            self.context.notice(self.trouble, "bad")
        else:
            self.landed.emit(pending.result.in_view)

    def drop(self) -> None:
        self.pending = None
        self.changed.emit()
