"""The shot that the GM is planning."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.campaign.combats.combat import Combat
from tracker.choices.aims import UNCHOSEN, Aim
from tracker.choices.options import Option, Try
from tracker.choices.shot_warnings import shot_warning
from tracker.choices.shots import (
    ShotModifiers,
    ShotPlan,
    UsableWeapon,
    chosen_weapon,
    default_dodge,
    read_damage,
    shot_of,
    usable_weapons,
)
from tracker.choices.sides import is_itself
from tracker.choices.stations import Station, record_of, station_of, stations_of
from tracker.choices.tactics import suggested_driving
from tracker.controller.selection import Selection
from tracker.model.actions import Attack, Hit, Miss, ShotKind
from tracker.model.combatants import Ref
from tracker.model.design import Item
from tracker.model.ruleset import Preset
from tracker.model.state import State
from tracker.odds.planned_shot import confirming_at_score
from tracker.rules.road import facing_table
from tracker.text.language import _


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
        self._station: tuple[int, Ref | None, State | None, Station | None] = (0, None, None, None)
        self.reset()

    def reset(self) -> None:
        self.modifiers = ShotModifiers()
        self.presets: list[Preset] = []
        self.chosen: str | None = None  # the key of an option other than a weapon; empty for none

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
        if self.option:
            return None
        key, station = self.aim.weapon, self.station
        if key == UNCHOSEN and station:
            state = self._combat.state
            key = next((each.key for each in station.own if not each.obstacle(state, target)), "")
        return chosen_weapon(self.weapons, key)

    @property
    def station(self) -> Station | None:
        """The attacker's, in a combat with turns."""
        state, attacker = self._combat.state, self._selection.attacker
        if attacker is None or "turns" not in self._combat.settings.uses:
            return None
        if self._station[:2] != (id(state), attacker.ref):
            self._station = id(state), attacker.ref, state, station_of(state, attacker)
        return self._station[3]

    @property
    def option(self) -> Option | None:
        """What the attacker will do in place of a shot: as chosen or, for a driver, as the road calls for."""
        state, station, target = self._combat.state, self.station, self._selection.target
        if station is None or self.chosen is not None:
            return station.others.get(self.chosen or "") if station else None
        has_acted = station.actor in record_of(self._combat.steps).deeds
        if target is None or has_acted or self.modifiers.distance is not None:
            return None
        return suggested_driving(state, station, target)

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
            figures=self._modifiers(),
            chance=self.aim.chance,
            table=self.hit_table,
            aimed_at=trigger.location,
            item=trigger.item,
        )
        if kind == "hit" and rolls and weapon:
            plan = confirming_at_score(state, plan)
        shot = shot_of(state, plan, kind)
        warning = self._out_of_turn(weapon) or shot_warning(state, attacker, shot)
        return ShotPreview(shot, warning, self.warned == (self._pair, warning))

    def _modifiers(self) -> ShotModifiers:
        target = self._selection.aimed_at()
        if self.modifiers.dodge is None and self._combat.aims.of(target.ref).dodges:
            return replace(self.modifiers, dodge=default_dodge(self._combat.state, target))
        return self.modifiers

    def _out_of_turn(self, weapon: UsableWeapon | None) -> str | None:
        """Why a shot is one too many: each has one in their turn, and a mounted weapon one in a round."""
        station, state = self.station, self._combat.state
        if station is None or weapon is None or self.modifiers.distance is not None:
            return None
        record, actor = record_of(self._combat.steps), state[station.actor]
        is_their_turn = state.place_of(actor) == state.order.current
        if is_their_turn and all(map(record.is_done, stations_of(state, state.place_of(actor)))):
            return _("This turn is played: P passes it, and G plays the others.")
        if any(each.key == weapon.key and each.identity in record.fired for each in station.weapons):
            return _("That weapon has fired this round.")
        return (
            _("{name} has acted this turn.").format(name=actor.label)
            if is_their_turn and record.is_done(station)
            else None
        )

    def option_for(self, trigger: Trigger) -> Option | None:
        """The option that this trigger sets off. A click, or a number that is no test's die, is damage."""
        option, typed = self.option, trigger.damage.strip()
        has_die = isinstance(option, Try) and option.manoeuvre.test != "none"
        return None if trigger.location or (typed and not (has_die and typed.isdecimal())) else option

    def note_first_press(self, warning: str) -> None:
        self.warned = (self._pair, warning)
