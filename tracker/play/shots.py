"""From the attack panel to an action: who fires which weapon, and at what score."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from tracker.model.actions import Attack, Control, Hit, Miss, Shot, spelt
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.design import CarriedWeapon, Item, Specific
from tracker.model.facts import Scored
from tracker.model.refusal import Refused
from tracker.model.ruleset import Preset
from tracker.model.standing import acting_crew, can_act, firing_rank
from tracker.model.state import State
from tracker.play.sides import is_itself
from tracker.rules.road import facing_table
from tracker.rules.scores import attack_score, control_score, skill_or_usual
from tracker.rules.weapons import Weapon, can_fire, firer_of, loaded_weapon, rounds_left, weapons_of
from tracker.text.language import dotted, ngettext

Outcome = Literal["attack", "hit", "miss"]


class Arm(NamedTuple):
    """A weapon on offer. One from the catalogue has no owner, and spends no rounds."""

    weapon: Weapon
    owner: Combatant | None

    @property
    def key(self) -> str:
        if self.owner is None:
            return f"c:{self.weapon.name}"
        return f"w:{self.weapon.id}" if isinstance(self.owner, Vehicle) else f"k:{self.weapon.id}"

    @property
    def is_spent(self) -> bool:
        return self.owner is not None and not can_fire(self.owner, self.weapon)

    @property
    def text(self) -> str:
        weapon = self.weapon
        left = rounds_left(self.owner, weapon) if self.owner else None
        return dotted(
            weapon.label,
            str(weapon.damage),
            f"{weapon.range} m" if weapon.range else None,
            None if left is None else ngettext("{n} round left", "{n} rounds left", left),
        )


class Figures(Struct, frozen=True):
    """What is special about the next shot only."""

    skill: int | None = None
    modifier: int = 0
    dodge: int | None = None
    bonus: int = 0
    shots: int = 1
    hits: int = 1
    specific: Specific | None = None
    open_die: bool | None = None
    ignore_armour: bool = False


class ShotPlan(Struct, frozen=True, kw_only=True):
    attacker: Combatant | None
    target: Combatant
    arm: Arm | None  # or else a bare damage code
    code: str
    figures: Figures
    chance: int = 50
    table: str | None = None
    aimed_at: str | None = None  # a location, or a part of the body


def shooter_of(state: State, attacker: Combatant | None) -> Person | None:
    """A person themselves. For a vehicle, its gunner or whoever else can fire."""
    if not isinstance(attacker, Vehicle):
        return attacker
    crew = acting_crew(state, attacker) or [
        each for each in state.aboard(attacker.id) if can_act(state, each)
    ]
    return min(crew, key=partial(firing_rank, attacker), default=None)


def arms_of(state: State, attacker: Combatant | None, catalogue: Sequence[Item] = ()) -> list[Arm]:
    """The vehicle's weapons, then those that the shooter carries, then the catalogue's."""
    owners = (state.vehicle_of(attacker), shooter_of(state, attacker)) if attacker else ()
    own = [Arm(weapon, owner) for owner in owners if owner for weapon in weapons_of(owner)]
    return [*own, *(Arm(each, None) for each in catalogue)]


def chosen_arm(arms: Sequence[Arm], key: str) -> Arm | None:
    """The one with that key or, if it cannot fire, the attacker's next. The empty key is a damage code."""
    usable = [each for each in arms if not each.is_spent]
    fallback = next((each for each in usable if each.owner), None) if key else None
    return next((each for each in usable if each.key == key), fallback)


def source_fields(state: State, attacker: Combatant | None, arm: Arm | None) -> dict[str, Any]:
    """How an action says who fires, and with which of their weapons."""
    shooter = shooter_of(state, attacker)
    vehicle = state.vehicle_of(attacker) if attacker else None
    if arm and isinstance(arm.owner, Person):
        vehicle = None
    return {
        "attacker": vehicle.id if vehicle else None,
        "shooter": shooter.id if shooter else None,
        "weapon": arm.weapon.id if arm and arm.owner else None,
        "name": arm.weapon.name if arm and not arm.owner else "",
    }


def arm_key(shot: Shot) -> str:
    """As `Arm.key`, for the weapon of a shot that has been made."""
    return f"{'w' if shot.attacker else 'k'}:{shot.weapon}" if shot.weapon else ""


def skill_of(state: State, attacker: Combatant | None) -> int:
    shooter = shooter_of(state, attacker)
    return skill_or_usual(state, None, shooter.skill if shooter else None)


def shot_of(state: State, plan: ShotPlan, outcome: Outcome) -> Attack | Hit | Miss:
    attacker, target, arm, figures = plan.attacker, plan.target, plan.arm, plan.figures
    if attacker and is_itself(state, attacker, target):
        raise Refused("{name} cannot fire at itself. Pick another target or attacker.", name=target.label)
    fields: dict[str, Any] = {**source_fields(state, attacker, arm), **spelt(target.ref)}
    if arm and arm.owner:
        loaded_weapon(arm.owner, arm.weapon.id, figures.shots)
        fields["shots"] = figures.shots
    else:
        fields |= weapon_fields(arm.weapon) if arm else {"damage": plan.code}
    if outcome == "miss":
        return Miss(**fields)
    for name in ("bonus", "hits", "open_die", "ignore_armour"):
        fields[name] = getattr(figures, name)
    if figures.specific:
        fields["specific"] = figures.specific
    if isinstance(target, Person):
        fields["part"] = plan.aimed_at
    elif plan.aimed_at:
        fields["location"] = plan.aimed_at
    else:
        fields["table"] = plan.table or facing_table(state, attacker, target)
    if outcome == "hit":
        return Hit(**fields, chance=plan.chance)
    return Attack(**fields, skill=figures.skill, modifier=figures.modifier, dodge=figures.dodge)


def weapon_fields(weapon: Weapon) -> dict[str, Any]:
    return {name: getattr(weapon, name) for name in ("damage", "specific", "fa", "also", "range")}


def own_weapon(state: State, shot: Shot) -> Item | CarriedWeapon | None:
    firer = firer_of(state, shot)
    return loaded_weapon(firer, shot.weapon, shot.shots) if firer and shot.weapon else None


def score_of(state: State, attack: Attack) -> Scored:
    return attack_score(state, attack, own_weapon(state, attack))


def default_dodge(state: State, target: Combatant) -> int:
    """A vehicle dodges at its driver's driving plus its handling."""
    if isinstance(target, Person):
        return state.options.test.skill
    return control_score(state, target, Control(target.id)).total


def toggled(figures: Figures, before: Sequence[Preset], after: Sequence[Preset], dodge: int) -> Figures:
    """The figures once the presets in force have changed. What the GM typed on top of them stays."""
    values = asdict(figures)
    for name in ("modifier", "bonus"):
        values[name] += sum(getattr(each, name) for each in after) - sum(
            getattr(each, name) for each in before
        )
    for name in ("shots", "hits"):
        was, now = (max((getattr(each, name) or 1 for each in group), default=1) for group in (before, after))
        if was != now:
            values[name] = now
    was_dodging, dodges = (any(each.dodge for each in group) for group in (before, after))
    if was_dodging != dodges:
        values["dodge"] = dodge if dodges else None
    return Figures(**values)


def can_hit(state: State, attack: Attack) -> bool:
    return state.options.test.can_pass(score_of(state, attack).total)
