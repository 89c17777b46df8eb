import os
import runpy
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tracker.campaign.campaign import Campaign
from tracker.text.language import set_language

os.environ["QT_QPA_PLATFORM"] = os.environ.get("TRACKER_TEST_PLATFORM", "offscreen")
if os.name == "nt":  # offscreen, Qt does not look there by itself
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("TRACKER_EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
MESSAGES = runpy.run_path(str(Path(__file__).parent.parent / ".ci" / "messages.py"))
MESSAGES["compile_all"]()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own, and speaks English."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / "data" / name)
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")
    yield tmp_path / "data" / "vehicle-tracker"
    set_language("en")


@pytest.fixture
def campaign(tmp_path):
    with closing(Campaign(tmp_path / "campaign.sqlite", patience=0.05)) as opened:
        yield opened


@pytest.fixture
def gm(qapp, qtbot, tmp_path):
    """A GM in front of the window, on a new campaign file."""
    from tests.ui.driver import GameMaster

    master = GameMaster(qapp, qtbot, tmp_path / "campaign.sqlite")
    yield master
    master.quit()


@pytest.fixture(scope="session")
def qapp_args():
    return ["vehicle-tracker", "-style", "fusion"]
