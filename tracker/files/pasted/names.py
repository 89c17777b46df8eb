"""Matching the names in a pasted table with the parts that a table can strike."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from tracker.model.folding import folded
from tracker.model.tables import Facing

_NOTHING = ("", "-", "–", "—", "nothing", "none", "empty", "no effect", "rien", "vide", "aucun", "sans effet")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[*†‡§¹²³]+|\.$")
_FACINGS: dict[Facing, tuple[str, ...]] = {
    "left": ("left", "port", "gauche", "babord"),
    "right": ("right", "starboard", "droit", "droite", "tribord"),
    "side": ("side", "sides", "flank", "cote", "cotes", "flanc", "lateral"),
    "ahead": ("ahead", "front", "fore", "avant", "devant", "face"),
    "behind": ("behind", "rear", "back", "aft", "arriere", "derriere", "dos"),
}


def without_asides(name: str) -> str:
    """“Front (crit)” is Front."""
    return " ".join(_ASIDE.sub(" ", name).split())


def asides(name: str) -> list[str]:
    return [each for each in _ASIDE.findall(name) if each != "."]


def is_nothing(name: str) -> bool:
    return folded(without_asides(name)) in _NOTHING


def facing_in(heading: str) -> Facing | None:
    words = re.findall(r"\w+", folded(heading))
    return next((facing for facing, names in _FACINGS.items() if set(words) & set(names)), None)


class Targets:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` gives the name of each id. One that two parts share matches neither."""
        ids: dict[str, list[str]] = {}
        for id, name in names.items():
            ids.setdefault(folded(name), []).append(id)
        self._id = {folded(id): id for id in names if folded(id) not in ids}
        self._id |= {name: same[0] for name, same in ids.items() if len(same) == 1}

    def exact(self, name: str) -> str | None:
        return self._id.get(folded(name))

    def find(self, name: str) -> str | None:
        return self.exact(name) or self.exact(without_asides(name))

    def split(self, text: str) -> list[str]:
        """The names that a run of words is made of, each as long as it can be. Nothing, if one is unknown."""
        words, names = text.split(), []
        while words:
            runs = (" ".join(words[:count]) for count in range(min(len(words), 6), 0, -1))
            if (name := next((run for run in runs if self.find(run) or is_nothing(run)), None)) is None:
                return []
            names.append(name)
            del words[: len(name.split())]
        return names

    def nearest(self, name: str) -> str | None:
        wanted = folded(without_asides(name))
        within = [known for known in self._id if known in wanted or wanted in known]
        by_word = [each for word in wanted.split() for each in get_close_matches(word, self._id, 1, 0.8)]
        guesses = (*get_close_matches(wanted, self._id, 1, 0.7), *within, *by_word)
        return self._id[guesses[0]] if guesses else None
