"""The reader's language."""

import locale
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations

from tracker.model.refusal import Refused
from tracker.paths import shipped

LANGUAGES = {"en": "English", "fr": "Français"}
_language = "en"


_JOINT = re.compile(r"\b([àÀ]|[dD]e) \{(\w+)\}")
_CONTRACTIONS = {("à", "le"): "au", ("à", "les"): "aux", ("de", "le"): "du", ("de", "les"): "des"}


class _Contracting(str):
    """A French message that joins « à » and « de » to the name that follows: « au Molosse », « d’Irène »."""

    def format(self, *args: object, **fields: object) -> str:
        def joined(found: re.Match[str]) -> str:
            word, name = found[1], str(fields[found[2]])
            article, _space, rest = name.partition(" ")
            if rest and (both := _CONTRACTIONS.get((word.lower(), article.lower()))):
                text = f"{both if word.islower() else capitalised(both)} {rest}"
            elif word.lower() == "de" and re.match(r"[AEIOUÂÉÈÊÎÔ][^\W\d]", name):
                text = f"{word[0]}’{name}"
            else:
                return found[0]
            return text.replace("{", "{{").replace("}", "}}")

        return _JOINT.sub(joined, self).format(*args, **fields)


@cache
def _catalogue(language: str) -> NullTranslations:
    if language == "en":
        return NullTranslations()
    with (shipped("resources") / "translations" / f"{language}.mo").open("rb") as file:
        return GNUTranslations(file)


def system_language() -> str:
    names = [os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    name = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return "fr" if name.lower().startswith("fr") else "en"


def set_language(language: str) -> None:
    global _language
    _language = language


def current_language() -> str:
    return _language


def _(text: str) -> str:
    return _translated(text, _language)


@lru_cache(maxsize=4096)
def _translated(text: str, language: str) -> str:
    found = _catalogue(language).gettext(text) if text else ""
    return _Contracting(found) if language == "fr" and _JOINT.search(found) else found


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(_language).ngettext(one, many, count).replace("{n}", str(count))


def pgettext(context: str, text: str) -> str:
    return _catalogue(_language).pgettext(context, text)


def every_language(text: str, context: str = "") -> list[str]:
    catalogues = map(_catalogue, LANGUAGES)
    return [each.pgettext(context, text) if context else each.gettext(text) for each in catalogues]


def decimal(number: float, places: int | None = None) -> str:
    text = str(number) if places is None else f"{number:.{places}f}"
    return text.replace(".", ",") if _language == "fr" else text


def signed(number: int | str) -> str:
    return str(number).replace("-", "−")


def with_sign(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def added(number: int) -> str:
    """A number as a later term of a sum, with its sign."""
    return f" − {-number}" if number < 0 else f" + {number}"


def named_sum(terms: Iterable[tuple[str, int]], first: str = "") -> str:
    """“55 skill − 20 range”. `first` stands for the first figure, where that is dice."""
    return "".join(
        _("{figure} {source}").format(figure=added(value) if index else first or signed(value), source=name)
        for index, (name, value) in enumerate(terms)
    )


def labelled(label: str, value: object) -> str:
    return _("{label}: {value}").format(label=label, value=value)


def dotted(*parts: str | None) -> str:
    """The parts that are not empty, with a dot between them."""
    return " · ".join(filter(None, parts))


def percent(chance: float, places: int = 0) -> str:
    """Never rounds a possibility to 0 or a risk to 100."""
    step = 10**-places
    figure = decimal(100 * chance, places)
    if 1e-9 < 100 * chance < step / 2:
        figure = f"<{decimal(step, places)}"
    elif 100 - step / 2 <= 100 * chance < 100 - 1e-9:
        figure = f">{decimal(100 - step, places)}"
    return _("{figure}%").format(figure=figure)


def sampled_percent(chance: float, places: int = 0) -> str:
    """A sampled chance, marked as one."""
    return "≈" + percent(round(chance, places + 2), places)


def few(names: Iterable[str], most: int = 3) -> str:
    unique = list(dict.fromkeys(names))
    if len(unique) <= most:
        return ", ".join(unique)
    return _("{names} and {count} more").format(
        names=", ".join(unique[: most - 1]), count=len(unique) - most + 1
    )


def listed(names: Iterable[str], most: int = 3) -> str:
    """To be read aloud: “Rear and Radio”, which “Rear, Radio” would not make plain."""
    *first, last = unique = list(dict.fromkeys(names))
    return (
        _("{names} and {last}").format(names=", ".join(first), last=last)
        if 1 < len(unique) <= most
        else few(unique)
    )


def explain(refusal: Refused) -> str:
    """A refusal in words, with the file and the place in it."""
    return "\n".join(each.say(_) for each in refusal.problems)


def cause(refusal: Refused) -> str:
    """A refusal's first cause, for the window, where the field at fault is in plain sight."""
    first = refusal.problems[0]
    return first.say(_) if first.file else first.cause(_)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Uses another language for a while."""
    was = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(was)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def on_one_line(text: str) -> str:
    """Without line breaks or runs of spaces. No-break spaces stay, or a French colon could start a line."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()
