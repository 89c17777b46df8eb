"""The scores of tests, term by term. The window shows these same sums before anything is rolled."""

from tracker.model.actions import Attack, Control
from tracker.model.combatants import Person, Vehicle
from tracker.model.design import Item
from tracker.model.facts import Scored
from tracker.model.performance import attack_of, defence_of, performance, stage_of
from tracker.model.standing import driver_of
from tracker.model.state import State
from tracker.rules.road import range_steps
from tracker.rules.weapons import Weapon, firer_of


def _scored(skill: int, **modifiers: int) -> Scored:
    return Scored((("skill", skill), *((source, value) for source, value in modifiers.items() if value)))


def _first_given(*skills: int | None) -> int:
    return next(each for each in skills if each is not None)


def attack_score(state: State, action: Attack, weapon: Weapon | None) -> Scored:
    ruleset, target, firer = state.ruleset, state[action.ref], firer_of(state, action)
    shooter = state.people.get(action.shooter or "")
    vehicle = state.vehicle_of(firer) if firer else None
    attack = sum(attack_of(each, ruleset) for each in (shooter, vehicle) if each)
    if vehicle and isinstance(weapon, Item):
        attack += stage_of(vehicle, weapon, ruleset).attack
    defence = defence_of(target, ruleset)
    if isinstance(target, Person) and (carrier := state.vehicle_of(target)):
        defence += defence_of(carrier, ruleset)
    reach = action.range or (weapon.range if weapon else None)
    return _scored(
        _first_given(action.skill, shooter.skill if shooter else None, state.options.test.skill),
        modifier=action.modifier,
        range=range_steps(state, firer, target, reach) * state.options.range_penalty,
        attack=attack,
        defence=-defence,
    )


def control_score(state: State, vehicle: Vehicle, action: Control) -> Scored:
    driver = driver_of(state, vehicle)
    return _scored(
        _first_given(action.skill, driver.driving if driver else None, state.options.test.skill),
        handling=performance(vehicle, state.ruleset).handling,
        modifier=action.modifier,
    )
