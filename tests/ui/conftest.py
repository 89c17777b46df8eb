import pytest

from tests.rig import script


@pytest.fixture
def rig(gm):
    """Two test rigs on the table, with “a” as the target and “b” as an attacker that types its dice."""
    document = script(people=[{"id": "ace", "vehicle": "b", "seat": "wheel"}])
    document["vehicles"][1]["side"] = "players"
    gm.play(document)
    gm.press("F1", "Shift+F2", "D")
    gm.inputs = 0
    return gm
