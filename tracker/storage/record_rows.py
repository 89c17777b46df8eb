"""The queries on records and their revisions."""

from collections.abc import Collection
from time import time
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from tracker.storage.checksums import as_bytes, checksum, is_a_time
from tracker.storage.connection import DAMAGED, Damaged
from tracker.storage.schema import DOCUMENT_VERSION, records, revisions


class RecordRow(NamedTuple):
    id: int
    head: int
    binned: bool
    combat: int | None
    name: str
    body: bytes
    checksum: int | None

    @property
    def checksum_matches(self) -> bool:
        return isinstance(self.name, str) and self.checksum == checksum(self.body or b"")


class RevisionRow(NamedTuple):
    id: int
    parent: int | None
    created: float
    edit: str
    subject: str


_COLUMNS = select(
    records.c.id,
    records.c.head,
    records.c.binned,
    records.c.combat,
    revisions.c.name,
    as_bytes(revisions.c.body),
    revisions.c.checksum,
)
_CURRENT = _COLUMNS.outerjoin_from(
    records, revisions, (records.c.head == revisions.c.id) & (revisions.c.record == records.c.id)
)


class RecordRows:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute

    def all(self, kind: str) -> list[RecordRow]:
        return [RecordRow(*row) for row in self._run(_CURRENT.where(records.c.kind == kind))]

    def get(self, id: int) -> RecordRow:
        row = self._run(_CURRENT.where(records.c.id == id)).first()
        if row is None:
            raise Damaged(DAMAGED)
        return RecordRow(*row)

    def versions(self, id: int) -> list[RecordRow]:
        """The record as it stood at each of its revisions, the newest first."""
        query = _COLUMNS.add_columns(revisions.c.id).join_from(
            records, revisions, revisions.c.record == records.c.id
        )
        rows = self._run(query.where(records.c.id == id).order_by(revisions.c.id.desc()))
        return [RecordRow(*row)._replace(head=revision) for *row, revision in rows]

    def release(self, combat: int, still_held: Collection[int]) -> None:
        held = (records.c.combat == combat) & records.c.id.not_in(still_held)
        self._run(update(records).where(held), {"combat": None})

    def add(self, kind: str) -> int:
        return self._run(insert(records), {"kind": kind, "binned": False}).lastrowid

    def change(self, id: int, **columns: int | None) -> None:
        self._run(update(records).where(records.c.id == id), columns)

    def revise(self, id: int, parent: int | None, edit: str, subject: str, name: str, body: str) -> int:
        row = {"record": id, "parent": parent, "edit": edit, "subject": subject, "name": name, "body": body}
        row["checksum"] = checksum(body.encode())
        head = self._run(insert(revisions), {**row, "created": time(), "version": DOCUMENT_VERSION}).lastrowid
        self.change(id, head=head)
        return head

    def revisions(self, id: int) -> list[RevisionRow]:
        columns = [revisions.c[field] for field in RevisionRow._fields]
        query = select(*columns).where(revisions.c.record == id).order_by(revisions.c.id)
        return [RevisionRow(*row) for row in self._run(query) if is_a_time(row.created)]
