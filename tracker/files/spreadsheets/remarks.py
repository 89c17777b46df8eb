"""What an import does besides taking a cell as it stands. None of it is done in silence."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tracker.files.catalogue import Gear
from tracker.files.spreadsheets.columns import TO_NOTE, unit_of
from tracker.files.spreadsheets.line_reader import one_line
from tracker.files.spreadsheets.lists import ImportList, Lists, Reading, Thing
from tracker.files.spreadsheets.outfitting import MOST_SEATS
from tracker.files.spreadsheets.vocabulary import STAT, TRACK, VALUE, WEAPON, vocabulary
from tracker.files.text_grid import Line
from tracker.model.construction import total_of, weights_of
from tracker.model.design import Body, Design
from tracker.model.folding import folded
from tracker.model.refusal import excerpt
from tracker.model.ruleset import Ruleset
from tracker.text.game_words import speed_unit
from tracker.text.imports import (
    design_details,
    design_figure,
    design_figures,
    gear_counts,
    person_details,
    weapons_counted,
)
from tracker.text.language import _, few, labelled, ngettext
from tracker.text.status import gear_details


def remarks(lists: Lists, read: Sequence[Sequence[Reading]]) -> Iterator[str]:
    for name in lists.hidden:
        yield _("The sheet “{name}” is hidden, and is left out.").format(name=name)
    for sheet, readings in zip(lists, read, strict=True):
        if sheet.is_taken:
            yield from _sheet_remarks(sheet, readings)
        else:
            yield _("The sheet “{name}” has no headings, and is left out.").format(name=sheet.name)


def _sheet_remarks(sheet: ImportList, readings: Sequence[Reading]) -> Iterator[str]:
    noted = {column for each in readings for column in each.noted}
    for column, (heading, meaning) in enumerate(zip(sheet.headings, sheet.meanings, strict=True)):
        name = heading or str(column + 1)
        if meaning == TO_NOTE and column in noted:
            text = (
                _("The column “{name}” is left out.")
                if sheet.kind == "person"
                else _("The column “{name}” goes to the notes.")
            )
            yield text.format(name=name)
        elif unit := _unit_assumed(sheet, column, readings):
            yield _("The column “{name}” gives no unit, and is read in {unit}.").format(name=name, unit=unit)
        elif column in sheet.guessed:
            yield _("The column “{name}” is read as “{field}”.").format(
                name=name, field=sheet.labels.get(meaning, "")
            )
    if any(each.assumed for each in readings):
        yield _("The locations, the parts and the crew’s own figures are the chassis’s.")
    for line in sheet.above:
        yield _at(sheet, line, _left_out(line))
    for row, (line, reading) in enumerate(zip(sheet.lines, readings, strict=True)):
        for remark in line_remarks(sheet, row, reading):
            yield _at(sheet, line, remark)


def _unit_assumed(sheet: ImportList, column: int, readings: Sequence[Reading]) -> str:
    """The unit in which a column's bare figures were read, if its heading does not give it."""
    meaning, heading = sheet.meanings[column], sheet.headings[column]
    usual = {
        "max_speed": speed_unit(sheet.ruleset) or _("points of rating"),
        "mass": "kg",
        WEAPON + "range": "m",
    }
    usual["range"] = "km" if sheet.kind == "design" else "m"
    usual |= {VALUE + each.id: each.unit for each in weights_of(sheet.ruleset)}
    cells = (
        line.cells[column] for line, each in zip(sheet.lines, readings, strict=True) if column in each.taken
    )
    if meaning not in usual or all(any(map(str.isalpha, cell)) for cell in cells):
        return ""
    unit = unit_of(heading, vocabulary(sheet.kind, sheet.ruleset)) or usual[meaning]
    return "" if re.search(rf"\b{re.escape(unit)}\b", heading, re.IGNORECASE) else unit


def line_remarks(sheet: ImportList, row: int, reading: Reading) -> Iterator[str]:
    line = sheet.lines[row]
    if row in sheet.skipped:
        yield _left_out(line)
    if reading.thing and reading.clash:
        texts = {
            "replace": _("“{name}” replaces the one in the catalogue."),
            "keep_both": _("The catalogue has one of that name, so this one is “{name}”."),
            "update": _("“{name}” updates the one in the catalogue, which keeps what has no column here."),
        }
        if sheet.kind != "gear":
            texts["replace"] = _("“{name}” replaces the one that is here.")
            texts["keep_both"] = _("There is one of that name already, so this one is “{name}”.")
        yield texts[reading.clash].format(name=reading.thing.name)
    for column in sorted(reading.noted):
        if (field := sheet.meanings[column]) != TO_NOTE and reading.thing:
            value = _value_of(sheet.ruleset, reading.thing, field) if column in reading.taken else ""
            text = _("“{cell}” gives {value}.") if value else _("“{cell}” is not taken.")
            if field == "weapons" and column in reading.taken:
                text, value = _("This has no effect: {value}."), few(map(excerpt, reading.left_over), 6)
            elif field == "weapons":
                text = _(
                    "“{cell}” is not in the catalogue. Import that weapon first, or write “Laser (damage 5)”."
                )
            elif field in ("crew", "passengers") and value and _is_full(reading.thing):
                text = _("“{cell}”: it gets {value} in all, and never more than 8.")
            elif column in reading.taken and not value:
                text = _("“{cell}” is not all taken.")
            said = text.format(cell=excerpt(one_line(line.cells[column])), value=value)
            # A person has no note.
            kept = "" if sheet.kind == "person" else " " + _("It goes to the note.")
            yield labelled(sheet.labels[field], said + kept)


def _is_full(thing: Thing) -> bool:
    return isinstance(thing, Design) and len(thing.of_kind("seat")) >= MOST_SEATS


def _value_of(ruleset: Ruleset, thing: Thing, field: str) -> str:
    if field.startswith(VALUE):
        measure = next(each for each in ruleset.measures if VALUE + each.id == field)
        values = getattr(thing, "values", {})
        return f"{total_of(thing, measure) if isinstance(thing, Design) else values.get(measure.id, 0):.10g}"
    weapons = thing.of_kind("weapon") if isinstance(thing, Design) else getattr(thing, "weapons", ())
    if field == "weapons":
        return "; ".join(weapons_counted(ruleset, weapons))
    if field.startswith(WEAPON):
        return str(getattr(weapons[0], field.removeprefix(WEAPON), None) or "") if weapons else ""
    if isinstance(thing, Design):
        return design_figure(ruleset, thing, field.removeprefix(TRACK).removeprefix(STAT))
    if field == "damage" and (blows := getattr(thing, "blows", None)):
        return f"{getattr(thing, field)} × {blows}"
    value = getattr(thing, field, None)
    return "" if value is None else f"{value} m" if field == "range" else str(value)


def _left_out(line: Line) -> str:
    return _("“{text}” is left out.").format(text=excerpt(one_line(" ".join(line.cells))))


def _at(sheet: ImportList, line: Line, remark: str) -> str:
    return labelled(
        ", ".join(filter(None, (sheet.name, _("line {number}").format(number=line.number)))), remark
    )


def thing_details(ruleset: Ruleset, thing: Thing, assumed: Sequence[str] = ()) -> str:
    """How it will fight, but for what is `assumed`."""
    if isinstance(thing, Gear):
        return gear_details(ruleset, thing.as_item(), thing.rounds)
    return (
        design_details(ruleset, thing, assumed)
        if isinstance(thing, Design)
        else person_details(ruleset, thing)
    )


def assumptions(ruleset: Ruleset, reading: Reading) -> str:
    return (
        design_figures(ruleset, reading.thing, reading.assumed) if isinstance(reading.thing, Design) else ""
    )


def thing_counts(things: Sequence[Thing], held: Iterable[Thing]) -> str:
    """How many of each kind come in. Equipment says how many of its items were there."""
    counts, known = Counter(map(type, things)), {folded(each.name) for each in held if isinstance(each, Gear)}
    updated = sum(isinstance(each, Gear) and folded(each.name) in known for each in things)
    parts = [gear_counts(counts[Gear] - updated, updated)] if counts[Gear] or not things else []
    parts += [ngettext("{n} vehicle", "{n} vehicles", counts[Design])] if counts[Design] else []
    parts += [ngettext("{n} person", "{n} people", counts[Body])] if counts[Body] else []
    return ", ".join(parts)
