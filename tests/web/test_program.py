"""The real program, in a process of its own."""

import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from tests.web.phone import Phone
from tests.web.table import LOOPBACK
from tracker.model.actions import Attack
from tracker.model.facts import answers_of


@contextmanager
def program(path):
    """Yields the link that it prints, and ends with a kill."""
    command = [sys.executable, "-m", "tracker", "--db", path, "--phones", "127.0.0.1:0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as running:
        try:
            yield running.stdout.readline().strip()
        finally:
            running.kill()


def test_a_kill_in_mid_action_loses_nothing_that_a_phone_was_shown(table):
    cookie, path, combat = table.player("Marie").cookie, table.campaign.path, table.combat.id
    table.close()

    @contextmanager
    def marie_until_killed():
        with program(path) as link, closing(Phone(link, lambda: None, cookie=cookie)) as marie:
            yield marie

    with marie_until_killed() as marie:
        marie.choose("Autocannon", "Hyena", own_dice=True)
        marie.type_die(23)
        shown = marie.roll
    with marie_until_killed() as marie:
        assert marie.roll == shown
        marie.type_die(11)
        shown = marie.page["story"]
    with marie_until_killed() as marie:
        assert (marie.page["story"], marie.ask) == (shown, {})
    step = table.campaign.combat(combat).steps[-1]
    assert isinstance(step.action, Attack)
    assert {23, 11} <= {each.value for each in answers_of(step.events)}


@pytest.mark.parametrize("phones", [False, True])
def test_the_servers_libraries_load_only_when_phones_are_on(tmp_path, phones):
    code = f"""
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from tracker.ui.app.application import Application
from tracker.web.address import Address

application = Application(QApplication([]))
application.open(Path(sys.argv[1]))
if {phones}:
    application.window.phone_service().start(Address{tuple(LOOPBACK)})
print(sorted({{"aiohttp", "PySide6.QtNetwork"}} & set(sys.modules)), "segno" in sys.modules and not {phones})
application.close()
"""
    said = subprocess.check_output([sys.executable, "-c", code, tmp_path / "c.sqlite"], text=True)
    assert said.strip() == ("['PySide6.QtNetwork', 'aiohttp'] False" if phones else "[] False")
