"""The `forecast` command."""

import json
import sys
from argparse import Namespace
from random import Random

from tracker.cli.output import Output
from tracker.files.disk import about
from tracker.files.script import play_file
from tracker.files.script_budget import ScriptBudget
from tracker.model import limits
from tracker.model.refusal import Refused
from tracker.odds.forecast.pool import run_forecast
from tracker.odds.forecast.tally import Forecast, ForecastJob
from tracker.odds.worker import core_count
from tracker.reports import forecast as words
from tracker.reports.plain import one_line
from tracker.text.language import labelled, percent

_MOST = {"fights": limits.FIGHTS, "rounds": limits.FORECAST_ROUNDS, "hp": limits.FIGURE}


def _show_progress(so_far: Forecast) -> None:
    if sys.stderr and sys.stderr.isatty():
        print(f"\r{percent(so_far.progress) if so_far.progress < 1 else '':8}\r", end="", file=sys.stderr)


def forecast(args: Namespace, output: Output) -> int:
    for name, most in _MOST.items():
        if not 1 <= (value := getattr(args, name)) <= most:
            raise Refused("{value} is not from {low} to {high}.", "--" + name, value=value, low=1, high=most)
    budget = ScriptBudget(args.script)
    with budget.enforced():
        state = play_file(args.script, args.seed, budget, keeps_log=False).steps[-1].state
    job = ForecastJob(state, Random(args.seed).getrandbits(63), args.fights, args.rounds, args.hp)
    with about(args.script):
        result = run_forecast(job, core_count(), _show_progress)
    if args.json:
        output.line(json.dumps(words.forecast_document(state, result), ensure_ascii=False))
        return 0
    lines = [labelled(each.name, each.text) for each in words.risks(state, result)]
    verdict = words.verdict(result), words.length(result)
    output.line(
        "\n".join([*map(one_line, lines), "", *verdict, "", *words.assumptions(job), words.tactics(job)])
    )
    return 0
