"""The Combat screen's menus, with their keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from tracker.model.actions import Done, Note, Speed, spelt
from tracker.model.facts import answers_of
from tracker.model.refusal import Refused
from tracker.text.language import _
from tracker.text.names import Names, die_face
from tracker.ui.combat.lifecycle import rename_form
from tracker.ui.combat.roster import KEYS
from tracker.ui.widgets.fields import Field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.menus import Menu, pop_up

if TYPE_CHECKING:
    from tracker.ui.combat.screen import CombatScreen

SPEED_STEP = 10


class Commands:
    def __init__(self, screen: "CombatScreen") -> None:
        self._screen, self._session, self._context = screen, screen.session, screen.context

    def free(self, run: Callable[[], object], *, edits: bool = True) -> Callable[[], object]:
        """Runs only between actions and, if it edits, in an open combat. A refusal is shown at the foot."""

        def checked() -> None:
            self._session.check_free()
            if edits:
                self._session.combat.check_open()
            run()

        return partial(self._context.report_refusal, checked)

    def build(self) -> None:
        self._combat_menu(self._screen.menu(_("&Combat")))
        self._attack_menu(self._screen.menu(_("&Attack")))
        self._target_menu(self._screen.menu(_("&Target")))
        for key in range(1, KEYS + 1):
            for keys, run in ((f"F{key}", self.target_key), (f"Shift+F{key}", self._attacker_key)):
                QShortcut(
                    QKeySequence(keys), self._screen, self.free(partial(run, key), edits=False)
                ).setAutoRepeat(False)

    def _combat_menu(self, menu: Menu) -> None:
        screen, life, free = self._screen, self._screen.lifecycle, self.free
        menu.command(_("New combat…"), free(life.new, edits=False), QKeySequence.StandardKey.New)
        menu.command(_("Sample fight"), free(life.sample, edits=False))
        menu.branch(_("Switch to"), life.offer_combats)
        menu.addSeparator()
        self.advance = menu.command(_("Next round"), free(screen.advance, edits=False), "Ctrl+R")
        menu.command(_("Add vehicles…"), free(self.add_vehicles), "Ctrl+D")
        menu.command(_("Add a person on foot…"), free(self.add_person), "Ctrl+Shift+D")
        menu.branch(_("People"), screen.rulings.people)
        menu.command(_("Tick off the first reminder"), free(self._tick_off), "T")
        menu.command(_("Private note…"), free(self._note), "N")
        menu.addSeparator()
        menu.command(_("Rules and options…"), free(life.options))
        menu.command(
            _("Rename…"), free(lambda: rename_form(screen, self._context, self._session.combat), edits=False)
        )
        menu.command(_("Finish…"), free(life.finish), "Ctrl+Shift+F")

    def _attack_menu(self, menu: Menu) -> None:
        attack, free = self._screen.attack, self.free
        menu.command(_("Hit a rolled location"), free(attack.fire), hint=_("Enter"))
        menu.branch(_("Hit a chosen location"), self._offer_aims)
        menu.command(_("Miss"), free(attack.miss), "M")
        menu.addSeparator()
        menu.command(_("Next attacker"), free(partial(attack.cycle, attack.attacker, 1)), "A")
        menu.command(_("Previous attacker"), free(partial(attack.cycle, attack.attacker, -1)), "Shift+A")
        menu.command(_("Next weapon"), free(partial(attack.cycle, attack.weapon, 1)), "W")
        menu.command(_("Type the chance"), free(partial(_focus, attack.chance)), "C")
        menu.command(_("Type the bonus"), free(partial(_focus, attack.bonus)), "B")
        menu.command(_("Rolled or typed dice"), free(lambda: attack.set_typed(not attack.dice.value)), "D")
        menu.command(_("Correct a die…"), free(self._correct), "K")
        menu.addSeparator()
        self.more(menu, keys=True)

    def more(self, menu: Menu, *, keys: bool = False) -> None:
        for text, run, key in (
            (_("For the next hit only…"), self._screen.attack.ask_extras, "E"),
            (_("Ram…"), self._ram, "V"),
            (_("Harm a person…"), self._harm, "H"),
        ):
            menu.command(text, self.free(run), key if keys else "", hint="" if keys else key)
        if not keys:
            menu.command(_("Private note…"), self.free(self._note), hint="N")
            menu.branch(_("Rulings"), partial(self._screen.rulings.fill, None))

    def _target_menu(self, menu: Menu) -> None:
        free = self.free
        menu.command(_("Next target"), free(partial(self._step_target, 1), edits=False), "PgDown")
        menu.command(_("Previous target"), free(partial(self._step_target, -1), edits=False), "PgUp")
        menu.command(_("Speed up"), partial(self.change_speed, 1), hint="↑")
        menu.command(_("Slow down"), partial(self.change_speed, -1), hint="↓")
        menu.command(_("Play earlier"), free(partial(self._reorder, -1)), "Ctrl+Up")
        menu.command(_("Play later"), free(partial(self._reorder, 1)), "Ctrl+Down")
        menu.addSeparator()
        menu.branch(_("Rulings"), partial(self._screen.rulings.fill, None))
        menu.command(_("Rulings on what is aimed at…"), free(self._screen.target.schematic.open_menu), "X")

    def _offer_aims(self, menu: Menu) -> None:
        for location in self._session.target.design.locations if self._session.target else ():
            menu.command(location.label, partial(self._screen.attack.fire, location.id))

    def _keyed(self, key: int) -> list[str]:
        return [id for id, each in self._session.state.vehicles.items() if each.key == key]

    def target_key(self, key: int) -> None:
        for id in self._keyed(key):
            self._session.select(id)
            self._screen.setFocus()

    def _attacker_key(self, key: int) -> None:
        for id in self._keyed(key):
            self._screen.attack.set_attacker(f"v:{id}")

    def _step_target(self, by: int) -> None:
        target, order = self._session.aimed_at(), list(self._session.state.vehicles)
        self._session.select(order[(order.index(target.id) + by) % len(order)])

    def _reorder(self, by: int) -> None:
        row = list(self._session.state.vehicles).index(self._session.aimed_at().id)
        self._screen.roster.move_card(row, row + by)

    def change_speed(self, by: int) -> None:
        if (target := self._session.target) and (by > 0 or target.speed):
            self._session.do(Speed(target.id, max(0, target.speed + by * SPEED_STEP)))

    def _tick_off(self) -> None:
        for reminder in self._session.state.reminders[:1]:
            self._session.begin(Done(**spelt(reminder.ref)))

    def _correct(self) -> None:
        step = self._session.combat.steps[self._session.shown_index]
        answers, names = answers_of(step.events), Names(step.state, step.prior)
        if not answers:
            raise Refused("The latest action has no dice. An earlier one can be corrected in Logs.")

        def offer(menu: Menu) -> None:
            for die, answer in enumerate(answers[:100]):
                menu.command(
                    f"{die_face(answer)} · {names.answer(answer)}",
                    self._screen.command(partial(self._session.correct, die)),
                )

        pop_up(self._screen, self._screen.story.mapToGlobal(self._screen.story.rect().topLeft()), offer)

    def _note(self) -> None:
        form = Form(self._screen, _("Private note"), _("Add"))
        text = Field(_("Note"), str)
        form.add(text)
        form.note(_("Only you see it: it is never on the players’ screen or in a recap."))
        form.run(lambda: self._session.begin(Note(text.value())))

    def add_vehicles(self) -> None:
        from tracker.ui.combat.arrivals import ArrivalForm

        ArrivalForm(self._screen, self._session)

    def add_person(self) -> None:
        from tracker.ui.combat.arrivals import person_form

        person_form(self._screen, self._session)

    def _ram(self) -> None:
        from tracker.ui.combat.impacts import RamForm

        RamForm(self._screen, self._session, self._screen.attack.attacker.value().removeprefix("v:"))

    def _harm(self) -> None:
        from tracker.ui.combat.harm import HarmForm

        aboard = self._session.state.aboard(self._context.target)
        HarmForm(self._screen, self._session, aboard[0].id if aboard else None)


def _focus(field: Field[int]) -> None:
    field.setFocus(Qt.FocusReason.ShortcutFocusReason)
    field.selectAll()
