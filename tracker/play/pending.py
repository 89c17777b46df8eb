"""An action whose dice are still coming in. It is run again from the start with each new answer."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Generic, TypeVar

from tracker.model.answers import YES_NO, Question, RandomDice, Reply, Source, replay_in_order, wait
from tracker.model.dice import read_face
from tracker.model.refusal import Refused, excerpt
from tracker.play.rewrite import Rewrite
from tracker.rules.perform import Step

T = TypeVar("T", Step, Rewrite)
_SAID = {"y": "yes", "yes": "yes", "o": "yes", "oui": "yes", "n": "no", "no": "no", "non": "no"}


class PendingAction(Generic[T]):
    def __init__(self, run: Callable[[Source], T], rng: Random, replies: Iterable[Reply] = ()) -> None:
        self._run: Callable[[Source], T] = run
        self._roll = RandomDice(rng)
        self.replies = list(replies)
        self.result: T = run(replay_in_order(self.replies))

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
        elif text.isascii() and text.isdecimal() and len(text) < 12:
            self.answer((read_face(text, question.dice), "typed"))
        else:
            raise Refused("“{value}” is not a whole number.", value=excerpt(text))

    def answer(self, reply: Reply) -> None:
        if self.question:
            self.question.check(reply[0])
            self._again([*self.replies, reply], wait)

    def roll_rest(self) -> None:
        self._again(list(self.replies), self._roll)

    def back_to(self, count: int) -> None:
        """Keeps only the first `count` answers."""
        self._again(self.replies[:count], wait)

    def _again(self, replies: list[Reply], then: Source) -> None:
        more: list[Reply] = []

        def noted(question: Question) -> Reply:
            more.append(then(question))
            return more[-1]

        self.result = self._run(replay_in_order(replies, noted))
        self.replies = replies + more
