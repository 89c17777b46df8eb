"""A firing range: one fresh vehicle with every seat taken."""

from collections import deque
from random import Random

from msgspec.structs import replace

from tracker.model.actions import Action, Begin, Hit
from tracker.model.answers import random_dice, wait
from tracker.model.combatants import Person, default_crew, unscathed
from tracker.model.design import Design
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.model.step import Step
from tracker.odds.exact import exact_odds
from tracker.odds.sampling import OneHit, shot_odds
from tracker.rules.perform import perform

TARGET = "target"


def firing_range(design: Design, ruleset: Ruleset) -> State:
    seats = design.of_kind("seat")
    crew = {each.id: Person(id=each.id, name=each.label, vehicle=TARGET, seat=each.id) for each in seats}
    people = tuple((crew | {each.id: each for each in default_crew(design, TARGET)}).values())
    vehicle = replace(unscathed(design), id=TARGET)
    return perform(State(), Begin((vehicle,), people, ruleset=ruleset), wait).state


def fresh_odds(design: Design, ruleset: Ruleset, hit: Hit, seed: int | None) -> dict[str, float]:
    state = firing_range(design, ruleset)
    sampled = deque(shot_odds(OneHit(state, hit, Random(seed).getrandbits(32))), maxlen=1)[0]
    exact = exact_odds(state, hit)
    figures = {
        "penetrates": exact.penetrates,
        "critical": sampled.critical if exact.critical is None else exact.critical,
        "explosion": sampled.explosion,
        "crew_hit": sampled.crew_hit,
        "immobilised": sampled.out,
        "samples": sampled.samples,
    }
    return {name: round(value, 12) for name, value in figures.items()}


def try_action(state: State, action: Action, rng: Random) -> Step:
    """Plays an action on the range, with every die rolled."""
    return perform(state, action, random_dice(rng))
