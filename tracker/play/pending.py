"""An action whose dice are still coming in. It is run again from the start with each new answer."""

from collections.abc import Callable, Iterable
from random import Random

from tracker.model.answers import YES_NO, Question, Reply, Source, random_dice, replay_in_order, wait
from tracker.model.dice import read_face
from tracker.model.refusal import Refused, excerpt
from tracker.play.rewrite import Rewrite

_SAID = {"y": "yes", "yes": "yes", "o": "yes", "oui": "yes", "n": "no", "no": "no", "non": "no"}


class PendingAction:
    def __init__(self, run: Callable[[Source], Rewrite], rng: Random, replies: Iterable[Reply] = ()) -> None:
        self._run = run
        self._roll = random_dice(rng)
        self._again(list(replies), wait)

    @property
    def question(self) -> Question | None:
        return self.result.pause.question if self.result.pause else None

    def type(self, text: str) -> None:
        """What the GM typed: a value, yes or no, or nothing to have this one rolled."""
        question, text = self.question, text.strip().lower()
        if question is None:
            return
        if not text:
            self.answer(self._roll(question))
        elif text in _SAID and question.choices == YES_NO:
            self.answer((_SAID[text], "ruled"))
        elif not question.dice.count:
            self.answer((text, "ruled"))
        elif text.isascii() and text.isdecimal() and len(text) < 12:
            self.answer((read_face(text, question.dice), "typed"))
        else:
            raise Refused("“{value}” is not a whole number.", value=excerpt(text))

    def answer(self, reply: Reply) -> None:
        if self.question:
            self.question.check(reply)
            self._again([*self.replies, reply], wait)

    def roll_rest(self) -> None:
        self._again(self.replies, self._roll)

    def back_to(self, count: int) -> None:
        """Keeps only the first `count` answers."""
        self._again(self.replies[:count], wait)

    def take_back(self) -> None:
        """Forgets the last die, and whatever was read after it with no die."""
        given = [index for index, (_value, origin) in enumerate(self.replies) if origin != "read"]
        self.back_to(given[-1] if given else 0)

    def _again(self, replies: list[Reply], then: Source) -> None:
        more: list[Reply] = []

        def noted(question: Question) -> Reply:
            more.append(then(question))
            return more[-1]

        self.result = self._run(replay_in_order(replies, noted))
        self.replies = replies + more
