"""The GM has the last word: the menus of a vehicle, a location and an item."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QWidget

from tracker.choices import naming
from tracker.choices.chase import speed_change
from tracker.controller.selecting import SelectAttacker
from tracker.drawing.look import Spot
from tracker.model import actions as a
from tracker.model import limits
from tracker.model.combatants import SIGNED_FIGURES, Combatant, Override, Person, Shown, Side, Vehicle
from tracker.model.design import DESTROYED, Item
from tracker.model.performance import performance
from tracker.rules.equipment import repair_cost
from tracker.text import terms
from tracker.text.fields import field_name
from tracker.text.language import _
from tracker.text.names import Names
from tracker.text.status import item_tag, person_tag, repair_offer
from tracker.ui.combat.condition_menus import add_conditions, add_tables, position_form
from tracker.ui.combat.person_menu import PersonMenu
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.fields import name_field, number_field, optional_field
from tracker.ui.widgets.forms import ask
from tracker.ui.widgets.menus import Menu
from tracker.ui.widgets.points_form import Points, points_form

_SETTABLE = ("speed", "max_speed", "handling", "range", "attack", "defence", "shield", "initiative", "kits")


class Rulings:
    def __init__(self, parent: QWidget, client: CombatClient) -> None:
        self._parent, self._client = parent, client

    def _offer(self, menu: Menu, text: str, action: a.Action, enabled: bool = True) -> None:
        menu.command(text, partial(self._client.do, action), enabled=enabled)

    def fill(self, subject: Spot | Combatant | None, menu: Menu) -> None:
        """Fills a menu for a spot on the target, a combatant or, with None, the target itself."""
        target = self._client.view.target
        if isinstance(subject, Spot) and isinstance(target, Vehicle):
            self._spot(target, subject, menu)
            return
        combatant = target if subject is None or isinstance(subject, Spot) else subject
        if isinstance(combatant, Person):
            self.person(combatant, menu)
        elif combatant:
            self.vehicle(combatant, menu)

    def _spot(self, vehicle: Vehicle, spot: Spot, menu: Menu) -> None:
        if spot.kind == "location":
            self.location(vehicle, spot.id, menu)
        elif spot.kind == "item":
            self.item(vehicle, vehicle.design.item[spot.id], menu)
        else:
            self.person(self._client.state.people[spot.id], menu)
        menu.addSeparator()
        if spot.kind != "location":
            menu.branch(
                vehicle.design.location[spot.location].label, partial(self.location, vehicle, spot.location)
            )
        menu.branch(vehicle.label, partial(self.vehicle, vehicle))

    def person(self, person: Person, menu: Menu) -> None:
        PersonMenu(self._parent, self._client, person).fill(menu)

    def people(self, menu: Menu) -> None:
        state = self._client.state
        for person in state.people.values():
            menu.branch(Names(state).person(person.id), partial(self.person, person))

    def vehicle(self, vehicle: Vehicle, menu: Menu) -> None:
        from tracker.ui.combat.impacts import fall_form
        from tracker.ui.shared.printing import sheet_form

        id, client, parent = vehicle.id, self._client, self._parent
        steps, prepared = client.view.steps, client.view.row.status == "prepared"
        menu.command(_("It fires next"), client.sender_of(SelectAttacker(vehicle.ref)))
        menu.branch(_("Conditions"), partial(add_conditions, parent, client, vehicle, None))
        menu.command(
            _("Control test"), partial(client.do, a.Control(id), typed=client.view.types_dice(vehicle))
        )
        add_tables(client, vehicle, menu)
        self._offer(
            menu,
            _("No longer a wreck") if vehicle.wreck else _("Declare a wreck"),
            a.Wreck(id, not vehicle.wreck),
        )
        menu.addSeparator()
        menu.command(_("Armour and structure…"), partial(self.set_points, vehicle))
        menu.branch(_("Set a figure"), partial(self._figures, vehicle))
        locations = menu.branch(_("Locations"))
        for location in vehicle.design.locations:
            locations.branch(location.label, partial(self.location, vehicle, location.id))
        menu.command(_("Position…"), partial(position_form, parent, client, vehicle))
        if vehicle.position is not None:
            menu.branch(_("Keep pace with"), partial(self._leaders, vehicle))
        menu.command(_("Fall…"), partial(fall_form, parent, client, vehicle))
        menu.addSeparator()
        menu.command(
            _("Bring in from reserve") if vehicle.reserve else _("Hold in reserve"),
            lambda: client.do(*naming.set_reserve(steps, vehicle, not vehicle.reserve, prepared=prepared)),
        )
        menu.command(_("Rename…"), partial(self._rename, vehicle))
        sides, shown = menu.branch(_("Side")), menu.branch(_("Players see"))
        for side in get_args(Side):
            sides.toggle(
                _(terms.SIDES[side]), side == vehicle.side, partial(client.do, a.Describe(id, side=side))
            )
        for level in get_args(Shown):
            shown.toggle(
                _(terms.SHOWN[level]),
                level == vehicle.visibility,
                partial(client.do, *naming.show_as(steps, vehicle, level, prepared=prepared)),
            )
        menu.command(
            _("Record sheet…"),
            partial(
                sheet_form, parent, client.context, vehicle, client.state.ruleset, client.state.aboard(id)
            ),
        )
        self._offer(menu, _("Remove from the combat"), a.Leave(id))

    def _figures(self, vehicle: Vehicle, menu: Menu) -> None:
        for figure in _SETTABLE:
            menu.command(field_name(figure) + "…", partial(self.set_figure, vehicle, figure))
        steers = bool(performance(vehicle, self._client.state.ruleset).can_steer)
        ruled = None if "can_steer" in vehicle.overrides else int(not steers)
        menu.toggle(_("Can steer"), steers, partial(self._client.do, a.Set(vehicle.id, "can_steer", ruled)))

    def _leaders(self, vehicle: Vehicle, menu: Menu) -> None:
        others = [
            each
            for each in self._client.state.vehicles.values()
            if each.position is not None and each is not vehicle
        ]
        for id, text in ((None, _("Nobody")), *((each.id, each.label) for each in others)):
            menu.toggle(text, id == vehicle.leader, partial(self._client.do, a.Follow(vehicle.id, id)))

    def location(self, vehicle: Vehicle, id: str, menu: Menu) -> None:
        state, label = self._client.state, vehicle.design.location[id].label
        menu.command(_("Set armour…"), partial(self._set_part, vehicle, "armour", id, vehicle.armour[id]))
        menu.command(
            _("Set structure…"), partial(self._set_part, vehicle, "structure", id, vehicle.structure[id])
        )
        menu.branch(_("Conditions"), partial(add_conditions, self._parent, self._client, vehicle, id))
        self._offer(menu, _("Tear off {location}").format(location=label), a.TearOff(vehicle.id, id))
        menu.addSeparator()
        for item in vehicle.design.items_in(id):
            if person := state.occupant(vehicle.id, item.id):
                menu.branch(person_tag(state, person)[0], partial(self.person, person))
            else:
                menu.branch(item_tag(vehicle, item)[0], partial(self.item, vehicle, item))

    def item(self, vehicle: Vehicle, item: Item, menu: Menu) -> None:
        client, degree = self._client, vehicle.degree[item.id]
        if item.when_used in client.state.ruleset.table:
            self._offer(menu, _("Use it"), a.Use(vehicle.id, item.id), degree < DESTROYED)
        if item.kind == "seat":
            self._empty_seat(vehicle, item, menu)
        else:
            kits = repair_cost(vehicle, item)
            self._offer(menu, _("Declare a critical"), a.Critical(vehicle.id, item.id), degree < DESTROYED)
            self._offer(menu, repair_offer(kits), a.Repair(vehicle.id, item.id), kits > 0)
        if item.stock is not None:
            text = _("Set rounds…") if item.kind == "ammo" else _("Set units…")
            menu.command(
                text, partial(self._set_part, vehicle, item.stock_name, item.id, vehicle.stock[item.id])
            )
        menu.addSeparator()
        for level, word in enumerate(terms.DEGREES):
            ruling = a.Set(vehicle.id, "degree", level, item.id)
            menu.toggle(_(word).capitalize(), level == degree, partial(client.do, ruling))

    def _empty_seat(self, vehicle: Vehicle, seat: Item, menu: Menu) -> None:
        from tracker.ui.combat.arrivals import person_form

        state = self._client.state
        menu.command(
            _("Seat a new person…"), partial(person_form, self._parent, self._client, vehicle, seat.id)
        )
        people, names = menu.branch(_("Move someone here")), Names(state)
        people.setEnabled(bool(state.people))
        for id in state.people:
            self._offer(people, names.person(id), a.Seat(id, vehicle.id, seat.id))

    def set_speed(self, vehicle: Vehicle, speed: int) -> None:
        self._client.play(*speed_change(vehicle, speed))

    def set_figure(self, combatant: Combatant, figure: str) -> None:
        if isinstance(combatant, Person):
            PersonMenu(self._parent, self._client, combatant).amend()
            return
        vehicle, name = combatant, field_name(figure)
        low = -limits.FIGURE if figure in SIGNED_FIGURES else 0
        if figure == "speed":
            ask(
                self._parent,
                vehicle.label,
                number_field(name, vehicle.speed),
                partial(self.set_speed, vehicle),
            )
            return
        settable: a.Figure = next(each for each in get_args(a.Figure) if each == figure)

        def rule(value: int | None) -> None:
            self._client.play(a.Set(vehicle.id, settable, value))

        if figure in get_args(Override):
            now = getattr(performance(vehicle, self._client.state.ruleset), figure)
            ask(
                self._parent,
                vehicle.label,
                optional_field(name, now, _("empty: follows the damage"), low),
                rule,
            )
        else:
            ask(self._parent, vehicle.label, number_field(name, getattr(vehicle, figure) or 0, low), rule)

    def set_points(self, vehicle: Vehicle) -> None:
        def rule(armour: Points, structure: Points) -> None:
            self._client.play(
                *(a.Set(vehicle.id, "armour", value, id) for id, value in armour.items()),
                *(a.Set(vehicle.id, "structure", value, id) for id, value in structure.items()),
            )

        points_form(self._parent, vehicle, rule)

    def _set_part(self, vehicle: Vehicle, figure: a.Figure, part: str, now: int) -> None:
        parts = vehicle.design.location if figure in ("armour", "structure") else vehicle.design.item
        title, field = f"{vehicle.label}, {parts[part].label}", number_field(field_name(figure), now)
        ask(
            self._parent,
            title,
            field,
            lambda value: self._client.play(a.Set(vehicle.id, figure, value, part)),
        )

    def _rename(self, vehicle: Vehicle) -> None:
        field = name_field(_("Name"), vehicle.label)
        ask(self._parent, _("Rename"), field, lambda name: self._client.play(a.Describe(vehicle.id, name)))
