"""Making up ids."""

from itertools import count


def free_id(prefix: str, taken: set[str]) -> str:
    """The first id of the series that is not taken; it is added to `taken`."""
    id = next(f"{prefix}{number}" for number in count(1) if f"{prefix}{number}" not in taken)
    taken.add(id)
    return id
