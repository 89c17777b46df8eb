"""One action in progress: it asks the questions, and keeps the events and the state they lead to."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from tracker.rules.answers import YES_NO, Answer, Question, Source
from tracker.rules.dice import D6, D100, Dice
from tracker.rules.events import AnyFact, Event, PersonChanged, Value, VehicleChanged
from tracker.rules.refusal import find
from tracker.rules.state import Person, State, Vehicle

_NO_TABLE: dict[int, str] = {}


@lru_cache
def _under(chance: int) -> dict[int, str]:
    return {roll: "yes" if roll <= chance else "no" for roll in range(1, 101)}


class Turn:
    __slots__ = ("answers", "depth", "events", "leg", "source", "state")

    def __init__(self, state: State, source: Source) -> None:
        self.state = state
        self.source = source
        self.events: list[Event] = []
        self.answers: list[Answer] = []  # given since the last event
        self.depth = self.leg = 0

    def tell(self, rule: str, fact: AnyFact) -> None:
        self.events.append(Event(self.depth, rule, tuple(self.answers), fact))
        self.answers.clear()
        self.state = fact.apply(self.state)

    def ask(self, question: Question, results: Mapping[int, str] = _NO_TABLE) -> Answer:
        given, origin = self.source(question)
        dice = question.dice
        if origin != "rolled":
            question.check(given)
        value, outcome = (None, given) if isinstance(given, str) else (given, results.get(given))
        answer = Answer(
            question.purpose, dice.count, dice.sides, question.about, self.leg, origin, value, outcome
        )
        self.answers.append(answer)
        return answer

    def roll(self, purpose: str, dice: Dice, about: str) -> int:
        """The sum of the dice, before the modifier. A code with no dice takes no roll."""
        return self.ask(Question(purpose, dice, about, self.leg, self.depth)).value or 0 if dice.count else 0

    def amount(self, purpose: str, dice: Dice, about: str) -> int:
        return max(0, self.roll(purpose, dice, about) + dice.modifier)

    def read(
        self, purpose: str, dice: Dice, results: Mapping[int, str], about: str, choices: Collection[str]
    ) -> str:
        """A roll on a table, for which the GM may name one of `choices` instead."""
        return self.ask(Question(purpose, dice, about, self.leg, self.depth, choices), results).outcome or ""

    def passes(self, purpose: str, chance: int) -> bool:
        return self.read(purpose, D100, _under(chance), str(chance), YES_NO) == "yes"

    def open_die(self, about: str, chance: int | None) -> list[int]:
        """The faces of the open die. Without a chance it is automatic."""
        faces = [self.roll("open_die", D6, about)]
        if faces[0] == 6 and (chance is None or self.passes("confirm", chance)):
            while faces[-1] == 6:
                faces.append(self.roll("open_again", D6, about))
        return faces

    def vehicle(self, id: str, field: str = "target") -> Vehicle:
        return find(self.state.vehicles, id, field)

    def person(self, id: str, field: str = "who") -> Person:
        return find(self.state.people, id, field)

    def change_vehicle(self, rule: str, id: str, field: str, value: Value) -> None:
        self.tell(rule, VehicleChanged(id, field, getattr(self.vehicle(id), field), value))

    def change_person(self, rule: str, id: str, field: str, value: Value) -> None:
        self.tell(rule, PersonChanged(id, field, getattr(self.person(id), field), value))
