"""Everything that can be done to a combat, as a script writes it and as the log stores it."""

from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType, field

from tracker.model import limits
from tracker.model.design import Specific
from tracker.model.limits import Between, Code, Count, Id, Measure, Name, Positive, Signed, Text
from tracker.model.options import Options
from tracker.model.state import Override, Person, Shown, Side, Vehicle

Impact = Literal["violent", "cushioned"]
Figure = Literal["armour", "structure", "degree", "rounds", "count", "kits", Override]


class BaseAction(Struct, frozen=True, tag_field="do", omit_defaults=True):
    pass


class Hit(BaseAction, frozen=True, tag="hit"):
    target: Id
    damage: Code | None = None
    attacker: Id | None = None
    weapon: Id | None = None
    shots: Positive = 1
    location: Id | None = None
    table: Id | None = None
    hits: Annotated[int, Between(1, limits.HITS)] = 1
    bonus: Signed = 0
    chance: Count = 50
    open_die: bool | None = None
    ignore_armour: bool = False
    specific: Specific | None = None
    shooter: Id | None = None
    name: Name = ""


class Miss(BaseAction, frozen=True, tag="miss"):
    attacker: Id
    weapon: Id
    shots: Positive = 1


class Critical(BaseAction, frozen=True, tag="critical"):
    target: Id
    item: Id
    force: Count = 0


class Collider(Struct, frozen=True, omit_defaults=True):
    target: Id | None = None
    location: Id | None = None
    who: Id | None = None
    extra_dice: Signed = 0
    new_speed: Count | None = None
    thrown: bool = False


class Collide(BaseAction, frozen=True, tag="collide"):
    speed: Measure
    kind: Impact
    targets: Annotated[tuple[Collider, ...], Between(1, 1000)]
    extra_dice: Signed = 0
    ignore_armour: bool = False


class Fall(BaseAction, frozen=True, tag="fall"):
    height: Measure
    target: Id | None = None
    location: Id | None = None
    who: Id | None = None
    rules: Literal["twin_galaxies", "cops"] = "twin_galaxies"
    good_landing: bool = False
    extra_dice: Signed = 0


class Wound(BaseAction, frozen=True, tag="wound"):
    who: Id
    damage: Code
    part: Id | None = None
    located: bool = True
    ignore_armour: bool = False
    non_lethal: bool = False
    fa: Count = 0


class Victim(Struct, frozen=True, omit_defaults=True):
    who: Id
    damage: Code
    fa: Count = 0


class Blast(BaseAction, frozen=True, tag="blast"):
    victims: Annotated[tuple[Victim, ...], Between(1, 1000)]


class Drown(BaseAction, frozen=True, tag="drown"):
    who: Id
    cool: Count


class Surface(BaseAction, frozen=True, tag="surface"):
    who: Id


class Column(Struct, frozen=True):
    damage: Code
    recoil: Code


Columns = Annotated[tuple[Column, ...], Between(1, 1000)]


class Strike(BaseAction, frozen=True, tag="strike"):
    attacker: Id
    strength: Code
    columns: Columns
    who: Id | None = None
    part: Id | None = None
    hard: bool = False


class Dose(Struct, frozen=True, omit_defaults=True):
    successes: Count
    damage: Code
    effect: Text = ""


class Poison(BaseAction, frozen=True, tag="poison"):
    who: Id
    successes: Count
    rows: tuple[Dose, ...]
    name: Name = ""


class Repair(BaseAction, frozen=True, tag="repair"):
    target: Id
    item: Id


class NextRound(BaseAction, frozen=True, tag="next_round"):
    pass


class Join(BaseAction, frozen=True, tag="join"):
    vehicles: Annotated[tuple[Vehicle, ...], Between(0, limits.VEHICLES)] = ()
    people: tuple[Person, ...] = ()


class Begin(Join, frozen=True, tag="begin"):
    """The first entry of every log: the head of a script."""

    options: Options = field(default_factory=Options)


class Start(Join, frozen=True, tag="start"):
    """Ends the preparation. It carries fresh copies of those who came from the fleet."""


class Leave(BaseAction, frozen=True, tag="leave"):
    target: Id | None = None
    who: Id | None = None


class Order(BaseAction, frozen=True, tag="order"):
    vehicles: tuple[Id, ...]


class Speed(BaseAction, frozen=True, tag="speed"):
    target: Id
    speed: Count


class Seat(BaseAction, frozen=True, tag="seat"):
    who: Id
    vehicle: Id | None = None
    seat: Id | None = None


class Done(BaseAction, frozen=True, tag="done"):
    who: Id
    number: Positive = 1


class Configure(BaseAction, frozen=True, tag="options"):
    options: Options


class Describe(BaseAction, frozen=True, tag="describe"):
    target: Id
    name: Name | UnsetType = UNSET
    side: Side | UnsetType = UNSET
    shown: Shown | UnsetType = UNSET
    reserve: bool | UnsetType = UNSET


class Amend(BaseAction, frozen=True, tag="amend"):
    who: Id
    name: Name | UnsetType = UNSET
    side: Side | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    hp: Count | UnsetType | None = UNSET
    max_hp: Count | UnsetType | None = UNSET
    endurance: Count | UnsetType = UNSET
    armour: Count | UnsetType = UNSET
    helmet: Count | UnsetType = UNSET
    organic: bool | UnsetType = UNSET


class Set(BaseAction, frozen=True, tag="set"):
    target: Id
    figure: Figure
    value: Signed | None
    part: Id | None = None


class TearOff(BaseAction, frozen=True, tag="tear_off"):
    target: Id
    location: Id


class Wreck(BaseAction, frozen=True, tag="wreck"):
    target: Id
    wreck: bool = True


class Note(BaseAction, frozen=True, tag="note"):
    text: Annotated[str, Between(1, limits.TEXT)]


Scripted = (
    Hit | Miss | Critical | Collide | Fall | Wound | Blast | Drown | Surface | Strike | Poison | Repair
    | NextRound | Join | Start | Leave | Order | Speed | Seat | Done | Configure | Describe | Amend | Set
    | TearOff | Wreck | Note
)  # fmt: skip
Action = Begin | Scripted
RULINGS = (Critical, Set, TearOff, Wreck, Amend, Seat, Note)
