"""Everything that keeps a design out of a combat."""

from collections.abc import Iterator

from tracker.model import limits
from tracker.model.design import OWN_FIELDS, Design, Item, Location
from tracker.model.dice_code import parse
from tracker.model.refusal import N_, Problem, Refused, duplicates, problem, unknown, within
from tracker.model.tables import table_problems

_OPTIONAL = tuple(dict.fromkeys(field for fields in OWN_FIELDS.values() for field in fields))
_REQUIRED = {"weapon": ("damage",), "ammo": ("damage", "rounds")}


def design_problems(design: Design) -> Iterator[Problem]:
    if not design.locations:
        yield problem("A design needs at least one location.", "locations")
    if not design.hit_tables:
        yield problem("A design needs at least one hit table.", "hit_tables")
    yield from within(duplicates(each.id for each in design.locations), "locations")
    yield from within(duplicates(each.id for each in design.equipment), "equipment")
    yield from within(duplicates(each.id for each in design.hit_tables), "hit_tables")
    for index, location in enumerate(design.locations):
        yield from within(_location_problems(design, location), "locations", index)
    for index, table in enumerate(design.hit_tables):
        yield from within(table_problems(table, design.location, may_be_empty=False), "hit_tables", index)
    for index, item in enumerate(design.equipment):
        yield from within(item_problems(item), "equipment", index)
        yield from within(_link_problems(design, item), "equipment", index)
    if design.internal_table:
        found = table_problems(design.internal_table, design.item, may_be_empty=True)
        yield from within(found, "internal_table")
    elif bare := [each.label for each in design.locations if not each.internal_table]:
        yield problem("No internal table serves: {names}.", "internal_table", names=", ".join(bare))
    if len(design.tracks) > limits.TRACKS:
        yield problem("A design has at most {most} tracks.", "tracks", most=limits.TRACKS)
    yield from within(_crew_problems(design), "crew")


def _location_problems(design: Design, location: Location) -> Iterator[Problem]:
    if location.internal_table:
        found = table_problems(location.internal_table, design.item, may_be_empty=True)
        yield from within(found, "internal_table")
    if location.spills_to is not None and location.spills_to not in design.location:
        yield unknown(location.spills_to, design.location, "spills_to")
    behind = [*design.item, *design.location]
    yield from (
        unknown(id, behind, "then", index) for index, id in enumerate(location.then) if id not in behind
    )
    chain = [location.id]
    step = location.spills_to
    while step is not None and step in design.location and step not in chain:
        chain.append(step)
        step = design.location[step].spills_to
    if step == location.id == min(chain):  # each loop is told once
        yield problem("The spills form a loop: {loop}.", "spills_to", loop=" → ".join([*chain, location.id]))


def item_problems(item: Item) -> Iterator[Problem]:
    for field in _OPTIONAL:
        given = getattr(item, field) is not None
        if given and field not in OWN_FIELDS.get(item.kind, ()):
            yield problem("An item of kind “{kind}” has no “{field}”.", field, kind=item.kind, field=field)
        elif not given and field in _REQUIRED.get(item.kind, ()):
            yield problem("“{field}” is missing.", field, field=field)
    if item.kind == "ammo":
        yield from within(magazine_problems(item, item.rounds or 0), "rounds")


def magazine_problems(item: Item, rounds: int) -> Iterator[Problem]:
    try:
        dice = parse(item.damage or 0).dice_count * rounds
    except Refused:
        return  # the code's own check tells it
    if rounds > limits.ROUNDS or dice > limits.BLAST_DICE:
        text = N_("{rounds} shots of {code} are past the limit: {most} shots, and {dice} dice in the blast.")
        yield problem(text, rounds=rounds, code=item.damage, most=limits.ROUNDS, dice=limits.BLAST_DICE)


def _link_problems(design: Design, item: Item) -> Iterator[Problem]:
    if item.location not in design.location:
        yield unknown(item.location, design.location, "location")
    magazines = [each.id for each in design.of_kind("ammo")]
    if item.kind == "weapon":
        yield from (unknown(each, magazines, "ammo") for each in item.magazines if each not in magazines)
        yield from (each.at("ammo") for each in duplicates(item.magazines))


def _crew_problems(design: Design) -> Iterator[Problem]:
    seats = [each.id for each in design.of_kind("seat")]
    taken = set()
    for index, member in enumerate(design.crew):
        if member.seat not in seats:
            yield unknown(member.seat, seats, index, "seat")
        elif member.seat in taken:
            yield problem("The seat “{seat}” is already taken.", index, "seat", seat=member.seat)
        taken.add(member.seat)
        yield from within(duplicates(each.id for each in member.weapons), index, "weapons")
