"""A real X server, and xdotool's keys and clicks on it."""

import subprocess
import time
from contextlib import contextmanager


@contextmanager
def x_server(monkeypatch):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
        try:
            yield
        finally:
            server.terminate()


def xdotool(*args):
    return subprocess.run(
        ["xdotool", *map(str, args)], capture_output=True, text=True, timeout=60
    ).stdout.strip()


def enter(*texts):
    for text in texts:
        xdotool("type", text)
        xdotool("key", "Return")


def focus(title):
    """With no window manager, the test gives the focus. Then it waits, as a person would."""
    window = xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[-1]
    xdotool("windowfocus", "--sync", window)
    time.sleep(1)
