"""From the attack panel to an action: who fires which weapon, at what score, and whether that is odd."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.model.actions import Attack, Hit, Miss, Shot, spelt
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.design import CarriedWeapon, Item, Specific
from tracker.model.facts import Scored
from tracker.model.performance import defence_of, performance
from tracker.model.refusal import Refused
from tracker.model.ruleset import Preset
from tracker.model.standing import acting_crew, can_act, driver_of, inability, is_beaten
from tracker.model.state import State
from tracker.play.sides import are_foes, are_friends, in_the_open, is_itself
from tracker.rules.road import facing, facing_table, lead
from tracker.rules.scores import attack_score
from tracker.rules.weapons import Weapon, can_fire, firer_of, loaded_weapon, rounds_left, weapons_of
from tracker.text import terms
from tracker.text.language import _, dotted, named_sum, ngettext
from tracker.text.names import Names
from tracker.text.ruleset_words import part_name

Outcome = Literal["attack", "hit", "miss"]
_ROLE_ORDER = {"gunner": 0, "driver": 2}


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


def gunners_first(vehicle: Vehicle, crew: Iterable[Person]) -> list[Person]:
    return sorted(crew, key=lambda each: _ROLE_ORDER.get(vehicle.design.item[each.seat or ""].role or "", 1))


def shooter_of(state: State, attacker: Combatant | None) -> Person | None:
    """A person themselves. For a vehicle, its gunner or whoever else can fire."""
    if not isinstance(attacker, Vehicle):
        return attacker
    crew = acting_crew(state, attacker) or [
        each for each in state.aboard(attacker.id) if can_act(state, each)
    ]
    return next(iter(gunners_first(attacker, crew)), None)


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


def shot_of(state: State, plan: ShotPlan, outcome: Outcome) -> Attack | Hit | Miss:
    attacker, target, arm, figures = plan.attacker, plan.target, plan.arm, plan.figures
    if attacker and is_itself(state, attacker, target):
        raise Refused("{name} cannot fire at itself. Pick another target or attacker.", name=target.label)
    fields: dict[str, Any] = {**source_fields(state, attacker, arm), **spelt(target.ref)}
    if arm and arm.owner:
        loaded_weapon(arm.owner, arm.weapon.id, figures.shots)
        fields["shots"] = figures.shots
    else:
        fields |= _weapon_fields(arm.weapon) if arm else {"damage": plan.code}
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


def _weapon_fields(weapon: Weapon) -> dict[str, Any]:
    return {name: getattr(weapon, name) for name in ("damage", "specific", "fa", "also", "range")}


def _own_weapon(state: State, shot: Shot) -> Item | CarriedWeapon | None:
    firer = firer_of(state, shot)
    return loaded_weapon(firer, shot.weapon, shot.shots) if firer and shot.weapon else None


def score_of(state: State, attack: Attack) -> Scored:
    return attack_score(state, attack, _own_weapon(state, attack))


def score_sum(state: State, score: Scored, presets: Iterable[Preset]) -> str:
    """“55 skill + 10 steady − 20 range”: the modifier is told by the presets that make it up."""
    parts = dict(score.terms)
    named = [(part_name(state.ruleset, each).lower(), each.modifier) for each in presets]
    skill, rest = parts.pop("skill"), parts.pop("modifier", 0) - sum(value for _name, value in named)
    named += [(_(terms.SCORE_TERMS[source]), value) for source, value in {"modifier": rest, **parts}.items()]
    return named_sum([(_("skill"), skill), *((name, value) for name, value in named if value)])


def without_firer(state: State, shot: Hit | Attack) -> Hit | Attack:
    """The same shot as its target alone undergoes it, for the odds."""
    weapon = _own_weapon(state, shot)
    bare: dict[str, Any] = {"attacker": None, "shooter": None, "weapon": None, "shots": 1, "name": ""}
    if weapon:
        bare |= {name: getattr(shot, name) or value for name, value in _weapon_fields(weapon).items()}
    if isinstance(shot, Attack):
        target = state[shot.ref]
        shelters = {each.ref: each for each in (target, state.vehicle_of(target)) if each}
        defence = sum(defence_of(each, state.ruleset) for each in shelters.values())
        bare |= {"skill": score_of(state, shot).total + defence, "modifier": 0}
    return replace(shot, **bare)


def default_dodge(state: State, target: Combatant) -> int:
    """A vehicle dodges at its driver's driving plus its handling."""
    skill = state.options.test.skill
    if isinstance(target, Person):
        return skill
    driver = driver_of(state, target)
    driving = skill if driver is None or driver.driving is None else driver.driving
    return driving + performance(target, state.ruleset).handling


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


def oddity(state: State, attacker: Combatant | None, target: Combatant | None) -> str | None:
    """Why a shot that the rules allow should take a second press."""
    if attacker is None:
        return None
    name = Names(state).of(attacker.ref)
    why = inability(state, attacker)
    if why == "no_crew" and shooter_of(state, attacker):
        why = None  # they have a turn of their own, but can fire
    reasons = {
        "wreck": _("{name} is a wreck."),
        "gutted": _("{name} has nothing left standing."),
        "down": _("{name} is down."),
        "condition": _("{name} cannot act."),
        "no_crew": _("Nobody aboard {name} can fire."),
    }
    if why in reasons:
        return reasons[why].format(name=name)
    if target and are_friends(attacker, target) and not is_itself(state, attacker, target):
        return _("{target} is on the same side as {name}.").format(target=target.label, name=name)
    return None


def shot_oddity(state: State, attacker: Combatant | None, shot: Shot) -> str | None:
    """As `oddity`, and for what is odd about the weapon or the score."""
    if odd := oddity(state, attacker, state[shot.ref]):
        return odd
    own = arms_of(state, attacker)
    if attacker and own and all(each.is_spent for each in own) and not shot.name:
        return _("{name} has nothing left to fire.").format(name=attacker.label)
    if isinstance(shot, Attack) and not can_hit(state, shot):
        return _("At this score, the shot cannot hit.")
    return None


def can_hit(state: State, attack: Attack) -> bool:
    return state.options.test.can_pass(score_of(state, attack).total)


def is_left_behind(state: State, combatant: Combatant) -> bool:
    """Every foe is ahead of it, and too far for any of its weapons."""
    foes = [each for each in in_the_open(state) if are_foes(combatant, each) and not is_beaten(state, each)]
    arms = [each for each in arms_of(state, combatant) if not each.is_spent]
    if not foes or not arms or any((lead(state, each, combatant) or 0) <= 0 for each in foes):
        return False
    nearest = spelt(min(foes, key=lambda each: each.position or 0).ref)
    attacks = (Attack(**source_fields(state, combatant, arm), **nearest) for arm in arms)
    return not any(can_hit(state, each) for each in attacks)


def bearing_text(state: State, attacker: Combatant | None, target: Combatant) -> str:
    """“Mule, from behind, 40 m”."""
    name, gap, side = (
        Names(state).of(target.ref),
        lead(state, attacker, target),
        facing(state, attacker, target),
    )
    if gap is None or side is None:
        return name
    has_sides = isinstance(target, Vehicle)
    return ", ".join([name, *([_(terms.FACINGS[side]).lower()] if has_sides else []), f"{abs(gap)} m"])
