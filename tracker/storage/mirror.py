"""The window's own version of its campaign, in memory. It outlasts a file that is overwritten or deleted."""

import sqlite3
from collections.abc import Iterable
from typing import Any

from sqlalchemy import StaticPool, create_engine

from tracker.storage.connection import connect_in_memory

Statement = tuple[str, Any]  # SQL and its parameters


class Mirror:
    def __init__(self) -> None:
        self.connection = connect_in_memory()
        self.engine = create_engine("sqlite://", creator=lambda: self.connection, poolclass=StaticPool)

    def copy_from(self, file: sqlite3.Connection) -> None:
        file.backup(self.connection)

    def repeat(self, statements: Iterable[Statement]) -> None:
        """Cheaper than copying the whole file after each write."""
        for sql, parameters in statements:
            self.connection.execute(sql, parameters)

    def close(self) -> None:
        self.engine.dispose()
        self.connection.close()
