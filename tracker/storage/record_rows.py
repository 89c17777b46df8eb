"""The queries on records and their revisions."""

from time import time
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from tracker.storage.schema import DOCUMENT_VERSION, records, revisions


class RecordRow(NamedTuple):
    id: int
    head: int
    binned: bool
    combat: int | None
    name: str
    body: str


class RevisionRow(NamedTuple):
    id: int
    parent: int | None
    created: float
    edit: str
    subject: str


_CURRENT = select(
    records.c.id, records.c.head, records.c.binned, records.c.combat, revisions.c.name, revisions.c.body
).join_from(records, revisions, records.c.head == revisions.c.id)


class RecordRows:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute

    def all(self, kind: str) -> list[RecordRow]:
        return [RecordRow(*row) for row in self._run(_CURRENT.where(records.c.kind == kind))]

    def get(self, id: int) -> RecordRow:
        return RecordRow(*self._run(_CURRENT.where(records.c.id == id)).one())

    def add(self, kind: str) -> int:
        return self._run(insert(records), {"kind": kind, "binned": False}).lastrowid

    def change(self, id: int, **columns: int | None) -> None:
        self._run(update(records).where(records.c.id == id), columns)

    def revise(self, id: int, parent: int | None, edit: str, subject: str, name: str, body: str) -> int:
        row = {"record": id, "parent": parent, "edit": edit, "subject": subject, "name": name, "body": body}
        head = self._run(insert(revisions), {**row, "created": time(), "version": DOCUMENT_VERSION}).lastrowid
        self.change(id, head=head)
        return head

    def revisions(self, id: int) -> list[RevisionRow]:
        columns = [revisions.c[field] for field in RevisionRow._fields]
        query = select(*columns).where(revisions.c.record == id).order_by(revisions.c.id)
        return [RevisionRow(*row) for row in self._run(query)]
