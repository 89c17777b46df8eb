"""Adding a vehicle or a person to the fleet, and editing a person."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.campaign.records import Record
from tracker.model.combatants import Person, full_hp
from tracker.text.language import _
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.body_fields import FORM_WIDTH, BodyFields
from tracker.ui.widgets.fields import Choice, name_field, optional_field, tick_box, with_none
from tracker.ui.widgets.forms import Form


def person_form(
    parent: QWidget, context: AppContext, record: Record[Person] | None, show: Callable[[int], object]
) -> None:
    person, people = record.body if record else Person(id="person", side="players"), context.campaign.people
    form = Form(parent, record.name if record else _("Add a person"), width=FORM_WIDTH)
    body = BodyFields(form.rows, person)
    most = form.add(optional_field(_("Full hit points"), person.max_hp, _("the same")))
    seats = {
        (str(each.id), seat.id): f"{each.name}, {seat.label}"
        for each in context.campaign.vehicles.all()
        for seat in each.body.design.of_kind("seat")
    }
    seat = form.add(
        Choice(
            _("Usual seat"), with_none(_("None"), seats.items()), (person.vehicle or "", person.seat or "")
        )
    )

    def save() -> None:
        values, (vehicle, place) = body.values(), seat.value() or (None, None)
        armed = person.with_weapons(values["weapons"])
        new = replace(
            armed, **values, max_hp=full_hp(values["hp"], most.value()), vehicle=vehicle, seat=place
        )
        context.campaign.check_usual_seat(new, record)
        context.write(
            lambda: show((people.save(record, new, "change", new.label) if record else people.add(new)).id)
        )

    form.run(save)


def vehicle_form(parent: QWidget, context: AppContext, show: Callable[[int], object]) -> None:
    form = Form(parent, _("Add a vehicle to the fleet"), _("Add"))
    design = form.add(Choice(_("Design"), {each: each.name for each in context.campaign.designs.all()}))
    name = form.add(name_field(_("Name"), required=False))
    name.setPlaceholderText(_("the design’s"))
    crewed = form.add(tick_box(_("With its default crew"), True))
    form.run(
        lambda: context.write(
            lambda: show(
                context.campaign.enlist(design.value().body, name.value(), crewed=crewed.isChecked()).id
            )
        )
    )
