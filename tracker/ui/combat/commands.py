"""The Combat screen's menus, with their keys."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut

from tracker.drawing.order_card import KEYS
from tracker.model.actions import Initiative, NextTurn, Note
from tracker.model.combatants import Person, Ref, Vehicle
from tracker.model.facts import answers_of
from tracker.model.refusal import Refused
from tracker.play import ordering
from tracker.play.aims import next_attacker
from tracker.play.history import is_routine
from tracker.play.sides import target_keys
from tracker.text import terms
from tracker.text.language import _
from tracker.text.names import Names, die_face
from tracker.ui.combat.condition_menus import condition_form
from tracker.ui.combat.lifecycle import rename_form
from tracker.ui.widgets.fields import Field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.menus import Menu, pop_up

if TYPE_CHECKING:
    from tracker.ui.combat.screen import CombatScreen

SPEED_STEP = 10


class Commands:
    def __init__(self, screen: "CombatScreen") -> None:
        self._screen, self._session, self._context = screen, screen.session, screen.context

    def when_idle(self, run: Callable[[], object], *, edits: bool = True) -> Callable[[], object]:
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
                shortcut = QShortcut(
                    QKeySequence(keys), self._screen, self.when_idle(partial(run, key), edits=False)
                )
                shortcut.setAutoRepeat(False)

    def _combat_menu(self, menu: Menu) -> None:
        screen, life, when_idle = self._screen, self._screen.lifecycle, self.when_idle
        offers = screen.target.offers
        menu.command(_("New combat…"), when_idle(life.new, edits=False), QKeySequence.StandardKey.New)
        menu.command(_("Sample fight"), when_idle(life.sample, edits=False))
        menu.command(_("Ready encounters…"), when_idle(life.ready, edits=False))
        menu.command(_("Duplicate"), when_idle(life.duplicate, edits=False), "Ctrl+U")
        menu.branch(_("Switch to"), life.offer_combats)
        menu.addSeparator()
        menu.command(_("Next turn"), when_idle(self.next_turn), "P")
        self.advance = menu.command(_("Next round"), when_idle(screen.advance, edits=False), "Ctrl+R")
        self.initiative(menu, keys=True)
        menu.addSeparator()
        self.additions(menu, keys=True)
        menu.branch(_("People"), screen.rulings.people)
        menu.addSeparator()
        menu.command(_("Take up the offer"), when_idle(offers.respond), "O")
        menu.command(_("Next offer"), when_idle(offers.show_next), "Shift+O")
        menu.command(_("Tick off a reminder"), when_idle(offers.tick_off), "T")
        menu.command(_("Private note…"), when_idle(self._note), "N")
        menu.branch(_("The action in view"), screen.past.fill)
        menu.command(
            _("Previous action"), when_idle(partial(self._step_history, -1), edits=False), "Alt+Left"
        )
        menu.command(_("Next action"), when_idle(partial(self._step_history, 1), edits=False), "Alt+Right")
        menu.addSeparator()
        menu.command(_("Forecast"), screen.toggle_forecast, "Ctrl+F")
        menu.command(_("Rules and options…"), when_idle(life.options))
        menu.command(_("Record sheets…"), when_idle(self._print, edits=False), "Ctrl+P")
        menu.command(
            _("Rename…"),
            when_idle(lambda: rename_form(screen, self._context, self._session.combat), edits=False),
        )
        menu.command(_("Finish…"), when_idle(life.finish), "Ctrl+Shift+F")

    def _print(self) -> None:
        from tracker.ui.shared.printing import encounter_form

        encounter_form(self._screen, self._context, self._session.combat.row.name, self._session.state)

    def initiative(self, menu: Menu, *, keys: bool = False) -> None:
        self._keyed(
            menu,
            _("Roll initiative"),
            partial(self._session.begin, Initiative(), typed=False),
            "Ctrl+I",
            keys,
        )
        self._keyed(menu, _("Type the initiatives…"), self._type_initiatives, "Ctrl+Shift+I", keys)

    def additions(self, menu: Menu, *, keys: bool = False) -> None:
        self._keyed(menu, _("Add vehicles and people…"), self.add, "Ctrl+D", keys)
        self._keyed(menu, _("Add a person on foot…"), self.add_person, "Ctrl+Shift+D", keys)
        self._keyed(menu, _("Places on the road…"), self._lay_out_road, "Ctrl+L", keys)

    def _keyed(self, menu: Menu, text: str, run: Callable[[], object], key: str, owns_key: bool) -> None:
        """Only the menu bar's entry may own the key. A button's menu just shows it."""
        menu.command(text, self.when_idle(run), key if owns_key else "", hint="" if owns_key else key)

    def _attack_menu(self, menu: Menu) -> None:
        attack, when_idle = self._screen.attack, self.when_idle
        menu.command(_("Attack, and roll to hit"), when_idle(partial(attack.fire_as, "attack")))
        menu.command(_("It hits"), when_idle(partial(attack.fire_as, "hit")))
        menu.branch(_("Fire at a chosen location"), self._offer_aims)
        menu.command(_("Miss"), when_idle(partial(attack.fire_as, "miss")), "M")
        menu.addSeparator()
        menu.command(_("Next attacker"), when_idle(partial(self._step_attacker, 1)), "A")
        menu.command(_("Previous attacker"), when_idle(partial(self._step_attacker, -1)), "Shift+A")
        menu.command(_("Next weapon"), when_idle(attack.next_weapon), "W")
        menu.command(_("Type the chance or the skill"), when_idle(partial(attack.type_figure, "chance")), "C")
        menu.command(_("Type the bonus"), when_idle(partial(attack.type_figure, "bonus")), "B")
        menu.command(
            _("Rolled or typed dice"), when_idle(lambda: attack.set_typed(not attack.dice.value)), "D"
        )
        menu.command(_("Correct a die…"), when_idle(self._correct), "K")
        menu.addSeparator()
        self.more(menu, keys=True)

    def more(self, menu: Menu, *, keys: bool = False) -> None:
        self._keyed(menu, _("For the next hit only…"), self._screen.attack.ask_extras, "E", keys)
        self._keyed(menu, _("Area attack…"), self._area_attack, "Z", keys)
        self._keyed(menu, _("Ram…"), self._ram, "V", keys)
        self._keyed(menu, _("Harm a person…"), self._harm, "H", keys)
        if not keys:
            self._keyed(menu, _("Private note…"), self._note, "N", keys)
            menu.branch(_("Rulings"), partial(self._screen.rulings.fill, None))

    def _target_menu(self, menu: Menu) -> None:
        screen, session, when_idle = self._screen, self._session, self.when_idle
        menu.command(_("Next target"), when_idle(partial(self._step_target, 1), edits=False), "PgDown")
        menu.command(_("Previous target"), when_idle(partial(self._step_target, -1), edits=False), "PgUp")
        menu.branch(_("Someone aboard"), self._offer_crew)
        menu.addSeparator()
        menu.command(_("Type the speed"), when_idle(screen.target.header.type_speed), "S")
        menu.command(_("Speed up"), partial(self.change_speed, 1), hint="↑")
        menu.command(_("Slow down"), partial(self.change_speed, -1), hint="↓")
        menu.command(_("Play earlier"), when_idle(partial(self._reorder, -1)), "Ctrl+Up")
        menu.command(_("Play later"), when_idle(partial(self._reorder, 1)), "Ctrl+Down")
        menu.addSeparator()
        menu.command(
            _("Add a condition…"),
            when_idle(lambda: condition_form(screen, session, session.aimed_at())),
            "Shift+C",
        )
        menu.command(
            _("Armour and structure…"),
            when_idle(lambda: screen.rulings.set_points(session.aimed_vehicle())),
            "Shift+S",
        )
        menu.branch(_("Rulings"), partial(screen.rulings.fill, None))
        menu.command(_("Rulings on what is aimed at…"), when_idle(screen.target.schematic.open_menu), "X")

    def _offer_aims(self, menu: Menu) -> None:
        target, fire = self._session.target, self._screen.attack.fire
        if isinstance(target, Vehicle):
            for location in target.design.locations:
                menu.command(location.label, partial(fire, location.id))
        elif target:
            for part, name in terms.PARTS.items():
                menu.command(_(name), partial(fire, part))

    def _offer_crew(self, menu: Menu) -> None:
        target, state = self._session.target, self._session.state
        vehicle = state.vehicle_of(target) if target else None
        for person in state.aboard(vehicle.id) if vehicle else ():
            menu.command(person.label, partial(self._session.select, person.ref))

    def _with_key(self, key: int) -> Ref | None:
        return next((ref for ref, each in target_keys(self._session.state).items() if each == key), None)

    def target_key(self, key: int) -> None:
        if ref := self._with_key(key):
            self._session.select(ref)
            self._screen.setFocus()

    def _attacker_key(self, key: int) -> None:
        if ref := self._with_key(key):
            self._session.set_attacker(ref)
            self._screen.setFocus()

    def _step_attacker(self, by: int) -> None:
        attacker = self._session.attacker
        self._session.set_attacker(next_attacker(self._session.state, attacker.ref if attacker else None, by))

    def _place_of_target(self) -> Ref:
        return self._session.state.place_of(self._session.aimed_at())

    def _step_target(self, by: int) -> None:
        at, order = self._place_of_target(), list(self._session.state.order.places)
        self._session.select(order[(order.index(at) + by) % len(order)])

    def _reorder(self, by: int) -> None:
        if order := ordering.stepped(self._session.state, self._place_of_target(), by):
            self._session.begin(order)

    def _step_history(self, by: int) -> None:
        steps, at = self._session.combat.steps, self._session.shown_index
        for index in range(at + by, len(steps) if by > 0 else -1, by):
            if not is_routine(steps[index]):
                self._session.open_step(index)
                return

    def next_turn(self) -> None:
        self._session.pass_time(NextTurn())

    def change_speed(self, by: int) -> None:
        target = self._session.target
        if isinstance(target, Vehicle):
            self.when_idle(
                partial(self._screen.rulings.set_speed, target, max(0, target.speed + by * SPEED_STEP))
            )()

    def _correct(self) -> None:
        screen, step = self._screen, self._session.combat.steps[self._session.shown_index]
        answers, names = answers_of(step.events), Names(step.state, step.prior)
        if not answers:
            raise Refused("The action in view has no dice. Open another in the history.")

        def offer(menu: Menu) -> None:
            for die, answer in enumerate(answers[:100]):
                menu.command(f"{die_face(answer)} · {names.answer(answer)}", partial(screen.correct, die))

        pop_up(screen, screen.story.mapToGlobal(screen.story.rect().topLeft()), offer)

    def _note(self) -> None:
        form = Form(self._screen, _("Private note"), _("Add"))
        text = Field(_("Note"), str)
        form.add(text)
        form.note(_("Only you see it: it is never on the players’ screen or in a recap."))
        form.run(lambda: self._session.begin(Note(text.value())))

    # The forms are imported when first opened, which keeps start-up short.

    def add(self) -> None:
        from tracker.ui.combat.arrivals import ArrivalForm

        ArrivalForm(self._screen, self._context.campaign, self._session.combat, self._session.begin)

    def add_person(self) -> None:
        from tracker.ui.combat.arrivals import person_form

        person_form(self._screen, self._session)

    def _type_initiatives(self) -> None:
        from tracker.ui.combat.list_forms import initiative_form

        initiative_form(self._screen, self._session)

    def _lay_out_road(self) -> None:
        from tracker.ui.combat.list_forms import road_form

        road_form(self._screen, self._session)

    def _area_attack(self) -> None:
        from tracker.ui.combat.area_form import AreaForm

        attack = self._screen.attack
        AreaForm(self._screen, self._session, attack.catalogue, attack.weapon.value())

    def _ram(self) -> None:
        from tracker.ui.combat.impacts import RamForm

        RamForm(self._screen, self._session)

    def _harm(self) -> None:
        from tracker.ui.combat.harm import HarmForm

        target = self._session.target
        aboard = self._session.state.aboard(target.id) if isinstance(target, Vehicle) else []
        person = target if isinstance(target, Person) else next(iter(aboard), None)
        HarmForm(self._screen, self._session, person.id if person else None)
