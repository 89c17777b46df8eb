"""Figures as books print them: with units, thousands, bands, and other games' ways to write damage."""

import re
from collections.abc import Mapping
from contextlib import suppress
from math import log10
from typing import Generic, NamedTuple, TypeVar

from tracker.model.dice_code import is_code, read_code
from tracker.model.folding import folded
from tracker.model.refusal import Refused, excerpt
from tracker.model.units import Units

T = TypeVar("T")

METRES = {
    **dict.fromkeys(("", "m", "metre", "meter"), 1.0),
    **dict.fromkeys(("km", "kilometre", "kilometer"), 1000.0),
    **dict.fromkeys(("yd", "yard"), 0.9144),
    **dict.fromkeys(("ft", "foot", "feet", "pied"), 0.3048),
    **dict.fromkeys(("mi", "mile"), 1609.344),
}
_KM_H = {
    "km/h": 1,
    "kph": 1,
    "kmh": 1,
    "kmph": 1,
    "mph": 1.609344,
    "m/s": 3.6,
    "knots": 1.852,
    "noeuds": 1.852,
    "kt": 1.852,
    "kts": 1.852,
    "yd/s": 3.29184,
}
SPEED_UNIT = "|".join(sorted(_KM_H, key=len, reverse=True))
A_SPEED = re.compile(rf"(?:[(/ ]*[0-9][0-9 ,.]*(?:{SPEED_UNIT})\)?){{1,2}}", re.IGNORECASE)
_HIGHEST_RATING = 20
_NUMERALS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten",
        "un deux trois quatre cinq six sept huit neuf dix",
        "une",
    )
    for number, word in enumerate(words.split(), 1)
}
_KILOGRAMS = {
    "kg": 1,
    "g": 0.001,
    "t": 1000,
    "ton": 1000,
    "tonne": 1000,
    "lb": 0.45359237,
    "pound": 0.45359237,
}
_NUMBER = re.compile(
    r"(?P<sign>[+\-−–]?) ?(?:(?P<grouped>[1-9][0-9]{0,2}(?P<mark>[ ,.'’])[0-9]{3}(?:(?P=mark)[0-9]{3}){0,3})"
    r"(?:(?!(?P=mark))[.,](?P<after>[0-9]{1,9}))?|(?P<plain>[0-9]{1,12}(?:[.,][0-9]{1,9})?|[.,][0-9]{1,9}))(?![0-9])"
)
_AFTER_DISTANCE = re.compile(r"^((?:/ ?[0-9][0-9 ,.]*)*)([^\W\d]*\.?)(.*)")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_SPAN_OF_DICE = re.compile(
    r"([0-9]) ?[-–] ?(([0-9])[dD][0-9]*)"
)  # a shotgun's 1-3d6, which is no subtraction
_COUNTED = re.compile(r"(?:rounds?|rds?|shots?|coups?|cps|tirs?|balles?|obus|%)\.?", re.IGNORECASE)
# What may follow a code: a word, an aside, or the next band's dice. A digit may be a part of it, mistyped.
_AFTER_CODE = re.compile(
    r" ?[(\[*;]| ?\+ ?[^\W\d]{2}|,? [^\W\d]|(?![dxw])[^\W\d](?![0-9])| ?/ ?[0-9]+d", re.IGNORECASE
)


class Read(NamedTuple, Generic[T]):
    value: T
    is_whole: bool = True  # nothing of the cell is left over


def leading_number(text: str) -> tuple[float, str]:
    """The number that a cell starts with, and what follows. Three digits after a mark are thousands."""
    match = _NUMBER.match(text)
    if not match or _DATE.match(text) or re.match(r"[.,][0-9]| [0-9]|[eE][+-]?[0-9]", text[match.end() :]):
        raise Refused("“{value}” is not a number.", value=excerpt(text))
    digits = match["plain"] or f"{match['grouped'].replace(match['mark'], '')}.{match['after'] or 0}"
    number = float(digits.replace(",", "."))
    return -number if match["sign"] not in ("", "+") else number, text[match.end() :].strip()


def read_count(text: str) -> Read[int]:
    number, rest = leading_number(text)
    if not number.is_integer() or re.match(r"[-–]|[dx×k](?![^\W\d])", rest, re.IGNORECASE):
        raise Refused("“{value}” is not a whole number.", value=excerpt(text))
    return Read(int(number), not rest or bool(_COUNTED.fullmatch(rest)))


def unit_key(word: str) -> str:
    return folded(word).rstrip(".").removesuffix("s")


def _sized(unit: str, sizes: Mapping[str, float]) -> float | None:
    """The size of a unit such as “yd” or “30 m”. None if it is unknown."""
    factor, word = re.findall(r"^(?:([0-9]{1,6}(?:\.[0-9]+)?) )?(.*)", folded(unit))[0]
    size = sizes.get(word, sizes.get(unit_key(word)))
    return size and size * float(factor or 1)


def metres_in(unit: str) -> float | None:
    return _sized(unit, METRES)


def is_unit(text: str) -> bool:
    return bool(text) and any(_sized(text, each) for each in (METRES, _KM_H, _KILOGRAMS))


def with_digits(text: str) -> str:
    """“One pilot” as “1 pilot”."""
    word, space, rest = text.partition(" ")
    return f"{_NUMERALS.get(folded(word), word)}{space}{rest}"


def read_distance(text: str, usual: float | None) -> Read[int]:
    """In metres. Of several bands, the first is the range. `usual` is the metres in the column's unit."""
    number, rest = leading_number(text)
    bands, unit, aside = _AFTER_DISTANCE.findall(rest)[0]
    metres = METRES.get(unit_key(unit)) if unit else usual
    # “1.200 km” may be 1,200 metres or a thousand times that.
    is_doubtful = (metres or 0) >= 1000 and re.match(r"[1-9][0-9]{0,2}[.,][0-9]{3}(?![0-9])", text)
    if metres is None or is_doubtful or not re.fullmatch(r"| ?[(\[/*].*", aside):
        raise Refused("“{value}” is not a number.", value=excerpt(text))
    return Read(round(number * metres), not (bands or aside))


def read_damage_cell(text: str) -> Read[str]:
    """A code that is one already stays as it was written. What cannot be read is returned, to be refused."""
    with suppress(Refused):
        number, rest = leading_number(text)
        if number.is_integer() and number >= 0 and not rest:
            return Read(str(int(number)))
    if (span := _SPAN_OF_DICE.fullmatch(text)) and int(span[1]) < int(span[3]):
        return Read(span[2], False)
    if is_code(text):
        return Read(text)
    code = re.sub(r"^([0-9]+) ?DD\b", r"\1d6x10", text.removeprefix("+").strip(), flags=re.IGNORECASE)
    for end in range(min(len(code), 40), 0, -1):
        head, rest = code[:end], code[end:]
        if (
            head[-1] != " "
            and (not rest or _AFTER_CODE.match(rest))
            and is_code(head)
            and not _cuts_a_word(head, rest)
        ):
            return Read(str(read_code(head)), not rest)
    return Read(text)


def _cuts_a_word(head: str, rest: str) -> bool:
    """The d of “8 damage” is no die."""
    return head[-1].isalpha() and rest[:1].isalpha()


def read_speed(text: str, unit: str, units: Units) -> Read[int]:
    """In km/h. A figure with its unit wins over a bare one, as in “84 (60 kph)”; of two, the higher wins.

    A bare one is in its column's `unit` or, with none, in the game's.
    """
    given = re.findall(rf"(?<![0-9.,])([0-9][0-9 ,.]*?) ?({SPEED_UNIT})(?![^\W\d])", folded(text))
    figures = {float(_KM_H[name]) * leading_number(figure)[0]: _KM_H[name] == 1 for figure, name in given}
    if figures:
        best = max(figures, key=lambda each: each * (1.05 if figures[each] else 1))  # the book's own km/h
        is_whole = len(re.findall(r"[0-9][0-9 ,.]*", text)) == len(given) and min(figures) > 0.95 * best
        return Read(int(best + 0.5), is_whole)
    number, rest = leading_number(text)
    if pair := re.fullmatch(r"/ ?([0-9]+)\*?", rest):
        number = max(number, int(pair[1]))
    size = _sized(unit, _KM_H) if unit else units.stored(1000) / 1000
    is_no_rating = not unit and units.speed == "rating" and number > _HIGHEST_RATING
    if size is None or number < 0 or is_no_rating or not (pair or rest[:1] in ("", "(", "*")):
        raise Refused("“{value}” is not a number.", value=excerpt(text))
    return Read(int(number * size + 0.5), not rest)


def read_amount(text: str, heading_unit: str, unit: str) -> Read[int | float]:
    """In a measure's own `unit`, from “24 000 €”, “KCr 12” or “1.5 t”."""
    before = re.match(r"[^0-9+\-−–.,]*", text)
    lead = before[0] if before else ""
    number, rest = leading_number(text[len(lead) :])
    first = re.split(r"[,;( ]", rest)[0]  # as in “35 tons, wheeled”
    written = lead.strip() or (first if is_unit(first) else rest) or heading_unit
    if (lead.strip() and rest.lower() not in ("", "k", "m")) or re.search(r"[0-9]", rest):
        raise Refused("“{value}” is not a number.", value=excerpt(text))
    scale = _scale(written) * (_scale(rest) if lead.strip() else 1) / _scale(unit) if written else 1
    amount = round(number * scale, 6)
    if round(log10(scale), 6) % 1:  # from pounds, say
        amount = float(f"{amount:.5g}")
    return Read(
        int(amount) if amount.is_integer() else amount,
        (scale == 1 and len(rest.split()) < 2) or is_unit(rest or written),
    )


def _scale(unit: str) -> float:
    """How many of its base a unit is: of kilograms, or of a currency."""
    if kilograms := _sized(unit, _KILOGRAMS):
        return kilograms
    prefix = re.fullmatch(r"([kKM])(?:[cC][rR]|[€$£¥]|)", unit.strip())
    return (1e6 if prefix[1] == "M" else 1e3) if prefix else 1
