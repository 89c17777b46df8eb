"""Prints each figure beside its baseline from the same run: python -m tests.benchmarks [NAME...]"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import forecast, own_game, phones, rules, start_up, window

BENCHMARKS = {
    "start": start_up.start,
    "hit": window.hit,
    "long": window.long_log,
    "round": window.next_round,
    "rules": rules.hits,
    "sampling": window.while_sampling,
    "forecast": forecast.pace,
    "orders": forecast.pace_with_orders,
    "others": window.others,
    "tap": phones.tap,
    "phones": phones.attack,
    "memory": forecast.memory,
    "figures": forecast.first_figures,
    "meanwhile": forecast.attack_meanwhile,
    "logs": start_up.logs,
    "scrub": window.scrub,
    "library": window.library,
    "import": own_game.importing,
    "pictures": own_game.pictures,
    "deepest": window.deepest,
    "idle": window.idle,
}

with TemporaryDirectory() as folder:
    os.environ["XDG_DATA_HOME"] = folder
    for name in sys.argv[1:] or BENCHMARKS:
        for what, figure, baseline, unit in BENCHMARKS[name](Path(folder)):
            print(
                f"{what:<62}{figure:9.1f} {unit:<4} baseline {baseline:9.1f}  ratio {figure / baseline:6.2f}",
                flush=True,
            )
