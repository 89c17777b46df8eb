"""Builds a design from a table with a row for each of its locations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from math import dist
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from tracker.campaign.designs import drafting
from tracker.campaign.designs.arranging import tidied
from tracker.campaign.designs.pasting import locations_of, with_pasted
from tracker.files.catalogue import Gear, checked_gear, gear_from, magazine_for
from tracker.files.pasted.names import is_nothing
from tracker.files.pasted.tables import read_pasted
from tracker.files.spreadsheets.chassis_words import chassis_in
from tracker.files.spreadsheets.columns import TO_NOTE, guess_for
from tracker.files.spreadsheets.line_reader import Cell, LineReader
from tracker.files.spreadsheets.location_sheet import LocationSheet, is_a_row
from tracker.files.spreadsheets.outfitting import ARCS
from tracker.files.spreadsheets.quantities import Read, read_count
from tracker.files.spreadsheets.stat_blocks import figures_in
from tracker.files.spreadsheets.vehicle_cells import vehicle_figures
from tracker.files.spreadsheets.vocabulary import vocabulary
from tracker.files.spreadsheets.weapon_cells import counted, known_gear, one_weapon, split_names
from tracker.files.text_grid import Line
from tracker.files.validation import type_problems
from tracker.model import limits
from tracker.model.boxes import body_of, bounds_of, boxes_of, is_wheel_name, rect_of
from tracker.model.design import Box, Design, Kind, Role
from tracker.model.folding import folded
from tracker.model.refusal import Refused, excerpt, located, refuse_any
from tracker.model.ruleset import BLOWN_TYRE, Ruleset
from tracker.text import terms
from tracker.text.game_words import figure_name, role_name
from tracker.text.language import _, dotted, few, labelled

# What a part's name says that it is. The first that fits decides, so “Gunner’s ammo” is no seat.
_KINDS: dict[str, tuple[Kind, Role | None]] = {
    r"ammo|ammunition|munitions?|magazine|chargeur|shells|obus": ("ammo", None),
    r"fuel|carburant|essence|reservoir|gas tank|jerrycan": ("fuel", None),
    r"engine|motor|moteur|turbine|power ?plant|reactor|reacteur": ("engine", None),
    r"steering|direction|handlebars?|guidon|volant|rudder|gouvernail": ("steering", None),
    r"battery|batteries?": ("battery", None),
    r"gunner|tireur|canonnier|mitrailleur": ("seat", "gunner"),
    r"driver|pilote?|conducteur|chauffeur|rider": ("seat", "driver"),
    r"seat|siege|passenger|passager|co-?pilote?|banquette": ("seat", "passenger"),
}
# “Ammo (30)”, “Ammo ×30” or “30 shells”. A figure elsewhere may be a calibre.
_ROUNDS = re.compile(r"\(([0-9]{1,6})(?: (?!mm)[^\W\d]+)?\)|[x×:] ?([0-9]{1,6})$|^([0-9]{1,6}) ?[x×]? (?!mm)")


class Built(NamedTuple):
    design: Design
    ruleset: Ruleset
    remarks: list[str]  # on all that is assumed, or only kept as a note


def design_from_locations(sheet: LocationSheet, ruleset: Ruleset, catalogue: Sequence[Gear]) -> Built:
    builder = _Builder(sheet, ruleset, {folded(each.name): each for each in catalogue})
    design = builder.build()
    refuse_any(type_problems(to_builtins(design), Design))
    return Built(design, ruleset, list(builder.remarks()))


def _kind_named(name: str) -> tuple[Kind, Role | None]:
    found = (
        kind
        for words, kind in _KINDS.items()
        if re.search(rf"(?<![\w-])(?:{words})s?(?![\w-])", folded(name))
    )
    return next(found, ("option", None))


class _Builder:
    def __init__(self, sheet: LocationSheet, ruleset: Ruleset, catalogue: Mapping[str, Gear]) -> None:
        self._sheet, self._ruleset, self._catalogue = sheet, ruleset, catalogue
        self._blank = drafting.new_design(None, ruleset)
        self._design = replace(self._blank, locations=(), equipment=(), crew=(), internal_table=None)
        self._assumed: list[str] = []
        self._inert: list[str] = []
        self._notes: list[str] = []
        self._magazines: list[tuple[str, str]] = []  # each name, with its location
        self._counted: set[str] = set()  # the magazines whose rounds come with their weapon's figures

    def remarks(self) -> Iterator[str]:
        if self._assumed:
            yield labelled(_("Assumed"), few(self._assumed, 14)) + "."
        if self._inert:
            yield labelled(_("Not in the catalogue, so with no figures"), few(self._inert, 6)) + "."
        if self._notes or any(each.note for each in self._design.locations):
            yield _("The rest is in its notes.")

    def build(self) -> Design:
        sheet, rows = self._sheet, list[Line]()
        for line in sheet.lines:
            with located(_("line {number}").format(number=line.number)):
                name = "".join(sheet.cells(line, "location"))
                if name and is_a_row(line) and folded(name) not in ("total", "totaux"):
                    self._add_row(line, name[: limits.NAME])
                    rows.append(line)
                else:
                    self._notes.append(line.text)
        if not rows:
            raise Refused("There is nothing in it to import.")
        self._place_magazines()
        self._complete()
        name = self._read_figures([each.text for each in sheet.above] + self._notes)
        design = tidied(
            replace(self._design, name=name[: limits.NAME], note="\n".join(self._notes)[: limits.TEXT])
        )
        return self._with_hit_tables(self._with_insides(self._with_spills(design)), rows)

    def _read_figures(self, texts: Sequence[str]) -> str:
        """Takes the speed and the like from the lines around the table, and returns its name."""
        ruleset, words = self._ruleset, vocabulary("design", self._ruleset)
        cells = [
            Cell(label, guess.meaning if (guess := guess_for(label, words)) else TO_NOTE, value)
            for text in texts
            for label, value in figures_in(text, ruleset)
        ]
        title = cells.pop(0).text if self._sheet.above and cells and not cells[0].heading else ""
        line = LineReader(cells, "design", ruleset)
        given = {field: value for field, value in vehicle_figures(line).items() if value is not None}
        chassis = chassis_in(line.text("chassis")) or chassis_in(title)
        line.read("chassis", lambda text: Read(text, bool(chassis_in(text))))
        self._design = replace(self._design, chassis=chassis, **given)
        self._notes = line.note()
        self._assumed[:0] = [
            figure_name(ruleset, x, Design).lower()
            for x in ("max_speed", "handling", "mass")
            if x not in given
        ]
        self._assumed[:0] = (
            [_(terms.CHASSIS[chassis]).lower()] if chassis and not line.text("chassis") else []
        )
        return title or self._blank.name

    def _add_row(self, line: Line, name: str) -> None:
        """A location may come again, for other rolls."""
        sheet, usual = self._sheet, self._blank.locations[0]
        if locations_of(self._design).exact(name) is None:
            armour, structure = (
                self._figure(line, "armour", usual.armour),
                self._figure(line, "structure", usual.structure),
            )
            self._design = drafting.add_location(self._design, name, Box(0, 0, 2, 2), armour, structure)
        id = locations_of(self._design).exact(name) or ""
        for figure in ("armour", "structure"):
            first = getattr(self._design.location[id], figure)
            if sheet.cells(line, figure) and self._figure(line, figure, first) != first:
                raise Refused("{name} comes twice, with different figures.", name=name)
        others = zip(sheet.headings, sheet.meanings, line.cells, strict=True)
        said = [
            labelled(head, cell) if head else cell for head, meaning, cell in others if cell and not meaning
        ]
        self._design = drafting.with_location(
            self._design, id, note=dotted(self._design.location[id].note, *said)
        )
        for cell in (each for whole in sheet.cells(line, "contents") for each in whole.splitlines()):
            for text in () if is_nothing(cell) else split_names(cell):
                self._add_part(text, id)

    def _figure(self, line: Line, meaning: str, usual: int) -> int:
        cells = self._sheet.cells(line, meaning)
        if not cells:
            self._assumed += [f"{_('armour') if meaning == 'armour' else _('structure')} {usual}"] * bool(
                usual
            )
            return usual
        if is_nothing(cells[0]):
            return 0
        if not (read := read_count(cells[0])).is_whole or len(cells) > 1:
            raise Refused("“{value}” is not a whole number.", value=excerpt(" / ".join(cells)))
        return read.value

    def _add_part(self, text: str, location: str) -> None:
        count, name = counted(text)
        known, (kind, role) = known_gear(name, self._catalogue), _kind_named(name)
        if kind == "ammo" and not (known and known.kind == "weapon"):
            self._magazines.append((text, location))
            return
        for gear, side, _is_completed in (weapons := one_weapon(text, self._catalogue, self._ruleset).value):
            design = drafting.add_gear(self._design, gear, location)
            self._design = drafting.with_item(design, design.equipment[-1].id, arc=ARCS.get(side))
            if re.search(rf"\b{gear.rounds}\b", text):
                self._counted.update(design.equipment[-1].magazines)
            if side is None:
                self._assumed.append(_("{weapon} fires all round").format(weapon=gear.name))
        for _copy in range(0 if weapons else count):
            self._design = drafting.add_gear(self._design, known or self._made_up(name, kind, role), location)

    def _made_up(self, name: str, kind: Kind, role: Role | None) -> Gear:
        """Makes a part that is in no catalogue, with the size and the price of the game's own of its kind."""
        usual = (
            (*self._catalogue.values(), *map(gear_from, self._blank.equipment)) if kind != "option" else ()
        )
        own: dict[str, Any] = {"name": name[: limits.NAME], "kind": kind, "role": role}
        alike = (x for x in usual if (x.kind, x.role) == (kind, role))
        if (like := max(alike, key=lambda each: bool(each.values), default=None)) is None:
            self._inert += [name] * (kind == "option")
            return checked_gear(own)
        self._assumed += [_("the price of its parts")] * bool(like.values)
        return checked_gear(own | {"spaces": like.spaces, "count": like.count, "values": like.values})

    def _place_magazines(self) -> None:
        """Gives the table's ammunition to the weapons, in order. Those that it leaves out keep their own."""
        weapons = sorted(self._design.of_kind("weapon"), key=lambda each: not each.magazines)
        for written, weapon in zip_longest(self._magazines, weapons):
            text, location = written or ("", "")
            count = _ROUNDS.search(text)
            rounds = int("".join(count.groups(""))) if count else None
            if weapon and not weapon.magazines and rounds is not None:
                gear = magazine_for(Gear(weapon.label, "weapon", damage=weapon.damage, rounds=rounds))
                design = drafting.add_gear(self._design, gear, location)
                self._design = drafting.with_item(design, weapon.id, ammo=design.equipment[-1].id)
            elif weapon and weapon.magazines:
                own = self._design.item[weapon.magazines[0]]
                fields = {
                    "location": location or own.location,
                    "rounds": own.rounds if rounds is None else rounds,
                }
                self._design = drafting.with_item(self._design, own.id, **fields)
                self._assumed += [f"{own.label} {own.rounds}"] * (
                    rounds is None and own.id not in self._counted
                )
            elif text:
                self._design = drafting.add_gear(self._design, Gear(text[: limits.NAME], "option"), location)
                self._inert.append(text)

    def _complete(self) -> None:
        """Gives it what it needs to be driven, and a crew."""
        blank, first = self._blank, self._design.locations[0]
        for item in blank.equipment:
            if not any((x.kind, x.role) == (item.kind, item.role) for x in self._design.equipment):
                self._design = drafting.add_item(self._design, item, first.id)
                self._assumed.append(f"{item.label} ({first.label})")
        for seat in self._design.of_kind("seat"):
            if blank.crew and seat.role in ("driver", "gunner"):
                member = replace(
                    blank.crew[0], seat=seat.id, name=role_name(self._ruleset, seat.role).capitalize()
                )
                self._design = drafting.with_crew(self._design, seat.id, member)

    def _with_spills(self, design: Design) -> Design:
        """Has the body spill into the location that is drawn nearest to its middle."""
        body = body_of(boxes_of(design))
        middle = bounds_of(body).centre
        core = design.location[min(body, key=lambda id: dist(rect_of(body[id]).centre, middle))]
        for id in design.location:
            design = drafting.with_location(
                design, id, spills_to=core.id if id in body and id != core.id else None
            )
        if self._ruleset.options.overflow == "spill" and len(body) > 1:
            self._assumed.append(_("overflow spills to {place}").format(place=core.label))
        return design

    def _with_insides(self, design: Design) -> Design:
        for each in design.locations:
            layers = (*(item.id for item in design.items_in(each.id)), each.id) * self._ruleset.has_figure(
                "then"
            )
            is_tyre = is_wheel_name(each) and BLOWN_TYRE in self._ruleset.table
            design = drafting.with_location(
                design, each.id, then=layers, when_destroyed=BLOWN_TYRE if is_tyre else None
            )
        for id in ("", *design.location):
            design = drafting.with_table(
                design, ("internal", id), drafting.proportional_table(design, ("internal", id))
            )
        return design

    def _with_hit_tables(self, design: Design, rows: Sequence[Line]) -> Design:
        sheet, design = self._sheet, drafting.with_facings(design)
        columns = [at for at, meaning in enumerate(sheet.meanings) if meaning == "rolls"]
        if not columns:
            self._assumed.append(_("the hit tables"))
            return design
        self._assumed += [_("one hit table for every side")] * (len(columns) == 1)
        columns.append(sheet.meanings.index("location"))
        # Blank lines stand for the others, so that a refusal names the GM's own line.
        cells = {line.number: line.cells for line in rows} | {rows[0].number - 1: sheet.headings}
        lines = (
            "\t".join(cells[n][at] or "-" for at in columns) if n in cells else ""
            for n in range(1, rows[-1].number + 1)
        )
        pasted = read_pasted("\n".join(lines), "d100", places := locations_of(design)).tables
        tables = [
            (each.heading if len(pasted) > 1 else _("Hit table"), each.table(places, {})) for each in pasted
        ]
        return with_pasted(design, ("hit", design.hit_tables[0].id), tables)[0]
