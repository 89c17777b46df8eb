"""What the window prints: a vehicle's record sheet, a whole encounter's, and a ruleset's reference page."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.lineup import check_ready
from tracker.drawing.pages import Page
from tracker.drawing.reference import reference_pages
from tracker.drawing.sheet import on_foot_pages, sheet_pages
from tracker.model.combatants import Person, Vehicle
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.text.language import _, labelled
from tracker.text.ruleset_words import rules_name
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.file_dialogs import export_target
from tracker.ui.widgets.fields import TickBox
from tracker.ui.widgets.print_form import PrintForm


def offer_pages(
    form: PrintForm, context: AppContext, name: str, lay_out: Callable[[str], list[Page]]
) -> None:
    target = partial(export_target, form, context, form.windowTitle(), name, "pdf")
    form.offer(lay_out, target, lambda path: context.notice(_("Written: {file}").format(file=path)))


def sheet_form(
    parent: QWidget,
    context: AppContext,
    vehicle: Vehicle,
    ruleset: Ruleset | None = None,
    crew: Sequence[Person] | None = None,
) -> None:
    """Previews a vehicle's record sheet. With no `crew`, it shows the design's own."""
    check_ready(vehicle.design)
    form = PrintForm(parent, labelled(_("Record sheet"), vehicle.label))
    _sheets_form(form, context, vehicle.label, [vehicle], ruleset, lambda _id: crew)


def encounter_form(parent: QWidget, context: AppContext, name: str, state: State) -> None:
    if not state.combatants:
        raise Refused("This combat has no vehicle yet.")
    form = PrintForm(parent, labelled(_("Record sheets"), name))
    _sheets_form(
        form,
        context,
        name,
        list(state.vehicles.values()),
        state.ruleset,
        state.aboard,
        list(state.people.on_foot()),
    )


def reference_form(parent: QWidget, context: AppContext, ruleset: Ruleset) -> None:
    form = PrintForm(parent, labelled(_("Reference page"), rules_name(ruleset)))
    offer_pages(form, context, rules_name(ruleset), partial(reference_pages, ruleset))


def _sheets_form(
    form: PrintForm,
    context: AppContext,
    name: str,
    vehicles: Sequence[Vehicle],
    ruleset: Ruleset | None,
    crew_of: Callable[[str], Sequence[Person] | None],
    on_foot: Sequence[Person] = (),
) -> None:
    rules, pictures = ruleset or context.rules_for(vehicles[0].design), context.campaign.pictures.get
    damage = form.settings.add(TickBox(_("With its current damage"), True))
    damage.clicked.connect(form.redraw)
    form.settings.reveal(damage, any(each != each.as_new() for each in vehicles))

    def lay_out(paper: str) -> list[Page]:
        pages = []
        for vehicle in vehicles:
            crew = crew_of(vehicle.id)
            pages += sheet_pages(
                vehicle if damage.isChecked() else vehicle.as_new(), rules, paper, crew, pictures
            )
        return pages + on_foot_pages(on_foot, rules, paper, pictures)

    offer_pages(form, context, name, lay_out)
