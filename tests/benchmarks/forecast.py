"""The forecast: its pace and memory as the command runs it, and its delays in the window."""

import os
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter
from unittest.mock import patch

import d20
from msgspec.structs import replace
from PySide6.QtCore import QEventLoop

from tests.benchmarks.campaigns import fought
from tests.benchmarks.window import PRESSES, commit_and_repaint, hit_and_undo, p95, seated, timed, wait
from tests.rig import opening_state, ready_encounter
from tracker.files.samples import Encounter, Group
from tracker.model.actions import Attack, Leave
from tracker.odds.forecast import fight
from tracker.odds.forecast.pool import run_forecast
from tracker.odds.forecast.tally import ForecastJob, forecast
from tracker.rules.perform import perform

FIGHTS = 400
TURNS = 3


def six_vehicles(quarry=None, others=None):
    """With no orders they are off the road, where nobody would bring a gun to bear."""
    groups = (
        Group("players", "packhorse", position=60, speed=100, orders=quarry),
        Group("players", "greyhound", count=2, position=70, speed=100, orders=others),
        Group("enemies", "hyena", count=2, position=45, speed=100, orders=others),
        Group("enemies", "scarab", position=50, speed=100, orders=others),
    )
    groups = groups if quarry else tuple(replace(each, position=None, speed=0) for each in groups)
    return opening_state(Encounter("", "", "fair", "silicium", groups))


def actions_in(job, kind):
    """The same seed makes the same actions, so they are counted apart from the timing."""
    count = 0

    def counting(state, action, source):
        nonlocal count
        count += isinstance(action, kind)
        return perform(state, action, source)

    with patch.object(fight, "perform", counting):
        list(forecast(job))
    return count


def pace(_folder):
    rolls, both, one = paces(ForecastJob(six_vehicles(), 1, FIGHTS), Attack, 2, 1)
    yield "Attacks a second on two cores, thousands (d20's rolls)", both, rolls, "k/s"
    yield "The same (on one core)", both, one, "k/s"


def pace_with_orders(_folder):
    for name, state in (
        ("six vehicles with orders", six_vehicles("escape", "hunt")),
        ("the convoy", opening_state(ready_encounter("The convoy"))),
    ):
        rolls, both = paces(ForecastJob(state, 1, FIGHTS), object, 2)
        yield f"Actions a second in {name}, thousands (d20's rolls)", both, rolls, "k/s"


def paces(job, kind, *cores):
    """Of d20, then on each number of cores. The start of the processes is included."""
    attacks = actions_in(job, kind)

    def rate(count, run):
        started = perf_counter()
        run()
        return count / (perf_counter() - started) / 1000

    def roll():
        for _ in range(50_000):
            d20.roll("1d6e6+10")

    turns = [
        (rate(50_000, roll), *(rate(attacks, partial(run_forecast, job, each)) for each in cores))
        for _ in range(TURNS)
    ]
    return map(median, zip(*turns, strict=True))


def memory(_folder):
    def peak(fights):
        peaks = {}

        def look(_so_far):
            children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
            for process in ("self", *children):
                lines = Path("/proc", process, "status").read_text().splitlines()
                peaks[process] = next(int(each.split()[1]) for each in lines if each.startswith("VmHWM"))

        run_forecast(ForecastJob(six_vehicles(), 1, fights), 2, look)
        return sum(peaks.values()) / 1024

    few = peak(300)
    yield "Memory of all processes, 3,000 fights (300)", peak(3000), few, "MB"


def first_figures(folder):
    with seated(fought(folder, 0)) as gm, commit_and_repaint(gm, folder) as baseline:
        gm.press("Ctrl+F")
        panel = gm.screen.forecast

        def change():
            before = panel.result
            gm.context.write(lambda: gm.combat.do(Leave("v6")))
            while panel.result is before:
                gm.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

        pairs = []
        for _ in range(20):
            wait(500)
            changed = timed(gm, change)
            panel.cancel()
            wait(200)
            pairs.append((changed, timed(gm, baseline)))
            gm.press("Ctrl+Z")
    yield (
        "Change of line-up to first figures (a commit and a repaint)",
        *map(median, zip(*pairs, strict=True)),
        "ms",
    )


def attack_meanwhile(folder):
    """Each attack starts the forecast again, and the pause lets it get under way on every core."""
    busy, quiet = [], []
    with seated(fought(folder, 0)) as gm:
        for times in (busy, quiet) * 3:
            gm.press("Ctrl+F")
            wait(1000)
            for _ in range(PRESSES // 6):
                times.append(hit_and_undo(gm)[0])
                wait(150)
                assert gm.screen.forecast.progress.isVisible() == (times is busy)
    yield "Key to attack painted during a forecast, p95 (with none)", p95(busy), p95(quiet), "ms"
