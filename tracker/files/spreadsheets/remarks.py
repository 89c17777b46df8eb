"""What an import does besides taking a cell as it stands. None of it is done in silence."""

from collections.abc import Iterator, Sequence

from tracker.files.spreadsheets.columns import TO_NOTE
from tracker.files.spreadsheets.gear_cells import one_line
from tracker.files.spreadsheets.gear_list import GearList, Lists, Reading
from tracker.files.spreadsheets.grids import Line
from tracker.model.refusal import excerpt
from tracker.text.fields import field_label
from tracker.text.language import _, labelled


def remarks(lists: Lists, read: Sequence[Sequence[Reading]]) -> Iterator[str]:
    for name in lists.hidden:
        yield _("The sheet “{name}” is hidden, and is left out.").format(name=name)
    for sheet, readings in zip(lists, read, strict=True):
        if sheet.is_taken:
            yield from _sheet_remarks(sheet, readings)
        else:
            yield _("The sheet “{name}” has no headings, and is left out.").format(name=sheet.name)


def _sheet_remarks(sheet: GearList, readings: Sequence[Reading]) -> Iterator[str]:
    noted = {column for each in readings for column in each.noted}
    for column, (heading, meaning) in enumerate(zip(sheet.headings, sheet.meanings, strict=True)):
        name = heading or str(column + 1)
        if meaning == TO_NOTE and column in noted:
            yield _("The column “{name}” goes to the notes.").format(name=name)
        elif column in sheet.guessed:
            yield _("The column “{name}” is read as “{field}”.").format(name=name, field=field_label(meaning))
    for line in sheet.above:
        yield _at(sheet, line, _left_out(line))
    for row, (line, reading) in enumerate(zip(sheet.lines, readings, strict=True)):
        for remark in line_remarks(sheet, row, reading):
            yield _at(sheet, line, remark)


def line_remarks(sheet: GearList, row: int, reading: Reading) -> Iterator[str]:
    line = sheet.lines[row]
    if row in sheet.skipped:
        yield _left_out(line)
    if reading.gear and reading.clash:
        texts = {
            "replace": _("“{name}” replaces the one in the catalogue."),
            "keep_both": _("The catalogue has one of that name, so this one is “{name}”."),
            "update": _("“{name}” updates the one in the catalogue, which keeps what has no column here."),
        }
        yield texts[reading.clash].format(name=reading.gear.name)
    for column in sorted(reading.noted):
        if (field := sheet.meanings[column]) != TO_NOTE:
            value = getattr(reading.gear, field, None)
            text = (
                _("“{cell}” goes to the note.")
                if value is None
                else _("“{cell}” gives {value}, and goes to the note.")
            )
            yield labelled(
                field_label(field), text.format(cell=excerpt(one_line(line.cells[column])), value=value)
            )


def _left_out(line: Line) -> str:
    return _("“{text}” is left out.").format(text=excerpt(one_line(" ".join(line.cells))))


def _at(sheet: GearList, line: Line, remark: str) -> str:
    return labelled(
        ", ".join(filter(None, (sheet.name, _("line {number}").format(number=line.number)))), remark
    )
