"""Sampled odds. They play the table's own rules, and yield as they go to be shown or dropped."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.actions import Hit
from tracker.model.answers import Question, RandomDice, Reply, Source
from tracker.model.facts import CrewHit, Exploded
from tracker.model.performance import engine_share, lacks_driver, performance, power_share
from tracker.model.state import State
from tracker.odds.exact import spread
from tracker.rules.perform import perform

MOST_HITS = 60
_BATCH = 200
_MANY_DICE = 100
_ROLLED_PER_ROUND = 5


class Shot(Struct, frozen=True, tag="shot"):
    """Sampled until four standard errors fit within `margin`."""

    state: State
    hit: Hit
    seed: int
    margin: float = 0.009


class ShotOdds(Struct, frozen=True, tag="shot_odds"):
    explosion: float
    crew_hit: float
    immobilised: float
    samples: int
    progress: float


class RepeatedHit(Struct, frozen=True, tag="repeated_hit"):
    """The same hit, again and again, until the vehicle stops."""

    state: State
    hit: Hit
    seed: int
    rounds: int = 200


class WeakSpots(Struct, frozen=True, tag="weak_spots"):
    stopped_by: list[float]  # the share stopped after 1, 2, … hits on rolled locations
    causes: dict[str, float]
    aimed: dict[str, float]  # the mean number of hits aimed at each location; MOST_HITS if it never stops
    samples: int
    progress: float

    def hits_to_stop(self, share: float) -> int | None:
        return next((hits for hits, reached in enumerate(self.stopped_by, 1) if reached >= share), None)


def _dice(seed: int) -> Source:
    """The sum of a magazine's hundreds of dice is drawn from its normal law: no sample could tell."""
    rng = Random(seed)
    roll = RandomDice(rng)

    def answer(question: Question) -> Reply:
        dice = question.dice
        if dice.count < _MANY_DICE:
            return roll(question)
        drawn = round(rng.gauss(dice.count * (dice.sides + 1) / 2, spread(dice)))
        return min(dice.highest, max(dice.count, drawn)), "rolled"

    return answer


def shot_odds(shot: Shot) -> Iterator[ShotOdds]:
    source = _dice(shot.seed)
    explosions = crew_hits = stops = samples = 0
    progress = 0.0
    while progress < 1:
        for _ in range(_BATCH):
            step = perform(shot.state, shot.hit, source)
            facts = {type(event.fact) for event in step.events}
            explosions += Exploded in facts
            crew_hits += CrewHit in facts
            stops += not performance(step.state.vehicles[shot.hit.target]).max_speed
        samples += _BATCH
        # Eight made-up samples of each outcome keep a rare event from ending the count early.
        shares = [(count + 8) / (samples + 16) for count in (explosions, crew_hits, stops)]
        needed = max(share * (1 - share) for share in shares) * (4 / shot.margin) ** 2
        progress = min(1.0, samples / needed)
        yield ShotOdds(explosions / samples, crew_hits / samples, stops / samples, samples, progress)


def stop_cause(state: State, target: str) -> str | None:
    vehicle = state.vehicles[target]
    if not engine_share(vehicle)[0]:
        return "engine"
    if not power_share(vehicle)[0]:
        return "power"
    if not performance(vehicle).can_steer:
        return "steering"
    if lacks_driver(state, vehicle):
        return "driver"
    return None if any(vehicle.structure.values()) else "gutted"


def _hits_to_stop(state: State, hit: Hit, source: Source) -> tuple[int, str]:
    for hits in range(1, MOST_HITS + 1):
        state = perform(state, hit, source).state
        if cause := stop_cause(state, hit.target):
            return hits, cause
    return MOST_HITS, "never"


def weak_spots(job: RepeatedHit) -> Iterator[WeakSpots]:
    source = _dice(job.seed)
    aims = {id: replace(job.hit, location=id) for id in job.state.vehicles[job.hit.target].armour}
    stopped_at = [0] * MOST_HITS
    causes: Counter[str] = Counter()
    aimed = dict.fromkeys(aims, 0)
    for done in range(1, job.rounds + 1):
        for _ in range(_ROLLED_PER_ROUND):
            hits, cause = _hits_to_stop(job.state, job.hit, source)
            causes[cause] += 1
            stopped_at[hits - 1] += cause != "never"
        for id, hit in aims.items():
            aimed[id] += _hits_to_stop(job.state, hit, source)[0]
        samples = done * _ROLLED_PER_ROUND
        yield WeakSpots(
            [sum(stopped_at[:hits]) / samples for hits in range(1, MOST_HITS + 1)],
            {cause: count / samples for cause, count in causes.most_common()},
            {id: total / done for id, total in aimed.items()},
            samples,
            done / job.rounds,
        )
