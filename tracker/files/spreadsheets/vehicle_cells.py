"""One line of a book's table of vehicles as a design that is ready to fight."""

import re
from collections.abc import Mapping, Sequence
from itertools import repeat

from msgspec.structs import replace

from tracker.files.catalogue import Gear, magazine_for
from tracker.files.chassis_templates import template_for
from tracker.files.design_file import all_problems
from tracker.files.samples import template
from tracker.files.spreadsheets.gear_cells import Cell, read_values
from tracker.files.spreadsheets.line_reader import LineReader
from tracker.files.spreadsheets.quantities import (
    METRES,
    Read,
    read_amount,
    read_count,
    read_distance,
    read_speed,
    unit_key,
)
from tracker.files.spreadsheets.vocabulary import TRACK
from tracker.model import limits
from tracker.model.boxes import body_of, bounds_of, boxes_of
from tracker.model.design import Box, Chassis, Crew, Design, Item, Location, Role
from tracker.model.folding import folded
from tracker.model.refusal import Refused, excerpt, refuse_any
from tracker.model.ruleset import Ruleset
from tracker.model.tables import Row, Table
from tracker.text import terms
from tracker.text.language import _, dotted

_MOST_SEATS = 8
_CHASSIS_WORDS: dict[Chassis, str] = {
    "spaceship": "spaceship starship starfighter freighter shuttle vaisseau navette cargo corvette frigate",
    "rotorcraft": "helicopter helicoptere helico rotorcraft chopper gyro gyrocopter autogire",
    "aircraft": "aircraft plane airplane biplane jet avion biplan fighter bomber airship dirigeable",
    "hovercraft": "hovercraft aeroglisseur speeder landspeeder skiff grav raft hover",
    "boat": "boat ship bateau navire vedette yacht canot submarine steamship speedboat barge",
    "exoskeleton": "exoskeleton exosquelette mech mecha walker marcheur",
    "tank": "tank char apc afv blinde crawler halftrack",
    "bike": "bike motorbike motorcycle moto scooter trike quad bicycle velo",
    "truck": "truck camion lorry bus tram semi rig wagon tracteur tractor",
    "van": "van fourgon fourgonnette camionnette ambulance minivan minibus",
    "car": "car voiture berline coupe jeep buggy taxi sedan pickup limousine",
}
_GUNNERS = re.compile(r"gunner|gnnr|gnr|tireur|canonnier|artilleur|mitrailleur")


def guess_chassis(text: str) -> Chassis | None:
    words = {each.removesuffix("s") for each in re.findall(r"[^\W\d]+", folded(text))}
    named = (
        chassis
        for chassis, names in _CHASSIS_WORDS.items()
        if words & {each.removesuffix("s") for each in names.split()}
    )
    return next(named, None)


def _chassis(text: str) -> Read[Chassis | None]:
    return Read(found := guess_chassis(text), found is not None)


def _people(text: str) -> Read[tuple[int, int]]:
    """How many a cell such as “1 pilot, 2 psgr” or “1+3” counts, and how many of them are gunners."""
    parts = [each.strip() for each in re.split(r"[,;+/&]| and | et ", folded(text)) if each.strip()]
    counts = [(read_count(each).value, each) for each in parts]
    if any(count < 0 for count, _words in counts):
        raise Refused("“{value}” is not a whole number.", value=excerpt(text))
    total = sum(count for count, _words in counts)
    return Read(
        (total, sum(count for count, words in counts if _GUNNERS.search(words))), total <= _MOST_SEATS
    )


def design_of(
    cells: Sequence[Cell], name: str, ruleset: Ruleset, catalogue: Mapping[str, Gear], chassis: Chassis | None
) -> tuple[Design, set[int]]:
    """The design, and which cells went to its note. A `chassis` that is given overrules the guess."""
    line = LineReader(cells)
    written = line.read("chassis", _chassis)
    base = template_for(chassis or written or guess_chassis(name) or "car", ruleset)
    tracks = {each.id: size for each in ruleset.tracks if (size := line.count(TRACK + each.id)) is not None}
    structure = line.count("structure")
    if ruleset.tracks and not any(each.adds == "structure" for each in ruleset.tables):
        if structure is not None and tracks.setdefault(ruleset.tracks[0].id, structure) != structure:
            line.noted |= {index for index, each in enumerate(cells) if each.meaning == "structure"}
        structure = 0  # the game keeps its points on a track
    speed = line.read("max_speed", lambda text: read_speed(text, line.unit("max_speed")))
    reach = line.read(
        "range", lambda text: read_distance(text, METRES.get(unit_key(line.unit("range") or "km")) or 1000)
    )
    mass = line.read("mass", lambda text: read_amount(text, line.unit("mass"), "kg"))
    values, taken = read_values(cells, ruleset)
    line.noted -= taken
    design = replace(
        _shaped(base, ruleset, line.count("armour"), structure),
        name=name,
        game=ruleset.key,
        max_speed=(speed or 0) if line.text("max_speed") else base.max_speed,
        handling=line.count("handling", -limits.FIGURE) or 0,
        range=round(reach / 1000) if reach else base.range,
        mass=max(1, round(mass)) if mass else None,
        shield=line.count("shield") or 0,
        tracks=tracks,
        values=values,
        limits={},
    )
    design = _equipped(design, line, line.weapons(catalogue, ruleset))
    note, rest = line.read("note", Read) or "", line.note()
    design = _finished(design, ruleset, dotted(note, *rest))
    refuse_any(all_problems(design))
    return design, line.noted


def _shaped(base: Design, ruleset: Ruleset, armour: int | None, structure: int | None) -> Design:
    """Copies the armour to every location, and shares out the structure. One pool gets one location."""
    if ruleset.options.through and not ruleset.has_figure("then"):
        one, body = template(None), bounds_of(body_of(boxes_of(base)))
        box = Box(0, 0, int(body.width), int(body.height), "nose")
        items = tuple(replace(each, location=one.locations[0].id) for each in base.equipment)
        location = replace(one.locations[0], armour=base.locations[0].armour, box=box)
        base = replace(base, locations=(location,), hit_tables=one.hit_tables, equipment=items)
    share, spare = divmod(structure or 0, len(base.locations))
    is_optional = structure == 0 and ruleset.options.through
    locations = (
        replace(
            each,
            armour=each.armour if armour is None else armour,
            structure=each.structure
            if structure is None
            else 0
            if is_optional
            else max(1, share + (index < spare)),
        )
        for index, each in enumerate(base.locations)
    )
    return replace(base, locations=tuple(locations))


def _equipped(design: Design, line: LineReader, weapons: Sequence[Gear]) -> Design:
    """Gives it the line's weapons and seats, with a driver and gunners in them."""
    old = design.of_kind("seat")
    places = [each.location for each in old] or [design.locations[0].id]
    counted = [each for meaning in ("crew", "passengers") if (each := line.read(meaning, _people))]
    total, gunners = map(sum, zip(*counted, strict=True)) if counted else (len(old), 0)
    if total > _MOST_SEATS:
        line.noted |= {
            index
            for index, each in enumerate(line.cells)
            if each.meaning in ("crew", "passengers") and each.text
        }
    roles: list[Role] = ["driver"]
    roles += repeat("gunner", min(_MOST_SEATS, gunners or bool(weapons)))
    roles += repeat("passenger", _MOST_SEATS)
    names = {"driver": _("Driver’s seat"), "gunner": _("Gunner’s seat"), "passenger": _("Passenger seat")}
    seats = [
        Item(
            id=f"seat{number + 1}",
            name=names[role] + f" {count}" * (count > 1),
            kind="seat",
            location=places[number % len(places)],
            spaces=2,
            role=role,
        )
        for number, role in enumerate(roles[: min(total, _MOST_SEATS)])
        for count in [roles[: number + 1].count(role)]
    ]
    mounted, front = [], design.locations[0].id
    for number, gear in enumerate(weapons, 1):
        ammo = None if gear.rounds is None else f"ammo{number}"
        mounted.append(replace(gear.as_item(f"weapon{number}", front), ammo=ammo))
        mounted += [magazine_for(gear).as_item(ammo, front)] if ammo else []
    hp = next((each.hp for each in design.crew), 16)
    crew = (
        Crew(seat=each.id, name=_(terms.ROLES[each.role]).capitalize(), hp=hp)
        for each in seats
        if each.role in ("driver", "gunner")
    )
    # The book's price and weight are the whole vehicle's.
    kept = (
        replace(each, values={})
        for each in design.equipment
        if each.kind not in ("seat", "weapon", "ammo", "option")
    )
    return replace(design, equipment=(*kept, *mounted, *seats), crew=tuple(crew))


def _finished(design: Design, ruleset: Ruleset, note: str) -> Design:
    """Gives each location its table of criticals. A long note is kept whole on the first location."""
    locations = []
    for each in design.locations:
        inside = [item.id for item in design.items_in(each.id)]
        rows = [Row(number, number, id) for number, id in enumerate(inside, 1)]
        table = (
            Table(f"d{len(rows)}", tuple(rows))
            if len(rows) > 1
            else Table("d6", (Row(1, 6, next(iter(inside), None)),))
        )
        layers = _layers(design, each) if ruleset.has_figure("then") else ()
        locations.append(replace(each, internal_table=table, then=layers))
    if len(note) > limits.NAME:
        locations[0] = replace(locations[0], note=note[: limits.TEXT])
    return replace(design, locations=tuple(locations), internal_table=None, note=excerpt(note, limits.NAME))


def _layers(design: Design, location: Location) -> tuple[str, ...]:
    """What a shot crosses: the location's items, then the cabin and the far side if the chassis has one."""
    inside = [item.id for item in design.items_in(location.id)]
    far_side = [id for id in location.then if id in design.location]
    seats = [item.id for item in design.of_kind("seat")] if far_side else []
    return tuple(dict.fromkeys((*inside, *seats, *(far_side or [location.id]))))
