"""Every location's figures in one grid. Tab goes down each column."""

from itertools import pairwise
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.model.design import Design, Location
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.text.language import _, labelled
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.garage.families import table_options
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, column, scrolled
from tracker.ui.widgets.fields import Choice, Field, name_field, number_field, with_none
from tracker.ui.widgets.forms import Form

Cells = dict[str, Field[Any] | Choice[Any]]


def _cells(design: Design, ruleset: Ruleset, location: Location) -> Cells:
    def name(heading: str) -> str:
        return f"{location.label}, {heading}"

    others = with_none(
        _("Nowhere"), ((each.id, each.label) for each in design.locations if each is not location)
    )
    tables = table_options(ruleset, [location.when_destroyed])
    return {
        "name": name_field(name(_("Name")), location.label),
        "armour": number_field(name(_("Armour")), location.armour).narrow(74),
        "structure": number_field(name(_("Structure")), location.structure, 1).narrow(74),
        "spills_to": Choice(name(_("Spills to")), others, location.spills_to),
        "when_destroyed": Choice(name(_("When destroyed")), tables, location.when_destroyed),
    }


def locations_form(parent: QWidget, editor: DesignEditor) -> None:
    design, ruleset, grid = editor.design, editor.ruleset, QGridLayout()
    if not design.locations:
        raise Refused("A design needs at least one location.")
    form = Form(parent, labelled(_("Locations"), design.name), width=820)
    lines = [_cells(design, ruleset, each) for each in design.locations]
    headings = _("Name"), _("Armour"), _("Structure"), _("Spills to"), _("When destroyed")
    for part, (field, heading) in enumerate(zip(lines[0], headings, strict=True)):
        grid.addWidget(Label(heading, "heading"), 0, part)
        grid.setColumnStretch(part, int(field not in ("armour", "structure")))
        for number, cells in enumerate(lines, 1):
            grid.addWidget(cells[field], number, part)
    for_all = Choice(_("When any is destroyed"), {"": _("As each says"), **table_options(ruleset, [])}, "")
    for_all.on_pick(
        lambda: [cells["when_destroyed"].set(for_all.value()) for cells in lines if for_all.value() != ""]
    )
    area = scrolled(column(grid, 1))
    area.setMinimumHeight(min(theme.px(36) * (len(lines) + 1), 460))
    form.add(for_all)
    form.attach(area, 1)
    for control, following in pairwise(cells[field] for field in lines[0] for cells in lines):
        QWidget.setTabOrder(control, following)

    def changed(old: Design) -> Design:
        values = ({field: control.value() for field, control in cells.items()} for cells in lines)
        return replace(
            old,
            locations=tuple(replace(each, **new) for each, new in zip(old.locations, values, strict=True)),
        )

    form.run(lambda: editor.apply("change", _("Locations"), changed))
    if isinstance(first := lines[0]["armour"], Field):
        first.setFocus()
        first.selectAll()
