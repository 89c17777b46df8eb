"""The names behind the ids of a step."""

from tracker.model.answers import Answer
from tracker.model.state import Person, State, Vehicle
from tracker.text import terms
from tracker.text.language import _, ngettext


class Names:
    """Looks in the state after a step and then before it, for those who left."""

    def __init__(self, state: State, prior: State | None = None) -> None:
        self.state = state
        self.prior = prior or state

    def vehicle_of(self, id: str) -> Vehicle:
        return self.state.vehicles.get(id) or self.prior.vehicles[id]

    def person_of(self, id: str) -> Person:
        return self.state.people.get(id) or self.prior.people[id]

    def vehicle(self, id: str) -> str:
        return self.vehicle_of(id).label

    def location(self, vehicle: str, id: str) -> str:
        return self.vehicle_of(vehicle).design.location[id].label

    def item(self, vehicle: str, id: str) -> str:
        return self.vehicle_of(vehicle).design.item[id].label

    def person(self, id: str) -> str:
        """With the vehicle, where three raiders each have a “Driver”."""
        person = self.person_of(id)
        namesakes = (
            each for each in self.state.people.values() if each.name == person.name and each.id != id
        )
        if person.vehicle and person.name and any(namesakes):
            return f"{person.name} ({self.vehicle(person.vehicle)})"
        return person.label

    def outcome(self, purpose: str, about: str, outcome: str) -> str:
        match purpose:
            case "location":
                return self.location(about, outcome)
            case "internal":
                return self.item(about, outcome) if outcome else _("nothing")
            case "critical_check":
                return criticals(int(outcome))
            case "body":
                return _(terms.PARTS[outcome])
        return _(terms.OUTCOMES[outcome])

    def answer(self, answer: Answer) -> str:
        asked = purpose(answer.purpose, answer.about)
        if answer.outcome is None:
            return asked
        return labelled(asked, self.outcome(answer.purpose, answer.about, answer.outcome))


def labelled(label: str, value: object) -> str:
    return _("{label}: {value}").format(label=label, value=value)


def criticals(count: int) -> str:
    return ngettext("{n} critical", "{n} criticals", count) if count else _("no critical")


def purpose(id: str, about: str) -> str:
    words = _(terms.PURPOSES[id])
    return (
        _("{purpose} ({chance} or less)").format(purpose=words, chance=about)
        if id in ("confirm", "fuel")
        else words
    )


def die_face(answer: Answer) -> str:
    """“d100 71”, or that the GM ruled."""
    return _("GM") if answer.value is None else f"{answer.dice} {answer.value}"
