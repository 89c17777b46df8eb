"""The queries on combats and their entries."""

from time import time
from typing import Literal, NamedTuple, get_args

from sqlalchemy import Connection, bindparam, insert, select, update

from tracker.storage.checksums import Integrity, as_bytes, checksum, integrity, is_a_time, unexamined
from tracker.storage.schema import DOCUMENT_VERSION, combats, entries

Status = Literal["prepared", "running", "finished"]


class CombatRow(NamedTuple):
    id: int
    name: str
    status: Status
    head: int
    round: int
    created: float
    updated: float
    binned: bool
    detached: bool
    aims: str
    returned: str
    settings: str = ""  # empty until the combat is opened

    @property
    def is_sound(self) -> bool:
        """SQLite would hand back a value of any type."""
        texts, numbers = (self.name, self.aims, self.returned, self.settings), (self.head, self.round)
        return (
            self.status in get_args(Status)
            and all(isinstance(each, str) for each in texts)
            and all(isinstance(each, int) for each in numbers)
            and is_a_time(self.created)
            and is_a_time(self.updated)
        )


class EntryRow(NamedTuple):
    id: int
    parent: int | None
    before: int | None
    action: bytes
    events: bytes
    checksum: int | None
    combat: int

    @property
    def computed(self) -> int:
        return checksum((self.combat, self.parent, self.before), self.action, self.events)

    @property
    def integrity(self) -> Integrity:
        return integrity(self.checksum, self.computed)


_ENTRIES = select(
    *entries.c["id", "parent", "before"],
    as_bytes(entries.c.action),
    as_bytes(entries.c.events),
    entries.c.checksum,
    entries.c.combat,
)
_COMBATS = select(*combats.c[CombatRow._fields])
_ADD_ENTRY = insert(entries)
_CHANGE = update(combats).where(
    combats.c.id == bindparam("was_id"),
    combats.c.head.is_not_distinct_from(bindparam("was_head")),
    combats.c.status == bindparam("was_status"),
    combats.c.binned == bindparam("was_binned"),
)


def _columns(row: CombatRow) -> dict[str, object]:
    columns = row._asdict() | {"head": row.head or None}
    columns["checksum"] = checksum(columns.values())
    del columns["id"]  # setting it would have SQLite look through every entry that refers to it
    return columns


class CombatRows:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute

    def all(self) -> list[CombatRow]:
        """The newest first."""
        return [CombatRow(*row) for row in self._run(_COMBATS.order_by(combats.c.id.desc()))]

    def get(self, id: int) -> CombatRow | None:
        row = self._run(_COMBATS.where(combats.c.id == id)).first()
        return CombatRow(*row) if row else None

    def add(self, name: str, status: Status) -> CombatRow:
        """With no head yet: the caller gives it one in the same transaction."""
        now = time()
        new = CombatRow(0, name, status, 0, 1, now, now, False, False, "{}", "{}")
        key = self._run(insert(combats), {**new._asdict(), "id": None, "head": None}).lastrowid
        return new._replace(id=key)

    def change(self, was: CombatRow, now: CombatRow) -> bool:
        """False if the combat is no longer as it was read."""
        expected = {
            "was_id": was.id,
            "was_head": was.head or None,
            "was_status": was.status,
            "was_binned": was.binned,
        }
        return self._run(_CHANGE, _columns(now) | expected).rowcount == 1

    def overwrite(self, row: CombatRow) -> None:
        self._run(update(combats).where(combats.c.id == row.id), _columns(row))

    def entries(self, combat: int) -> list[EntryRow]:
        query = _ENTRIES.where(entries.c.combat == combat).order_by(entries.c.id)
        return list(map(EntryRow._make, self._run(query)))

    def failed(self) -> set[int]:
        """The combats whose own checksum, or an entry's, fails."""
        rows = self._run(_COMBATS.add_columns(combats.c.checksum))
        ids = {row[0] for *row, stored in rows if stored != checksum(row)}
        return ids | {each.combat for each in self._failed_entries()}

    def accept_failed(self) -> None:
        """Marks the entries whose checksum fails as unexamined, once the GM has been told."""
        for entry in self._failed_entries():
            self._run(
                update(entries).where(entries.c.id == entry.id), {"checksum": unexamined(entry.computed)}
            )

    def _failed_entries(self) -> list[EntryRow]:
        return [each for each in map(EntryRow._make, self._run(_ENTRIES)) if each.integrity == "failed"]

    def add_entry(self, combat: int, parent: int | None, before: int | None, action: str, events: str) -> int:
        row = {"combat": combat, "parent": parent, "before": before, "action": action, "events": events}
        row["checksum"] = checksum((combat, parent, before), action.encode(), events.encode())
        return self._run(_ADD_ENTRY, {**row, "created": time(), "version": DOCUMENT_VERSION}).lastrowid
