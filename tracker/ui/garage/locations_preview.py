"""Shows the design that a table of locations gives, before it is imported."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.campaign.designs.from_locations import Built
from tracker.model.combatants import unscathed
from tracker.model.design import Design
from tracker.model.state import State
from tracker.text.language import _
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label
from tracker.ui.widgets.fields import name_field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.schematic_view import SchematicView


def locations_preview(parent: QWidget, built: Built, add: Callable[[Design], object]) -> Form:
    form = Form(parent, _("Import one vehicle, from its locations"), _("Import"), 720)
    name = form.add(name_field(_("Name"), built.design.name))
    schematic = SchematicView()
    schematic.look.seats = True
    schematic.setMinimumHeight(min(400, theme.px(400)))
    schematic.show_vehicle(unscathed(built.design), State(ruleset=built.ruleset))
    form.attach(schematic, 1)
    form.attach(Label(" ".join(built.remarks), tone="warn", wrap=True))
    form.run(lambda: add(replace(built.design, name=name.value())))
    return form
