"""One action in progress: it asks the questions, and keeps the events and the state they lead to."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from math import floor

from tracker.model.answers import YES_NO, Answer, Question, RandomDice, Source
from tracker.model.dice import D6, D100, Dice, throw
from tracker.model.facts import AnyFact, Event, PersonChanged, Value, VehicleChanged
from tracker.model.refusal import find
from tracker.model.state import Person, State, Vehicle

_NO_TABLE: dict[int, str] = {}


@lru_cache
def _under(chance: int) -> dict[int, str]:
    return {roll: "yes" if roll <= chance else "no" for roll in range(1, 101)}


class Resolution:
    __slots__ = ("answers", "depth", "events", "leg", "rng", "source", "state")

    def __init__(self, state: State, source: Source) -> None:
        self.state = state
        self.source = source
        self.rng = source.rng if type(source) is RandomDice else None
        self.events: list[Event] = []
        self.answers: list[Answer] = []  # given since the last event
        self.depth = self.leg = 0

    def record(self, rule: str, fact: AnyFact) -> None:
        if self.answers:
            self.events.append(Event(self.depth, rule, tuple(self.answers), fact))
            self.answers = []
        else:
            self.events.append(Event(self.depth, rule, (), fact))
        self.state = fact.apply(self.state)

    def ask(
        self,
        purpose: str,
        dice: Dice,
        about: str,
        results: Mapping[int, str] = _NO_TABLE,
        choices: Collection[str] = (),
    ) -> Answer:
        """A roll, read on `results` if it has any. The GM may name one of `choices` instead."""
        count, sides = dice.count, dice.sides
        if self.rng:  # the odds spend their time here, so one die is thrown without a call to `throw`
            value = floor(self.rng.random() * sides) + 1 if count == 1 else throw(self.rng, count, sides)
            answer = Answer(purpose, count, sides, about, self.leg, "rolled", value, results.get(value))
        else:
            question = Question(purpose, dice, about, self.leg, self.depth, choices)
            given, origin = self.source(question)
            question.check(given)
            face, outcome = (None, given) if isinstance(given, str) else (given, results.get(given))
            answer = Answer(purpose, count, sides, about, self.leg, origin, face, outcome)
        self.answers.append(answer)
        return answer

    def amount(self, purpose: str, dice: Dice, about: str) -> int:
        """A code with no dice takes no roll, and a result below 0 counts as 0."""
        total = (self.ask(purpose, dice, about).value or 0 if dice.count else 0) + dice.modifier
        return total if total > 0 else 0

    def passes(self, purpose: str, chance: int) -> bool:
        return self.ask(purpose, D100, str(chance), _under(chance), YES_NO).outcome == "yes"

    def open_die(self, about: str, chance: int | None) -> list[int]:
        """The faces of the open die. Without a chance it is automatic."""
        faces = [self.ask("open_die", D6, about).value or 0]
        if faces[0] == 6 and (chance is None or self.passes("confirm", chance)):
            while faces[-1] == 6:
                faces.append(self.amount("open_again", D6, about))
        return faces

    def vehicle(self, id: str, field: str = "target") -> Vehicle:
        vehicles = self.state.vehicles
        return vehicles[id] if id in vehicles else find(vehicles, id, field)

    def person(self, id: str, field: str = "who") -> Person:
        return find(self.state.people, id, field)

    def change_vehicle(self, rule: str, id: str, field: str, value: Value) -> None:
        self.record(rule, VehicleChanged(id, field, getattr(self.vehicle(id), field), value))

    def change_person(self, rule: str, id: str, field: str, value: Value) -> None:
        self.record(rule, PersonChanged(id, field, getattr(self.person(id), field), value))
