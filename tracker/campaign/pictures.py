"""The GM's pictures, each stored once."""

from functools import lru_cache

from tracker.files.game_file import picture_id
from tracker.storage.database import Database


class PictureStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.get = lru_cache(maxsize=256)(self._read)
        self.damaged: set[str] = set()

    def _read(self, id: str) -> bytes | None:
        """None for one that is missing or damaged."""
        with self._database.transaction() as tx:
            data = tx.pictures.get(id)
        if data is not None and picture_id(data) != id:
            self.damaged.add(id)
            return None
        return data

    def add(self, data: bytes) -> str:
        """Returns its id."""
        id = picture_id(data)
        with self._database.transaction(writes=True) as tx:
            if tx.pictures.get(id) != data:
                tx.pictures.put(id, data)
        self.get.cache_clear()
        self.damaged.discard(id)
        return id
