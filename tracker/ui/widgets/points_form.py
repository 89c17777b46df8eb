"""Every location's armour and structure, in one grid. Tab goes down each column."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.model.combatants import Vehicle
from tracker.text.language import _, labelled
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import ElidedLabel, Label, column, scrolled
from tracker.ui.widgets.fields import number_field
from tracker.ui.widgets.forms import Form

Points = dict[str, int]


def points_form(parent: QWidget, vehicle: Vehicle, keep: Callable[[Points, Points], object]) -> None:
    """`keep` is given the armour and the structure that were changed, by location."""
    form, grid = Form(parent, labelled(_("Armour and structure"), vehicle.label), width=440), QGridLayout()
    locations = vehicle.design.locations
    columns = []
    for number, (figure, now) in enumerate(
        ((_("Armour"), vehicle.armour), (_("Structure"), vehicle.structure))
    ):
        fields = {
            each.id: number_field(f"{each.label}, {figure}", now[each.id]).narrow(64) for each in locations
        }
        grid.addWidget(Label(figure, "heading"), 0, 1 + 2 * number, 1, 2)
        for line, location in enumerate(locations, 1):
            whole = location.structure if number else location.armour
            grid.addWidget(fields[location.id], line, 1 + 2 * number)
            grid.addWidget(Label(f"/ {whole}  ", tone="dim"), line, 2 + 2 * number)
        columns.append((fields, now))
    for line, location in enumerate(locations, 1):
        grid.addWidget(ElidedLabel(location.label), line, 0)
    grid.setColumnStretch(0, 1)
    area = scrolled(column(grid, 1))
    area.setMinimumHeight(min(theme.px(36) * (len(locations) + 1), 440))
    form.attach(area, 1)
    in_order = [field for fields, _now in columns for field in fields.values()]
    for field, following in pairwise(in_order):
        QWidget.setTabOrder(field, following)

    def changed() -> list[Points]:
        return [
            {id: each.value() for id, each in fields.items() if each.value() != now[id]}
            for fields, now in columns
        ]

    form.run(lambda: keep(*changed()))
    in_order[0].setFocus()
    in_order[0].selectAll()
