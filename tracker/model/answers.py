"""Rules ask questions; a source answers them with a die, or with the GM's ruling."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.dice import Dice, throw
from tracker.model.refusal import Refused, excerpt

Origin = Literal["rolled", "typed", "ruled"]
# A number is the sum of the dice. A text names the outcome, so a ruling never forges a die.
Reply = tuple[int | str, Origin]
YES_NO = ("yes", "no")


class Question(Struct, frozen=True, gc=False):
    purpose: str
    dice: Dice
    about: str
    leg: int = 0
    depth: int = 0
    choices: Collection[str] = ()

    def check(self, given: int | str) -> None:
        dice = self.dice.bare
        if isinstance(given, str):
            if given not in self.choices:
                raise Refused("“{value}” is not a possible ruling here.", "dice", value=excerpt(given))
        elif not dice.count <= given <= dice.highest:
            raise Refused(
                "{dice} cannot show {value}: it goes from {low} to {high}.",
                "dice",
                dice=dice,
                value=excerpt(given),
                low=dice.count,
                high=dice.highest,
            )


class Answer(Struct, frozen=True, array_like=True, gc=False):
    purpose: str
    count: int
    sides: int
    about: str
    leg: int  # which of the action's hits or colliders it belongs to
    origin: Origin
    value: int | None
    outcome: str | None = None

    @property
    def dice(self) -> Dice:
        return Dice(self.count, self.sides)

    @property
    def reply(self) -> Reply:
        return (self.outcome or "" if self.value is None else self.value), self.origin


Source = Callable[[Question], Reply]


class Unanswered(Exception):
    """Stops an action at a question that the source cannot answer yet."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.purpose)
        self.question = question


def wait(question: Question) -> Reply:
    raise Unanswered(question)


class RandomDice:
    """The source that throws every die. A turn takes its generator, and saves wording each question."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def __call__(self, question: Question) -> Reply:
        return throw(self.rng, question.dice.count, question.dice.sides), "rolled"


def replay_in_order(replies: Iterable[Reply], then: Source = wait) -> Source:
    """These replies in order, and after them another source."""
    left = iter(replies)
    return lambda question: next(left, None) or then(question)


def replay_matching(answers: Iterable[tuple[int, Answer]], then: Source) -> Source:
    """A recorded answer wherever the same question comes up again, in the same leg and at the same depth."""
    kept: defaultdict[Question, deque[Reply]] = defaultdict(deque)
    for depth, answer in answers:
        kept[Question(answer.purpose, answer.dice, answer.about, answer.leg, depth)].append(answer.reply)

    def recall(question: Question) -> Reply:
        same = kept[replace(question, dice=question.dice.bare, choices=())]
        return same.popleft() if same else then(question)

    return recall
