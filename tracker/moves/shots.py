"""From the attack panel to an action: who fires which weapon, and at what score."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.model.actions import Attack, Control, Hit, Miss, Shot, ShotKind, ref_to_fields
from tracker.model.arms import can_fire, own_weapon, rounds_left, weapons_of
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.design import Equipment, Item
from tracker.model.dice_code import read_code
from tracker.model.facts import Scored
from tracker.model.refusal import Refused
from tracker.model.ruleset import Preset
from tracker.model.standing import acting_crew, can_act, firing_rank
from tracker.model.state import State
from tracker.model.weapon import Specific, weapon_fields
from tracker.moves.targets import is_itself
from tracker.rules.geometry import behind_armour, facing_table
from tracker.rules.scores import aim_penalty, attack_score, check_for, control_score
from tracker.rules.weapons import loaded_weapon
from tracker.text.language import dotted
from tracker.text.status import shots_text, weapon_damage


class UsableWeapon(NamedTuple):
    """A weapon on offer. One from the catalogue has no owner, and spends no rounds."""

    weapon: Equipment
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
        return dotted(weapon.label, shots_text(left) or weapon_damage(weapon))


class ShotModifiers(Struct, frozen=True):
    """What is special about the next shot only."""

    skill: str | int | None = None
    modifier: int = 0
    dodge: int | None = None
    bonus: int = 0
    shots: int = 1
    hits: int = 1
    specific: Specific | None = None
    pierce: int | None = None
    blows: str | int | None = None
    open_die: bool | None = None
    ignore_armour: bool = False
    distance: int | None = None  # for a shot that was held until a foe came close


class ShotPlan(Struct, frozen=True, kw_only=True):
    attacker: Combatant | None
    target: Combatant
    arm: UsableWeapon | None  # with none, it is plain damage
    damage: str | int | None = None  # as typed: a dice code, or a total
    figures: ShotModifiers = ShotModifiers()
    chance: int = 50
    table: str | None = None
    aimed_at: str | None = None  # a location, or a part of the body
    item: str | None = None


def read_damage(text: str) -> str | int | None:
    """What was typed as damage: a total, a dice code, or nothing."""
    if not text.strip():
        return None
    code = read_code(text.strip())
    return text.strip() if code.terms else code.modifier


def shooter_of(state: State, attacker: Combatant | None) -> Person | None:
    """Who pulls the trigger: a person themselves, or a vehicle's gunner or whoever else can."""
    if not isinstance(attacker, Vehicle):
        return attacker
    crew = acting_crew(state, attacker) or [
        each for each in state.aboard(attacker.id) if can_act(state, each)
    ]
    return min(crew, key=partial(firing_rank, attacker), default=None)


def usable_weapons(
    state: State, attacker: Combatant | None, catalogue: Sequence[Item] = ()
) -> list[UsableWeapon]:
    """The vehicle's weapons, then those that the shooter carries, then the catalogue's."""
    owners = (state.vehicle_of(attacker), shooter_of(state, attacker)) if attacker else ()
    own = [UsableWeapon(weapon, owner) for owner in owners if owner for weapon in weapons_of(owner)]
    return [*own, *(UsableWeapon(each, None) for each in catalogue)]


def chosen_weapon(arms: Sequence[UsableWeapon], key: str) -> UsableWeapon | None:
    """The weapon with that key or, if it cannot fire, the attacker's next. The empty key is none."""
    usable = [each for each in arms if not each.is_spent]
    fallback = next((each for each in usable if each.owner), None) if key else None
    return next((each for each in usable if each.key == key), fallback)


def source_fields(state: State, attacker: Combatant | None, arm: UsableWeapon | None) -> dict[str, Any]:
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


def weapon_key(shot: Shot) -> str:
    """The `UsableWeapon.key` of the weapon that a shot was made with."""
    return f"{'w' if shot.attacker else 'k'}:{shot.weapon}" if shot.weapon else ""


def shot_of(state: State, plan: ShotPlan, outcome: ShotKind) -> Attack | Hit | Miss:
    plan = _through_the_seat(state, plan)
    attacker, target, arm, figures = plan.attacker, plan.target, plan.arm, plan.figures
    if attacker and is_itself(state, attacker, target):
        raise Refused("{name} cannot fire at itself. Pick another target or attacker.", name=target.label)
    fields: dict[str, Any] = {**source_fields(state, attacker, arm), **ref_to_fields(target.ref)}
    has_total = isinstance(plan.damage, int)
    if arm is None and plan.damage is None:
        raise Refused("Type the damage first.")
    if arm and arm.owner:
        loaded_weapon(arm.owner, arm.weapon.id, figures.shots)
        fields["shots"] = figures.shots
    else:
        fields |= weapon_fields(arm.weapon) if arm else {"damage": None if has_total else plan.damage}
    if outcome == "miss":
        return Miss(**fields)
    fields |= {"hits": figures.hits, "ignore_armour": figures.ignore_armour}
    fields |= {"total": plan.damage} if has_total else {"bonus": figures.bonus, "open_die": figures.open_die}
    if has_total and fields.get("blows"):  # a number that is typed is all the damage
        fields["blows"] = None
    fields |= {name: value for name in ("specific", "pierce", "blows") if (value := getattr(figures, name))}
    if isinstance(target, Person):
        fields["part"] = plan.aimed_at
    elif plan.item:
        fields["item"] = plan.item
    elif plan.aimed_at:
        fields["location"] = plan.aimed_at
    else:
        fields["table"] = plan.table or facing_table(state, attacker, target, figures.distance)
    if outcome == "hit":
        return Hit(**fields) if has_total else Hit(**fields, chance=plan.chance)
    modifier = figures.modifier + aim_penalty(state, plan.aimed_at, plan.item)
    return Attack(
        **fields, skill=figures.skill, modifier=modifier, dodge=figures.dodge, distance=figures.distance
    )


def _through_the_seat(state: State, plan: ShotPlan) -> ShotPlan:
    """A shot at someone inside is one at their seat, and one at an open seat is at whoever sits there."""
    target, attacker = plan.target, plan.attacker
    if isinstance(target, Person):
        if plan.arm and (vehicle := behind_armour(state, attacker, target)):
            return replace(plan, target=vehicle, aimed_at=None, item=target.seat)
    elif (
        plan.item
        and (sitting := state.occupant(target.id, plan.item))
        and not behind_armour(state, attacker, sitting)
    ):
        modifier = plan.figures.modifier + (
            0 if attacker and state.carrier_of(attacker) is target else state.options.aiming
        )
        return replace(
            plan, target=sitting, aimed_at=None, item=None, figures=replace(plan.figures, modifier=modifier)
        )
    return plan


def score_of(state: State, attack: Attack) -> Scored:
    return attack_score(state, attack, own_weapon(state, attack))


def default_dodge(state: State, target: Combatant) -> int:
    """The score at which a target dodges: for a vehicle, its driver's driving plus its handling.

    Where the game's dice read the skill, a dodge is only a modifier.
    """
    test = state.options.test
    if "skill" in test.reads:
        return 0
    return (
        int(test.usable(None))
        if isinstance(target, Person)
        else control_score(state, target, Control(target.id)).total
    )


def toggled(
    figures: ShotModifiers, before: Sequence[Preset], after: Sequence[Preset], dodge: int
) -> ShotModifiers:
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
    return ShotModifiers(**values)


def can_hit(state: State, attack: Attack) -> bool:
    return check_for(state, score_of(state, attack)).can_pass
