import os
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tests.ambush import ambush
from tests.rig import BEGIN, do, fail_next_write, refusal, run, script, sql
from tracker.campaign.campaign import Campaign
from tracker.model.actions import NextRound, Note
from tracker.paths import shipped
from tracker.storage import schema
from tracker.storage.connection import sqlite_uri

ODD_NAME = "é #%.sqlite" if os.name == "nt" else "é ?#%.sqlite"


def test_the_tables_equal_what_the_migrations_make(campaign):
    with campaign.database.transaction() as tx:
        assert compare_metadata(MigrationContext.configure(tx.connection), schema.metadata) == []
    assert ScriptDirectory(shipped("migrations")).get_current_head() == schema.REVISION


def test_a_plain_copy_of_an_open_file_holds_everything(campaign, tmp_path):
    campaign.new_combat("x", BEGIN, running=True).do(NextRound())
    with closing(Campaign(shutil.copy(campaign.path, tmp_path / ODD_NAME))) as copy:
        assert copy.latest_open().state.round == 2
        with copy.database.transaction() as tx:
            pragmas = [
                tx.connection.exec_driver_sql(f"PRAGMA {name}").scalar()
                for name in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
            ]
    assert pragmas == ["delete", 3, 1, 1]


def foreign(path):
    path.unlink()
    sql(path, "PRAGMA journal_mode = WAL", "CREATE TABLE alembic_version (version_num)")


def overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("Dear diary"), "not a campaign file"),
        (foreign, "not a campaign file"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '0099'"), "newer version"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (overwritten, "damaged"),
        (lambda path: sql(path, "DROP TABLE alembic_version"), "damaged"),
    ],
    ids=["text", "foreign", "newer", "cut short", "overwritten", "no revision"],
)
def test_a_bad_file_is_refused_named_and_left_byte_for_byte(campaign, spoil, message):
    ambush(campaign)
    campaign.close()
    spoil(campaign.path)
    before = {each: each.read_bytes() for each in campaign.path.parent.iterdir()}
    told = refusal(Campaign, campaign.path)
    assert told.startswith(str(campaign.path))
    assert message in told
    assert {each: each.read_bytes() for each in campaign.path.parent.iterdir()} == before


def test_a_garbled_entry_is_damage_and_not_a_traceback(campaign):
    id = campaign.new_combat("x", BEGIN).id
    sql(campaign.path, "UPDATE entries SET events = '[[0, 1'")
    with closing(Campaign(campaign.path)) as again:
        assert "damaged" in refusal(again.combat, id)


@pytest.mark.parametrize(
    ("pragma", "message"), [("max_page_count = 1", "disk is full"), ("query_only = 1", "read-only")]
)
def test_a_failed_write_changes_nothing_and_play_goes_on(campaign, pragma, message):
    combat, note = campaign.new_combat("x", BEGIN, running=True), Note("x" * 9000)
    fail_next_write(campaign, pragma)
    assert message in refusal(combat.do, note)
    assert len(combat.steps) == 1
    combat.do(note)
    combat.reload()
    assert len(combat.steps) == 2


@pytest.mark.parametrize(
    "statements", [["BEGIN EXCLUSIVE"], ["BEGIN", "SELECT * FROM entries"]], ids=["writer", "reader"]
)
def test_a_locked_file_changes_nothing_and_play_goes_on(campaign, statements):
    combat = campaign.new_combat("x", BEGIN, running=True)
    with closing(sqlite3.connect(campaign.path, isolation_level=None)) as other:
        for statement in statements:
            other.execute(statement)
        assert "Another program" in refusal(combat.do, NextRound())
    combat.do(NextRound())
    combat.reload()
    assert combat.state.round == 2


def test_a_network_share_has_no_host_in_its_uri():
    assert sqlite_uri("file://nas/games/c%201.sqlite", "rw") == "file:////nas/games/c%201.sqlite?mode=rw"
    assert sqlite_uri("file:///C:/games/c.sqlite", "rw") == "file:///C:/games/c.sqlite?mode=rw"


def test_an_interrupted_script_leaves_no_part_of_its_combat(campaign):
    played, left = run(script(*[do("next_round")] * 5)), iter(range(3))

    def interrupt():
        if next(left, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        campaign.save_played(played, interrupt)
    assert (campaign.combats(), sql(campaign.path, "SELECT * FROM entries")) == ([], [])
