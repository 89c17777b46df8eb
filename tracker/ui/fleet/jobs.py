"""What can be done to a fleet member between fights."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.lineup import check_ready, is_ready
from tracker.campaign.designs.updates import differs, original_of
from tracker.campaign.fleet import workshop
from tracker.campaign.fleet.repair_words import part_text
from tracker.campaign.fleet.repairs import worth_as_it_stands
from tracker.campaign.records import Record
from tracker.drawing.look import Spot
from tracker.files.rescaling import rescaled
from tracker.model.boxes import boxes_of
from tracker.model.combatants import Person, Vehicle
from tracker.model.design import Design, Item
from tracker.text.fields import field_name
from tracker.text.language import _, labelled
from tracker.text.measure_words import amount_text
from tracker.text.status import item_tag
from tracker.ui.fleet.forms import person_form
from tracker.ui.fleet.money_forms import sale_form
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.printing import sheet_form
from tracker.ui.widgets.controls import text_field
from tracker.ui.widgets.fields import Choice, number_field
from tracker.ui.widgets.forms import Form, ask
from tracker.ui.widgets.menus import Menu

Job = tuple[str, Callable[[], object], bool]  # its name, what it does, and whether there is anything to do


def deal_and_tell(context: AppContext, deal: Callable[..., object], *args: object) -> None:
    if context.try_write(partial(deal, *args)) and (batch := context.batch_to_undo):
        context.notice(labelled(_("Done"), batch.body.text))


class VehicleJobs:
    def __init__(self, parent: QWidget, context: AppContext, record: Record[Vehicle]) -> None:
        self._parent, self._context, self._record, self._vehicle = parent, context, record, record.body
        self._dealings = context.campaign.dealings

    def _save(self, edit: str, subject: str, changed: Vehicle) -> None:
        self._context.write(
            lambda: self._dealings.change(
                self._context.campaign.vehicles, self._record, changed, edit, subject
            )
        )

    def _dealing(self, deal: Callable[..., object], *args: object) -> Callable[[], object]:
        return partial(deal_and_tell, self._context, deal, *args)

    def jobs(self) -> list[Job]:
        sale: list[Job] = (
            [(_("Sell it…"), self._sell, True)] if self._dealings.prices(self._vehicle).has_money else []
        )
        return [
            (_("Heal and rearm the crew"), self._heal_crew, bool(self._worn_crew())),
            (_("Set the repair kits…"), partial(self._set, "kits"), True),
            (_("Refit to a design…"), self._refit, True),
            (_("Rename…"), partial(self._set, "name"), True),
            (_("Record sheet…"), self._print, True),
            *sale,
        ]

    def _crew(self) -> list[Record[Person]]:
        return [
            each for each in self._context.campaign.people.all() if each.body.vehicle == str(self._record.id)
        ]

    def _worn_crew(self) -> list[tuple[Record[Person], Person]]:
        """Each of the usual crew who is hurt or short of ammunition, and how they would be."""
        rested = ((x, workshop.rearmed(workshop.healed(x.body))) for x in self._crew() if x.combat is None)
        return [(record, person) for record, person in rested if person != record.body]

    def _heal_crew(self) -> None:
        campaign = self._context.campaign

        def heal() -> None:
            with campaign.batches.recording("heal", _("the crew")):
                for record, person in self._worn_crew():
                    campaign.people.save(record, person, "heal", person.label)

        self._context.write(heal)

    def newer_design(self) -> Design | None:
        """The library's design of the same name, if it has changed since this vehicle was built to it."""
        own, rules = self._vehicle.design, self._dealings.rules(self._vehicle)
        library = self._context.campaign.designs.all()
        found = None if self._vehicle.altered else original_of(own, library, rules)
        is_newer = found and differs(own, rescaled(found.body, rules)) and is_ready(found.body)
        return found.body if found and is_newer else None

    def refit_to(self, design: Design) -> None:
        check_ready(design)
        self._context.write(lambda: self._dealings.refit(self._record, design, self._crew()))

    def fill_menu(self, spot: Spot, menu: Menu) -> None:
        vehicle, design = self._vehicle, self._vehicle.design
        if spot.kind == "item":
            self._offer_item(design.item[spot.id], menu)
            return
        for item in design.items_in(spot.id):
            menu.branch(item_tag(vehicle, item)[0], partial(self._offer_item, item))
        for index, part in enumerate(self._dealings.party.store):
            menu.command(
                labelled(_("Fit"), part_text(part)),
                self._dealing(self._dealings.fit, self._record, index, spot.id),
            )
        menu.command(_("Add armour…"), partial(self._plate, spot.id))

    def _offer_item(self, item: Item, menu: Menu) -> None:
        if item.kind != "seat":
            menu.command(
                _("Take it off, into the store"), self._dealing(self._dealings.strip, self._record, item.id)
            )
        for record in sorted(self._context.campaign.vehicles.all(), key=lambda x: x.id != self._record.id):
            is_own = record.id == self._record.id
            if record.combat is None and (is_own or item.kind != "seat"):
                text = _("Move it") if is_own else _("Fit it to {name}").format(name=record.name)
                move = partial(self._dealing, self._dealings.move, self._record, item.id, record)
                menu.branch(text, partial(offer_places, record.body, move))

    def _plate(self, location: str) -> None:
        prices, place = self._dealings.prices(self._vehicle), self._vehicle.design.location[location]
        form = Form(self._parent, labelled(_("Add armour"), place.label), _("Add"))
        points = form.add(number_field(_("Points"), 1, 1))
        if prices.armour:
            form.note(_("Each costs {amount}.").format(amount=amount_text(prices.armour, prices.unit)))
        form.run(
            lambda: self._context.write(lambda: self._dealings.plate(self._record, location, points.value()))
        )

    def _sell(self) -> None:
        prices = self._dealings.prices(self._vehicle)

        def sell(price: float) -> None:
            self._context.write(lambda: self._dealings.sell_vehicle(self._record, price))

        sale_form(self._parent, self._record.name, worth_as_it_stands(self._vehicle, prices), prices, sell)

    def _print(self) -> None:
        crew = self._context.campaign.usual_crew(self._record)
        sheet_form(self._parent, self._context, self._vehicle, self._vehicle.last_ruleset, crew)

    def _set(self, name: str) -> None:
        field = text_field(Vehicle, name, required=True)
        field.set(getattr(self._vehicle, name))

        def save(value: Any) -> None:
            edit, subject = ("rename", value) if name == "name" else ("change", field_name(name))
            self._save(edit, subject, replace(self._vehicle, **{name: value}))

        ask(self._parent, self._vehicle.label, field, save)

    def _refit(self) -> None:
        designs = self._context.designs()
        same = original_of(self._vehicle.design, designs, self._dealings.rules(self._vehicle))
        form = Form(self._parent, labelled(_("Refit"), self._vehicle.label), _("Refit"))
        choice = form.add(Choice(_("Design"), {each: each.name for each in designs}, same))
        form.note(_("The parts that remain keep their damage. New parts are whole."))
        form.run(lambda: self.refit_to(choice.value().body))


def offer_places(vehicle: Vehicle, job_for: Callable[[str], Callable[[], object]], menu: Menu) -> None:
    """Lists the locations that can hold a part."""
    boxes = boxes_of(vehicle.design)
    for each in (x for x in vehicle.design.locations if boxes[x.id].shape != "wheel"):
        menu.command(each.label, job_for(each.id))


def person_jobs(
    parent: QWidget, context: AppContext, record: Record[Person], show: Callable[[int], object]
) -> list[Job]:
    person = record.body
    healed, reloaded = workshop.healed(person), workshop.rearmed(person)

    def save(edit: str, changed: Person) -> None:
        context.write(
            lambda: context.campaign.dealings.change(
                context.campaign.people, record, changed, edit, person.label
            )
        )

    return [
        (_("Heal"), partial(save, "heal", healed), healed != person),
        (_("Reload"), partial(save, "reload", reloaded), reloaded != person),
        *(
            (
                labelled(_("End"), each.text or each.id),
                partial(save, "change", workshop.without_condition(person, at)),
                True,
            )
            for at, each in enumerate(person.conditions)
        ),
        (_("Name and figures…"), partial(person_form, parent, context, record, show), True),
    ]
