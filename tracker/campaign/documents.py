"""Stored JSON. It is decoded as it is: the limits on imported files never apply to it."""

from typing import TypeVar

from msgspec import DecodeError, json

from tracker.storage.connection import DAMAGED, Damaged

T = TypeVar("T")


def encode(value: object) -> str:
    return json.encode(value).decode()


def decode(decoder: json.Decoder[T], text: str | bytes) -> T:
    try:
        return decoder.decode(text)
    except (DecodeError, TypeError, UnicodeError) as error:
        raise Damaged(DAMAGED) from error
