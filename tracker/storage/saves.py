"""Telling whether a file descends from a given write. Sizes, dates and row counts can all match by chance."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import SystemRandom
from typing import NamedTuple

from tracker.storage import schema
from tracker.storage.connection import Damaged, connect, database_errors


class Save(NamedTuple):
    id: int
    token: int


def last_save(connection: sqlite3.Connection) -> Save:
    return Save(*connection.execute("SELECT max(id), token FROM saves").fetchone())


def next_save(last: Save) -> Save:
    return Save((last.id or 0) + 1, SystemRandom().getrandbits(63))


def has_save(connection: sqlite3.Connection, save: Save) -> bool:
    query = "SELECT token, version_num FROM saves, alembic_version WHERE id = ?"
    return bool(connection.execute(query, [save.id]).fetchone() == (save.token, schema.REVISION))


def is_earlier_copy(copy: Path, campaign: Path) -> bool:
    """Whether the campaign holds all that the copy does."""
    try:
        with database_errors(copy), closing(connect(copy)) as older, closing(connect(campaign)) as newer:
            return has_save(newer, last_save(older))
    except Damaged:
        return False
