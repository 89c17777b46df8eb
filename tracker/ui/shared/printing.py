"""A record sheet from the window: to a printer or to a PDF."""

import sys

from msgspec.structs import replace
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.lineup import check_ready
from tracker.drawing.pages import pages_on, set_paper
from tracker.drawing.sheet import draw_sheet, write_sheet
from tracker.model.combatants import Vehicle, unscathed
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.text.language import _, labelled
from tracker.text.ruleset_words import rules_name
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.file_dialogs import export_target
from tracker.ui.widgets.basics import Button
from tracker.ui.widgets.fields import Choice, tick_box
from tracker.ui.widgets.forms import Form


def sheet_form(
    parent: QWidget, context: AppContext, vehicle: Vehicle, ruleset: Ruleset | None = None
) -> None:
    check_ready(vehicle.design)
    form = Form(parent, labelled(_("Record sheet"), vehicle.label), _("Save as PDF…"))
    letter = QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada)
    paper = form.add(Choice(_("Paper"), {"a4": "A4", "letter": _("Letter")}, "letter" if letter else "a4"))
    choices = context.campaign.playable_rulesets(ruleset)
    rules = form.add(Choice(_("Rules"), {each: rules_name(each) for each in choices}))
    blank = replace(
        unscathed(vehicle.design), id=vehicle.id, name=vehicle.name, last_ruleset=vehicle.last_ruleset
    )
    damage = form.add(tick_box(_("With its current damage"), True))
    form.rows.reveal(damage, vehicle != blank)

    def chosen() -> Vehicle:
        return vehicle if damage.isChecked() else blank

    def save() -> None:
        printed = chosen()
        if path := export_target(form, context, _("Record sheet"), vehicle.label, "pdf"):
            write_sheet(printed, rules.value(), path, paper.value())
            context.notice(_("Written: {file}").format(file=path))

    def to_printer() -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printed, printer = chosen(), QPrinter(QPrinter.PrinterMode.HighResolution)
        if printer.outputFormat() != QPrinter.OutputFormat.NativeFormat and sys.platform != "linux":
            raise Refused("No printer is installed. Save it as a PDF.")  # their dialog would not open
        set_paper(printer, paper.value())
        if QPrintDialog(printer, form).exec():
            with pages_on(printer, vehicle.label) as pages:
                draw_sheet(pages, printed, rules.value())
            form.close()

    form.buttons.insertWidget(2, Button(_("Print…"), lambda: form.tried(to_printer)))
    form.run(save)
