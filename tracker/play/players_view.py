"""What the players may know. Their screen is drawn from this and nothing else."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.state import Person, Shown, State, Vehicle
from tracker.text.status import Tag, person_tag, vague_condition


class SeenVehicle(NamedTuple):
    name: str
    side: str
    condition: Tag
    exact: Vehicle | None  # only if the players see its figures


class PlayersView(NamedTuple):
    round: int
    vehicles: list[SeenVehicle]
    on_foot: list[Tag]
    state: State  # only the vehicles whose figures are shown, and the people in sight


def person_visibility(state: State, person: Person) -> Shown:
    aboard = state.vehicles[person.vehicle].visibility if person.vehicle else None
    if person.hidden or aboard == "hidden":
        return "hidden"
    own_side = person.vehicle and person.side == state.vehicles[person.vehicle].side
    return aboard if aboard and own_side else "exact" if person.side == "players" else "vague"


def players_view(state: State) -> PlayersView:
    exact = {id: each for id, each in state.vehicles.items() if each.visibility == "exact"}
    shown = {id: person_visibility(state, each) for id, each in state.people.items()}
    people = {
        id: each
        if shown[id] == "exact"
        else replace(each, hp=0 if each.down else None, max_hp=None, breath=None)
        for id, each in state.people.items()
        if shown[id] != "hidden" and (each.vehicle is None or each.vehicle in exact)
    }
    due = tuple(each for each in state.reminders if shown[each.who] == "exact")
    known = State(state.round, state.options, exact, people, (due,))
    vehicles = [
        SeenVehicle(each.label, each.side, vague_condition(each), exact.get(id))
        for id, each in state.vehicles.items()
        if each.visibility != "hidden"
    ]
    on_foot = [person_tag(known, each) for each in known.aboard(None)]
    return PlayersView(state.round, vehicles, on_foot, known)
