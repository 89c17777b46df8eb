"""Combats and their entries; records and their revisions."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _create(table: str, **columns: Any) -> None:
    """A type is a required column; a table's name is a link to it, optional if it ends in `?`."""
    made: list[Any] = [sa.Column("id", sa.Integer, nullable=False)]
    for name, kind in columns.items():
        if isinstance(kind, str):
            link = sa.ForeignKey(f"{kind.rstrip('?')}.id", name=f"fk_{table}_{name}")
            made.append(sa.Column(name, sa.Integer, link, nullable=kind.endswith("?")))
        else:
            made.append(sa.Column(name, kind, nullable=False))
    op.create_table(table, *made, sa.PrimaryKeyConstraint("id", name=f"pk_{table}"))


def upgrade() -> None:
    _create(
        "combats",
        name=sa.Text,
        status=sa.Text,
        head="entries?",
        round=sa.Integer,
        created=sa.Float,
        updated=sa.Float,
        binned=sa.Boolean,
        detached=sa.Boolean,
        aims=sa.Text,
        returned=sa.Text,
    )
    _create(
        "entries",
        combat="combats",
        parent="entries?",
        before="entries?",
        created=sa.Float,
        version=sa.Integer,
        action=sa.Text,
        events=sa.Text,
    )
    _create("records", kind=sa.Text, head="revisions?", binned=sa.Boolean, combat="combats?")
    _create(
        "revisions",
        record="records",
        parent="revisions?",
        created=sa.Float,
        edit=sa.Text,
        subject=sa.Text,
        name=sa.Text,
        version=sa.Integer,
        body=sa.Text,
    )
    for table, column in (("entries", "combat"), ("records", "kind"), ("revisions", "record")):
        op.create_index(f"ix_{table}_{column}", table, [column])
