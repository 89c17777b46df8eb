"""What a finished combat adds to the fleet."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tracker.campaign.batches import Batches
from tracker.campaign.combats.combat import Combat
from tracker.campaign.fleet.fleet_sync import person_for_fleet, vehicle_for_fleet
from tracker.campaign.fleet.workshop import Member
from tracker.campaign.records import Record, RecordStore, free_name
from tracker.model import limits
from tracker.model.combatants import Combatant, Person, Ref, Vehicle, is_a_role
from tracker.model.state import State
from tracker.text.language import capitalised, few
from tracker.text.names import with_vehicle

Kept = dict[str, tuple[int, int]]


def players_own(state: State) -> list[Combatant]:
    """The players' vehicles and people that are not in the fleet yet."""
    return [each for each in state.combatants if each.side == "players" and not each.fleet]


def allied_crew(state: State, vehicle: str) -> list[Person]:
    """The allies aboard a vehicle, who join the fleet if it does."""
    return [each for each in state.aboard(vehicle) if each.side == "allies" and not each.fleet]


def fleet_name(name: str, vehicle: Vehicle) -> str:
    """Adds the vehicle's name to a mere “Gunner”. A name that the GM gave stays."""
    is_mere = is_a_role(vehicle.design, capitalised(name))
    return with_vehicle(name, vehicle.label)[: limits.NAME] if is_mere else name


def is_stock_crew(person: Person, vehicle: Vehicle) -> bool:
    """Whether someone of the fleet is a mere “Gunner (Van)”, who came with that vehicle."""
    role = person.name.removesuffix(f" ({vehicle.label})")
    return role != person.name == fleet_name(role, vehicle)


def has_moved_on(record: Record[Any], revision: int) -> bool:
    """Whether a member has been changed, or sent to another fight, since a finish stored this revision."""
    return record.revision != revision or record.combat is not None


def captures(vehicles: RecordStore[Vehicle], combat: Combat) -> dict[Ref, Record[Vehicle]]:
    """Finds those that an earlier finish of this combat captured, and that the fleet still has."""
    fleet, kept = {each.id: each for each in vehicles.all()}, combat.settings.kept
    others = (each for each in combat.state.vehicles.values() if each.side != "players")
    ids = {each.ref: kept.get(f"vehicle:{each.id}", (None,))[0] for each in others}
    return {ref: fleet[id] for ref, id in ids.items() if id in fleet}


class Keeper:
    """Adds combatants to the fleet. Those that an earlier finish added are brought up to date instead."""

    def __init__(
        self, batches: Batches, vehicles: RecordStore[Vehicle], people: RecordStore[Person], combat: Combat
    ) -> None:
        self._batches, self._vehicles, self._people, self._combat = batches, vehicles, people, combat
        self._kept = dict(combat.settings.kept)
        self._captures = captures(vehicles, combat)

    def keep(self, captured: Iterable[Vehicle]) -> Kept:
        """A capture is a dealing, which Undo takes back. An earlier one that is not named again is binned."""
        state, prizes = self._combat.state, {each.ref: each for each in captured}
        own = players_own(state)
        members = {each.id: each.fleet.member for each in state.vehicles.values() if each.fleet}
        for vehicle in (each for each in own if isinstance(each, Vehicle)):
            members[vehicle.id] = self._store_vehicle(vehicle, is_own=True)
        for ref, record in self._captures.items():
            if ref not in prizes and not has_moved_on(record, self._kept[f"vehicle:{ref.id}"][1]):
                self._vehicles.set_binned(record, True)
                self._dismiss(allied_crew(state, ref.id))
        edit = "keep" if all(each.side == "allies" for each in prizes.values()) else "capture"
        with self._batches.recording(edit, few(each.label for each in prizes.values())):
            members |= {each.id: self._store_vehicle(each, is_own=False) for each in prizes.values()}
            for ref in prizes:
                for ally in allied_crew(state, ref.id):
                    body = replace(self._seated(ally, members), side="players")
                    self._store(self._people, ally.ref, body, ref in self._captures)
        for person in own:
            if isinstance(person, Person):
                self._store(self._people, person.ref, self._seated(person, members), True)
        return self._kept

    def _dismiss(self, crew: Iterable[Person]) -> None:
        revisions = dict(self._kept[key] for each in crew if (key := f"person:{each.id}") in self._kept)
        for record in self._people.all():
            if record.id in revisions and not has_moved_on(record, revisions[record.id]):
                self._people.set_binned(record, True)

    def _store_vehicle(self, vehicle: Vehicle, *, is_own: bool) -> int:
        body = replace(vehicle_for_fleet(vehicle, self._combat.state.ruleset), side="players")
        return self._store(self._vehicles, vehicle.ref, body, is_own)

    def _seated(self, person: Person, members: dict[str, int]) -> Person:
        """A person for the fleet. Their usual seat is the last that they had in one of its vehicles."""
        state, key = self._combat.state, f"person:{person.id}"
        earlier = (step.state.people.get(person.id) for step in reversed(self._combat.steps))
        sat = next((each for each in earlier if each and each.vehicle in members), None)
        body = replace(person_for_fleet(person, state.ruleset), vehicle=None, seat=None)
        if sat is None or sat.vehicle is None:
            return body
        place = str(members[sat.vehicle]), sat.seat
        vehicle = self._vehicles.get(members[sat.vehicle])
        body = replace(body, name=fleet_name(person.name, vehicle.body))
        others = (each.body for each in self._people.all() if each.id != self._kept.get(key, (0, 0))[0])
        is_taken = any((each.vehicle, each.seat) == place for each in others)
        return body if is_taken else replace(body, vehicle=place[0], seat=place[1])

    def _store(self, store: RecordStore[Member], ref: Ref, body: Member, is_own: bool) -> int:
        key = f"{ref.kind}:{ref.id}"
        if key in self._kept and (is_own or ref in self._captures):
            record = store.get(self._kept[key][0])
            if has_moved_on(record, self._kept[key][1]):
                return record.id
            record = store.save(record, replace(body, name=record.name), "combat", self._combat.row.name)
        else:
            body = replace(body, name=free_name(body.name, (each.name for each in store.all())))
            is_friend = is_own or self._combat.state[ref].side == "allies"
            record = store.add(body, "keep" if is_friend else "capture")
        self._kept[key] = record.id, record.revision
        return record.id
