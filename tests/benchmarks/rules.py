"""Whole hits a second in the rules, with the dice of the sampled odds."""

from time import perf_counter

import d20

from tests.rig import SILICIUM
from tracker.files.samples import sample_designs
from tracker.model.actions import Hit
from tracker.odds.firing_range import TARGET, firing_range
from tracker.odds.sampling import quick_dice
from tracker.rules.perform import perform

COUNT = 1000
TURNS = 101  # short and alternating, since the machine’s speed drifts


def hits(_folder):
    """The baseline's own damage, 10 and an open die, on a fresh Coursier: every hit goes through."""
    state, hit = firing_range(sample_designs()["coursier"], SILICIUM), Hit(TARGET, damage=10)
    source = quick_dice(1)

    def rate(run):
        started = perf_counter()
        for _ in range(COUNT):
            run()
        return COUNT / (perf_counter() - started) / 1000

    pairs = [
        (rate(lambda: perform(state, hit, source)), rate(lambda: d20.roll("1d6e6+10"))) for _ in range(TURNS)
    ]
    yield (
        "Whole hits a second, thousands (d20's rolls)",
        *sorted(pairs, key=lambda pair: pair[0] / pair[1])[TURNS // 2],
        "k/s",
    )
