"""The GM has the last word: the menus of a vehicle, a location, an item and a person."""

from functools import partial
from typing import Any, get_args

from PySide6.QtWidgets import QWidget

from tracker.drawing.schematic import Spot
from tracker.model import actions as a
from tracker.model import limits
from tracker.model.combatants import Override, Person, Shown, Side, Vehicle
from tracker.model.design import DESTROYED, Item
from tracker.model.performance import performance
from tracker.rules.equipment import repair_cost
from tracker.text import terms
from tracker.text.language import _, labelled
from tracker.text.names import Names
from tracker.text.status import item_tag, person_tag, repair_offer
from tracker.ui.combat.session import Session
from tracker.ui.widgets.body_fields import BodyFields, full_hp
from tracker.ui.widgets.fields import Choice, name_field, number_field, optional_field, tick_box, translated
from tracker.ui.widgets.forms import Form, ask
from tracker.ui.widgets.menus import Menu


class Rulings:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    def _offer(self, menu: Menu, text: str, action: a.Action, enabled: bool = True) -> None:
        menu.command(text, partial(self._session.do, action), enabled=enabled)

    def fill(self, subject: Spot | Vehicle | Person | None, menu: Menu) -> None:
        """A spot is on the target."""
        target, state = self._session.target, self._session.state
        if isinstance(subject, Person):
            self.person(subject, menu)
        elif isinstance(subject, Vehicle):
            self.vehicle(subject, menu)
        elif target and subject is None:
            self.vehicle(target, menu)
        elif target and subject and subject.kind == "location":
            self.location(target, subject.id, menu)
            menu.addSeparator()
            menu.branch(target.label, partial(self.vehicle, target))
        elif target and subject and subject.kind == "item":
            self.item(target, target.design.item[subject.id], menu)
        elif subject and subject.kind == "person":
            self.person(state.people[subject.id], menu)

    def vehicle(self, vehicle: Vehicle, menu: Menu) -> None:
        from tracker.ui.combat.impacts import fall_form
        from tracker.ui.shared.printing import sheet_form

        id, session = vehicle.id, self._session
        self._offer(
            menu,
            _("Bring in from reserve") if vehicle.reserve else _("Hold in reserve"),
            a.Describe(id, reserve=not vehicle.reserve),
        )
        self._offer(
            menu,
            _("No longer a wreck") if vehicle.wreck else _("Declare a wreck"),
            a.Wreck(id, not vehicle.wreck),
        )
        figures = menu.branch(_("Set a figure"))
        for figure in ("speed", "max_speed", "handling", "range", "kits"):
            figures.command(_(terms.FIGURES[figure]) + "…", partial(self.set_figure, vehicle, figure))
        steers = bool(performance(vehicle, session.state.ruleset).can_steer)
        ruled = None if "can_steer" in vehicle.overrides else int(not steers)
        figures.toggle(_("Can steer"), steers, partial(session.do, a.Set(id, "can_steer", ruled)))
        locations = menu.branch(_("Locations"))
        for location in vehicle.design.locations:
            locations.branch(location.label, partial(self.location, vehicle, location.id))
        menu.command(_("Fall…"), partial(fall_form, self._parent, session, vehicle))
        menu.addSeparator()
        menu.command(_("Rename…"), partial(self._rename, vehicle))
        sides, shown = menu.branch(_("Side")), menu.branch(_("Players see"))
        for side in get_args(Side):
            sides.toggle(
                _(terms.SIDES[side]), side == vehicle.side, partial(session.do, a.Describe(id, side=side))
            )
        for level in get_args(Shown):
            shown.toggle(
                _(terms.SHOWN[level]),
                level == vehicle.visibility,
                partial(session.do, a.Describe(id, shown=level)),
            )
        menu.command(
            _("Record sheet…"),
            partial(sheet_form, self._parent, session.context, vehicle, session.state.ruleset),
        )
        self._offer(menu, _("Remove from the combat"), a.Leave(id))

    def location(self, vehicle: Vehicle, id: str, menu: Menu) -> None:
        state = self._session.state
        menu.command(_("Set armour…"), partial(self._set_part, vehicle, "armour", id, vehicle.armour[id]))
        menu.command(
            _("Set structure…"), partial(self._set_part, vehicle, "structure", id, vehicle.structure[id])
        )
        self._offer(
            menu,
            _("Tear off {location}").format(location=vehicle.design.location[id].label),
            a.TearOff(vehicle.id, id),
        )
        menu.addSeparator()
        for item in vehicle.design.items_in(id):
            if person := state.occupant(vehicle.id, item.id):
                menu.branch(person_tag(state, person)[0], partial(self.person, person))
            else:
                menu.branch(item_tag(vehicle, item)[0], partial(self.item, vehicle, item))

    def item(self, vehicle: Vehicle, item: Item, menu: Menu) -> None:
        session, degree = self._session, vehicle.degree[item.id]
        if item.kind == "seat":
            from tracker.ui.combat.arrivals import person_form

            menu.command(
                _("Seat a new person…"), partial(person_form, self._parent, session, vehicle, item.id)
            )
            names = Names(session.state)
            people = menu.branch(_("Move someone here"))
            people.setEnabled(bool(session.state.people))
            for id in session.state.people:
                self._offer(people, names.person(id), a.Seat(id, vehicle.id, item.id))
        else:
            self._offer(menu, _("Declare a critical"), a.Critical(vehicle.id, item.id), degree < DESTROYED)
            self._offer(
                menu,
                repair_offer(repair_cost(vehicle, item)),
                a.Repair(vehicle.id, item.id),
                repair_cost(vehicle, item) > 0,
            )
        if item.stock is not None:
            figure: a.Figure = "rounds" if item.kind == "ammo" else "count"
            text = _("Set rounds…") if item.kind == "ammo" else _("Set units…")
            menu.command(text, partial(self._set_part, vehicle, figure, item.id, vehicle.stock[item.id]))
        menu.addSeparator()
        for level, word in enumerate(terms.DEGREES):
            menu.toggle(
                _(word).capitalize(),
                level == degree,
                partial(session.do, a.Set(vehicle.id, "degree", level, item.id)),
            )

    def person(self, person: Person, menu: Menu) -> None:
        from tracker.ui.combat.harm import HarmForm
        from tracker.ui.combat.impacts import thrown_form

        session = self._session
        menu.command(_("Harm…"), lambda: HarmForm(self._parent, session, person.id))
        if person.vehicle and person.seat:
            hit = partial(a.Critical, person.vehicle, person.seat)
            force = partial(ask, self._parent, labelled(_("Declared critical"), person.label))
            menu.command(
                _("Declare a critical…"),
                lambda: force(number_field(_("Force")), lambda value: session.begin(hit(value))),
            )
            menu.command(_("Thrown off…"), partial(thrown_form, self._parent, session, person))
            self._offer(menu, _("Get out"), a.Seat(person.id))
        if person.breath is not None:
            self._offer(menu, _("Surface"), a.Surface(person.id))
        seats = menu.branch(_("Move to a seat"))
        for vehicle in sorted(session.state.vehicles.values(), key=lambda each: each.id != person.vehicle):
            if vehicle.design.of_kind("seat"):
                seats.branch(vehicle.label, partial(self._seats, person, vehicle))
        menu.addSeparator()
        menu.command(_("Name and figures…"), partial(self._amend, person))
        self._offer(menu, _("Remove from the combat"), a.Leave(who=person.id))

    def people(self, menu: Menu) -> None:
        state = self._session.state
        for person in state.people.values():
            menu.branch(Names(state).person(person.id), partial(self.person, person))

    def _seats(self, person: Person, vehicle: Vehicle, menu: Menu) -> None:
        for seat in vehicle.design.of_kind("seat"):
            sitting = self._session.state.occupant(vehicle.id, seat.id)
            text = (
                _("{seat} (swap with {name})").format(seat=seat.label, name=sitting.label)
                if sitting
                else seat.label
            )
            self._offer(
                menu,
                seat.label if sitting == person else text,
                a.Seat(person.id, vehicle.id, seat.id),
                sitting != person,
            )

    def set_figure(self, vehicle: Vehicle, figure: str) -> None:
        name, begin = _(terms.FIGURES[figure]), self._session.begin
        if figure == "speed":
            ask(
                self._parent,
                vehicle.label,
                number_field(name, vehicle.speed),
                lambda value: begin(a.Speed(vehicle.id, value)),
            )
        elif figure == "kits":
            ask(
                self._parent,
                vehicle.label,
                number_field(name, vehicle.kits),
                lambda value: begin(a.Set(vehicle.id, "kits", value)),
            )
        else:
            override: Override = next(each for each in get_args(Override) if each == figure)
            low = -limits.FIGURE if figure == "handling" else 0
            field = optional_field(
                name,
                getattr(performance(vehicle, self._session.state.ruleset), figure),
                _("empty: follows the damage"),
                low,
            )
            ask(self._parent, vehicle.label, field, lambda value: begin(a.Set(vehicle.id, override, value)))

    def _set_part(self, vehicle: Vehicle, figure: a.Figure, part: str, now: int) -> None:
        parts = vehicle.design.location if figure in ("armour", "structure") else vehicle.design.item
        title, field = f"{vehicle.label}, {parts[part].label}", number_field(_(terms.FIGURES[figure]), now)
        ask(
            self._parent,
            title,
            field,
            lambda value: self._session.begin(a.Set(vehicle.id, figure, value, part)),
        )

    def _rename(self, vehicle: Vehicle) -> None:
        field = name_field(_("Name"), vehicle.label)
        ask(self._parent, _("Rename"), field, lambda name: self._session.begin(a.Describe(vehicle.id, name)))

    def _amend(self, person: Person) -> None:
        form = Form(self._parent, person.label)
        body = BodyFields(form.rows, person)
        body.name.set(person.label)
        side = form.add(Choice(_("Side"), translated(terms.SIDES), person.side))
        hidden = form.add(tick_box(_("Hidden from the players"), person.hidden))

        def amend() -> None:
            values: dict[str, Any] = body.values()
            values |= {"side": side.value(), "hidden": hidden.isChecked()}
            values["max_hp"] = full_hp(values["hp"], person.max_hp)
            if changed := {
                field: value for field, value in values.items() if value != getattr(person, field)
            }:
                self._session.begin(a.Amend(person.id, **changed))

        form.run(amend)
