"""Guessing what each column of a list means, and what kind of list it is."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import get_args

from tracker.files.spreadsheets.quantities import A_SPEED, SPEED_UNIT, is_unit, metres_in, read_damage_cell
from tracker.files.spreadsheets.sides import sides_named
from tracker.files.spreadsheets.vocabulary import (
    SUBJECTS,
    WEAPON,
    Guess,
    ListKind,
    Vocabulary,
    key,
    vocabulary,
)
from tracker.model.dice_code import is_code, read_code
from tracker.model.ruleset import Ruleset
from tracker.text.fields import field_info
from tracker.text.language import every_language

# What a column means is a meaning of its vocabulary, or one of these.
TO_NOTE = "to_note"
IGNORED = "ignored"

_UNIT = re.compile(
    r"\s*(?:[(\[](?:en |in )?([^)\]]*)[)\]]|"
    rf"\b(?:en |in |(?<=\w ))(m|km|kg|lbs|mètres|metres|meters|yards|feet|pieds|miles|{SPEED_UNIT}))\s*:?$",
    re.IGNORECASE,
)
_IN_KILOMETRES = re.compile(r"[0-9 ](?:km|mi|miles)\b", re.IGNORECASE)
# Words that only say that a figure follows: « Points de blindage », “Hull threshold”.
_PADDING = re.compile(
    r"^(?:(?:points?|seuil|valeur|niveau|indice|score|d[ée]g[âa]ts|dommages) d(?:e |u |['’]))+"
    r"| (?:points?|threshold|value|rating|level|score)$",
    re.IGNORECASE,
)
_NO_UNIT = re.compile(r"[0-9*†]{1,2}|max\.?|top|total|narrative|\w{1,6}(?: ?/ ?\w{1,6})+", re.IGNORECASE)


@cache
def spellings(field: str) -> dict[str, str]:
    """The values of a field that is one of a few words, by what they are called in either language."""
    words = field_info(field).words
    return {key(each): id for id, word in words.items() for each in (id, *every_language(word))}


_PLAIN = Ruleset()
_KINDS: tuple[ListKind, ...] = get_args(ListKind)
_OF_A_WEAPON = {"name", "weapons"}
_OF_A_PERSON = {*_OF_A_WEAPON, "armour", "structure", "note"}  # what a vehicle's list shares with theirs


def heading_parts(heading: str) -> list[str]:
    """The figures that it names: “Hnd/SR”, “Armor (F/S/R)”, “Armour F/S/R”."""
    inside = re.search(r"[(\[]([^()]*/[^()]*)[)\]]|\s((?:\w{1,2}/){2,}\w{1,2})$", heading)
    is_listed = inside and not is_unit(inside[1] or "")
    return ((inside[1] or inside[2]) if inside and is_listed else _UNIT.sub("", heading)).split("/")


def guess_for(heading: str, words: Vocabulary) -> Guess | None:
    """By the whole heading, by what is before its unit, or else by the surest of its parts."""
    heading = heading[:80]
    bare = re.sub(r"\s(?:\w{1,2}/){2,}\w{1,2}$", "", _UNIT.sub("", heading))
    parts = (words.guesses.get(key(each)) for each in bare.split("/") if "/" in bare)
    return (
        words.guesses.get(key(heading))
        or words.guesses.get(key(bare))
        or min(filter(None, parts), default=None)
        or _without_padding(bare, words)
    )


def _without_padding(heading: str, words: Vocabulary) -> Guess | None:
    guess = words.guesses.get(key(_PADDING.sub("", heading)))
    is_a_figure = guess and guess.meaning not in ("name", "chassis", "kind", "weapons", "note", "crew")
    return guess._replace(doubt=guess.doubt + 300) if guess and is_a_figure else None


def unit_of(heading: str, words: Vocabulary) -> str:
    """The unit of a column's bare figures: the heading's own if it is known, or else the game's for it."""
    found, guess = _UNIT.search(heading), guess_for(heading, words)
    unit = found[1] or found[2] or "" if found else ""
    return (
        unit if is_unit(unit) else (guess.unit if guess else "") or ("" if _NO_UNIT.fullmatch(unit) else unit)
    )


def _fields(cells: Sequence[str], kind: ListKind, ruleset: Ruleset) -> set[str]:
    words = vocabulary(kind, ruleset)
    return {guess.meaning for cell in cells[:200] if cell and (guess := guess_for(cell, words))}


def fields_of(cells: Sequence[str], ruleset: Ruleset) -> set[str]:
    """All that these cells could be the headings of, in any kind of list."""
    return {field for kind in _KINDS for field in _fields(cells, kind, ruleset)}


def likeness(cells: Sequence[str], ruleset: Ruleset = _PLAIN) -> int:
    """How many different fields these cells would be the headings of."""
    return max(len(_fields(cells, kind, ruleset)) for kind in _KINDS)


def kind_of(headings: Sequence[str], ruleset: Ruleset) -> ListKind:
    """The kind that has the most of these columns. One that names its subject counts for three."""
    named = {key(each).removesuffix("type") for each in headings}
    first_is_name = key(next(filter(None, headings), "")) in ("name", "nom")

    def score(kind: ListKind) -> int:
        fields = _fields(headings, kind, ruleset)
        is_subject = not first_is_name and not named.isdisjoint(map(key, SUBJECTS[kind].split(", ")))
        own = {each for each in fields if not each.startswith(WEAPON)} - {"range"}
        # Equipment has a damage or a kind, and the others have more than a weapon's figures.
        is_hollow = {"gear": not fields & {"damage", "kind"}, "design": own <= _OF_A_PERSON}.get(
            kind, own <= _OF_A_WEAPON
        )
        return len(fields) + 3 * is_subject + ("damage" in fields) - is_hollow

    return max(_KINDS, key=score)


def by_headings(headings: Sequence[str], columns: Sequence[Sequence[str]], words: Vocabulary) -> list[str]:
    """A field goes to its surest heading, and to any that fills its gaps. The GM settles a tie."""
    guesses: list[Guess | None] = []
    for heading, column in zip(headings, columns, strict=True):
        guess = guess_for(heading, words)
        if (
            not guess
            and "max_speed" in words.labels
            and any(column)
            and all(map(A_SPEED.fullmatch, filter(None, column)))
        ):
            guess = Guess(500, "max_speed")
        guesses.append(guess and _in_its_place(guess, heading, column, guesses, words))
    for index, side in enumerate(
        sides_named(re.split(r"\W", each)[0 if each[1:2] == " " else -1] for each in headings)
    ):
        if side == "right" and (guess := guesses[index]) and guess.meaning.endswith(":rear"):
            guesses[index] = guess._replace(meaning=guess.meaning.removesuffix("rear") + side)
    if not any(each and each.meaning in ("weapons", WEAPON + "damage") for each in guesses):
        guesses = [None if each and each.meaning.startswith(WEAPON) else each for each in guesses]
    meanings = []
    for heading, guess, column in zip(headings, guesses, columns, strict=True):
        rivals = [
            index for index, each in enumerate(guesses) if each and guess and each.meaning == guess.meaning
        ]
        surest = min(rivals, key=lambda index: guesses[index] or (), default=None)
        is_surest = surest is not None and (
            key(headings[surest]) == key(heading)
            or (guess is not None and guess.meaning != "name" and not overlap(column, columns[surest]))
        )
        meanings.append(guess.meaning if guess and is_surest else TO_NOTE)
    return meanings


def overlap(*columns: Sequence[str]) -> bool:
    return any(sum(map(bool, cells)) > 1 for cells in zip(*columns, strict=True))


def _in_its_place(
    guess: Guess, heading: str, column: Sequence[str], before: Sequence[Guess | None], words: Vocabulary
) -> Guess | None:
    """Corrects a heading's meaning by its cells, and by the columns before it."""
    unit = unit_of(heading, words)
    if guess.meaning == "kind" and not _holds_kinds(column):
        return None
    if guess.meaning == "max_speed":  # of two speeds, the one that gives its unit
        has_unit = is_unit(unit) or _mostly(lambda cell: bool(re.search(SPEED_UNIT, cell.lower())), column)
        return guess._replace(doubt=guess.doubt + 1000 * (not has_unit))
    if guess.meaning.endswith("range"):
        follows_a_weapon = any(each and each.meaning == WEAPON + "damage" for each in before)
        follows_a_weapon |= bool(before and before[-1] and before[-1].meaning == "weapons" and unit == "m")
        if guess.meaning == "range" and follows_a_weapon and key(heading) != "autonomie":
            return guess if (metres_in(unit) or 1) >= 1000 else guess._replace(meaning=WEAPON + "range")
        if guess.meaning == WEAPON + "range" and not follows_a_weapon:  # the game's vehicles have none
            is_far = (metres_in(unit) or 1) >= 1000 or _mostly(_IN_KILOMETRES.search, column)
            if is_far or not any(each and each.meaning == "weapons" for each in before):
                return None
        return guess if metres_in(unit) else None
    return guess


def by_contents(meanings: Sequence[str], columns: Sequence[Sequence[str]], kind: ListKind) -> list[str]:
    """For a damage or a name that no heading gave: the first column of dice, the most varied of words."""
    meanings = list(meanings)
    for field, fits in (("damage", _is_dice), ("name", _is_words))[kind != "gear" :]:
        free = (index for index, meaning in enumerate(meanings) if meaning in (TO_NOTE, "chassis"))
        found = [index for index in free if _mostly(fits, columns[index])]
        if field not in meanings and found:
            varied = max(len(set(columns[index])) for index in found) * (field == "name")
            meanings[next(x for x in found if len(set(columns[x])) >= 0.8 * varied)] = field
    return meanings


def _is_dice(cell: str) -> bool:
    code = read_damage_cell(cell[:200]).value
    return is_code(code) and bool(read_code(code).terms)


def _is_words(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _is_dice(cell) and not is_code(cell)


def _holds_kinds(column: Sequence[str]) -> bool:
    return _mostly(lambda cell: key(cell) in spellings("kind"), column)


def _mostly(fits: Callable[[str], object], column: Sequence[str]) -> bool:
    filled = [cell for cell in column[:500] if cell]
    return 0 < len(filled) <= 2 * sum(bool(fits(each)) for each in filled)
