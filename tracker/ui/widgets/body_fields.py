"""A person's figures, for a combat, the fleet and a design's default crew."""

from typing import Any

from tracker.model.design import Body
from tracker.text.language import _
from tracker.ui.widgets.fields import name_field, number_field, optional_field, tick_box
from tracker.ui.widgets.forms import Rows


class BodyFields:
    def __init__(self, rows: Rows, body: Body) -> None:
        self.name = rows.add(name_field(_("Name"), body.name))
        self.hp = rows.add(optional_field(_("Hit points"), body.hp, _("empty: a player keeps the sheet")))
        self.figures = {
            "endurance": rows.add(number_field(_("Endurance"), body.endurance)),
            "armour": rows.add(number_field(_("Body armour"), body.armour)),
            "helmet": rows.add(number_field(_("Helmet"), body.helmet)),
        }
        self.organic = rows.add(tick_box(_("Organic"), body.organic))

    def values(self) -> dict[str, Any]:
        figures = {name: field.value() for name, field in self.figures.items()}
        return {
            "name": self.name.value(),
            "hp": self.hp.value(),
            **figures,
            "organic": self.organic.isChecked(),
        }


def full_hp(hp: int | None, before: int | None) -> int | None:
    """Hit points above the old maximum raise it."""
    return None if hp is None else max(hp, before or 0)
