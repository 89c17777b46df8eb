"""What the order of play shows of each combatant."""

from typing import Literal, NamedTuple

from tracker.choices.sides import is_out, target_keys
from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.state import State
from tracker.model.visibility import visibility
from tracker.text.language import _, labelled
from tracker.text.names import Names
from tracker.text.status import Tag, condition_tags, figures_line, person_line, person_tags, status_tags


class OrderCard(NamedTuple):
    combatant: Combatant
    name: str
    detail: str
    tags: tuple[Tag, ...]
    turn: Literal["waiting", "now", "acted"]
    total: int | None
    key: int | None
    is_out: bool


def order_cards(state: State) -> list[OrderCard]:
    order, names, keys = state.order, Names(state), target_keys(state)
    waiting = set(order.waiting())
    due = {each.ref for run in state.reminder_runs for each in run}
    cards = []
    for ref, total in order.places.items():
        each = state[ref]
        turn: Literal["waiting", "now", "acted"] = "waiting" if ref in waiting else "acted"
        detail = figures_line(state, each) if isinstance(each, Vehicle) else person_line(state, each)
        tags = tuple(_tags(state, each, due))
        now = "now" if ref == order.current else turn
        cards.append(
            OrderCard(each, names.of(ref), detail, tags, now, total, keys.get(ref), is_out(state, each))
        )
    return cards


def _tags(state: State, combatant: Combatant, due: set[Ref]) -> list[Tag]:
    if isinstance(combatant, Person):
        tags = person_tags(state, combatant)
        if combatant.ref in due and not combatant.down:
            tags.append((_("Roll due") + " ⚠", "bad"))
    else:
        tags = status_tags(state, combatant)
        for person in state.aboard(combatant.id):
            if person.ref not in state.order.places:
                tags += _crew_tags(state, person, due)
    is_reserve = isinstance(combatant, Vehicle) and combatant.reserve
    if visibility(state, combatant) == "hidden" and not is_reserve:
        tags.append((_("Hidden"), "dim"))
    return tags


def _crew_tags(state: State, person: Person, due: set[Ref]) -> list[Tag]:
    if person.down:
        return [(f"{person.label} ✕", "bad")]
    tags: list[Tag] = [(f"{person.label} ⚠", "bad")] if person.ref in due else []
    return [
        *tags,
        *((labelled(person.label, text), tone) for text, tone in condition_tags(state.ruleset, person)),
    ]
