"""The combat in play: who fires at whom, which action is in view, and the one that waits for dice."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from tracker.campaign.combats.combat import Combat, Outdated
from tracker.files.validation import check_limits
from tracker.model.actions import Action, NextRound, NextTurn, Shot
from tracker.model.combatants import Combatant, Ref, Vehicle
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.play.chase import before_the_turn_passes
from tracker.play.history import latest_notable
from tracker.play.pending import PendingAction
from tracker.play.rewrite import append, correct_die
from tracker.play.sides import likeliest_target
from tracker.text.language import _
from tracker.text.story import title
from tracker.ui.shared.context import AppContext


class Session(QObject):
    changed = Signal()  # with no change to the campaign
    step_saved = Signal(object)  # the Step that was just saved
    attacker_changed = Signal()

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.pending: PendingAction | None = None
        self.trouble = ""  # why the action could not be saved
        self._index = 0  # where the action will stand in the log
        self._attacker: Ref | None = None
        self._turn: tuple[int, Ref | None] | None = None  # the one that was last loaded
        self._opened: tuple[int, int] | None = None  # a past action, and the length of the log then

    @property
    def combat(self) -> Combat:
        if self.context.combat is None:
            raise Refused("There is no combat yet. Start one first.")
        return self.context.combat

    @property
    def state(self) -> State:
        return self.context.combat.state if self.context.combat else State()

    @property
    def attacker(self) -> Combatant | None:
        return self.state.get(self._attacker)

    @property
    def target(self) -> Combatant | None:
        state = self.state
        if self.context.target not in state:
            self.context.target = likeliest_target(state, self.attacker) or next(
                iter(state.order.places), None
            )
        return state.get(self.context.target)

    @property
    def types_dice(self) -> bool:
        return self.combat.aims.types_dice(self.attacker)

    @property
    def shown_index(self) -> int:
        """The place in the log of the trail in view."""
        if self.pending:
            return self._index
        if self._opened and self._opened[1] == len(self.combat.steps):
            return self._opened[0]
        return latest_notable(self.combat.steps)

    def aimed_at(self) -> Combatant:
        if self.target is None:
            raise Refused("There is no vehicle in this combat yet. Add one first.")
        return self.target

    def aimed_vehicle(self) -> Vehicle:
        """The target, or the vehicle that it is aboard."""
        vehicle = self.state.vehicle_of(self.aimed_at())
        if vehicle is None:
            raise Refused("{name} is on foot. Pick a vehicle first.", name=self.aimed_at().label)
        return vehicle

    def check_free(self) -> None:
        if self.pending:
            raise Refused("Finish the dice first, or drop the action with Esc.")

    def select(self, ref: Ref | None) -> None:
        if ref != self.context.target and self.context.report_refusal(self.check_free):
            self.context.target = ref
            self.changed.emit()

    def set_attacker(self, ref: Ref | None) -> None:
        if self.context.report_refusal(self.check_free):
            self.context.target = self.combat.aims.target_after_change(self.state, ref, self.context.target)
            self._load(ref)
            self.changed.emit()

    def _load(self, attacker: Ref | None) -> None:
        self._attacker = attacker
        self.attacker_changed.emit()

    def resume(self) -> None:
        """Back to whoever last fired, and at whom."""
        self.pending = self._opened = self._turn = None
        shots = (step.action for step in reversed(self.combat.steps) if isinstance(step.action, Shot))
        last = next(shots, None)
        if last and not self.context.target:
            self.context.target = last.aimed_at
        self._load(last.firer if last else None)

    def keep_attacker(self, ref: Ref | None) -> None:
        """The one that the window before this one had, in place of the turn's."""
        self._turn = (self.state.round, self.state.order.current)
        self._load(ref)

    def follow_turn(self) -> None:
        """When the turn has passed, by an undo too, loads that combatant's shooter and last target."""
        state, aims = self.state, self.combat.aims
        turn = (state.round, state.order.current)
        if turn != self._turn and state.order.current:
            attacker = aims.attacker_for_turn(state, state.order.current)
            self.context.target = aims.target_for(state, attacker) or self.context.target
            self._load(attacker)
        self._turn = turn

    def open_step(self, index: int) -> None:
        if self.context.report_refusal(self.check_free):
            self._opened = (index, len(self.combat.steps))
            self.changed.emit()

    def do(self, *actions: Action, typed: bool | None = None) -> None:
        """With a refusal shown at the foot of the window."""
        self.context.report_refusal(partial(self.begin, *actions, typed=typed))

    def begin(self, *actions: Action, typed: bool | None = None) -> None:
        """They are one undo step. Unless told, the dice are rolled or typed as the attacker's are."""
        self.check_free()
        combat = self.combat
        combat.check_open()
        if not actions:
            return
        for action in actions:
            check_limits(action)
            if isinstance(action, Shot | NextRound | NextTurn):
                combat.check_running()
        pending = PendingAction(partial(append, combat.state, actions), self.context.rng)
        if pending.question and not (self.types_dice if typed is None else typed):
            pending.roll_rest()
        self.pending, self._index, self._opened = pending, len(combat.steps), None
        self.advance()

    def pass_time(self, action: NextTurn | NextRound) -> None:
        self.begin(*before_the_turn_passes(self.combat.steps), action, typed=False)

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
        step = pending.result.in_view

        def save() -> None:
            self.combat.replace_from(self._index, pending.result.steps)
            self.pending = None

        try:
            self.context.write(save)
        except Refused as refusal:
            self.trouble = refusal.problems[0].cause(_)
            if isinstance(refusal, Outdated) or not (pending.replies or isinstance(step.action, Shot)):
                self.pending = None
            self.changed.emit()
            if self.pending is None:
                raise  # with no dice to keep, the form that asked stays open
            self.context.notice(self.trouble, "bad")
        else:
            self.step_saved.emit(step)
            self._tell_dropped([title(old) for old, _problem in pending.result.dropped])

    def _tell_dropped(self, titles: Sequence[str]) -> None:
        if titles:
            self.context.notice(
                _("No longer possible, and dropped: {actions}").format(actions=", ".join(titles)), "warn"
            )

    def drop(self) -> None:
        self.pending = None
        self.changed.emit()
