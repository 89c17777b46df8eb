"""Facts: the only things that change a state. Applying one assigns, and never runs a rule.

Tags and field names are stored in campaign files. Add to them; never rename one.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.answers import Answer
from tracker.model.options import Options
from tracker.model.state import Override, Person, Reminder, State, Vehicle

Value = int | str | bool | None
Change = tuple[int, int]  # before, after


class Fact(Struct, frozen=True, tag_field="is", omit_defaults=True, gc=False):
    def apply(self, state: State) -> State:
        return state


class OptionsSet(Fact, frozen=True, tag="options"):
    options: Options

    def apply(self, state: State) -> State:
        return replace(state, options=self.options)


class VehicleEntered(Fact, frozen=True, tag="vehicle_entered"):
    entrant: Vehicle

    def apply(self, state: State) -> State:
        return state.with_vehicle(self.entrant)


class PersonEntered(Fact, frozen=True, tag="person_entered"):
    entrant: Person

    def apply(self, state: State) -> State:
        return state.with_person(self.entrant)


class VehicleLeft(Fact, frozen=True, tag="vehicle_left"):
    vehicle: str

    def apply(self, state: State) -> State:
        vehicles = dict(state.vehicles)
        gone = vehicles.pop(self.vehicle)
        departed = (*state.departed_vehicles, gone) if gone.fleet else state.departed_vehicles
        return replace(state, vehicles=vehicles, departed_vehicles=departed)


class PersonLeft(Fact, frozen=True, tag="person_left"):
    who: str

    def apply(self, state: State) -> State:
        people = dict(state.people)
        gone = people.pop(self.who)
        departed = (*state.departed_people, gone) if gone.fleet else state.departed_people
        runs = (tuple(each for each in run if each.who != self.who) for run in state.reminder_runs)
        return replace(
            state, people=people, departed_people=departed, reminder_runs=tuple(filter(None, runs))
        )


class Started(Fact, frozen=True, tag="started"):
    """Whoever was removed during the preparation never took part."""

    def apply(self, state: State) -> State:
        return replace(state, started=True, departed_vehicles=(), departed_people=())


class Ordered(Fact, frozen=True, tag="ordered"):
    vehicles: tuple[str, ...]

    def apply(self, state: State) -> State:
        return replace(state, vehicles={id: state.vehicles[id] for id in self.vehicles})


class RoundBegan(Fact, frozen=True, tag="round"):
    round: int

    def apply(self, state: State) -> State:
        return replace(state, round=self.round)


class VehicleChanged(Fact, frozen=True, tag="vehicle_changed"):
    vehicle: str
    field: str
    before: Value
    after: Value

    def apply(self, state: State) -> State:
        return state.with_vehicle(replace(state.vehicles[self.vehicle], **{self.field: self.after}))


class PersonChanged(Fact, frozen=True, tag="person_changed"):
    who: str
    field: str
    before: Value
    after: Value

    def apply(self, state: State) -> State:
        return state.with_person(replace(state.people[self.who], **{self.field: self.after}))


class Overridden(Fact, frozen=True, tag="overridden"):
    vehicle: str
    figure: Override
    before: int
    after: int | None

    def apply(self, state: State) -> State:
        vehicle = state.vehicles[self.vehicle]
        overrides = {figure: value for figure, value in vehicle.overrides.items() if figure != self.figure}
        if self.after is not None:
            overrides[self.figure] = self.after
        return state.with_vehicle(replace(vehicle, overrides=overrides))


class Seated(Fact, frozen=True, tag="seated"):
    who: str
    vehicle: str | None
    seat: str | None

    def apply(self, state: State) -> State:
        return state.with_person(replace(state.people[self.who], vehicle=self.vehicle, seat=self.seat))


class Fired(Fact, frozen=True, tag="fired"):
    vehicle: str
    weapon: str
    ammo: str
    rounds: Change

    def apply(self, state: State) -> State:
        vehicle = state.vehicles[self.vehicle]
        return state.with_vehicle(replace(vehicle, stock={**vehicle.stock, self.ammo: self.rounds[1]}))


class LocationHit(Fact, frozen=True, tag="located"):
    vehicle: str
    location: str


class DamageRolled(Fact, frozen=True, tag="summed"):
    """An amount of damage, with the terms that were added to reach it."""

    cause: str
    code: str
    terms: tuple[int, ...]
    total: int


class Struck(Fact, frozen=True, tag="struck"):
    vehicle: str
    location: str
    armour: Change
    structure: Change
    through: int = 0
    overflow: int = 0

    def apply(self, state: State) -> State:
        vehicle = state.vehicles[self.vehicle]
        armour, structure = vehicle.armour.copy(), vehicle.structure.copy()
        armour[self.location], structure[self.location] = self.armour[1], self.structure[1]
        return state.with_vehicle(replace(vehicle, armour=armour, structure=structure))

    @property
    def destroys(self) -> bool:
        return self.structure[0] > 0 == self.structure[1]

    @property
    def lost(self) -> int:
        return self.armour[0] - self.armour[1] + self.structure[0] - self.structure[1]


class Spilled(Fact, frozen=True, tag="spilled"):
    vehicle: str
    location: str
    amount: int


class CriticalsCounted(Fact, frozen=True, tag="checked"):
    vehicle: str
    count: int


class CriticalWasted(Fact, frozen=True, tag="spared"):
    """A critical that did nothing; the rule says why."""

    vehicle: str
    item: str


class ItemChanged(Fact, frozen=True, tag="item_changed"):
    vehicle: str
    item: str
    degree: Change
    stock: Change | None = None
    effects: tuple[tuple[Override, int, int], ...] = ()

    def apply(self, state: State) -> State:
        return state.with_vehicle(self.applied_to(state.vehicles[self.vehicle]))

    def applied_to(self, vehicle: Vehicle) -> Vehicle:
        degree = vehicle.degree.copy()
        degree[self.item] = self.degree[1]
        stock = vehicle.stock | {self.item: self.stock[1]} if self.stock else vehicle.stock
        return replace(vehicle, degree=degree, stock=stock)


class Exploded(Fact, frozen=True, tag="exploded"):
    vehicle: str
    item: str
    location: str
    times: int
    code: str
    total: int


class CrewHit(Fact, frozen=True, tag="crew_hit"):
    vehicle: str
    who: str
    force: int


class PartHit(Fact, frozen=True, tag="part_hit"):
    who: str
    part: str


class Wounded(Fact, frozen=True, tag="wounded"):
    who: str
    amount: int
    endurance: int
    protection: int
    doubled: bool
    taken: int
    hp: Change

    def apply(self, state: State) -> State:
        return state.with_person(replace(state.people[self.who], hp=self.hp[1]))


class Reminded(Fact, frozen=True, tag="reminded"):
    reminder: Reminder

    def apply(self, state: State) -> State:
        return state.with_reminder(self.reminder)


class TickedOff(Fact, frozen=True, tag="ticked_off"):
    who: str
    index: int

    def apply(self, state: State) -> State:
        return state.without_reminder(self.index)


class ImpactBandFound(Fact, frozen=True, tag="banded"):
    """The row of a collision or fall table that a speed or a height reached."""

    table: str
    measure: int | float
    band: str
    code: str


class ColumnRead(Fact, frozen=True, tag="column_read"):
    strength: int
    column: int


class PoisonRead(Fact, frozen=True, tag="poison_read"):
    who: str
    successes: int
    effect: str


class Noted(Fact, frozen=True, tag="noted"):
    text: str


AnyFact = (
    OptionsSet | VehicleEntered | PersonEntered | VehicleLeft | PersonLeft | Ordered | RoundBegan
    | VehicleChanged | PersonChanged | Overridden | Seated | Fired | LocationHit | DamageRolled | Struck
    | Spilled | CriticalsCounted | CriticalWasted | ItemChanged | Exploded | CrewHit | PartHit | Wounded
    | Reminded | TickedOff | ImpactBandFound | ColumnRead | PoisonRead | Noted | Started
)  # fmt: skip


class Event(Struct, frozen=True, array_like=True, gc=False):
    """A fact, with its depth in the cascade, the rule behind it and the answers that led to it."""

    depth: int
    rule: str
    answers: tuple[Answer, ...]
    fact: AnyFact


def fold(state: State, events: Iterable[Event]) -> State:
    for event in events:
        state = event.fact.apply(state)
    return state


def answers_of(events: Iterable[Event]) -> list[Answer]:
    return [answer for event in events for answer in event.answers]
