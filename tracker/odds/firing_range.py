"""A firing range: one fresh vehicle with every seat taken."""

from collections import deque
from random import Random

from msgspec.structs import asdict, replace

from tracker.model.actions import Begin, Hit
from tracker.model.answers import wait
from tracker.model.design import Design
from tracker.model.options import Options
from tracker.model.state import Person, State, default_crew, unscathed
from tracker.odds.exact import exact_odds
from tracker.odds.sampling import Shot, shot_odds
from tracker.rules.perform import perform

TARGET = "target"


def firing_range(design: Design, options: Options) -> State:
    seats = design.of_kind("seat")
    crew = {each.id: Person(id=each.id, name=each.label, vehicle=TARGET, seat=each.id) for each in seats}
    people = tuple((crew | {each.id: each for each in default_crew(design, TARGET)}).values())
    vehicle = replace(unscathed(design), id=TARGET)
    return perform(State(), Begin((vehicle,), people, options), wait).state


def fresh_odds(design: Design, hit: Hit, seed: int | None) -> dict[str, float]:
    state = firing_range(design, Options())
    sampled = deque(shot_odds(Shot(state, hit, Random(seed).getrandbits(32))), maxlen=1)[0]
    figures = asdict(exact_odds(state, hit)) | asdict(sampled)
    return {name: round(value, 12) for name, value in figures.items() if name != "progress"}
