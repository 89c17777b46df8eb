"""The Combat screen. It lays out the roster, the target, the attack and the trail, and wires them."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from tracker.campaign.combats.combat import Combat
from tracker.drawing.schematic import Spot
from tracker.model.actions import Hit, Miss, NextRound
from tracker.model.combatants import Person, Vehicle
from tracker.model.facts import answers_of
from tracker.model.refusal import Refused
from tracker.text import terms
from tracker.text.language import _, dotted
from tracker.text.story import headline
from tracker.ui.combat.attack_panel import AttackPanel, attacker_key
from tracker.ui.combat.commands import Commands
from tracker.ui.combat.lifecycle import Lifecycle, reopen
from tracker.ui.combat.roster import Roster
from tracker.ui.combat.rulings import Rulings
from tracker.ui.combat.session import Session
from tracker.ui.combat.target_panel import TargetPanel
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.screen import Screen
from tracker.ui.shared.undo_names import undo_names
from tracker.ui.widgets import cooldown
from tracker.ui.widgets.basics import (
    ActionButton,
    Button,
    ElidedLabel,
    Label,
    column,
    empty_state,
    frame,
    row,
)
from tracker.ui.widgets.dice_prompt import DicePrompt
from tracker.ui.widgets.keys import ENTER, digit
from tracker.ui.widgets.menus import pop_up
from tracker.ui.widgets.story_card import StoryCard

_RECENT = 2


class CombatScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.hints = _(
            "F1–F12 target · A attacker · W weapon · Enter hits · click a location to aim · "
            "right-click to rule · Ctrl+Z undo · Ctrl+K all keys"
        )
        self._shown: Combat | None = None
        self._before_digit = ""
        self.session = session = Session(self, context)
        self.rulings, self.lifecycle, self.commands = (
            Rulings(self, session),
            Lifecycle(self, session),
            Commands(self),
        )
        self.roster = Roster(session)
        self.target = TargetPanel(session, self._set_figure, self.commands.free(self.commands.add_vehicles))
        self.attack = AttackPanel(session, lambda: self.target.schematic.look.outlined, self.commands.more)
        self.prompt = DicePrompt()
        self.story = StoryCard(_("Click any die to correct it, or to overrule it."), self.prompt)
        self._lay_out()
        self._wire()
        self.commands.build()

    def _lay_out(self) -> None:
        free = self.commands.free
        self.name, self.round = ElidedLabel(rank="strong"), Label(tone="dim")
        self.advance_button = ActionButton("", free(self.advance, edits=False))
        self.finish_button = Button(_("Finish…"), free(self.lifecycle.finish))
        self.new_button = Button(_("New combat…"), self.lifecycle.new, "primary")
        self.bar.setLayout(
            row(
                1,
                self.name,
                self.round,
                self.advance_button,
                self.finish_button,
                self.new_button,
                1,
                spacing=8,
            )
        )
        self.add_button = Button(
            "+ " + _("Vehicles"), free(self.commands.add_vehicles), name=_("Add vehicles")
        )
        person = Button("+ " + _("Person"), free(self.commands.add_person), name=_("Add a person on foot"))
        self.recent = [ElidedLabel(rank="small", tone="dim") for _line in range(_RECENT)]
        trail = frame(column(*self.recent, (self.story, 1), margin=8, spacing=3))
        left = frame(column((self.roster, 1), row(self.add_button, person), spacing=4), "bare", 262)
        right = frame(column(self.attack, (trail, 1), spacing=8), "bare", 440)
        self.sample_button = Button(_("Try a sample fight"), self.command(self.lifecycle.sample), "primary")
        welcome = empty_state(
            _("No combat is under way"),
            _("Open the sample fight and click on a vehicle to hit it, or prepare a combat of your own."),
            self.sample_button,
            Button(_("New combat…"), self.lifecycle.new),
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(welcome)
        self._pages.addWidget(frame(row(left, (self.target, 1), right, spacing=8), "bare"))
        self.setLayout(column(self._pages))

    def _wire(self) -> None:
        session, schematic = self.session, self.target.schematic
        session.changed.connect(self._turn)
        session.landed.connect(schematic.flash)
        schematic.location_clicked.connect(self.attack.fire)
        schematic.pointed.connect(self.attack.show_odds)
        schematic.menu_wanted.connect(self._menu)
        self.roster.menu_wanted.connect(self._menu)
        self.attack.settled.connect(schematic.setFocus)
        self.story.trail.die_clicked.connect(
            lambda die: self.context.report_refusal(partial(session.correct, die))
        )
        self.prompt.progressed.connect(self.command(session.advance))
        self.prompt.dropped.connect(session.drop)

    def _set_figure(self, figure: str) -> None:
        self.commands.free(lambda: self.rulings.set_figure(self.session.aimed_at(), figure))()

    def _turn(self) -> None:
        self.refresh()
        self.turned.emit()

    def _menu(self, subject: Spot | Vehicle | Person | None, at: QPoint) -> None:
        self.commands.free(lambda: pop_up(self, at, partial(self.rulings.fill, subject)), edits=False)()

    def showEvent(self, _event: QShowEvent) -> None:
        self.context.report_refusal(self._read_catalogue)

    def _read_catalogue(self) -> None:
        self.attack.catalogue = self.context.campaign.catalogue().body.weapons
        if self.context.combat:
            self.attack.refresh()

    def refresh(self) -> None:
        combat = self.context.combat
        self._pages.setCurrentIndex(combat is not None)
        self._show_bar(combat)
        if combat is not self._shown or not self.focusProxy():
            self.context.target = "" if self._shown else self.context.target
            self._shown = combat
            self.setFocusProxy(self.target.schematic if combat else self.sample_button)
            self.setFocus()
            if combat:
                self._resume(combat)
        if combat is None:
            return
        pending, was_asking = self.session.pending, not self.prompt.isHidden()
        self.roster.refresh()
        had_target = self.target.schematic.vehicle is not None
        self.target.refresh()
        if self.session.target and not had_target:
            self.setFocus()
        self.attack.refresh()
        self.target.schematic.look.table = self.attack.table.value() if self.attack.table.values else None
        index = self.session.shown_index
        earlier = [headline(step) for step in combat.steps[max(1, index - _RECENT) : index]]
        if pending and index < len(combat.steps):
            earlier.append(_("Correcting: {action}").format(action=headline(combat.steps[index])))
        for line, text in zip(self.recent, ([""] * _RECENT + earlier)[-_RECENT:], strict=True):
            line.tell(text)
        # A result that could not be saved is not shown; only its dice are kept.
        self.story.show_step(
            combat.steps[index] if not pending else pending.result.in_view if pending.question else None
        )
        if was_asking and not pending:
            self.setFocus()
        self.prompt.ask(pending, pending.result.in_view if pending else None, self.session.trouble)

    def _resume(self, combat: Combat) -> None:
        """Back to whoever last fired, and at whom."""
        shots = (step.action for step in reversed(combat.steps) if isinstance(step.action, Hit | Miss))
        last = next(shots, None)
        self.session.pending = None
        if isinstance(last, Hit) and not self.context.target:
            self.context.target = last.target or ""
        self.attack.reset_shot()
        self.attack.set_attacker(attacker_key(last) if last else "")

    def _show_bar(self, combat: Combat | None) -> None:
        status = combat.row.status if combat else None
        self.name.tell(combat.row.name if combat else "")
        standing = (
            _("Round {number}").format(number=combat.state.round)
            if combat and status == "running"
            else _(terms.STATUSES.get(status or "", ""))
        )
        self.round.tell(dotted(standing, _("detached copy") if combat and combat.row.detached else ""))
        verb = {"prepared": _("Start the combat"), "finished": _("Reopen")}.get(status or "", _("Next round"))
        keys = "" if status == "finished" else "Ctrl+R"  # reopening locks the fleet, so no stray key does it
        self.advance_button.say(verb, keys and f"{verb} ({keys})")
        self.commands.advance.setShortcut(keys)
        self.advance_button.set_rank("primary" if status == "prepared" else "")
        self.commands.advance.setText(verb)
        for widget, shown in (
            (self.advance_button, combat),
            (self.finish_button, status == "running"),
            (self.new_button, status == "finished"),
        ):
            widget.setVisible(bool(shown))

    def advance(self) -> None:
        combat = self.session.combat
        if combat.row.status == "prepared":
            if not combat.state.combatants:
                raise Refused("There is no vehicle in this combat yet. Add one first.")
            self.context.write(combat.start)
        elif combat.row.status == "finished":
            reopen(self.context, combat)
        else:
            self.session.begin(NextRound())

    def can_leave(self) -> bool:
        return self.context.report_refusal(self.session.check_free)

    def undo_names(self) -> tuple[str | None, str | None]:
        if pending := self.session.pending:
            return _("the last die") if pending.replies else _("this action"), None
        return undo_names(self.context.combat)

    def undo(self) -> None:
        if self.session.pending is None:
            self.context.try_write(self.session.combat.undo)
        elif self.session.pending.replies:
            self.prompt.take_back()
        else:
            self.session.drop()

    def redo(self) -> None:
        self.context.try_write(self.session.combat.redo)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that no field has taken."""
        key, number = event.key(), digit(event)
        if self.context.combat is None or event.isAutoRepeat():
            return
        if key == Qt.Key.Key_Escape and self.session.pending:
            self.session.drop()
        elif self.session.pending:
            self.prompt.take_key(event)
        elif (key in ENTER or number) and cooldown.enter.active:
            self._ignore_stray()
        elif key in ENTER:
            self.attack.fire()
        elif number:
            self._pick_by_digit(int(number) or 10)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.commands.change_speed(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Escape:
            self.setFocus()

    def _ignore_stray(self) -> None:
        cooldown.enter.start()
        self.context.notice(_("That action was already complete, so this key was ignored."), "warn")

    def _pick_by_digit(self, key: int) -> None:
        """Two quick digits after typed dice are one die too many, and not two targets."""
        answers = answers_of(self.session.combat.steps[-1].events)
        if cooldown.digits.active and any(each.origin == "typed" for each in answers):
            self.session.select(self._before_digit)
            self._ignore_stray()
        else:
            self._before_digit = self.context.target
            cooldown.digits.start()
            self.commands.target_key(key)
