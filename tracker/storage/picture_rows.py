"""The queries on pictures."""

from sqlalchemy import Connection, insert, select

from tracker.storage.schema import pictures


class PictureRows:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute

    def get(self, id: str) -> bytes | None:
        data = self._run(select(pictures.c.data).where(pictures.c.id == id)).scalar()
        return data if isinstance(data, bytes) else None

    def put(self, id: str, data: bytes) -> None:
        self._run(insert(pictures).prefix_with("OR REPLACE"), {"id": id, "data": data})
