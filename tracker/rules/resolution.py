"""One action being resolved: it asks the questions, and keeps the events and the state they lead to."""

from collections.abc import Callable, Collection

from msgspec import Struct

from tracker.model.answers import YES_NO, Answer, Question, Source
from tracker.model.checks import Check, check_of
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.dice import NO_DICE, Dice
from tracker.model.dice_code import DiceCode, Term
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
from tracker.model.weapon import Weapon
from tracker.rules.scope import Ticking

_RULED = 10**9  # the margin of a test that the GM rules to pass


_DAMAGE = ("damage", "specific", "blast", "effect", "impact", "wound", "force")


class Result(Struct, gc=False):
    """How a test came out. With no roll, the GM has ruled on it."""

    check: Check
    roll: int | None
    margin: int
    special: int | None = None  # once it has been asked for
    symbols: str | None = None  # that came with a roll of the program's

    @property
    def over(self) -> int:
        return 0 if self.roll is None else max(0, self.margin)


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
        "tested",
        "ticking",
        "weapon",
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
        self.tested: Result | None = None  # the test that what follows comes from
        self.weapon: Weapon | None = None  # of the hit that is landing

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
        is_moot: bool = False,
    ) -> Answer:
        """A roll, and its outcome if it has one. The GM may name one of `choices` instead.

        With no dice there is no roll: the outcome is that of the code's number, unless the GM rules.
        """
        group = self.roll_group
        question = Question(purpose, dice, about, group, self.depth, choices, score, code, roller, is_moot)
        given, origin = self.source(question)
        if origin != "rolled":
            question.check((given, origin))
        if isinstance(given, str):
            answer = Answer(purpose, dice.count, dice.sides, about, group, origin, None, given, dice.suffix)
        else:
            value = code.modifier if code and not dice.count else given
            outcome = outcome_of(value) if outcome_of else None
            answer = Answer(
                purpose, dice.count, dice.sides, about, group, origin, value, outcome, dice.suffix
            )
        self.answers += (answer,)
        return answer

    def roll(self, purpose: str, code: DiceCode, about: str) -> int:
        """One roll for each term with dice. A result below 0 counts as 0."""
        if self.options.aces and purpose in _DAMAGE:
            code = code.exploding()
        total = code.modifier
        for term in code.terms:
            total += term.value(self.ask(purpose, term.dice, about, code=code).value or 0)
        return total if total > 0 else 0

    def test(self, purpose: str, scored: Scored, about: str, roller: Ref | None = None) -> Result:
        """Makes the ruleset's test. It is rolled even if the score leaves no doubt."""
        check = check_of(self.options.test, scored)
        test, code, score = check.test, check.code, check.score
        *first, last = code.terms or (Term(NO_DICE, 0),)
        total = code.modifier

        def outcome(roll: int) -> str:
            return "yes" if test.passes(total + last.value(roll), score) else "no"

        for term in (*first, last):
            answer = self.ask(
                purpose, term.dice, about, outcome if term is last else None, YES_NO, score, code, roller
            )
            if answer.value is None:
                return Result(check, None, _RULED if answer.outcome == "yes" else -1)
            total += term.value(answer.value)
        result = Result(check, total, test.margin(total, score))
        if test.symbols and answer.origin == "rolled" and (left := check.symbol_dice(total)):
            result.symbols = self.ask("symbols", left[0], about, left[1].__getitem__).outcome
        return result

    def test_of(self, purpose: TestPurpose, rule: str, scored: Scored, roller: Combatant) -> Result:
        """Records a score, its test and who made it."""
        self.record(rule, scored)
        result = self.test(purpose, scored, roller.id, roller.ref)
        shown = None if result.roll is None else result.margin
        self.record(rule, Tested(purpose, result.check.score, result.margin >= 0, roller.ref, shown))
        return result

    def vehicle(self, id: str, field: str = "target") -> Vehicle:
        return find(self.state.vehicles, id, field)

    def person(self, id: str, field: str = "who") -> Person:
        return find(self.state.people.by_id, id, field)

    def combatant(self, ref: Ref) -> Combatant:
        return find(self.state.vehicles, ref.id, "target") if ref.kind == "vehicle" else self.person(ref.id)

    def change(self, rule: str, combatant: Combatant, field: str, value: Value) -> None:
        """Sets one attribute."""
        fact = VehicleChanged if isinstance(combatant, Vehicle) else PersonChanged
        self.record(rule, fact(combatant.id, field, getattr(self.state[combatant.ref], field), value))
