"""The scores of tests, term by term. The window shows these same sums before anything is rolled."""

from functools import lru_cache

from tracker.model.actions import Attack, Control
from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.design import Equipment, Item
from tracker.model.facts import Scored
from tracker.model.performance import attack_of, defence_of, performance, stage_of
from tracker.model.standing import driver_of
from tracker.model.state import State
from tracker.rules.road import range_steps
from tracker.rules.weapons import firer_of


@lru_cache(maxsize=1024)
def _scored(sources: tuple[str, ...], skill: int, *modifiers: int) -> Scored:
    """A modifier of 0 is left out."""
    terms = zip(sources, modifiers, strict=True)
    return Scored((("skill", skill), *((source, value) for source, value in terms if value)))


def skill_or_usual(state: State, ruled: int | None, own: int | None) -> int:
    if ruled is not None:
        return ruled
    return state.options.test.skill if own is None else own


def attack_score(state: State, action: Attack, weapon: Equipment | None) -> Scored:
    return score_between(state, action, firer_of(state, action), state[action.ref], weapon)


def score_between(
    state: State, action: Attack, firer: Combatant | None, target: Combatant, weapon: Equipment | None
) -> Scored:
    ruleset = state.ruleset
    shooter = state.people[action.shooter] if action.shooter else None
    attack = attack_of(shooter, ruleset) if shooter else 0
    if firer and (vehicle := state.vehicle_of(firer)):
        attack += performance(vehicle, ruleset).attack
        if isinstance(weapon, Item):
            attack += stage_of(vehicle, weapon, ruleset).attack
    defence = defence_of(target, ruleset)
    if isinstance(target, Person) and (carrier := state.vehicle_of(target)):
        defence += defence_of(carrier, ruleset)
    reach = action.range or (weapon.range if weapon else None)
    penalty = range_steps(state, firer, target, reach) * ruleset.options.range_penalty
    skill = skill_or_usual(state, action.skill, shooter.skill if shooter else None)
    sources = ("modifier", "range", "attack", "defence")
    return _scored(sources, skill, action.modifier, penalty, attack, -defence)


def control_score(state: State, vehicle: Vehicle, action: Control) -> Scored:
    driver = driver_of(state, vehicle)
    skill = skill_or_usual(state, action.skill, driver.driving if driver else None)
    handling = performance(vehicle, state.ruleset).handling
    return _scored(("handling", "modifier"), skill, handling, action.modifier)
