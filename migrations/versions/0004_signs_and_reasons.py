"""Settings, pictures, a checksum of every column, and as data what was told from a name or a citation."""

import json
import re
import unicodedata
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

SIGNS = {
    "fire": r"\b(?:fire|feu|flammes|flames|burning|ablaze|blaze|incendie|inferno|brasier)\b",
    "smoke": r"\b(?:smoke|smoking|fumee|fumigene)",
}
NOT_BURNING = r"(?:under|hold|holding|cease|covering|suppressive|sous le|cessez le)[ -](?:fire|feu)"
COMBAT = "id name status head round created updated binned detached aims returned settings"
# For each table, the plain columns and the documents that its checksum covers.
COVERED: dict[str, tuple[list[str], list[str]]] = {
    "combats": (COMBAT.split(), []),
    "records": (["id", "kind", "head", "binned", "combat"], []),
    "entries": (["combat", "parent", "before"], ["action", "events"]),
    "revisions": (["record", "parent", "created", "edit", "subject", "name"], ["body"]),
}
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)


def upgrade() -> None:
    """A damaged row is left as it is, and is reported when it is read."""
    op.add_column("combats", sa.Column("settings", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "pictures",
        sa.Column("id", sa.Text),
        sa.Column("data", sa.LargeBinary, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_pictures"),
    )
    connection = op.get_bind()
    read = 'SELECT id, parent, "before", CAST(action AS BLOB), CAST(events AS BLOB), checksum FROM entries'
    write = "UPDATE entries SET action = :action, events = :events, checksum = :checksum WHERE id = :id"
    for id, parent, before, *stored, checksum in connection.execute(sa.text(read)).all():
        if row := _upgraded(dict(zip(("action", "events"), stored, strict=True)), checksum, (parent, before)):
            connection.execute(sa.text(write), row | {"id": id})
    read = (
        "SELECT revisions.id, kind, CAST(body AS BLOB), checksum FROM revisions, records"
        " WHERE record = records.id AND kind IN ('ruleset', 'vehicle')"
    )
    write = "UPDATE revisions SET body = :body, checksum = :checksum WHERE id = :id"
    for id, kind, body, checksum in connection.execute(sa.text(read)).all():
        if row := _upgraded({kind: body}, checksum, ()):
            connection.execute(sa.text(write), {"id": id, "body": row[kind], "checksum": row["checksum"]})
    for table in COVERED:
        _widen_checksums(connection, table)


def _widen_checksums(connection: sa.Connection, table: str) -> None:
    """A row whose checksum fails keeps it. One that had none gets its complement, which says “unexamined”."""
    columns, documents = COVERED[table]
    if not documents:
        op.add_column(table, sa.Column("checksum", sa.Integer))
    selected = [*(f'"{each}"' for each in columns), *(f"CAST({each} AS BLOB)" for each in documents)]
    changes = []
    for id, old, *values in connection.execute(
        sa.text(f"SELECT id, checksum, {', '.join(selected)} FROM {table}")
    ):
        plain, texts = values[: len(columns)], [each or b"" for each in values[len(columns) :]]
        new = crc32(repr(plain).encode() + b"".join(texts))
        if old is None:
            changes.append({"id": id, "checksum": ~new if documents else new})
        elif old == _checksum(tuple(plain[1:]) if table == "entries" else (), *texts):
            changes.append({"id": id, "checksum": new})
    if changes:
        connection.execute(sa.text(f"UPDATE {table} SET checksum = :checksum WHERE id = :id"), changes)


def _upgraded(stored: dict[str, bytes], checksum: int | None, links: tuple[Any, ...]) -> dict[str, Any]:
    """A row's new documents and checksum, or nothing if it stays as it is."""
    try:
        if checksum not in (None, _checksum(links, *stored.values())):
            return {}
        documents = {name: json.loads(text) for name, text in stored.items()}
        if not (_give_signs(documents) | _give_reasons(documents.get("events", []))):
            return {}
        texts = {
            name: json.dumps(each, ensure_ascii=False, separators=(",", ":"))
            for name, each in documents.items()
        }
        new = _checksum(links, *(each.encode() for each in texts.values()))
    except DAMAGE:
        return {}
    return texts | {"checksum": None if checksum is None else new}


def _checksum(links: tuple[Any, ...], *documents: bytes) -> int:
    return crc32(repr(links).encode() + b"".join(documents))


def _give_signs(node: Any, key: str = "") -> bool:
    if key in ("ruleset", "last_ruleset") and node:
        for condition in node.get("conditions", ()):
            name = unicodedata.normalize("NFKD", (condition.get("name") or condition["id"]).casefold())
            words = re.sub(NOT_BURNING, "", re.sub("[\u0300-\u036f]", "", name).replace("_", " "))
            if sign := next((sign for sign, pattern in SIGNS.items() if re.search(pattern, words)), None):
                condition["sign"] = sign
        return bool(node.get("conditions"))
    if isinstance(node, dict):
        return sum(_give_signs(child, name) for name, child in node.items() if name != "design") > 0
    return isinstance(node, list) and sum(map(_give_signs, node)) > 0


def _give_reasons(events: list[Any]) -> bool:
    changed, part = False, None
    for _depth, rule, _answers, fact in events:
        if fact["is"] == "part_hit":
            part = fact["part"]
        elif fact["is"] == "wounded" and part:
            fact["part"], part, changed = part, None, True
        elif fact["is"] == "struck" and rule == "ignore_armour":
            fact["ignores_armour"] = changed = True
        elif fact["is"] == "spared" and rule not in ("dead", "empty_magazine"):
            fact["why"], changed = rule if rule in ("reroll", "nothing_left") else "holds", True
    return changed
