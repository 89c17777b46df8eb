"""A combat as a PDF. Importing this loads Qt."""

from pathlib import Path

from tracker.drawing.canvas import Font, Rect
from tracker.drawing.layout import frame_of
from tracker.drawing.pages import BODY, BOLD, Pages, pdf_pages
from tracker.drawing.palette import LIGHT
from tracker.drawing.schematic import Look, Schematic
from tracker.model.state import State
from tracker.reports.combat_log import CombatLog
from tracker.reports.plain import line_text
from tracker.reports.tally import Tally
from tracker.text.language import _
from tracker.text.status import occupants
from tracker.text.story import headline, title
from tracker.text.trail import opens_a_round, trail

_DRAWING = 400


def write_pdf(log: CombatLog, path: Path) -> None:
    with pdf_pages(path, "a4", log.name) as pages:
        pages.paragraph(log.name, Font(20, bold=True))
        pages.heading(_("Summary"))
        tally = Tally(log.steps)
        for number, row in enumerate(tally.table()):
            pages.row([(cell, 0.25, BODY if number else BOLD) for cell in row])
        pages.y += 6
        pages.paragraph(tally.longest_chain())
        pages.heading(_("At the end"))
        _schematics(pages, log.steps[-1].state)
        pages.heading(_("Log"))
        for number, step in log.numbered():
            if new_round := opens_a_round(step):
                pages.heading(title(step))
            else:
                pages.y += 5
                pages.room(45)
                pages.paragraph(f"{number}. {headline(step)}", BOLD)
            for line in trail(step)[new_round:]:
                pages.paragraph(line_text(line), indent=16 * (1 + min(line.depth, 20)))


def _schematics(pages: Pages, state: State) -> None:
    vehicles = list(state.vehicles.values())
    for start in range(0, len(vehicles), 2):
        pair = vehicles[start : start + 2]
        pages.room(_DRAWING + 40)
        pages.row([(each.label, 0.5, BOLD) for each in pair])
        for column, vehicle in enumerate(pair):
            area = Rect(column * pages.width / 2, pages.y, pages.width / 2, _DRAWING).inset(6, 6)
            Schematic(pages.canvas, vehicle, Look(LIGHT, 0.8), occupants(state, vehicle)).draw(
                frame_of(vehicle.design, area)
            )
        pages.y += _DRAWING
