"""Every row has a checksum of its columns, so that a flipped bit is never read in silence."""

from collections.abc import Iterable
from typing import Literal
from zlib import crc32

from sqlalchemy import ColumnElement, LargeBinary, cast

# An unexamined row is as it was when it got its checksum, but nothing says that it was sound then.
Integrity = Literal["whole", "unexamined", "failed"]


def checksum(columns: Iterable[object], *documents: bytes) -> int:
    total = crc32(repr([int(each) if isinstance(each, bool) else each for each in columns]).encode())
    for document in documents:
        total = crc32(document or b"", total)
    return total


def unexamined(computed: int) -> int:
    """The checksum for a row that the program did not write as it stands."""
    return ~computed


def integrity(stored: object, computed: int) -> Integrity:
    return "whole" if stored == computed else "unexamined" if stored == unexamined(computed) else "failed"


def as_bytes(column: ColumnElement[str]) -> ColumnElement[bytes]:
    """JSON is read as bytes, so that a bad one fails its own row and not the query."""
    return cast(column, LargeBinary)


def is_a_time(value: object) -> bool:
    """From 1970 to 3000, which every system can show."""
    return isinstance(value, int | float) and 0 <= value < 32_000_000_000
