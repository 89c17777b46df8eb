"""Designs, options and actions made from a seed, for the property tests."""

from random import Random
from typing import get_args

from hypothesis import strategies as st
from msgspec.structs import replace

from tracker.model import actions as a
from tracker.model.answers import RandomDice, wait
from tracker.model.design import Design, Family, Item, Kind, Location, Specific
from tracker.model.dice import parse
from tracker.model.options import PARTS, Options
from tracker.model.refusal import Refused
from tracker.model.state import Person, Shown, Side, State, Vehicle
from tracker.model.tables import HitTable, Row, Table
from tracker.rules.perform import perform
from tracker.text.rulebook import OPTIONS

randoms = st.integers(0, 2**32).map(Random)


def code(rng):
    return rng.choice([0, 3, 12, 40, "1D", "2D+1", "3d6-8", "d20", "5D"])


def maybe(rng, options):
    return rng.choice([None, *options])


def table(rng, targets):
    die = rng.choice(["d6", "2d6", "d20", "d100", "3d4"])
    dice = parse(die)
    cuts = sorted({*rng.choices(range(dice.count, dice.highest), k=rng.randint(0, 14)), dice.highest})
    starts = [dice.count, *(cut + 1 for cut in cuts)]
    return Table(
        die, tuple(Row(low, high, rng.choice(targets)) for low, high in zip(starts, cuts, strict=False))
    )


def design(rng):
    places = [f"l{n}" for n in range(rng.randint(1, 6))]
    kinds = {f"i{n}": rng.choice([*get_args(Kind), "ammo", "weapon"]) for n in range(rng.randint(0, 12))}
    magazines = [id for id, kind in kinds.items() if kind == "ammo"]

    def item(id, kind):
        own = {
            "weapon": {
                "damage": code(rng),
                "ammo": maybe(rng, magazines),
                "family": maybe(rng, [*get_args(Family), "launcher", "launcher"]),
                "specific": maybe(rng, [Specific("fire", "1D")]),
            },
            "ammo": {"damage": code(rng), "rounds": rng.randint(0, 9)},
            "battery": {"count": rng.randint(1, 3)},
            "seat": {"role": maybe(rng, ["driver", "gunner"])},
        }
        return Item(
            id=id, kind=kind, location=rng.choice(places), spaces=rng.randint(1, 4), **own.get(kind, {})
        )

    locations = tuple(
        Location(
            id=id,
            armour=rng.randint(0, 12),
            structure=rng.randint(1, 15),
            spills_to=maybe(rng, places[index + 1 :]),
            internal_table=maybe(rng, [table(rng, [*kinds, None])]),
        )
        for index, id in enumerate(places)
    )
    tables = [table(rng, places) for _ in range(rng.randint(1, 2))]
    return Design(
        name="Generated",
        max_speed=rng.randint(0, 200),
        handling=rng.randint(-20, 20),
        deceleration=rng.randint(0, 30),
        range=rng.randint(0, 900),
        locations=locations,
        hit_tables=tuple(HitTable(each.die, each.rows, f"t{n}") for n, each in enumerate(tables)),
        equipment=tuple(item(id, kind) for id, kind in kinds.items()),
        internal_table=table(rng, [*kinds, None]),
    )


def options(rng):
    chosen = {option: rng.choice(list(values)) for option, (_name, values) in OPTIONS.items()}
    own = rng.choice([{}, {"critical_check": table(rng, ["0", "1", "3"]), "body": table(rng, PARTS)}])
    return Options(**chosen, rounds_per_minute=rng.randint(1, 2), **own)


def entrants(rng, id):
    made = design(rng)
    worn = {each.id: rng.randint(0, each.structure) for each in made.locations if rng.random() < 0.2}
    vehicle = Vehicle(id=id, design=made, speed=rng.randint(0, 200), kits=rng.randint(0, 4), structure=worn)
    crew = [
        Person(
            id=f"{id}-{seat.id}", vehicle=id, seat=seat.id, hp=maybe(rng, [5, 30]), armour=rng.randint(0, 3)
        )
        for seat in made.of_kind("seat")
        if rng.random() < 0.8
    ]
    return (vehicle,), (*crew, Person(id=f"{id}-walker", hp=maybe(rng, [20, 40]), endurance=2))


def begin(rng):
    (one, crew), (other, more) = entrants(rng, "a"), entrants(rng, "b")
    return a.Begin(one + other, crew + more, options(rng))


def action(rng, state):
    """Any kind of action. Some are impossible, as a GM's would be."""
    if not state.vehicles or not state.people:
        return a.Join(*entrants(rng, f"v{rng.getrandbits(30)}"))
    vehicle, other = (rng.choice(list(state.vehicles.values())) for _ in range(2))
    id, made, who = vehicle.id, vehicle.design, rng.choice(list(state.people))
    place, item = rng.choice(list(made.location)), rng.choice([*made.item] or ["none"])
    weapon = rng.choice([each.id for each in other.design.of_kind("weapon")] or ["none"])
    damaged = max(made.item, key=lambda each: vehicle.degree[each] % 3, default="none")
    seat = maybe(rng, [each.id for each in made.of_kind("seat")])
    flip, small = rng.random() < 0.5, rng.randint(0, 3)
    shot = a.Hit(
        id, code(rng), location=maybe(rng, [place]), table=maybe(rng, made.table), hits=rng.randint(1, 2)
    )
    makers = [
        *[
            lambda: replace(
                shot, bonus=rng.randint(-3, 9), chance=rng.randint(0, 100), ignore_armour=small == 0
            )
        ]
        * 9,
        lambda: replace(shot, specific=Specific("ion", code(rng)), open_die=flip, shooter=who),
        *[lambda: replace(shot, damage=None, attacker=other.id, weapon=weapon, shots=rng.randint(1, 2))] * 2,
        lambda: a.Miss(other.id, weapon),
        *[lambda: a.Critical(id, item, small)] * 2,
        lambda: a.Collide(
            rng.uniform(0, 320),
            rng.choice(["violent", "cushioned"]),
            (a.Collider(id, maybe(rng, [place]), new_speed=small), a.Collider(who=who, thrown=flip)),
            small - 1,
            flip,
        ),
        lambda: a.Fall(rng.uniform(0, 30), id, maybe(rng, [place])),
        lambda: a.Fall(
            rng.uniform(0, 9), who=who, rules=rng.choice(["cops", "twin_galaxies"]), good_landing=flip
        ),
        lambda: a.Wound(
            who, code(rng), maybe(rng, PARTS), ignore_armour=flip, non_lethal=small == 0, fa=small
        ),
        lambda: a.Blast((a.Victim(who, code(rng), small),)),
        lambda: a.Drown(who, small),
        lambda: a.Surface(who),
        lambda: a.Strike(who, "2D", (a.Column(1, 0), a.Column("1D", 2)), None if flip else who, hard=flip),
        lambda: a.Poison(who, small, (a.Dose(0, "2D", "Fever"), a.Dose(2, 0))),
        *[lambda: a.Repair(id, damaged)] * 2,
        *[a.NextRound] * 2,
        lambda: a.Join(*entrants(rng, f"v{rng.getrandbits(30)}")),
        lambda: a.Start() if small == 0 else a.Note("A note"),
        lambda: a.Leave(id) if small == 0 else a.Leave(who=who),
        lambda: a.Order(tuple(rng.sample(list(state.vehicles), len(state.vehicles)))),
        lambda: a.Speed(id, rng.randint(0, 250)),
        lambda: a.Seat(who, seat and id, seat),
        lambda: a.Done(state.reminders[-1].who if state.reminders else who),
        lambda: a.Configure(options(rng)),
        lambda: a.Describe(id, "Renamed", rng.choice(get_args(Side)), rng.choice(get_args(Shown)), flip),
        lambda: a.Amend(who, name="Sam", hp=maybe(rng, [9]), helmet=small, hidden=flip, side="allies"),
        lambda: a.Set(id, rng.choice(["armour", "structure"]), small, place),
        lambda: a.Set(id, rng.choice(["degree", "rounds", "count"]), small, item),
        lambda: a.Set(
            id, rng.choice(["kits", "max_speed", "handling", "range", "can_steer"]), maybe(rng, [small])
        ),
        lambda: a.TearOff(id, place),
        lambda: a.Wreck(id, flip),
    ]
    return rng.choice(makers)()


def gm_dice(rng):
    """Rolls, and now and then rules."""
    roll = RandomDice(rng)
    return lambda asked: (
        (rng.choice(list(asked.choices)), "ruled") if asked.choices and rng.random() < 0.1 else roll(asked)
    )


def combat(rng, length=40):
    steps = [perform(State(), begin(rng), wait)]
    while len(steps) < length:
        try:
            steps.append(perform(steps[-1].state, action(rng, steps[-1].state), gm_dice(rng)))
        except Refused:
            continue
    return steps
