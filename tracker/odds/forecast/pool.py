"""A forecast on every core, for a command, which waits for the end."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen
from threading import Thread

from msgspec import json

from tracker.model.refusal import Refused
from tracker.odds import worker
from tracker.odds.forecast.fight import Opening
from tracker.odds.forecast.tally import Forecast, ForecastJob, merged, shared_out
from tracker.paths import own_command, package_folder

Lines = SimpleQueue[tuple[int, bytes]]


def _relay(number: int, process: Popen[bytes], job: ForecastJob, lines: Lines) -> None:
    """An empty line says that the process has gone."""
    assert process.stdin and process.stdout
    with suppress(OSError, ValueError):
        process.stdin.write(worker.encode_job((number, job)))
        process.stdin.flush()
        for line in process.stdout:
            lines.put((number, line))
    lines.put((number, b""))


def run_forecast(
    job: ForecastJob, cores: int, progress: Callable[[Forecast], object] = lambda _so_far: None
) -> Forecast:
    Opening(job.state, job.hp)  # refuses a line-up with one side before any process starts
    lines: Lines = SimpleQueue()
    shares: dict[int, Forecast] = {}
    whole = Forecast()
    with ExitStack() as stack:
        for number, share in enumerate(shared_out(job, cores)):
            process = stack.enter_context(
                Popen(own_command(worker.FLAG), stdin=PIPE, stdout=PIPE, cwd=package_folder())
            )
            stack.callback(process.kill)
            Thread(target=_relay, args=(number, process, share, lines), daemon=True).start()
        while whole.progress < 1:
            number, line = lines.get()
            if not line.endswith(b"\n"):
                raise Refused("A process that was sampling stopped before the end.")
            _number, result = json.decode(line, type=tuple[int, Forecast | str])
            if isinstance(result, str):
                raise Refused("{cause}", cause=result)
            shares[number] = result
            progress(whole := merged(shares.values(), job.fights))
    return whole
