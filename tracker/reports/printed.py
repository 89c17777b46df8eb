"""A report as a PDF. Importing this loads Qt."""

from collections.abc import Sequence
from pathlib import Path

from tracker.drawing.canvas import Font, elided
from tracker.drawing.chips import Chip, draw_chips
from tracker.drawing.cutaway.painter import draw_interior
from tracker.drawing.look import Look
from tracker.drawing.pages import BODY, BOLD, Pages
from tracker.drawing.palette import LIGHT
from tracker.drawing.printing import qt_measure, write_pdf
from tracker.model.rect import Rect
from tracker.reports.report import Detail, Entry, Portrait, Report
from tracker.text.language import _

_DRAWING = 330
_DIE, _INDENT = 104, 14
_ORIGIN_INKS = {"typed": LIGHT.accent, "ruled": LIGHT.warn}


def write_report(report: Report, path: Path) -> None:
    pages, summary = Pages(qt_measure(), "a4", report.title), report.summarise()
    pages.paragraph(report.title, Font(24, bold=True))
    pages.paragraph(report.subtitle, colour=LIGHT.dim)
    if report.warning:
        pages.paragraph(report.warning, BOLD, colour=LIGHT.bad)
    pages.heading(_("Summary"), 16, LIGHT.accent)
    for number, row in enumerate(summary.table):
        pages.row([(cell, 1 / len(row), BODY if number else BOLD) for cell in row])
    pages.y += 6
    for remark in summary.remarks:
        pages.paragraph(remark)
    if summary.portraits:
        pages.room(_DRAWING + 90)
        pages.heading(_("At the end"), 16, LIGHT.accent)
    for start in range(0, len(summary.portraits), 2):
        _portraits(pages, summary.portraits[start : start + 2])
    pages.heading(_("Log"), 16, LIGHT.accent)
    for entry in report.entries:
        _entry(pages, entry)
    write_pdf(pages.pages, path, "a4", report.title)


def _portraits(pages: Pages, pair: Sequence[Portrait]) -> None:
    pages.room(_DRAWING + 50)
    for column, portrait in enumerate(pair):
        area = Rect(column * pages.width / 2, pages.y + 4, pages.width / 2 - 12, _DRAWING + 40)
        font = Font(13, bold=True)
        pages.canvas.text(
            area.x, area.y + 8, elided(pages.canvas, portrait.name, font, area.width), font, LIGHT.text
        )
        chips = [Chip(*tag) for tag in portrait.tags]
        draw_chips(pages.canvas, chips, Rect(area.x, area.y + 18, area.width, 17), LIGHT, 0.85)
        room = Rect(area.x + 6, area.y + 42, area.width - 12, _DRAWING - 6)
        draw_interior(pages.canvas, portrait.interior, room, Look(LIGHT, 0.8))
    pages.y += _DRAWING + 50


def _entry(pages: Pages, entry: Entry) -> None:
    if entry.is_round:
        pages.y += 4
        pages.heading(entry.title, 14, LIGHT.accent)
    else:
        pages.y += 7
        pages.room(min(110, 34 + 17 * len(entry.details)))
        pages.paragraph(
            entry.title if entry.number is None else f"{entry.number}. {entry.title}", Font(12, bold=True)
        )
        if entry.sentence:
            pages.paragraph(entry.sentence, Font(12), colour=LIGHT.tone(entry.tone))
    has_dice = any(each.die for each in entry.details)
    for detail in entry.details:
        _detail(pages, detail, _DIE if has_dice else 0)


def _detail(pages: Pages, detail: Detail, die_room: float) -> None:
    pages.y += 1.5
    pages.room(17)
    x, font, top = _INDENT * (1 + min(detail.depth, 20)), Font(9.5), pages.y
    for depth in range(1, min(detail.depth, 20) + 1):
        pages.canvas.line(
            ((_INDENT * depth + 6, top - 1.5), (_INDENT * depth + 6, top + 15)), LIGHT.line, 0.7
        )
    width = pages.canvas.width(detail.die, font) + 12
    if detail.die:
        ink = _ORIGIN_INKS.get(detail.origin, LIGHT.dim)
        pages.canvas.box(Rect(x, top + 0.5, width, 13.5), 6.5, LIGHT.panel, LIGHT.line)
        pages.canvas.text(x + 6, top + 7.2, detail.die, font, ink)
    pages.paragraph(
        detail.text, indent=x + (max(die_room, width + 6) if die_room else 0), colour=LIGHT.tone(detail.tone)
    )
