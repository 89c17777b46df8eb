from itertools import count
from pathlib import Path

from tests.rig import refusal
from tracker.files.script_budget import ScriptBudget


def test_a_pace_that_would_overrun_is_refused_early(monkeypatch):
    clock = count()  # a second passes at each look
    monkeypatch.setattr("tracker.files.script_budget.monotonic", lambda: next(clock))
    quick = ScriptBudget(Path("a.json")).paced([1] * 40)
    for _ in range(40):
        quick()
    slow = ScriptBudget(Path("b.json")).paced([1] * 400)
    assert "55 seconds" in refusal(lambda: [slow() for _ in range(10)])
