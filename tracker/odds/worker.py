"""Samples in a process of its own, since a thread would share the window's interpreter lock.

It reads one job a line and writes one result a line. A new job, or `null`, drops the current one.
"""

import os
import pickle
import sys
from base64 import b64decode, b64encode
from queue import SimpleQueue
from threading import Thread
from time import monotonic
from typing import BinaryIO

from msgspec import json

from tracker.odds.sampling import OneHit, RepeatedHit, ShotOdds, WeakSpots, shot_odds, weak_spots

FLAG = "--odds-worker"
Job = tuple[int, OneHit | RepeatedHit | None]
Result = tuple[int, ShotOdds | WeakSpots]
_REPORT_EVERY = 0.2


def encode_job(job: Job) -> bytes:
    """Pickled, since a state has no file format. It only ever goes to the program's own child."""
    return b64encode(pickle.dumps(job)) + b"\n"


def decode_job(line: bytes) -> Job:
    job: Job = pickle.loads(b64decode(line))
    return job


def serve(jobs: BinaryIO, results: BinaryIO) -> None:
    lines: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        for line in jobs:
            lines.put(line)
        lines.put(b"")

    Thread(target=listen, daemon=True).start()
    while line := lines.get():
        number, job = decode_job(line)
        if job is None or not lines.empty():
            continue
        reported = monotonic()
        for result in shot_odds(job) if isinstance(job, OneHit) else weak_spots(job):
            if not lines.empty():
                break
            if result.progress == 1 or monotonic() - reported > _REPORT_EVERY:
                results.write(json.encode((number, result)) + b"\n")
                results.flush()
                reported = monotonic()


def main() -> int:
    if sys.platform != "win32":
        os.nice(10)
    # By descriptor: a windowed build has the pipes but no sys.stdin.
    serve(os.fdopen(0, "rb"), os.fdopen(1, "wb"))
    return 0
