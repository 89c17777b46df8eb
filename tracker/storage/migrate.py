"""Making and upgrading a campaign file. Importing this loads Alembic, so do it only when one is due."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from tracker.storage.connection import DAMAGED, Damaged, database_errors, make_engine
from tracker.storage.schema import APPLICATION_ID


def upgrade(path: Path, migrations: Path) -> None:
    """In one transaction, so that a failure or a kill leaves the file as it was."""
    # With foreign keys on, rebuilding a table would delete the rows that point to it.
    engine = make_engine(path, 10, foreign_keys=False)
    try:
        with database_errors(path), engine.execution_options(writes=True).begin() as connection:
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(migrations).replace("%", "%%"))
            command.upgrade(config, "head")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Damaged(DAMAGED).at(file=str(path))
    finally:
        engine.dispose()
