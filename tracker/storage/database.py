"""An open campaign file, and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, event, insert

from tracker.model.refusal import N_, Refused
from tracker.paths import shipped
from tracker.storage import backups, schema
from tracker.storage.combat_rows import CombatRows
from tracker.storage.connection import (
    DAMAGED,
    Damaged,
    Replaced,
    Unsaved,
    connect,
    database_errors,
    make_engine,
)
from tracker.storage.inspection import has_campaign_header, revision_of
from tracker.storage.mirror import Mirror, Statement
from tracker.storage.picture_rows import PictureRows
from tracker.storage.record_rows import RecordRows
from tracker.storage.saves import Save, has_save, last_save, next_save

_REPLACED = N_("Another program has replaced the campaign file. Nothing is being saved.")
_DELETED = N_("The campaign file has been deleted or moved. Nothing is being saved.")
_ADD_SAVE = insert(schema.saves)


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.combats = CombatRows(connection)
        self.records = RecordRows(connection)
        self.pictures = PictureRows(connection)


class Database:
    """An open campaign. It writes only to a file that holds its last write, and can read a mirror."""

    def __init__(self, path: Path, *, create: bool, patience: float, mirrored: bool = False) -> None:
        _prepare(path, create)
        self._patience = patience
        self._mirror = Mirror() if mirrored else None
        self._open: Transaction | None = None
        self._open_writes = False
        self._written: list[Statement] = []
        self._use(path)
        with database_errors(path), closing(connect(path, patience)) as file:
            file.execute("BEGIN")
            self._save = last_save(file)
            # The quick check at opening leaves out the indexes, and a bad one hides rows.
            self.has_bad_index = file.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",)
            if self._mirror:
                self._mirror.copy_from(file)

    def _use(self, path: Path) -> None:
        self.path = path
        self.is_replaced = False
        self._reader = make_engine(path, self._patience)
        self._writer = self._reader.execution_options(writes=True)
        if self._mirror:
            event.listen(self._writer, "after_cursor_execute", self._note_write, named=True)

    def _note_write(self, statement: str, parameters: Any, **_others: Any) -> None:
        if statement.startswith(("INSERT", "UPDATE", "REINDEX")):
            self._written.append((statement, parameters))

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[Transaction]:
        """Begins a transaction, or joins the one that is open."""
        if self._open:
            assert self._open_writes or not writes, "a write inside a read would miss the mirror"
            yield self._open
            return
        try:
            with database_errors(self.path), self._writing() if writes else self._reading() as connection:
                self._open, self._open_writes = Transaction(connection), writes
                yield self._open
        finally:
            self._open = None

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with ExitStack() as stack:
            try:
                connection = self._own_file(stack, writes=False)
            except Replaced:
                if self._mirror is None:
                    raise
                connection = stack.enter_context(self._mirror.engine.connect())
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        self._written = []
        with ExitStack() as stack:
            connection = self._own_file(stack, writes=True)
            save = next_save(self._save)
            yield connection
            connection.execute(_ADD_SAVE, save._asdict())
        self._save = save
        if self._mirror:
            self._mirror.repeat(self._written)

    def _own_file(self, stack: ExitStack, *, writes: bool) -> Connection:
        """Begins a transaction on the file, if it is this one's, or has only been added to since."""
        latest = self._save
        try:
            with database_errors(self.path):
                connection = stack.enter_context((self._writer if writes else self._reader).begin())
                file = connection.connection.dbapi_connection
                assert isinstance(file, sqlite3.Connection)
                latest = last_save(file)
                self.is_replaced = not has_save(file, self._save)
        except Damaged:
            self.is_replaced = True
        except Unsaved:
            if self.path.is_file():
                raise
            self.is_replaced = True
        if self.is_replaced:
            raise Replaced(self.why_replaced).at(file=str(self.path))
        if latest != self._save:
            self._catch_up(latest)
        return connection

    def _catch_up(self, latest: Save) -> None:
        """With what another process has added. A connection that is writing cannot be copied from."""
        if self._mirror:
            with closing(connect(self.path, self._patience)) as file:
                self._mirror.copy_from(file)
        self._save = latest

    @property
    def why_replaced(self) -> str:
        return _REPLACED if self.path.is_file() else _DELETED

    def was_replaced(self) -> bool:
        """Checks whether the file was replaced; a lock does not count."""
        with suppress(Unsaved), self.transaction():
            pass
        return self.is_replaced

    def rebuild_indexes(self) -> None:
        if self.has_bad_index:
            with self.transaction(writes=True) as tx:
                tx.connection.exec_driver_sql("REINDEX")
            self.has_bad_index = False

    def copy_to(self, target: Path) -> None:
        """This one's own version, whatever has become of the file."""
        if self._mirror and self.was_replaced():
            backups.write_copy(self._mirror.connection, target)
        else:
            backups.copy(self.path, target)

    def move_to(self, target: Path) -> None:
        """Goes on in a copy, and leaves the file alone."""
        self.copy_to(target)
        self._use(target)

    def close(self) -> None:
        if self._mirror:
            self._mirror.close()
            self._mirror = None


def _prepare(path: Path, create: bool) -> None:
    with database_errors(path):
        if path.is_dir():
            raise Refused("This is a folder, not a file.").at(file=str(path))
        if not path.exists():
            if not create:
                raise Refused("There is no such file or folder.").at(file=str(path))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
        elif not has_campaign_header(path) and backups.backups_of(path):
            raise Damaged(DAMAGED).at(file=str(path))  # it has backups, so it was a campaign once
    revision = revision_of(path, schema.REVISION)
    if revision is None and not create:
        raise Refused("This is not a campaign file. It was left as it is.").at(file=str(path))
    if revision != schema.REVISION:
        from tracker.storage.migrate import upgrade

        if revision:
            backups.back_up(path, "migration")
        upgrade(path, shipped("migrations"))
