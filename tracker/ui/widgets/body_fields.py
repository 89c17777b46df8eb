"""A person's figures and weapons, for a combat, the fleet and a design's default crew."""

from typing import Any

from tracker.model import limits
from tracker.model.design import Body
from tracker.text.language import _
from tracker.ui.widgets.basics import column, frame, row
from tracker.ui.widgets.fields import Field, name_field, number_field, optional_field, tick_box
from tracker.ui.widgets.forms import Rows
from tracker.ui.widgets.weapon_rows import WeaponRows

FORM_WIDTH = 620


class BodyFields:
    def __init__(self, rows: Rows, body: Body) -> None:
        self.name = rows.add(name_field(_("Name"), body.name))
        self.hp = rows.add(optional_field(_("Hit points"), body.hp, _("empty: a player keeps the sheet")))
        left, right, usual = Rows(), Rows(), _("the usual")
        self.figures: dict[str, Field[Any]] = {
            "endurance": left.add(number_field(_("Endurance"), body.endurance)),
            "armour": left.add(number_field(_("Body armour"), body.armour)),
            "helmet": left.add(number_field(_("Helmet"), body.helmet)),
            "skill": right.add(optional_field(_("Shooting"), body.skill, usual, -limits.FIGURE)),
            "driving": right.add(optional_field(_("Driving"), body.driving, usual, -limits.FIGURE)),
            "initiative": right.add(number_field(_("Initiative"), body.initiative, -limits.FIGURE)),
        }
        rows.add(frame(row((column(left, 1), 1), (column(right, 1), 1), spacing=16), "bare"))
        self.weapons = rows.add(WeaponRows(body.weapons))
        self.organic = rows.add(tick_box(_("Organic"), body.organic))

    def values(self) -> dict[str, Any]:
        return {
            "name": self.name.value(),
            "hp": self.hp.value(),
            **{name: field.value() for name, field in self.figures.items()},
            "weapons": self.weapons.value(),
            "organic": self.organic.isChecked(),
        }
