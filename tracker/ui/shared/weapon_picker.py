"""A catalogue weapon or a damage code, and the hit table that it rolls on."""

from collections.abc import Callable

from tracker.files.catalogue import Gear
from tracker.model.actions import Hit
from tracker.model.design import Design
from tracker.model.weapon import weapon_fields
from tracker.odds.firing_range import TARGET
from tracker.text.language import _
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.fields import Choice, code_field, number_field, with_none
from tracker.ui.widgets.forms import Rows


class WeaponPicker(Rows):
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._changed = context, changed
        self.weapon = self.add(Choice[Gear | None](_("Weapon"))).on_pick(changed)
        self.code = self.add(code_field(_("Damage"), "2D"))
        self.chance = self.add(number_field(_("Chance"), 50))
        self.table = self.add(Choice[str](_("Hit table"))).on_pick(changed)
        for field in (self.code, self.chance):
            field.textEdited.connect(lambda _text: changed())

    def refresh(self, design: Design) -> None:
        ruleset = self._context.rules_for(design)
        weapons = self._context.campaign.catalogue(ruleset).body.weapons
        self.weapon.renew(
            with_none(_("Plain damage"), ((each, f"{each.name} · {each.damage}") for each in weapons))
        )
        self.table.renew({each.id: each.label for each in design.hit_tables})
        self.reveal(self.code, self.weapon.value() is None)
        self.reveal(self.chance, ruleset.options.open_die)
        self.reveal(self.table, len(design.hit_tables) > 1)

    def hit(self, design: Design, location: str | None = None) -> Hit:
        """The chosen hit. A design that lacks the chosen table rolls on its default one."""
        gear, table = self.weapon.value(), self.table.value()
        weapon = weapon_fields(gear.as_item()) if gear else {"damage": self.code.value()}
        chosen = table if table in design.table and not location else None
        return Hit(TARGET, location=location, table=chosen, chance=self.chance.value(), **weapon)
