"""The Combat screen. It lays out the order, the target, the attack and the history, and wires them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from tracker.campaign.combats.combat import Combat
from tracker.controller.answering import DropAction
from tracker.controller.correcting import RedoStep, UndoStep
from tracker.controller.playing import PassTime
from tracker.controller.selecting import OpenStep, Refresh, SelectAttacker, SelectTarget
from tracker.drawing.look import Spot
from tracker.model.actions import NextTurn
from tracker.model.combatants import Combatant, Ref
from tracker.model.facts import answers_of
from tracker.text import terms
from tracker.text.key_names import native_keys
from tracker.text.language import _, dotted
from tracker.ui.combat.attack_panel import AttackPanel
from tracker.ui.combat.commands import Commands
from tracker.ui.combat.lifecycle import Lifecycle
from tracker.ui.combat.order_list import OrderList
from tracker.ui.combat.rulings import Rulings
from tracker.ui.combat.target_panel import TargetPanel
from tracker.ui.shared.client import CombatClient
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.dice_prompt import DicePrompt
from tracker.ui.shared.past_actions import PastActions
from tracker.ui.shared.screen import Screen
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
from tracker.ui.widgets.history_view import HistoryView
from tracker.ui.widgets.keys import ENTER, digit
from tracker.ui.widgets.menus import Menu, pop_up
from tracker.ui.widgets.story_card import StoryCard

if TYPE_CHECKING:
    from tracker.ui.combat.forecast_panel import ForecastPanel


class CombatScreen(Screen):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.hints = _(
            "Enter fires · P next turn · O offer · F1–F12 target · A attacker · W weapon · click to aim · "
            "right-click to rule · Ctrl+K all keys"
        )
        self._shown: Combat | None = None
        self._status: str | None = None
        self._before_digit: Ref | None = None
        self.client = client = CombatClient(self, context, lambda: context.combat)
        self.rulings, self.lifecycle = Rulings(self, client), Lifecycle(self, client)
        self.commands = Commands(self, client, self.rulings, self.lifecycle)
        self.order = OrderList(client)
        self.target = TargetPanel(client, self._set_figure, self.commands.when_idle(self.commands.add))
        self.attack = AttackPanel(client, lambda: self.target.schematic.look.outlined, self.commands.more)
        self.history, self.prompt = HistoryView(), DicePrompt(client)
        self.past = PastActions(client, lambda: client.view.shown_index)
        self.story = StoryCard(_("Click a die to correct it."), self.prompt, links=self.past)
        self.forecast: ForecastPanel | None = None  # built when it is first asked for
        self._lay_out_bar()
        self._lay_out()
        self._wire()
        self.commands.fill_combat_menu(self.menu(_("&Combat")), self.past, self.toggle_forecast)
        self.commands.fill_attack_menu(self.menu(_("&Attack")), self.attack, self.past)
        self.commands.fill_target_menu(self.menu(_("&Target")), self.target)
        self.commands.add_target_keys()

    def _lay_out_bar(self) -> None:
        when_idle = self.commands.when_idle
        self.name, self.round = ElidedLabel(rank="strong"), Label(tone="dim")
        self.turn_button = ActionButton(
            _("Next turn") + " ▸", self.client.sender_of(PassTime(NextTurn())), name=_("Next turn") + " (P)"
        )
        self.advance_button = ActionButton("", when_idle(self.lifecycle.advance, edits=False))
        self.finish_button = Button(_("Finish…"), when_idle(self.lifecycle.finish))
        self.new_button = Button(_("New combat…"), self.lifecycle.new, "primary")
        self.forecast_button = Button(_("Forecast"), self.toggle_forecast, name=_("Forecast") + " (Ctrl+F)")
        buttons = (
            self.turn_button,
            self.advance_button,
            self.forecast_button,
            self.finish_button,
            self.new_button,
        )
        self.bar.setLayout(row(1, self.name, self.round, *buttons, 1, spacing=8))

    def _lay_out(self) -> None:
        commands = self.commands
        self.add_button = Button(
            "+ " + _("Add…"), commands.when_idle(commands.add), name=_("Add vehicles and people")
        )
        set_up = Button(_("Order and road")).with_menu(Menu(self).filled_by(self._set_up_menu))
        trail = frame(column(self.history, (self.story, 1), margin=6, spacing=3))
        left = frame(column((self.order, 1), row(self.add_button, set_up, spacing=4), spacing=4), "bare", 262)
        right = frame(column(self.attack, (trail, 1), spacing=8), "bare", 440)
        self.sample_button = Button(_("Try a sample fight"), self.command(self.lifecycle.sample), "primary")
        welcome = empty_state(
            _("No combat is under way"),
            _("Open the sample chase and press Enter to fire, or prepare a combat of your own."),
            self.sample_button,
            Button(_("Ready encounters…"), self.lifecycle.ready),
            Button(_("New combat…"), self.lifecycle.new),
        )
        self._middle = QStackedWidget()
        self._middle.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._middle.addWidget(self.target)
        self._pages = QStackedWidget()
        self._pages.addWidget(welcome)
        self._pages.addWidget(frame(row(left, (self._middle, 1), right, spacing=8), "bare"))
        self.setLayout(column(self._pages))

    def _set_up_menu(self, menu: Menu) -> None:
        self.commands.initiative(menu)
        menu.addSeparator()
        self.commands.additions(menu)

    def _wire(self) -> None:
        client, schematic, header = self.client, self.target.schematic, self.target.header
        client.changed.connect(self._view_changed)
        client.step_saved.connect(schematic.flash)
        schematic.location_clicked.connect(self.attack.fire)
        schematic.person_chosen.connect(lambda id: client.send(SelectAttacker(Ref("person", id))))
        schematic.pointed.connect(self.attack.show_odds)
        for view in (schematic, self.order, self.target.road):
            view.menu_wanted.connect(self._menu)
        client.finish_wanted.connect(self.commands.when_idle(self.lifecycle.finish))
        header.speed_typed.connect(self._set_speed)
        header.settled.connect(self._settle)
        self.attack.settled.connect(schematic.setFocus)
        self.history.opened.connect(lambda index: client.send(OpenStep(index)))
        self.story.trail.die_clicked.connect(self.past.correct)

    def toggle_forecast(self) -> None:
        """Shows the forecast in the target's place, or the target again."""
        from tracker.ui.combat.forecast_panel import ForecastPanel

        if self.context.combat is None or self.context.combat.row.status == "finished":
            self.context.notice(_("A forecast needs a combat that is prepared or running."), "warn")
            return
        if self.forecast is None:
            self.forecast = ForecastPanel(self.context)
            self.forecast.closed.connect(self.toggle_forecast)
            self._middle.addWidget(self.forecast)
        self._middle.setCurrentIndex(1 - self._middle.currentIndex())
        self.refresh()
        self.setFocus()

    def _set_figure(self, figure: str) -> None:
        self.commands.when_idle(lambda: self.rulings.set_figure(self.client.view.aimed_at(), figure))()

    def _set_speed(self, speed: int) -> None:
        self.commands.when_idle(lambda: self.rulings.set_speed(self.client.view.aimed_vehicle(), speed))()

    def _settle(self) -> None:
        self.setFocus()
        self.target.refresh()

    def _view_changed(self) -> None:
        self.refresh()
        self.undo_changed.emit()

    def _menu(self, subject: Spot | Combatant | None, at: QPoint) -> None:
        self.commands.when_idle(lambda: pop_up(self, at, partial(self.rulings.fill, subject)), edits=False)()

    def showEvent(self, _event: QShowEvent) -> None:
        if self.context.combat:
            self.client.send(Refresh())
        self._follow_forecast()

    def refresh(self) -> None:
        combat = self.context.combat
        self._pages.setCurrentIndex(combat is not None)
        self._show_bar(combat)
        was, self._status = self._status, combat.row.status if combat else None
        if self._status != was and self._status != "prepared":
            self._middle.setCurrentWidget(self.target)
        if combat is not self._shown or not self.focusProxy():
            self._take_up(combat)
        if combat is None:
            return
        had_target = bool(self.target.schematic.vehicle or self.target.schematic.person)
        self.order.refresh()
        self.target.refresh()
        if self.client.view.target and not had_target:
            self.setFocus()
        self.attack.refresh()
        self.target.schematic.look.table = self.client.view.hit_table
        self._show_story(combat)
        self._follow_forecast()

    def _take_up(self, combat: Combat | None) -> None:
        self._shown = combat
        self.setFocusProxy(self.target.schematic if combat else self.sample_button)
        self.setFocus()
        if combat:
            self.context.report_refusal(partial(self.client.controller.submit, Refresh()))

    def _follow_forecast(self) -> None:
        combat = self.context.combat
        if combat and self.forecast and self._middle.currentWidget() is self.forecast and self.isVisible():
            self.forecast.follow(combat.state)

    def _show_story(self, combat: Combat) -> None:
        view, was_asking = self.client.view, not self.prompt.isHidden()
        pending, index = view.pending, view.shown_index
        if pending and pending.is_previewed:
            return  # its own form shows it
        self.history.show_steps(combat.steps, index)
        if pending is None:
            self.story.show_step(combat.steps[index])
        else:  # a result that could not be saved is not shown; only its dice are kept
            self.story.show_step(pending.result.in_view if pending.question else None)
        self.past.setVisible(
            pending is None and not combat.steps[index].is_opening and combat.row.status != "finished"
        )
        if was_asking and not pending:
            self.setFocus()
        self.prompt.ask(pending)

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
        self.advance_button.say(verb, keys and f"{verb} ({native_keys(keys)})")
        self.commands.advance.setShortcut(keys)
        self.advance_button.set_rank("primary" if status == "prepared" else "")
        self.commands.advance.setText(verb)
        for widget, shown in (
            (self.turn_button, status == "running"),
            # Once turns are being taken, they lead to the next round by themselves.
            (self.advance_button, combat and not (status == "running" and combat.state.order.in_progress)),
            (self.forecast_button, status == "prepared"),
            (self.finish_button, status == "running"),
            (self.new_button, status == "finished"),
        ):
            widget.setVisible(bool(shown))

    def can_leave(self) -> bool:
        return bool(self.client.when_idle(lambda: None, edits=False)())

    def undo_names(self) -> tuple[str | None, str | None]:
        return self.client.view.undo_names() if self.context.combat else (None, None)

    def undo(self) -> None:
        self.client.send(UndoStep())

    def redo(self) -> None:
        self.client.send(RedoStep())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that no field has taken."""
        key, number = event.key(), digit(event)
        if self.context.combat is None or event.isAutoRepeat():
            return
        if key == Qt.Key.Key_Escape and self.client.view.pending:
            self.client.send(DropAction())
        elif self.client.view.pending:
            self.prompt.take_key(event)
        elif (key in ENTER or number) and cooldown.enter.active:
            self._ignore_stray()
        elif key in ENTER and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.attack.fire_as("hit" if self.client.view.rolls else "attack")
        elif key in ENTER:
            self.attack.fire()
        elif number:
            self._pick_by_digit(int(number) or 10)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.commands.change_speed(1 if key == Qt.Key.Key_Up else -1)
        elif key == Qt.Key.Key_Escape:
            self.setFocus()
            self.client.send(OpenStep())
        elif self.attack.isEnabled():
            self.attack.presets.press(event.text().upper())

    def _ignore_stray(self) -> None:
        cooldown.enter.start()
        self.context.notice(_("That action was already complete, so this key was ignored."), "warn")

    def _pick_by_digit(self, key: int) -> None:
        """Two quick digits after typed dice are one die too many, and not two targets."""
        answers = answers_of(self.client.view.steps[-1].events)
        if cooldown.digits.active and any(each.origin == "typed" for each in answers):
            self.client.send(SelectTarget(self._before_digit))
            self._ignore_stray()
        else:
            self._before_digit = target.ref if (target := self.client.view.target) else None
            cooldown.digits.start()
            self.commands.pick_by_key(key)
