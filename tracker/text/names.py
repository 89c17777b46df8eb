"""The names behind the ids of a step."""

from collections.abc import Sequence

from tracker.model.answers import YES_NO, Answer
from tracker.model.checks import symbols_in
from tracker.model.combatants import HeldCondition, Person, Ref, Vehicle
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.text import terms
from tracker.text.formula_words import dice_text
from tracker.text.game_words import card_name, symbols_text, translate_if_shipped
from tracker.text.language import _, labelled, ngettext, signed
from tracker.text.ruleset_words import condition_name, row_name, stretch_name, table_name


def with_vehicle(name: str, vehicle: str) -> str:
    """A name with its vehicle's, unless it has it already."""
    return name if name.endswith(f"({vehicle})") else f"{name} ({vehicle})"


WORDED = ("special", "card")  # the rolls whose number means nothing to a table


class Names:
    """Looks in the state after a step and then before it, for those who left."""

    def __init__(self, state: State, prior: State | None = None) -> None:
        self.state = state
        self.prior = prior or state
        self.ruleset = state.ruleset

    def vehicle_of(self, id: str) -> Vehicle:
        return self.state.vehicles.get(id) or self.prior.vehicles[id]

    def person_of(self, id: str) -> Person:
        return self.state.people.get(id) or self.prior.people[id]

    def of(self, ref: Ref) -> str:
        return self.vehicle(ref.id) if ref.kind == "vehicle" else self.person(ref.id)

    def vehicle(self, id: str) -> str:
        return self.vehicle_of(id).label

    def location(self, vehicle: str, id: str) -> str:
        return self.vehicle_of(vehicle).design.location[id].label

    def item(self, vehicle: str, id: str) -> str:
        return self.vehicle_of(vehicle).design.item[id].label

    def carried(self, who: str, id: str) -> str:
        return next(each.label for each in self.person_of(who).weapons if each.id == id)

    def person(self, id: str) -> str:
        """A person's name, with their vehicle's where three raiders each have a “Driver”."""
        person = self.person_of(id)
        if person.vehicle and self.state.people.has_namesake(person):
            return with_vehicle(person.name, self.vehicle(person.vehicle))
        return person.label

    def condition(self, holder: Ref, held: HeldCondition) -> str:
        name = condition_name(self.ruleset, held)
        return f"{name} ({self.location(holder.id, held.location)})" if held.location else name

    def purpose(self, id: str, about: str) -> str:
        """What a die is rolled for."""
        chance = about if id == "confirm" else None
        if id == "table":
            words, table = table_name(self.ruleset, about), self.ruleset.table[about]
            if table.keys == YES_NO and table.rows[0].low == table.dice.results[0]:
                chance = str(table.rows[0].high)
        elif id == "special" and (special := self.ruleset.options.test.special):
            words = translate_if_shipped(self.ruleset, special.name) or str(special.when)
        else:
            words = _(terms.PURPOSES[id])
        return _("{purpose} ({chance} or less)").format(purpose=words, chance=chance) if chance else words

    def outcome(self, purpose: str, about: str, outcome: str) -> str:
        match purpose:
            case "location":
                return self.location(about, outcome)
            case "internal" | "pick":
                return self.item(about, outcome) if outcome else _("nothing")
            case "critical_check":
                return criticals(int(outcome))
            case "next_stretch":
                return stretch_name(self.ruleset, self.ruleset.stretch[outcome])
            case "symbols":
                return symbols_text(self.ruleset, outcome)
            case "card":
                return card_name(int(outcome))
            case "body":
                return _(terms.PARTS[outcome])
            case "table":
                return row_name(self.ruleset, self.ruleset.table[about].row[outcome])
        return _("yes") if outcome == "yes" else _("no")

    def answer(self, answer: Answer) -> str:
        asked = self.purpose(answer.purpose, answer.about)
        if answer.outcome is None:
            return asked
        return labelled(asked, self.outcome(answer.purpose, answer.about, answer.outcome))


def criticals(count: int) -> str:
    return ngettext("{n} critical", "{n} criticals", count) if count else _("no critical")


def die_face(answer: Answer) -> str:
    """“71 on d100”; or the amount that was read with no die; or that the GM ruled."""
    if answer.value is None:
        return _("GM")
    if answer.origin == "read" and answer.count:  # it could change nothing, and was not thrown
        return "—"
    if answer.purpose == "symbols":
        return "✦"
    if answer.purpose in WORDED:
        return (
            card_name(int(answer.outcome or 0))
            if answer.purpose == "card"
            else _("yes")
            if answer.value
            else _("no")
        )
    return (
        _("{value} on {dice}").format(value=answer.value, dice=dice_text(answer.dice))
        if answer.count
        else str(answer.value)
    )


def roll_text(ruleset: Ruleset, answers: Sequence[Answer]) -> str:
    """What a test's dice came to, as a table says it: “14”, or “2 (3 × advantage)”. A ruling has none."""
    values = [each.value for each in answers if each.purpose != "symbols" and each.value is not None]
    symbols = next((each.outcome for each in answers if each.purpose == "symbols"), None)
    total = signed(sum(values)) if values else ""
    return f"{total} ({symbols_text(ruleset, symbols)})" if symbols and symbols_in(symbols) else total


def damage_text(amount: int) -> str:
    return ngettext("{n} damage", "{n} damage", amount)


def namesake_warning(name: str) -> str:
    return _("There is another “{name}” already. Ctrl+Z takes the old name back.").format(name=name)
