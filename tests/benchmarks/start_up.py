"""What is measured in a process of its own: start-up, and opening a long log."""

import subprocess
import sys
from compileall import compile_dir
from pathlib import Path
from statistics import median
from time import time

import tracker
from tests.benchmarks.campaigns import fought

REPORT = """
import os, time

def megabytes():
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM")) / 1024

def painted(app):
    while not any(each.isExposed() for each in app.topLevelWindows()):
        app.processEvents()
    app.processEvents()
    return time.time()

def report(*figures):
    print(*figures, flush=True)
    os._exit(0)
"""
EMPTY = """
import sqlalchemy.orm
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.resize(1366, 768)
window.show()
report(painted(app), megabytes())
"""
# The program calls gc.freeze just before its event loop, which is where these take over.
PROGRAM = """
import gc, sys

def ready():
    from PySide6.QtWidgets import QApplication
    app = QApplication.instance()
    shown = painted(app)
    {then}

gc.freeze = ready
from tracker.cli import main
main(["--db", sys.argv[1]])
"""
COMBAT = PROGRAM.format(then="report(shown, megabytes())")
LOGS = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from tracker.campaign.campaign import Campaign
from tracker.ui.app.application import Application
import tracker.ui.logs.screen

Campaign.combat_to_open = lambda campaign, left: None  # so that Logs has to read the combat itself
app = QApplication(["", "-style", "fusion"])
application = Application(app, "en")
application.settings.clear()  # or it would open on Logs, where the last run left it
application.open(Path(sys.argv[1]))
assert "logs" not in application.window.screens
started, before = painted(app), megabytes()
application.window.go_to("logs")
report(painted(app) - started, megabytes() - before)
"""


def measured(code, *args):
    output = subprocess.check_output([sys.executable, "-c", REPORT + code, *map(str, args)], text=True)
    return [float(each) for each in output.split()]


def started(path, code=COMBAT):
    """Milliseconds to the first paint, and megabytes."""
    before = time()
    shown, megabytes = measured(code, path)
    return 1000 * (shown - before), megabytes


def start(folder):
    path = fought(folder, 200)
    compile_dir(Path(tracker.__file__).parent, quiet=1)  # as an installation does, and as the baseline has
    runs = [(*started(path), *started(path, EMPTY)) for _ in range(11)]
    ours, our_memory, empty, empty_memory = map(median, zip(*runs, strict=True))
    yield "Start to a usable Combat screen (an empty window)", ours, empty, "ms"
    yield "Memory then", our_memory, empty_memory, "MB"


def logs(folder):
    runs = [
        (*measured(LOGS, fought(folder, 20_000)), *measured(LOGS, fought(folder, 2_000))) for _ in range(5)
    ]
    long, long_memory, short, short_memory = map(median, zip(*runs, strict=True))
    yield "Opening 20,000 actions in Logs (2,000)", 1000 * long, 1000 * short, "ms"
    yield "Memory that it adds", long_memory, short_memory, "MB"
