"""Vehicles and people, as they stand in a combat or in the fleet."""

from typing import Annotated, Any, Literal, final

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.model import limits
from tracker.model.design import DESTROYED, Body, CarriedWeapon, Design
from tracker.model.limits import Between, Count, Id, Name, Positive, Signed
from tracker.model.ruleset import Ruleset

Side = Literal["players", "allies", "enemies", "neutral"]
Shown = Literal["exact", "vague", "hidden"]
# The figures that follow from damage and conditions, unless the GM sets them.
Override = Literal["max_speed", "handling", "range", "can_steer", "attack", "defence"]
Orders = Literal["hold", "hunt", "disable", "ram", "board", "escape"]
How = Literal["clinging", "behind"]
SIGNED_FIGURES = ("handling", "attack", "defence", "initiative")


class Ref(Struct, frozen=True, array_like=True, gc=False, cache_hash=True):
    """Names a combatant. A vehicle and a person may have the same id."""

    kind: Literal["vehicle", "person"]
    id: str


class Link(Struct, frozen=True):
    """The fleet member that this is a copy of, and the revision that was copied."""

    member: Count
    revision: Count


class HeldCondition(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A condition on its holder. With no `id`, or one that the ruleset lacks, it is only a label."""

    id: Id | None = None
    text: Name = ""
    rounds: Positive | None = None
    location: Id | None = None
    turns: Count | None = None  # of its holder's that have yet to begin. At 0 it ends with the present one.

    times: Count = 1  # that its modifiers count
    track: Id | None = None  # of which it is one mark, by name

    @property
    def is_endless(self) -> bool:
        return self.rounds is None and self.turns is None

    def is_like(self, other: "HeldCondition") -> bool:
        return self.id == other.id and (self.id is not None or self.text == other.text)


class Attachment(Struct, frozen=True):
    """Where someone on foot is: on a vehicle, or behind it."""

    vehicle: str
    how: How


HeldConditions = Annotated[tuple[HeldCondition, ...], Between(0, limits.CONDITIONS)]


@final
class Vehicle(Struct, frozen=True, gc=False, omit_defaults=True, kw_only=True):
    id: Id
    name: Name = ""
    design: Design
    side: Side = "enemies"
    shown: Shown | None = None
    reserve: bool = False
    wreck: bool = False
    key: Count = 0
    speed: Count = 0
    kits: Count = 0
    armour: dict[Id, Count] = {}
    structure: dict[Id, Count] = {}
    degree: dict[Id, Count] = {}
    stock: dict[Id, Count] = {}
    tracks: dict[Id, Count] = {}  # how much is marked on each, leaving out those at 0
    overrides: dict[Override, Signed] = {}
    shield: Count | None = None
    conditions: HeldConditions = ()
    initiative: Signed = 0
    position: Signed | None = None
    leader: Id | None = None  # the vehicle that it keeps pace with
    left_behind: bool = False  # by a chase
    parked: bool = False  # it takes no part in a chase
    orders: Orders | None = None
    after: Id | None = None  # whom its orders name: a vehicle or, failing that, a person
    flees: bool = False  # once it is battered
    arrives: Positive | None = None  # the round at whose start it leaves the reserve
    arrival_gap: Signed | None = None  # how far ahead of the quarry it then is
    altered: bool = False  # in the fleet, so that it no longer follows the library's design
    fleet: Link | None = None
    last_ruleset: Ruleset | None = None  # in the fleet only: the rules that say what its damage costs

    @property
    def ref(self) -> Ref:
        return Ref("vehicle", self.id)

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def visibility(self) -> Shown:
        if self.reserve:
            return "hidden"
        return self.shown or ("exact" if self.side == "players" else "vague")

    def completed(self) -> "Vehicle":
        """With every figure that was left out at its undamaged value."""
        design = self.design
        degree = {item.id: self.degree.get(item.id, 0) for item in design.equipment}
        return replace(
            self,
            armour={each.id: self.armour.get(each.id, each.armour) for each in design.locations},
            structure={each.id: self.structure.get(each.id, each.structure) for each in design.locations},
            degree=degree,
            stock={
                item.id: 0 if degree[item.id] == DESTROYED else self.stock.get(item.id, item.stock)
                for item in design.equipment
                if item.stock is not None
            },
            shield=(design.shield or None) if self.shield is None else self.shield,
        )

    def as_new(self) -> "Vehicle":
        """The same vehicle with no damage, no conditions and full magazines."""
        emptied: dict[str, Any] = {
            name: {} for name in ("armour", "structure", "degree", "stock", "tracks", "overrides")
        }
        return replace(self, **emptied, shield=None, conditions=(), wreck=False).completed()


@final
class Person(Body, frozen=True, kw_only=True):
    id: Id
    vehicle: Id | None = None
    seat: Id | None = None
    max_hp: Count | None = None
    side: Side | None = None
    hidden: bool = False
    breath: Count | None = None
    wounds: dict[Id, Count] = {}  # the hit points lost on each part of the body
    tracks: dict[Id, Count] = {}  # as a vehicle's
    rounds: dict[Id, Count] = {}  # left in each carried weapon that counts them
    conditions: HeldConditions = ()
    position: Signed | None = None  # on foot only
    left_behind: bool = False  # the same
    orders: Orders | None = None
    after: Id | None = None
    flees: bool = False
    fleet: Link | None = None

    @property
    def ref(self) -> Ref:
        return Ref("person", self.id)

    @property
    def label(self) -> str:
        return self.name or self.id

    @property
    def down(self) -> bool:
        return self.hp == 0

    @property
    def is_hurt(self) -> bool:
        return bool(self.tracks) or (self.hp is not None and self.hp < (self.max_hp or 0))

    def completed(self) -> "Person":
        """With full rounds in every weapon that was left out."""
        counted = (each for each in self.weapons if each.rounds is not None)
        return replace(self, rounds={each.id: self.rounds.get(each.id, each.rounds) for each in counted})

    def with_weapons(self, weapons: tuple[CarriedWeapon, ...]) -> "Person":
        """A weapon keeps the rounds that it has left, unless its full load has changed."""
        loads = {(each.id, each.rounds) for each in weapons}
        kept = {each.id for each in self.weapons if (each.id, each.rounds) in loads}
        rounds = {id: left for id, left in self.rounds.items() if id in kept}
        return replace(self, weapons=weapons, rounds=rounds).completed()


Combatant = Vehicle | Person


def unscathed(design: Design) -> Vehicle:
    return Vehicle(id="vehicle", name=design.name, design=design, kits=design.kits).completed()


def default_crew(design: Design, vehicle: str) -> list[Person]:
    """The design's crew, aboard that vehicle. Each takes their seat's id."""
    people = [Person(id=each.seat, vehicle=vehicle, max_hp=each.hp, **asdict(each)) for each in design.crew]
    return [replace(each, name=each.name or design.item[each.id].label).completed() for each in people]


_ROLES = frozenset((
    "Driver", "Pilot", "Pilote", "Rider", "Motard", "Helmsman", "Barreur", "Gunner", "Tireur", "Aft gunner",
    "Tireur arrière", "Commander", "Chef de char", "Torpedo officer", "Torpilleur", "Engineer", "Mécano",
    "Ganger", "Voyou", "Sergeant", "Sergent", "Soldier", "Soldat", "Riot cop", "Flic antiémeute", "Guard",
    "Garde", "Passenger", "Passager",
))  # fmt: skip


def is_a_role(design: Design, name: str) -> bool:
    """Whether a name says only what someone does, or where they sit."""
    return name in _ROLES or any(name == each.label for each in design.of_kind("seat"))


def has_stock_name(vehicle: Vehicle, person: Combatant) -> bool:
    """Whether a person is a mere “Gunner”, as the design names its default crew.

    A GM may write the players' characters into a design: on their side, only a role is a stock name.
    """
    design = vehicle.design
    can_be_named = person.side != "players" or is_a_role(design, person.name)
    return any(
        can_be_named and person.name == each.name
        if each.name
        else person.name == design.item[each.seat].label
        for each in design.crew
    )


def full_hp(hp: int | None, before: int | None) -> int | None:
    """The new maximum, which hit points above the old one raise."""
    return None if hp is None else max(hp, before or 0)


def picture_of(combatant: Combatant) -> str:
    return combatant.design.picture if isinstance(combatant, Vehicle) else combatant.picture
