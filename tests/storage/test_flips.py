"""No flipped bit changes what is read without a word."""

import os
import subprocess
import sys
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from tests.rig import RIG, SILICIUM, sql
from tracker.campaign.campaign import Campaign
from tracker.campaign.corruption import all_damage, known_damage, salvage
from tracker.model.actions import Note
from tracker.model.refusal import Refused
from tracker.storage.backups import back_up
from tracker.storage.connection import connect
from tracker.storage.inspection import has_campaign_header

FLIPS = int(os.environ.get("TRACKER_FLIPS", 150))


@pytest.fixture
def path(tmp_path):
    with closing(Campaign(path := tmp_path / "c.sqlite")) as campaign:
        campaign.add_ruleset(SILICIUM)
        campaign.designs.set_binned(campaign.add_design(RIG), True)
        van = campaign.enlist(campaign.add_design(RIG).body, "Bess", crewed=True)
        campaign.vehicles.save(van, van.body.as_new(), "mend", "Bess")
        combat = campaign.first_hit()
        for text in ("one", "two", "three"):
            combat.do(Note(text))
        combat.undo()
    sql(path, "VACUUM")
    return path


def contents(campaign):
    """All that a GM could come to see."""
    stores = (campaign.designs, campaign.vehicles, campaign.people, campaign.rulesets)
    found = []
    for binned in (False, True):
        for store in stores:
            found += [
                (each.id, each.name, each.combat, each.body, store.history(each))
                for each in store.all(binned=binned)
            ]
        for row in campaign.combats(binned=binned):
            combat = campaign.combat(row.id)
            found.append((row, list(combat.steps), combat.redo_step))
    return found


def test_a_flipped_bit_is_said_or_changes_nothing(path, tmp_path):
    with closing(Campaign(path)) as campaign:
        whole = contents(campaign)
    outcomes, rng = Counter(), Random(1)
    for _flip in range(FLIPS):
        data = bytearray(path.read_bytes())
        data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        (flipped := tmp_path / "flipped.sqlite").write_bytes(data)
        try:
            with closing(Campaign(flipped)) as campaign:
                outcomes[
                    "named"
                    if known_damage(campaign)
                    else "harmless"
                    if contents(campaign) == whole
                    else "silent"
                ] += 1
        except Refused:
            outcomes["refused"] += 1
    print(dict(outcomes))
    assert (outcomes["silent"], outcomes["named"] > 0) == (0, True)


def test_a_ruleset_whose_kind_is_damaged_is_named_and_comes_back(path):
    sql(path, "UPDATE records SET kind = 'rulesed' WHERE kind = 'ruleset'")
    with closing(Campaign(path)) as campaign:
        assert known_damage(campaign) == ["the rules “L’Âge du Silicium (2)”"]
        salvage(campaign)
        assert (all_damage(campaign), len(campaign.rulesets.all())) == ([], 1)


def test_one_letter_is_said_on_standard_error_with_the_backup(path):
    back_up(path, "start")
    sql(path, """UPDATE revisions SET body = replace(body, '"equipment"', '"equipmend"') WHERE id = 3""")
    done = subprocess.run(
        [sys.executable, "-m", "tracker", "log", "--db", path], capture_output=True, encoding="utf-8"
    )
    assert ("Damaged: the design" in done.stderr, ".backups" in done.stderr) == (True, True)


@pytest.mark.skipif(os.name == "nt", reason="POSIX locks")
def test_looking_at_the_header_keeps_the_processes_locks(path, tmp_path):
    code = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with closing(connect(path)) as writing:
        writing.execute("BEGIN IMMEDIATE")
        assert has_campaign_header(path)
        assert b"locked" in subprocess.run([sys.executable, "-c", code, path], capture_output=True).stderr
