"""Deciding what a file is, without changing it."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from tracker.model.refusal import Refused
from tracker.storage.connection import DAMAGED, Damaged, connect, database_errors, sqlite_uri
from tracker.storage.schema import APPLICATION_ID


def has_campaign_header(path: Path) -> bool:
    """Asks SQLite, since closing a file that was opened any other way drops the process's locks on it."""
    # Immutable, or merely opening another program's database could replay its journal.
    uri = sqlite_uri(path.absolute().as_uri(), "ro") + "&immutable=1"
    with database_errors(path), closing(sqlite3.connect(uri, uri=True)) as file:
        try:
            file.execute("PRAGMA writable_schema = ON")  # which reads the header of a file that is cut short
            return bool(file.execute("PRAGMA application_id").fetchone() == (APPLICATION_ID,))
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname == "SQLITE_NOTADB":
                return False
            raise


def revision_of(path: Path, newest: str, *, thorough: bool = False) -> str | None:
    """The revision of a sound campaign file; None if the file is still empty."""
    with database_errors(path):
        if not path.stat().st_size:
            return None
        if not has_campaign_header(path):
            raise Refused("This is not a campaign file. It was left as it is.").at(file=str(path))
        with closing(connect(path)) as connection:
            check = "integrity_check" if thorough else "quick_check"
            sound = connection.execute(f"PRAGMA {check}(1)").fetchone() == ("ok",)
            if sound and not connection.execute("PRAGMA page_count").fetchone()[0]:
                return None  # its creation was cut short, and has just been rolled back
            listed = connection.execute(
                "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"
            ).fetchone()
            row = (
                sound and listed and connection.execute("SELECT version_num FROM alembic_version").fetchone()
            )
    revision = str(row[0]) if row else ""
    if not re.fullmatch(r"[0-9]{4}", revision) or not int(revision):
        raise Damaged(DAMAGED).at(file=str(path))
    if int(revision) > int(newest):
        refusal = Refused("This campaign was saved by a newer version of the program. It was left as it is.")
        raise refusal.at(file=str(path))
    return revision
