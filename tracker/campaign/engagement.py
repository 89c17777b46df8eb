"""How fleet members go into a running combat, one at most, and come back from it."""

from msgspec import json
from msgspec.structs import replace

from tracker.campaign.documents import decode, encode
from tracker.rules.actions import Start
from tracker.rules.refusal import Refused
from tracker.rules.roster import has_seat
from tracker.rules.state import Link, Person, State, Vehicle
from tracker.storage.database import Transaction

_VEHICLE = json.Decoder(Vehicle)
_PERSON = json.Decoder(Person)


def links(state: State) -> dict[int, int]:
    """The revision that was copied, for each fleet member in the combat."""
    entrants: list[Vehicle | Person] = [*state.vehicles.values(), *state.people.values()]
    return {each.fleet.member: each.fleet.revision for each in entrants if each.fleet}


def obstacle(tx: Transaction, expected: dict[int, int]) -> Refused | None:
    for member, revision in expected.items():
        row = tx.records.get(member)
        if row.combat is not None:
            return Refused("{name} is already in a running combat.", name=row.name)
        if row.head != revision:
            return Refused("{name} has changed in the fleet since then. Add it again.", name=row.name)
    return None


def exchange(tx: Transaction, combat: int, before: dict[int, int], after: dict[int, int]) -> None:
    """Takes those who have come into the combat, and frees those who have left it."""
    arriving = {member: revision for member, revision in after.items() if member not in before}
    if refusal := obstacle(tx, arriving):
        raise refusal
    for member in before.keys() ^ after.keys():
        tx.records.change(member, combat=combat if member in after else None)


def muster(tx: Transaction, state: State) -> Start:
    """The fleet members of a prepared combat, read again if they have changed since they were added."""
    vehicles, people = {}, []
    for old in state.vehicles.values():
        if old.fleet and (row := tx.records.get(old.fleet.member)).head != old.fleet.revision:
            staging = {
                field: getattr(old, field) for field in ("id", "side", "shown", "reserve", "key", "speed")
            }
            vehicles[old.id] = replace(decode(_VEHICLE, row.body), fleet=Link(row.id, row.head), **staging)
    for was in state.people.values():
        if was.fleet and (row := tx.records.get(was.fleet.member)).head != was.fleet.revision:
            refitted = vehicles.get(was.vehicle or "")
            seated = not refitted or has_seat(refitted, was.seat)
            place = {"vehicle": was.vehicle if seated else None, "seat": was.seat if seated else None}
            person = replace(decode(_PERSON, row.body), fleet=Link(row.id, row.head), **place)
            people.append(replace(person, id=was.id, side=was.side, hidden=was.hidden))
    return Start(tuple(vehicles.values()), tuple(people))


def write_back(tx: Transaction, combat: str, state: State) -> dict[int, int]:
    """Returns the revision that each member now has."""
    written = {}
    entrants: list[Vehicle | Person] = [*state.vehicles.values(), *state.people.values()]
    for entrant in entrants:
        if entrant.fleet:
            row = tx.records.get(entrant.fleet.member)
            if isinstance(entrant, Vehicle):
                body = encode(parked(entrant))
            else:
                usual = decode(_PERSON, row.body)  # a person keeps their usual seat
                body = encode(replace(off_duty(entrant), vehicle=usual.vehicle, seat=usual.seat))
            written[row.id] = tx.records.revise(row.id, row.head, "combat", combat, entrant.label, body)
    return written


def parked(vehicle: Vehicle) -> Vehicle:
    """Without what belongs to one combat."""
    return replace(vehicle, id="vehicle", name=vehicle.label, key=0, speed=0, reserve=False, fleet=None)


def off_duty(person: Person) -> Person:
    return replace(person, id="person", name=person.label, breath=None, hidden=False, fleet=None)
