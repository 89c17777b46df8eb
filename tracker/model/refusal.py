"""How anything says no. A problem keeps its English template, to be translated when it is shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

FieldPath = tuple[str | int, ...]
T = TypeVar("T")


def N_(text: str) -> str:
    """Marks a text for translation without translating it."""
    return text


class Problem(Struct, frozen=True):
    text: str
    values: dict[str, object]
    place: FieldPath = ()
    file: str = ""

    def at(self, *place: str | int, file: str = "") -> "Problem":
        # What was found in another file keeps its own place.
        return self if self.file else replace(self, place=(*place, *self.place), file=file)

    def cause(self, translate: Callable[[str], str] = str) -> str:
        return translate(self.text).format(**self.values)

    def say(self, translate: Callable[[str], str] = str) -> str:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.place)
        colon = translate("{label}: {value}").format(label="", value="")  # French has a space before it
        return colon.join(filter(None, (self.file, path.removeprefix("."), self.cause(translate))))


def problem(text: str, /, *place: str | int, **values: object) -> Problem:
    return Problem(text, values, place)


class Refused(Exception):
    """Bad input, or something that cannot be done. Nothing has changed."""

    def __init__(self, text: str, /, *place: str | int, **values: object) -> None:
        super().__init__(text)
        self.problems: tuple[Problem, ...] = (Problem(text, values, place),)

    def __str__(self) -> str:
        return "\n".join(each.say() for each in self.problems)

    def at(self, *place: str | int, file: str = "") -> Self:
        self.problems = tuple(each.at(*place, file=file) for each in self.problems)
        return self


@contextmanager
def located(*place: str | int) -> Iterator[None]:
    """Puts a refusal under a place. A bad die belongs to the whole action, and stays there."""
    try:
        yield
    except Refused as refusal:
        raise refusal if refusal.problems[0].place == ("dice",) else refusal.at(*place) from None


def refusal_of(problems: Sequence[Problem]) -> Refused:
    refusal = Refused(problems[0].text)
    refusal.problems = tuple(problems)
    return refusal


def refuse_any(problems: Iterable[Problem]) -> None:
    if found := tuple(problems):
        raise refusal_of(found)


def within(problems: Iterable[Problem], *place: str | int) -> Iterable[Problem]:
    return (each.at(*place) for each in problems)


def excerpt(value: object, most: int = 60) -> str:
    text = str(value).encode(errors="replace").decode()
    return text if len(text) <= most else text[: most - 1] + "…"


def unknown(key: object, known: Iterable[str], *place: str | int) -> Problem:
    names = list(known)
    if not names:
        return problem("“{value}” is unknown, and there is none to choose from.", *place, value=excerpt(key))
    listed = ", ".join(map(excerpt, names[:20])) + ("…" if len(names) > 20 else "")
    return problem("“{value}” is unknown. Known: {known}.", *place, value=excerpt(key), known=listed)


def duplicates(ids: Iterable[str]) -> Iterator[Problem]:
    seen = set()
    for index, id in enumerate(ids):
        if id in seen:
            yield problem("Duplicate id: “{value}” is used twice.", index, "id", value=id)
        seen.add(id)


def find(things: Mapping[str, T], key: str, field: str) -> T:
    try:
        return things[key]
    except KeyError:
        raise refusal_of([unknown(key, things, field)]) from None
