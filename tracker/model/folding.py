"""Comparing texts without case or accents."""

import unicodedata

_UNACCENTED = {**dict.fromkeys(range(0x300, 0x370)), ord("œ"): "oe", ord("æ"): "ae", ord("’"): "'"}


def folded(text: str) -> str:
    """For comparing without case or accents."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", text.casefold()).translate(_UNACCENTED)


def matches(query: str, folded_text: str) -> bool:
    return all(word in folded_text for word in folded(query).split())
