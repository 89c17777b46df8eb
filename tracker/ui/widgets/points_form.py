"""Every location's armour and structure, in one grid. Tab goes down each column."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.model.combatants import Vehicle
from tracker.text.fields import field_name
from tracker.text.language import _, labelled
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import ElidedLabel, Label
from tracker.ui.widgets.fields import Field, number_field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.grid import control_grid

Points = dict[str, int]


def points_form(parent: QWidget, vehicle: Vehicle, keep: Callable[[Points, Points], object]) -> None:
    """`keep` is given the armour and the structure that were changed, by location."""
    form = Form(parent, labelled(_("Armour and structure"), vehicle.label), width=440)
    fields: dict[str, dict[str, Field[int]]] = {"armour": {}, "structure": {}}
    lines: list[list[QWidget]] = []
    for each in vehicle.design.locations:
        lines.append([ElidedLabel(each.label)])
        for figure, own in fields.items():
            own[each.id] = number_field(
                f"{each.label}, {field_name(figure)}", getattr(vehicle, figure)[each.id]
            )
            whole = Label(f"/ {getattr(each, figure)}", tone="dim")
            whole.setFixedWidth(theme.px(50))
            lines[-1] += [own[each.id].narrow(64), whole]
    form.attach(control_grid(("", _("Armour"), "", _("Structure")), lines), 1)

    def changed(figure: str) -> Points:
        typed = {id: field.value() for id, field in fields[figure].items()}
        return {id: value for id, value in typed.items() if value != getattr(vehicle, figure)[id]}

    form.run(lambda: keep(changed("armour"), changed("structure")))
