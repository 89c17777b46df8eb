"""A part's name inside a sentence: “the rear”, « l’arrière », « les obus ».

A name that cannot be given its article with confidence stays as it is written.
"""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tracker.model.folding import folded
from tracker.paths import shipped
from tracker.text.language import current_language, listed

_SIDES = {
    "left": "the left side",
    "right": "the right side",
    "port": "the port side",
    "starboard": "the starboard side",
}
_FRENCH_SIDES = ("gauche", "droite", "droit", "bâbord", "tribord")
_CALIBRE = re.compile(r"\D+ de [0-9].*")  # « canon de 20 » takes an article, and « Canon 2 » none
_SINGULAR = re.compile(r"(?:ss|is|us|gas)$")

_MOST_NAMED = 10  # more than any real vehicle loses at once


class Noun(NamedTuple):
    text: str
    number: int = 1  # 2 for a plural, as `ngettext` takes it


def the(name: str) -> Noun:
    words = name.split()
    is_numbered = any(map(str.isdigit, name)) and not _CALIBRE.fullmatch(name)
    if not words or is_numbered or words[0][1:] != words[0][1:].lower():
        return Noun(name)
    lower = " ".join([words[0].lower(), *words[1:]])
    if current_language() == "fr":
        return _in_french(lower) or Noun(name)
    if lower != lower.lower() or words[0].lower() == "the":
        return Noun(name)
    is_plural = lower.endswith("s") and not _SINGULAR.search(lower)
    return Noun(_SIDES.get(lower, f"the {lower}"), 2 if is_plural else 1)


@cache
def _genders() -> dict[str, str]:
    lists = json.loads((shipped("resources") / "translations" / "fr_nouns.json").read_text("utf-8"))
    return {noun: article for article, nouns in lists.items() for noun in nouns.split()}


def is_masculine(name: str) -> bool:
    """Whether it begins with a French noun that is known to be."""
    return _genders().get(name.lower().partition(" ")[0]) == "le"


def _in_french(name: str) -> Noun | None:
    head = name.split()[0]
    if name in _FRENCH_SIDES:
        return Noun(f"le flanc {name.replace('droite', 'droit')}")
    if head in _genders():
        return Noun(f"{_genders()[head]} {name}")
    starts_softly = folded(head)[0] in "aeiouh"
    if head[-1] in "sx" and (starts_softly or head[:-1] in _genders()):
        return Noun(f"les {name}", 2)
    return Noun(f"l’{name}") if starts_softly else None


def all_of(nouns: Sequence[Noun]) -> Noun:
    unique = list(dict.fromkeys(nouns))
    return Noun(
        listed((each.text for each in unique), _MOST_NAMED), unique[0].number if len(unique) == 1 else 2
    )


def sentence(text: str) -> str:
    """Gives a sentence its capital, unless it starts with someone's name."""
    return text[0].upper() + text[1:] if re.match(r"(?:the|le|la|les) |l’", text) else text
