"""At the foot of the window while phones are on: who asks to join, or whose die is awaited."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.controller.controller import Actor
from tracker.controller.player_commands import GiveGmsDie, GiveOwnDie
from tracker.controller.playing import UseFeature
from tracker.model.combatants import Ref
from tracker.model.refusal import excerpt
from tracker.text.language import _, dotted, labelled, ngettext
from tracker.text.names import Names
from tracker.text.questions import question_text
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.phone_service import PhoneService
from tracker.ui.widgets import cooldown, theme
from tracker.ui.widgets.basics import Button, Label, row
from tracker.ui.widgets.fields import Field
from tracker.web.phones import Phones


def request_text(phones: Phones, name: str) -> str:
    is_taken = name in phones.settings.admitted.values()
    return (
        _("Another phone asks to take over {name}") if is_taken else _("A phone asks to play {name}")
    ).format(name=name)


class PhoneBar(QWidget):
    """It keeps its height and takes no focus, so that no phone disturbs the GM."""

    settled = Signal()  # the keyboard can go back to the screen

    def __init__(self, context: AppContext, service: PhoneService, open_form: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._service = context, service
        self._device: str | None = None  # whose request is shown
        self._roll: tuple[Ref, Ref] | None = None  # whose action is shown, and whose die it waits for
        self._asked, self._is_gms = "", False
        self.text = Label(rank="small")
        self.box = Field(_("Their die"), str, minus="never").narrow(56)
        self.box.returnPressed.connect(self._give)
        self.box.textChanged.connect(self._roll_the_rest)
        self._admit = Button(_("Admit"), lambda: self._decide(service.phones.admit), "small")
        self._refuse = Button(_("Refuse"), lambda: self._decide(service.phones.remove), "small")
        self._roll_it = Button(_("Roll it for them"), self._give, "small")
        self._drop = Button(_("Drop"), self._drop_roll, "small", _("Drop their action"))
        self._let_in = Button(_("Use turns"), self._let_them_play, "small")
        self.count = Button("", open_form, "link")
        self.setLayout(
            row(
                self.text,
                self.box,
                self._roll_it,
                self._drop,
                self._admit,
                self._refuse,
                self._let_in,
                self.count,
            )
        )
        self.setFixedHeight(theme.px(27))
        context.phones_changed.connect(self.refresh)
        context.die_typed.connect(self._start_typing)

    def _start_typing(self, digit: str) -> None:
        self.refresh()
        self.box.setFocus()
        self.box.insert(digit)

    def refresh(self) -> None:
        service, phones = self._service, self._service.phones
        controller = service.controller() if phones.server else None
        rolls = controller.awaited_rolls() if controller else []
        was_gms, is_gms = self._is_gms, bool(controller and controller.die_for_the_gm())
        self._is_gms = is_gms
        self._device = None if self.box.text() or is_gms else next(iter(phones.requests), None)
        self._roll, text, tone = None, service.trouble, "bad"
        if self._device:
            text, tone = request_text(phones, excerpt(phones.requests[self._device], 30)), "accent"
        elif controller and rolls:
            owner, step = rolls[0]
            question = step.pause.question if step.pause else None
            self._roll = owner, (question.roller if question else None) or owner
            asked = question_text(step) if question else _("Go on")
            name = Names(step.state).of(self._roll[1])
            text, tone = excerpt(dotted(name, asked.removesuffix(f" — {name}")), 90), "accent"
            if is_gms:
                text, tone = "⚠ " + labelled(_("Your die"), text), "warn"
        combat = (
            controller.combat if controller and phones.connected & phones.settings.admitted.keys() else None
        )
        is_idle = bool(combat and not text and combat.row.status != "finished" and "turns" not in combat.uses)
        if is_idle:
            text, tone = _("Without turns, phones only watch."), "dim"
        self._let_in.setVisible(is_idle)
        if text != self._asked:  # a number that was typed for one die is never given to the next
            self._asked = text
            self.box.clear()
        if self.box.hasFocus() and (not self._roll or (was_gms and not is_gms)):
            self.settled.emit()
        self.text.say(text, tone)
        for control in (self.box, self._roll_it, self._drop):
            control.setVisible(self._roll is not None)
        self._roll_it.say(_("Roll it") if is_gms else _("Roll it for them"))
        for button in (self._admit, self._refuse):
            button.setVisible(self._device is not None)
        count = ngettext("{n} phone", "{n} phones", len(phones.connected))
        self.count.say(count, _("Phones…"))
        self.setVisible(phones.server is not None)

    def _decide(self, decision: Callable[[str], object]) -> None:
        if self._device:
            self._service.change(partial(decision, self._device))

    def _let_them_play(self) -> None:
        if controller := self._service.controller():
            self._service.change(partial(self._context.submit, controller, UseFeature("turns", True)))

    def _give(self) -> None:
        if self._roll and (controller := self._service.controller()):
            text, (owner, roller) = self.box.text().strip(), self._roll
            command = GiveGmsDie(text) if self._is_gms else GiveOwnDie(text)
            actor = Actor(owner if self._is_gms else roller)
            self._service.change(partial(self._context.submit, controller, command, actor))
            cooldown.enter.start()
            self.box.clear()

    def _roll_the_rest(self, text: str) -> None:
        if self._is_gms and text.lower() == "r":
            self._give()

    def _drop_roll(self) -> None:
        if self._roll and (controller := self._service.controller()):
            self._context.try_write(partial(controller.drop_roll, self._roll[0]))
