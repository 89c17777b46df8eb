"""Bringing vehicles and people into a combat, from a design or from the fleet."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.campaign.combats.naming import names_ever_used, new_names
from tracker.campaign.fleet.fleet_sync import STAGING, for_combat
from tracker.campaign.records import Record
from tracker.files.design_file import all_problems
from tracker.files.rescaling import rescaled_lineup
from tracker.files.ruleset_file import shipped_rules_for
from tracker.model.actions import Action, Attach, Follow, Join, Leave
from tracker.model.combatants import Combatant, Link, Person, Side, Vehicle, default_crew, unscathed
from tracker.model.design import Body, Design, Item
from tracker.model.dice_code import AMBIGUOUS
from tracker.model.ids import free_id
from tracker.model.refusal import Refused
from tracker.model.standing import is_party, quarry_of, wheel_of
from tracker.model.state import State
from tracker.model.step import Step
from tracker.moves.chase import SPACING, arrival_position, keeping_pace
from tracker.moves.ordering import ranked
from tracker.rules.geometry import position_of
from tracker.rules.roster import can_sit
from tracker.rules.scores import skill_rating
from tracker.text.language import _
from tracker.text.names import with_vehicle
from tracker.text.namesakes import group_name, stem_of

K = TypeVar("K")


def is_ready(design: Design) -> bool:
    """A code that was stored with an ambiguous space is told in the Garage, but still plays."""
    return all(each.text == AMBIGUOUS for each in all_problems(design))


def check_ready(design: Design) -> None:
    if not is_ready(design):
        raise Refused(
            "{name} is still a draft. Its problems are listed under its schematic, in the Garage.",
            name=design.name,
        )


def seating(seats: Iterable[Item], people: Mapping[K, Body]) -> dict[str, K]:
    """Says who takes each seat: the best driver the wheel, and the best shots the guns."""

    def rating(skill: str, key: K) -> float:
        return skill_rating(shipped_rules_for(people[key].game).options.test, getattr(people[key], skill))

    left, taken = list(people), {}
    for seat in sorted(seats, key=lambda each: (each.role != "driver", each.role != "gunner"))[: len(left)]:
        taken[seat.id] = max(left, key=partial(rating, "skill" if seat.role == "gunner" else "driving"))
        left.remove(taken[seat.id])
    return taken


class Lineup:
    """Gathers newcomers into one action. An id is never used twice in a log, even by one who left."""

    def __init__(
        self,
        steps: Sequence[Step] = (),
        side: Side = "enemies",
        speed: int = 0,
        hidden: bool = False,
        position: int | None = None,
    ) -> None:
        joins = [step.action for step in steps if isinstance(step.action, Join)]
        self._ids = {each.id for join in joins for each in join.vehicles}
        self._ids |= {each.id for join in joins for each in join.people}
        self._names = names_ever_used(steps)
        self._state = steps[-1].state if steps else State()
        self.side, self.speed, self.hidden, self.place = side, speed, hidden, position
        self.vehicles: list[Vehicle] = []
        self.people: list[Person] = []
        self._seated: set[str] = set()  # the characters who have been given a seat

    def action(self) -> Join:
        return Join(tuple(self.vehicles), tuple(self.people))

    def add_design(self, design: Design, how_many: int = 1, name: str = "", *, crewed: bool = True) -> None:
        check_ready(design)
        for label in new_names(name or design.name, how_many, self._names, hidden=self.hidden):
            id = self._add_vehicle(replace(unscathed(design), name=label))
            for person in default_crew(design, id) if crewed else ():
                self.add_person(person)

    def add_template(self, body: Body, how_many: int = 1, name: str = "") -> None:
        """People on foot, all alike."""
        for label in new_names(name or body.name, how_many, self._names, hidden=self.hidden):
            self.add_person(Person(id="", **asdict(replace(body, name=label))))

    def add_fleet(self, vehicles: Iterable[Record[Vehicle]], people: Iterable[Record[Person]]) -> None:
        """A person takes their usual seat if their vehicle comes too."""
        entered = {}
        for record in vehicles:
            self._add_vehicle(for_combat(record.body, Link(record.id, record.revision)))
            entered[str(record.id)] = self.vehicles[-1]
        for member in people:
            person = replace(member.body, fleet=Link(member.id, member.revision))
            vehicle = entered.get(person.vehicle or "")
            if vehicle and can_sit(vehicle, person.seat) and not self._is_taken(vehicle, person.seat):
                self.add_person(replace(person, vehicle=vehicle.id))
            else:
                self.add_person(replace(person, vehicle=None, seat=None))

    def add_person(self, person: Person) -> None:
        if person.vehicle is None:
            person = replace(person, hidden=person.hidden or self.hidden, position=self.place)
        self.people.append(replace(person, id=free_id("p", self._ids), side=self.side))

    def seat_characters(self) -> None:
        """Puts the players' characters aboard their first vehicle, and one at the wheel of any that is empty.

        They take the places of a default crew, and never that of another character.
        """
        own = [each for each in self.vehicles if each.side == "players"]
        empty = [each for each in own[1:] if all(x.vehicle != each.id for x in self.people)]
        for vehicle in (*own[:1], *empty):
            self._seat(vehicle, [x for x in vehicle.design.of_kind("seat") if x.id == wheel_of(vehicle)])
        for vehicle in (*own[:1], *empty):
            self._seat(vehicle, vehicle.design.of_kind("seat"))

    def _seat(self, vehicle: Vehicle, seats: Iterable[Item]) -> None:
        characters = [x for x in self.people if x.side == "players" and (x.game or x.fleet)]
        aboard = (each for each in characters if each.vehicle == vehicle.id)
        taken = {
            each.seat
            for each in aboard
            if each.id in self._seated or (each.fleet and each.name != with_vehicle(each.name, vehicle.label))
        }
        free = (each for each in seats if can_sit(vehicle, each.id) and each.id not in taken)
        walking = {each.id: each for each in characters if not each.vehicle}
        for seat, id in seating(free, walking).items():
            self._seated.add(id)
            others = (x for x in self.people if x.id != id and (x.vehicle, x.seat) != (vehicle.id, seat))
            self.people = [
                *others,
                replace(walking[id], vehicle=vehicle.id, seat=seat, position=None, hidden=False),
            ]

    def _is_taken(self, vehicle: Vehicle, seat: str | None) -> bool:
        return any((each.vehicle, each.seat) == (vehicle.id, seat) for each in self.people)

    def _add_vehicle(self, vehicle: Vehicle) -> str:
        """Each comes a little behind the last, and keeps pace with its quarry if it has one."""
        id = free_id("v", self._ids)
        vehicle = replace(
            vehicle, id=id, side=self.side, speed=self.speed, reserve=self.hidden, position=self.place
        )
        quarry = quarry_of(self._state) if self.place is not None else None
        self.vehicles.append(keeping_pace(self._state, vehicle, quarry) if quarry else vehicle)
        if self.place is not None and self.speed:
            self.place -= SPACING
        return id


def copy_of(steps: Sequence[Step], person: Person) -> Join:
    """Another like them, unhurt, on foot where they are."""
    state = steps[-1].state
    lineup = Lineup(
        steps, person.side or "neutral", hidden=person.hidden, position=position_of(state, person)
    )
    lineup.add_template(template_of(person))
    return lineup.action()


def template_of(person: Person) -> Body:
    figures = {field: getattr(person, field) for field in Body.__struct_fields__}
    return replace(
        Body(**figures), name=stem_of(person.label), hp=None if person.hp is None else person.max_hp
    )


def lineup_name(lineup: Join) -> str:
    """Names a combat for who is in it: “Packhorse against Jackal ×2”."""
    everyone: list[Combatant] = [*lineup.vehicles, *(each for each in lineup.people if not each.vehicle)]
    party, enemies = ([each.label for each in everyone if is_party(each) == ours] for ours in (True, False))
    if party and enemies:
        return _("{party} against {enemies}").format(party=group_name(party), enemies=group_name(enemies))
    return group_name(party or enemies) if everyone else _("Combat")


class Pick(Struct, frozen=True):
    """One line of a line-up that is being chosen."""

    entry: Record[Any] | Body  # a design, a fleet member, or a template of a person
    side: Side
    count: int = 1
    name: str = ""
    hidden: bool = False
    crewed: bool = True


def boarding(picks: Sequence[Pick], fleet_people: Sequence[Record[Person]]) -> list[Pick]:
    """The players' characters who will start in a seat."""
    theirs = [each for each in picks if each.side == "players"]
    seated = {stem_of(each.label) for each in join_of((), theirs, fleet_people).people if each.vehicle}
    people = (x for x in theirs if isinstance(x.entry, Body) or isinstance(x.entry.body, Person))
    return [each for each in people if stem_of(each.name or each.entry.name) in seated]


def join_of(steps: Sequence[Step], picks: Sequence[Pick], fleet_people: Sequence[Record[Person]]) -> Join:
    """The action that brings the picks in. A fleet vehicle brings those of `fleet_people` who crew it."""
    lineup, state = Lineup(steps), steps[-1].state if steps else State()
    picked = [each.entry.id for each in picks if isinstance(each.entry, Record)]
    lineup.speed = quarry.speed if (quarry := quarry_of(state)) else 0
    for side in dict.fromkeys(each.side for each in picks):
        lineup.side, lineup.place = side, arrival_position(state, side)
        for pick in (each for each in picks if each.side == side):
            entry, lineup.hidden = pick.entry, pick.hidden
            if isinstance(entry, Body):
                lineup.add_template(entry, pick.count, pick.name)
            elif isinstance(entry.body, Design):
                lineup.add_design(entry.body, pick.count, pick.name, crewed=pick.crewed)
            elif isinstance(entry.body, Vehicle):
                crew = (each for each in fleet_people if each.body.vehicle == str(entry.id))
                lineup.add_fleet([entry], (each for each in crew if pick.crewed or each.id in picked))
            elif not (entry.body.vehicle and int(entry.body.vehicle) in picked):
                lineup.add_fleet([], [entry])
        if side == "players":
            lineup.seat_characters()
    return rescaled_lineup(lineup.action(), state.ruleset)


def swapping(
    steps: Sequence[Step], old: Vehicle, pick: Pick, fleet_people: Sequence[Record[Person]]
) -> list[Action]:
    """Brings a vehicle in, in the place and the role of another, which leaves."""
    state, join = steps[-1].state, join_of(steps, [replace(pick, side=old.side, count=1)], fleet_people)
    role = {field: getattr(old, field) for field in STAGING if field not in ("id", "key")}
    new = replace(join.vehicles[0], **role)
    places = ((new.ref if ref == old.ref else ref, total) for ref, total in state.order.places.items())
    on_foot = ((each.ref, None) for each in join.people if each.vehicle is None)
    leavers = {each.ref for each in state.aboard(old.id)}
    return [
        replace(join, vehicles=(new,)),
        *(Follow(each.id, new.id) for each in state.vehicles.values() if each.leader == old.id),
        *(Attach(id, new.id, held.how) for id, held in state.attached.items() if held.vehicle == old.id),
        Leave(old.id),
        ranked([*(each for each in places if each[0] not in leavers), *on_foot]),
    ]
