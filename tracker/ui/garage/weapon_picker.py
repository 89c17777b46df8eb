"""A catalogue weapon or a damage code, and the rules to fire it under."""

from collections.abc import Callable

from tracker.files.catalogue import Gear
from tracker.model.actions import Hit
from tracker.model.ruleset import Ruleset
from tracker.odds.firing_range import TARGET
from tracker.text.language import _
from tracker.text.ruleset_words import rules_name
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.fields import Choice, code_field, number_field, with_none
from tracker.ui.widgets.forms import Rows


class WeaponPicker(Rows):
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._changed = context, changed
        self.weapon = self.add(Choice[Gear | None](_("Weapon"))).on_pick(self._picked)
        self.code = self.add(code_field(_("Damage"), "2D"))
        self.chance = self.add(number_field(_("Chance"), 50))
        self.rules = self.add(Choice[Ruleset](_("Rules"))).on_pick(changed)
        for field in (self.code, self.chance):
            field.textEdited.connect(lambda _text: changed())

    def refresh(self) -> None:
        weapons = (
            (each, f"{each.name} · {each.damage}") for each in self._context.campaign.catalogue().body.weapons
        )
        self.weapon.renew(with_none(_("Damage code"), weapons))
        combat = self._context.combat
        rules = self._context.campaign.playable_rulesets(combat.state.ruleset if combat else None)
        self.rules.renew({each: rules_name(each) for each in rules})
        self.reveal(self.code, self.weapon.value() is None)

    def _picked(self) -> None:
        self.refresh()
        self._changed()

    def hit(self, location: str | None = None) -> Hit:
        gear = self.weapon.value()
        damage, specific = (gear.damage, gear.as_item().specific) if gear else (self.code.value(), None)
        return Hit(TARGET, damage, location=location, chance=self.chance.value(), specific=specific)
