"""Guessing what each column of a list means, and what kind of list it is."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import get_args

from tracker.files.spreadsheets.quantities import METRES, read_damage_cell, unit_key
from tracker.files.spreadsheets.vocabulary import SUBJECTS, ListKind, Vocabulary, key, vocabulary
from tracker.model.dice_code import is_code, read_code
from tracker.model.ruleset import Ruleset
from tracker.text.fields import field_info
from tracker.text.language import every_language

# What a column means is a meaning of its vocabulary, or one of these.
TO_NOTE = "to_note"
IGNORED = "ignored"

_UNIT = re.compile(
    r"\s*(?:[(\[](?:en |in )?([^)\]]*)[)\]]|"
    r"\b(?:en|in) (m|km|mètres|metres|meters|yards|feet|pieds|miles))\s*:?$"
)


@cache
def spellings(field: str) -> dict[str, str]:
    """The values of a field that is one of a few words, by what they are called in either language."""
    words = field_info(field).words
    return {key(each): id for id, word in words.items() for each in (id, *every_language(word))}


_PLAIN = Ruleset()
_KINDS: tuple[ListKind, ...] = get_args(ListKind)
_OF_A_WEAPON = {"name", "damage", "range", "rounds"}


def _guess(heading: str, words: Vocabulary) -> tuple[int, str] | None:
    heading = heading[:80]
    guess = words.guesses.get(key(heading)) or words.guesses.get(key(_UNIT.sub("", heading)))
    return None if guess and guess[1] == "range" and metres_in(heading) is None else guess


def unit_in(heading: str) -> str:
    unit = _UNIT.search(heading)
    return unit[1] or unit[2] or "" if unit else ""


def metres_in(heading: str) -> float | None:
    """The metres in the unit that a heading gives to its ranges. None if it is unknown, as hexes are."""
    return METRES.get(unit_key(unit_in(heading)))


def _fields(cells: Sequence[str], kind: ListKind, ruleset: Ruleset) -> set[str]:
    words = vocabulary(kind, ruleset)
    return {guess[1] for cell in cells[:200] if (guess := _guess(cell, words))}


def likeness(cells: Sequence[str], ruleset: Ruleset = _PLAIN) -> int:
    """How many different fields these cells would be the headings of."""
    return max(len(_fields(cells, kind, ruleset)) for kind in _KINDS)


def kind_of(headings: Sequence[str], ruleset: Ruleset) -> ListKind:
    """The kind that has the most of these columns. The first that names its subject counts for three."""
    subjects = (
        kind for each in headings for kind in _KINDS if key(each) in map(key, SUBJECTS[kind].split(", "))
    )
    subject = next((kind for kind in subjects), None)
    first_is_name = key(next(filter(None, headings), "")) in ("name", "nom")

    def score(kind: ListKind) -> int:
        fields = _fields(headings, kind, ruleset)
        # Equipment has a damage or a kind, and a person has more than a weapon's figures.
        is_hollow = not fields & {"damage", "kind"} if kind == "gear" else fields <= _OF_A_WEAPON
        return (
            len(fields)
            + 3 * (kind == subject and not first_is_name)
            + ("damage" in fields and kind == "gear")
            - is_hollow
        )

    return max(_KINDS, key=score)


def by_headings(headings: Sequence[str], columns: Sequence[Sequence[str]], words: Vocabulary) -> list[str]:
    """A field goes to its surest heading. The same heading twice is left for the GM to decide."""
    guesses = [_guess(heading, words) for heading in headings]
    for index, guess in enumerate(guesses):
        if guess and guess[1] == "kind" and not _holds_kinds(columns[index]):
            guesses[index] = None
    meanings = []
    for heading, guess in zip(headings, guesses, strict=True):
        rivals = [index for index, each in enumerate(guesses) if each and guess and each[1] == guess[1]]
        surest = min(rivals, key=lambda index: guesses[index] or (), default=None)
        is_surest = surest is not None and key(headings[surest]) == key(heading)
        meanings.append(guess[1] if guess and is_surest else TO_NOTE)
    return meanings


def by_contents(meanings: Sequence[str], columns: Sequence[Sequence[str]], kind: ListKind) -> list[str]:
    """For a name or a damage that no heading gave: the first column of words, and the first of dice."""
    meanings = list(meanings)
    for field, fits in (("damage", _is_dice), ("name", _is_words))[kind != "gear" :]:
        free = (index for index, meaning in enumerate(meanings) if meaning == TO_NOTE)
        found = next((index for index in free if _mostly(fits, columns[index])), None)
        if field not in meanings and found is not None:
            meanings[found] = field
    return meanings


def _is_dice(cell: str) -> bool:
    code = read_damage_cell(cell[:200]).value
    return is_code(code) and bool(read_code(code).terms)


def _is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _is_dice(cell) and not is_code(cell)


def _holds_kinds(column: Sequence[str]) -> bool:
    return _mostly(lambda cell: key(cell) in spellings("kind"), column)


def _mostly(fits: Callable[[str], bool], column: Sequence[str]) -> bool:
    filled = [cell for cell in column[:500] if cell]
    return 0 < len(filled) <= 2 * sum(map(fits, filled))
