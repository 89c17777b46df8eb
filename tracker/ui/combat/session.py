"""The combat in play: its target, and the action that waits for dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.campaign.combats.combat import Fight, Outdated
from tracker.files.validation import check_limits
from tracker.model.actions import Action, Done, Hit, Miss, NextRound
from tracker.model.facts import answers_of
from tracker.model.refusal import Refused
from tracker.model.state import State, Vehicle
from tracker.play.pending import Attempt
from tracker.rules.perform import Step, perform
from tracker.text.language import _
from tracker.ui.shared.context import Desk


class Session(QObject):
    changed = Signal()  # with no change to the campaign
    landed = Signal(object)  # the Step that was just saved

    def __init__(self, parent: QObject, desk: Desk) -> None:
        super().__init__(parent)
        self.desk = desk
        self.attempt: Attempt[Step] | None = None
        self.trouble = ""  # why the attempt could not be saved
        self.typed: Callable[[], bool] = lambda: False
        self._index = 0  # where the attempt will stand in the log

    @property
    def fight(self) -> Fight:
        if self.desk.fight is None:
            raise Refused("There is no combat yet. Start one first.")
        return self.desk.fight

    @property
    def state(self) -> State:
        return self.desk.fight.state if self.desk.fight else State()

    @property
    def target(self) -> Vehicle | None:
        vehicles = self.state.vehicles
        if self.desk.target not in vehicles:
            likeliest = min(
                vehicles.values(), key=lambda each: each.side != "enemies" or each.reserve, default=None
            )
            self.desk.target = likeliest.id if likeliest else ""
        return vehicles.get(self.desk.target)

    @property
    def shown_index(self) -> int:
        """The place in the log of the trail in view. Ticking off a reminder leaves the dice in sight."""
        if self.attempt:
            return self._index
        steps = self.fight.steps
        return next(
            index for index in reversed(range(len(steps))) if not isinstance(steps[index].action, Done)
        )

    def aimed_at(self) -> Vehicle:
        if self.target is None:
            raise Refused("There is no vehicle in this combat yet. Add one first.")
        return self.target

    def check_free(self) -> None:
        if self.attempt:
            raise Refused("Finish the dice first, or drop the action with Esc.")

    def select(self, id: str) -> None:
        if id != self.desk.target and self.desk.guarded(self.check_free):
            self.desk.target = id
            self.changed.emit()

    def do(self, action: Action) -> None:
        """With a refusal shown at the foot of the window."""
        self.desk.guarded(partial(self.begin, action))

    def begin(self, action: Action, typed: bool | None = None) -> None:
        """Unless told, the dice are rolled or typed as the attack panel says."""
        self.check_free()
        fight = self.fight
        (fight.check_running if isinstance(action, Hit | Miss | NextRound) else fight.check_open)()
        check_limits(action)
        attempt = Attempt(partial(perform, fight.state, action), self.desk.rng)
        if attempt.question and not (self.typed() if typed is None else typed):
            attempt.roll_rest()
        self.attempt, self._index = attempt, len(fight.steps)
        self.advance()

    def correct(self, die: int) -> None:
        """The earlier dice stay, and the rest is asked again."""
        if self.attempt:
            self.attempt.back_to(die)
        else:
            self.fight.check_open()
            self._index = self.shown_index
            step = self.fight.steps[self._index]
            kept = [answer.reply for answer in answers_of(step.events)[:die]]
            self.attempt = Attempt(partial(perform, step.prior, step.action), self.desk.rng, kept)
        self.advance()

    def advance(self) -> None:
        """Saves the attempt if it is whole. If it cannot be saved, its dice are kept for another try."""
        attempt, self.trouble = self.attempt, ""
        if attempt is None or attempt.question:
            self.changed.emit()
            return

        def save() -> None:
            self.fight.replace_from(self._index, [attempt.result])
            self.attempt = None

        try:
            self.desk.write(save)
        except Refused as refusal:
            self.trouble = refusal.problems[0].cause(_)
            if isinstance(refusal, Outdated) or not (
                attempt.replies or isinstance(attempt.result.action, Hit)
            ):
                self.attempt = None
            self.changed.emit()
            if self.attempt is None:
                raise  # with no dice to keep, the form that asked stays open
            self.desk.notice(self.trouble, "bad")
        else:
            self.landed.emit(attempt.result)

    def drop(self) -> None:
        self.attempt = None
        self.changed.emit()
