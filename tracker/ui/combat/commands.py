"""The Combat screen's menus, with their keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tracker.choices import ordering
from tracker.choices.sides import target_keys
from tracker.controller.command import Command
from tracker.controller.playing import NextOffer, PassTime, TakeOffer
from tracker.controller.selecting import SelectAttacker, SelectTarget, StepAttacker, StepHistory, StepTarget
from tracker.controller.shooting import AdjustAim, ChooseWeapon
from tracker.drawing.order_card import KEYS
from tracker.model.actions import Initiative, NextTurn, Note
from tracker.model.combatants import Person, Ref, Vehicle
from tracker.text import terms
from tracker.text.language import _
from tracker.ui.combat.attack_panel import AttackPanel
from tracker.ui.combat.condition_menus import condition_form
from tracker.ui.combat.extras import extras_form
from tracker.ui.combat.lifecycle import Lifecycle, rename_form
from tracker.ui.combat.rulings import Rulings
from tracker.ui.combat.target_panel import TargetPanel
from tracker.ui.shared.client import CombatClient
from tracker.ui.shared.past_actions import PastActions
from tracker.ui.widgets.fields import Field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.menus import Menu

SPEED_STEP = 10


class Commands:
    def __init__(self, parent: QWidget, client: CombatClient, rulings: Rulings, lifecycle: Lifecycle) -> None:
        self._parent, self._client, self._context = parent, client, client.context
        self._rulings, self._lifecycle, self.when_idle = rulings, lifecycle, client.when_idle

    def add_target_keys(self) -> None:
        for key in range(1, KEYS + 1):
            for keys, command in ((f"F{key}", SelectTarget), (f"Shift+F{key}", SelectAttacker)):
                run = self.when_idle(partial(self.pick_by_key, key, command), edits=False)
                QShortcut(QKeySequence(keys), self._parent, run).setAutoRepeat(False)

    def fill_combat_menu(self, menu: Menu, past: PastActions, toggle_forecast: Callable[[], object]) -> None:
        life, when_idle, send = self._lifecycle, self.when_idle, self._client.sender_of
        menu.command(_("New combat…"), when_idle(life.new, edits=False), QKeySequence.StandardKey.New)
        menu.command(_("Sample fight"), when_idle(life.sample, edits=False))
        menu.command(_("Ready encounters…"), when_idle(life.ready, edits=False))
        menu.command(_("Duplicate"), when_idle(life.duplicate, edits=False), "Ctrl+U")
        menu.branch(_("Switch to"), life.offer_combats)
        menu.addSeparator()
        menu.command(_("Next turn"), send(PassTime(NextTurn())), "P")
        self.advance = menu.command(_("Next round"), when_idle(life.advance, edits=False), "Ctrl+R")
        self.initiative(menu, keys=True)
        menu.addSeparator()
        self.additions(menu, keys=True)
        menu.branch(_("People"), self._rulings.people)
        menu.addSeparator()
        menu.command(_("Take up the offer"), send(TakeOffer()), "O")
        menu.command(_("Next offer"), send(NextOffer()), "Shift+O")
        menu.command(_("Tick off a reminder"), send(TakeOffer(reminder=True)), "T")
        menu.command(_("Private note…"), when_idle(self._note), "N")
        menu.branch(_("The action in view"), past.fill)
        menu.command(_("Previous action"), send(StepHistory(-1)), "Alt+Left")
        menu.command(_("Next action"), send(StepHistory(1)), "Alt+Right")
        menu.addSeparator()
        menu.command(_("Forecast"), toggle_forecast, "Ctrl+F")
        menu.command(_("Rules and options…"), when_idle(life.options))
        menu.command(_("Record sheets…"), when_idle(self._print, edits=False), "Ctrl+P")
        menu.command(
            _("Rename…"),
            when_idle(
                lambda: rename_form(self._parent, self._context, self._client.controller.combat), edits=False
            ),
        )
        menu.command(_("Finish…"), when_idle(life.finish), "Ctrl+Shift+F")

    def _print(self) -> None:
        from tracker.ui.shared.printing import encounter_form

        encounter_form(self._parent, self._context, self._client.view.row.name, self._client.state)

    def initiative(self, menu: Menu, *, keys: bool = False) -> None:
        self._keyed(
            menu, _("Roll initiative"), partial(self._client.play, Initiative(), typed=False), "Ctrl+I", keys
        )
        self._keyed(menu, _("Type the initiatives…"), self._type_initiatives, "Ctrl+Shift+I", keys)

    def additions(self, menu: Menu, *, keys: bool = False) -> None:
        self._keyed(menu, _("Add vehicles and people…"), self.add, "Ctrl+D", keys)
        self._keyed(menu, _("Add a person on foot…"), self.add_person, "Ctrl+Shift+D", keys)
        self._keyed(menu, _("Places on the road…"), self._lay_out_road, "Ctrl+L", keys)

    def _keyed(self, menu: Menu, text: str, run: Callable[[], object], key: str, owns_key: bool) -> None:
        """Only the menu bar's entry may own the key. A button's menu just shows it."""
        menu.command(text, self.when_idle(run), key if owns_key else "", hint="" if owns_key else key)

    def fill_attack_menu(self, menu: Menu, attack: AttackPanel, past: PastActions) -> None:
        when_idle, send = self.when_idle, self._client.sender_of
        menu.command(_("Attack, and roll to hit"), when_idle(partial(attack.fire_as, "attack")))
        menu.command(_("It hits"), when_idle(partial(attack.fire_as, "hit")))
        menu.branch(_("Fire at a chosen location"), partial(self._offer_aims, attack.fire))
        menu.command(_("Miss"), when_idle(partial(attack.fire_as, "miss")), "M")
        menu.addSeparator()
        menu.command(_("Next attacker"), send(StepAttacker(1)), "A")
        menu.command(_("Previous attacker"), send(StepAttacker(-1)), "Shift+A")
        menu.command(_("Next weapon"), send(ChooseWeapon()), "W")
        menu.command(_("Type the chance or the skill"), when_idle(partial(attack.type_figure, "chance")), "C")
        menu.command(_("Type the bonus"), when_idle(partial(attack.type_figure, "bonus")), "B")
        menu.command(
            _("Rolled or typed dice"),
            lambda: self._client.send(AdjustAim({"typed": not attack.dice.value})),
            "D",
        )
        menu.command(_("Correct a die…"), when_idle(past.choose_die), "K")
        menu.addSeparator()
        self.more(menu, keys=True)

    def more(self, menu: Menu, *, keys: bool = False) -> None:
        self._keyed(
            menu, _("For the next hit only…"), partial(extras_form, self._parent, self._client), "E", keys
        )
        self._keyed(menu, _("Area attack…"), self._area_attack, "Z", keys)
        self._keyed(menu, _("Ram…"), self._ram, "V", keys)
        self._keyed(menu, _("Harm a person…"), self._harm, "H", keys)
        if not keys:
            self._keyed(menu, _("Private note…"), self._note, "N", keys)
            menu.branch(_("Rulings"), partial(self._rulings.fill, None))

    def fill_target_menu(self, menu: Menu, target: TargetPanel) -> None:
        client, when_idle = self._client, self.when_idle
        menu.command(_("Next target"), client.sender_of(StepTarget(1)), "PgDown")
        menu.command(_("Previous target"), client.sender_of(StepTarget(-1)), "PgUp")
        menu.branch(_("Someone aboard"), self._offer_crew)
        menu.addSeparator()
        menu.command(_("Type the speed"), when_idle(target.header.type_speed), "S")
        menu.command(_("Speed up"), partial(self.change_speed, 1), hint="↑")
        menu.command(_("Slow down"), partial(self.change_speed, -1), hint="↓")
        menu.command(_("Play earlier"), when_idle(partial(self._reorder, -1)), "Ctrl+Up")
        menu.command(_("Play later"), when_idle(partial(self._reorder, 1)), "Ctrl+Down")
        menu.addSeparator()
        menu.command(
            _("Add a condition…"),
            when_idle(lambda: condition_form(self._parent, client, client.view.aimed_at())),
            "Shift+C",
        )
        menu.command(
            _("Armour and structure…"),
            when_idle(lambda: self._rulings.set_points(client.view.aimed_vehicle())),
            "Shift+S",
        )
        menu.branch(_("Rulings"), partial(self._rulings.fill, None))
        menu.command(_("Rulings on what is aimed at…"), when_idle(target.schematic.open_menu), "X")

    def _offer_aims(self, fire: Callable[[str], object], menu: Menu) -> None:
        target = self._client.view.target
        if isinstance(target, Vehicle):
            for location in target.design.locations:
                menu.command(location.label, partial(fire, location.id))
        elif target:
            for part, name in terms.PARTS.items():
                menu.command(_(name), partial(fire, part))

    def _offer_crew(self, menu: Menu) -> None:
        target, state = self._client.view.target, self._client.state
        vehicle = state.vehicle_of(target) if target else None
        for person in state.aboard(vehicle.id) if vehicle else ():
            menu.command(person.label, self._client.sender_of(SelectTarget(person.ref)))

    def pick_by_key(self, key: int, command: Callable[[Ref], Command] = SelectTarget) -> None:
        if ref := next((ref for ref, each in target_keys(self._client.state).items() if each == key), None):
            self._client.send(command(ref))
            self._parent.setFocus()

    def _reorder(self, by: int) -> None:
        if order := ordering.stepped(
            self._client.state, self._client.state.place_of(self._client.view.aimed_at()), by
        ):
            self._client.play(order)

    def change_speed(self, by: int) -> None:
        target = self._client.view.target
        if isinstance(target, Vehicle):
            self.when_idle(partial(self._rulings.set_speed, target, max(0, target.speed + by * SPEED_STEP)))()

    def _note(self) -> None:
        form = Form(self._parent, _("Private note"), _("Add"))
        text = Field(_("Note"), str)
        form.add(text)
        form.note(_("Only you see it: it is never on the players’ screen or in a recap."))
        form.run(lambda: self._client.play(Note(text.value())))

    # The forms are imported when first opened, which keeps start-up short.

    def add(self) -> None:
        from tracker.ui.combat.arrivals import ArrivalForm

        ArrivalForm(self._parent, self._context.campaign, self._client.controller.combat, self._client.play)

    def add_person(self) -> None:
        from tracker.ui.combat.arrivals import person_form

        person_form(self._parent, self._client)

    def _type_initiatives(self) -> None:
        from tracker.ui.combat.list_forms import initiative_form

        initiative_form(self._parent, self._client)

    def _lay_out_road(self) -> None:
        from tracker.ui.combat.list_forms import road_form

        road_form(self._parent, self._client)

    def _area_attack(self) -> None:
        from tracker.ui.combat.area_form import AreaForm

        AreaForm(self._parent, self._client)

    def _ram(self) -> None:
        from tracker.ui.combat.impacts import RamForm

        RamForm(self._parent, self._client)

    def _harm(self) -> None:
        from tracker.ui.combat.harm import HarmForm

        target = self._client.view.target
        aboard = self._client.state.aboard(target.id) if isinstance(target, Vehicle) else []
        person = target if isinstance(target, Person) else next(iter(aboard), None)
        HarmForm(self._parent, self._client, person.id if person else None)
