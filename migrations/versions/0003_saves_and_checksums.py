"""A token for each write, to tell a replaced file; a checksum for each new row, to tell a damaged one."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "saves",
        sa.Column("id", sa.Integer),
        sa.Column("token", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_saves"),
    )
    op.execute("INSERT INTO saves (token) VALUES (random())")
    # The rows that are already there get none: nothing says that they are sound.
    for table in ("entries", "revisions"):
        op.add_column(table, sa.Column("checksum", sa.Integer))
