"""Connecting to a campaign file in the one way that loses nothing, and saying why when that fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from tracker.model.refusal import N_, Refused


class Unsaved(Refused):
    """The file could not be read or written. The same thing may work once the cause is gone."""


class Replaced(Unsaved):
    """Another program has put something else in the file's place, or has deleted it."""


class Damaged(Refused):
    """The file is a campaign, but not a whole one."""


DAMAGED = N_("The campaign file is damaged. It was left as it is.")
# The program's own queries are valid, so a missing column or a broken constraint is damage too.
_DAMAGE_CODES = ("CORRUPT", "NOTADB", "ERROR", "CONSTRAINT", "MISMATCH")
_CAUSES = {
    "FULL": N_("The disk is full. Free some space, then try again."),
    "READONLY": N_("The campaign file is read-only, or has been moved. Put that right, then try again."),
    "BUSY": N_("Another program is using the campaign file. Try again in a moment."),
    "CANTOPEN": N_(
        "The campaign file cannot be opened. Check that it is there and that its folder is writable."
    ),
    "IOERR": N_("The disk failed or is full. Check it, then try again."),
}


def sqlite_uri(uri: str, mode: str) -> str:
    """SQLite takes no host in a URI, so a network share goes whole into the path."""
    if not uri.startswith("file:///"):
        uri = uri.replace("file://", "file:////", 1)
    return f"{uri}?mode={mode}"


def connect(path: Path, patience: float = 10, mode: str = "rw") -> sqlite3.Connection:
    # No implicit transactions: with them, a failed migration does not roll back.
    connection = sqlite3.connect(
        sqlite_uri(path.absolute().as_uri(), mode), timeout=patience, uri=True, isolation_level=None
    )
    connection.text_factory = _lenient_text
    try:
        # The rollback journal, not WAL: GMs copy the file, and a copy must hold everything.
        # With that journal only EXTRA outlasts a power cut, and on macOS only with fullfsync.
        connection.execute("PRAGMA synchronous = EXTRA")
        connection.execute("PRAGMA fullfsync = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def connect_in_memory() -> sqlite3.Connection:
    connection = sqlite3.connect(":memory:", isolation_level=None)
    connection.text_factory = _lenient_text
    return connection


def _lenient_text(data: bytes) -> str:
    """One bad byte in a name must not fail the query that lists them all."""
    return data.decode(errors="replace")


def make_engine(path: Path, patience: float, *, foreign_keys: bool = True) -> Engine:
    """Each transaction opens the file anew. A kept connection would trust its cache of a replaced file."""

    def prepared() -> sqlite3.Connection:
        connection = connect(path, patience)
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
        return connection

    engine = create_engine("sqlite://", creator=prepared, poolclass=NullPool)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


@contextmanager
def database_errors(path: Path) -> Iterator[None]:
    """Turns a failure of SQLite or of the disk into a refusal that names the file."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = (getattr(cause, "sqlite_errorname", "") + "_").split("_")[1]
        if code in _DAMAGE_CODES:
            raise Damaged(DAMAGED).at(file=str(path)) from error
        text = _CAUSES.get(code, N_("The system says: {reason}"))
        raise Unsaved(text, reason=cause).at(file=str(path)) from error
    except UnicodeDecodeError as error:  # SQLite's own message quotes a damaged schema
        raise Damaged(DAMAGED).at(file=str(path)) from error
    except OSError as error:
        reason = error.strerror or error
        raise Unsaved(N_("The system says: {reason}"), reason=reason).at(file=str(path)) from error
