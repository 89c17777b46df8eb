"""One action being resolved: it asks the questions, and keeps the events and the state they lead to."""

from collections.abc import Callable, Collection

from tracker.model.answers import YES_NO, Answer, Question, Source
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.dice import NO_DICE, Dice
from tracker.model.dice_code import DiceCode, Term, parse
from tracker.model.facts import (
    AnyFact,
    Event,
    PersonChanged,
    Scored,
    Tested,
    TestPurpose,
    Value,
    VehicleChanged,
)
from tracker.model.refusal import find
from tracker.model.state import State
from tracker.rules.scope import Ticking

_RULED = 10**9  # the margin of a test that the GM rules to pass


class Resolution:
    __slots__ = (
        "answers",
        "depth",
        "events",
        "in_critical_row",
        "options",
        "roll_group",
        "ruleset",
        "source",
        "state",
        "ticking",
    )

    def __init__(self, state: State, source: Source) -> None:
        self.state = state
        self.ruleset, self.options = state.ruleset, state.ruleset.options
        self.source = source
        self.events: list[Event] = []
        self.answers: tuple[Answer, ...] = ()  # given since the last event
        self.depth = self.roll_group = 0
        self.ticking: Ticking | None = None
        self.in_critical_row = False

    def record(self, rule: str, fact: AnyFact) -> None:
        self.events.append(Event(self.depth, rule, self.answers, fact))
        self.answers = ()
        self.state = fact.apply(self.state)

    def ask(
        self,
        purpose: str,
        dice: Dice,
        about: str,
        outcome_of: Callable[[int], str | None] | None = None,
        choices: Collection[str] = (),
        score: int | None = None,
        code: DiceCode | None = None,
        roller: Ref | None = None,
    ) -> Answer:
        """A roll, and its outcome if it has one. The GM may name one of `choices` instead.

        With no dice there is no roll: the outcome is that of the code's number, unless the GM rules.
        """
        question = Question(purpose, dice, about, self.roll_group, self.depth, choices, score, code, roller)
        given, origin = self.source(question)
        if origin != "rolled":
            question.check((given, origin))
        if isinstance(given, str):
            answer = Answer(
                purpose, dice.count, dice.sides, about, self.roll_group, origin, None, given, dice.suffix
            )
        else:
            value = code.modifier if code and not dice.count else given
            outcome = outcome_of(value) if outcome_of else None
            answer = Answer(
                purpose, dice.count, dice.sides, about, self.roll_group, origin, value, outcome, dice.suffix
            )
        self.answers += (answer,)
        return answer

    def roll(self, purpose: str, code: DiceCode, about: str) -> int:
        """One roll for each term with dice. A result below 0 counts as 0."""
        total = code.modifier
        for term in code.terms:
            total += term.value(self.ask(purpose, term.dice, about, code=code).value or 0)
        return total if total > 0 else 0

    def test(self, purpose: str, score: int, about: str, roller: Ref | None = None) -> bool:
        """The ruleset's test. It is rolled even if the score leaves no doubt."""
        return self.margin(purpose, score, about, roller) >= 0

    def margin(self, purpose: str, score: int, about: str, roller: Ref | None = None) -> int:
        """Makes the test, and returns by how much it passes. Below 0, it fails."""
        test = self.options.test
        code = parse(test.die)
        *first, last = code.terms or (Term(NO_DICE, 0),)
        total = code.modifier
        for term in first:
            answer = self.ask(purpose, term.dice, about, None, YES_NO, score, code, roller)
            if answer.value is None:
                return _RULED if answer.outcome == "yes" else -1
            total += term.value(answer.value)

        def outcome(roll: int) -> str:
            return "yes" if test.passes(total + last.value(roll), score) else "no"

        answer = self.ask(purpose, last.dice, about, outcome, YES_NO, score, code, roller)
        if answer.value is None:
            return _RULED if answer.outcome == "yes" else -1
        return test.margin(total + last.value(answer.value), score)

    def test_of(self, purpose: TestPurpose, rule: str, scored: Scored, roller: Combatant) -> int:
        """Records a score, its test and who made it. Returns the margin."""
        self.record(rule, scored)
        margin = self.margin(purpose, scored.total, roller.id, roller.ref)
        shown = None if self.answers[-1].value is None else margin
        self.record(rule, Tested(purpose, scored.total, margin >= 0, roller.ref, shown))
        return margin

    def vehicle(self, id: str, field: str = "target") -> Vehicle:
        return find(self.state.vehicles, id, field)

    def person(self, id: str, field: str = "who") -> Person:
        return find(self.state.people, id, field)

    def combatant(self, ref: Ref) -> Combatant:
        return find(self.state.vehicles, ref.id, "target") if ref.kind == "vehicle" else self.person(ref.id)

    def change(self, rule: str, combatant: Combatant, field: str, value: Value) -> None:
        """Sets one attribute."""
        fact = VehicleChanged if isinstance(combatant, Vehicle) else PersonChanged
        self.record(rule, fact(combatant.id, field, getattr(self.state[combatant.ref], field), value))
