"""Hashing frozen data that holds dicts."""

from msgspec import Struct
from msgspec.structs import astuple


def hash_of(value: Struct) -> int:
    return hash(tuple(frozenset(each.items()) if type(each) is dict else each for each in astuple(value)))
