"""An open campaign file, and its transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection

from tracker.model.refusal import Refused
from tracker.paths import shipped
from tracker.storage import backups, schema
from tracker.storage.combat_rows import CombatRows
from tracker.storage.connection import DAMAGED, Damaged, Unsaved, explained, make_engine
from tracker.storage.inspection import has_campaign_header, revision_of
from tracker.storage.record_rows import RecordRows


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.combats = CombatRows(connection)
        self.records = RecordRows(connection)


class Database:
    def __init__(self, path: Path, *, create: bool, patience: float) -> None:
        self.path = path
        _prepare(path, create)
        self._engine = make_engine(path, patience)
        self._writer = self._engine.execution_options(writes=True)

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[Transaction]:
        try:
            with explained(self.path), (self._writer if writes else self._engine).begin() as connection:
                yield Transaction(connection)
        except Unsaved:
            # A connection remembers that its file was read-only or gone; the next try takes a new one.
            self._engine.dispose()
            raise

    def close(self) -> None:
        self._engine.dispose()


def _prepare(path: Path, create: bool) -> None:
    with explained(path):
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
