"""The shot that an actor is planning."""

from typing import NamedTuple

from tracker.campaign.combats.combat import Combat
from tracker.choices.aims import Aim
from tracker.choices.shot_warnings import shot_warning
from tracker.choices.shots import (
    ShotModifiers,
    ShotPlan,
    UsableWeapon,
    chosen_weapon,
    read_damage,
    shot_of,
    usable_weapons,
)
from tracker.choices.sides import is_itself
from tracker.controller.selection import Selection
from tracker.model.actions import Attack, Hit, Miss, ShotKind
from tracker.model.combatants import Ref
from tracker.model.design import Item
from tracker.model.ruleset import Preset
from tracker.odds.planned_shot import confirming_at_score
from tracker.rules.road import facing_table


class Trigger(NamedTuple):
    """How a shot is set off: what is in the damage box, and where it is aimed."""

    damage: str = ""
    location: str | None = None  # or a part of the body
    item: str | None = None
    kind: ShotKind | None = None  # None is the usual way


class ShotPreview(NamedTuple):
    shot: Attack | Hit | Miss
    warning: str | None  # why it takes a second press
    is_confirmed: bool  # the first press has been made


class Planner:
    """Makes a shot from the selection, what the combat remembers of the attacker, and one-off modifiers."""

    def __init__(self, combat: Combat, selection: Selection) -> None:
        self._combat, self._selection = combat, selection
        self.catalogue: list[Item] = []
        self._table: tuple[object, str | None] = (None, None)  # with the attacker and target that it is for
        self.warned: object = None
        self.reset()

    def reset(self) -> None:
        self.modifiers = ShotModifiers()
        self.presets: list[Preset] = []

    @property
    def aim(self) -> Aim:
        return self._combat.aims.of(self._selection.attacker_ref)

    @property
    def weapons(self) -> list[UsableWeapon]:
        """The attacker's own, and the one from the catalogue if one is loaded."""
        loaded = [each for each in self.catalogue if UsableWeapon(each, None).key == self.aim.weapon]
        return usable_weapons(self._combat.state, self._selection.attacker, loaded)

    @property
    def weapon(self) -> UsableWeapon | None:
        """The loaded weapon. Nobody fires at themselves, so for them it is plain damage."""
        attacker, target = self._selection.attacker, self._selection.target
        if attacker and target and is_itself(self._combat.state, attacker, target):
            return None
        return chosen_weapon(self.weapons, self.aim.weapon)

    @property
    def _pair(self) -> tuple[Ref | None, Ref | None]:
        return self._selection.attacker_ref, self._selection.target_ref

    @property
    def chosen_table(self) -> str | None:
        return self._table[1] if self._table[0] == self._pair else None

    def choose_table(self, table: str | None) -> None:
        self._table = (self._pair, table)

    @property
    def hit_table(self) -> str | None:
        """The target's table that a rolled hit would use, if it is not the default."""
        attacker, target = self._selection.attacker, self._selection.target
        return self.chosen_table or (facing_table(self._combat.state, attacker, target) if target else None)

    def preview(self, trigger: Trigger) -> ShotPreview:
        """The shot as it would be fired now. Raises Refused if it cannot be."""
        state, rolls, damage = (
            self._combat.state,
            "rolls" in self._combat.settings.uses,
            read_damage(trigger.damage),
        )
        weapon = None if isinstance(damage, str) else self.weapon
        kind = trigger.kind or ("attack" if rolls and weapon and damage is None else "hit")
        attacker = self._selection.attacker if weapon or kind == "attack" else None
        plan = ShotPlan(
            attacker=attacker,
            target=self._selection.aimed_at(),
            arm=weapon,
            damage=damage,
            figures=self.modifiers,
            chance=self.aim.chance,
            table=self.hit_table,
            aimed_at=trigger.location,
            item=trigger.item,
        )
        if kind == "hit" and rolls and weapon:
            plan = confirming_at_score(state, plan)
        shot = shot_of(state, plan, kind)
        warning = shot_warning(state, attacker, shot)
        return ShotPreview(shot, warning, self.warned == (self._pair, warning))

    def note_first_press(self, warning: str) -> None:
        self.warned = (self._pair, warning)
