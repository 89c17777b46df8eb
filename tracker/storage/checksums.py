"""A row whose checksum matches is as it was written, and need not be examined."""

from zlib import crc32

from sqlalchemy import ColumnElement, LargeBinary, cast


def checksum(*documents: bytes, links: tuple[int | None, ...] = ()) -> int:
    total = crc32(repr(links).encode())
    for document in documents:
        total = crc32(document, total)
    return total


def as_bytes(column: ColumnElement[str]) -> ColumnElement[bytes]:
    """JSON is read as bytes, so that a bad one fails its own row and not the query."""
    return cast(column, LargeBinary)


def is_a_time(value: object) -> bool:
    """From 1970 to 3000, which every system can show."""
    return isinstance(value, int | float) and 0 <= value < 32_000_000_000
