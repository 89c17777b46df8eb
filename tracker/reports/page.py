"""A report as one self-contained HTML page."""

from collections.abc import Iterator

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from tracker.drawing.chart import draw_chart
from tracker.drawing.cutaway.painter import draw_interior
from tracker.drawing.look import Look
from tracker.drawing.palette import LIGHT
from tracker.drawing.svg_canvas import SvgCanvas
from tracker.paths import shipped
from tracker.reports.report import Portrait, Report
from tracker.text.language import _, current_language
from tracker.text.rulebook import explain_rule


def _drawings(portrait: Portrait, actions: int) -> Markup:
    cutaway = SvgCanvas(520, 500, portrait.name)
    draw_interior(cutaway, portrait.interior, cutaway.area.inset(10, 8), Look(LIGHT))
    if not (portrait.score and portrait.score.taken):
        return Markup(cutaway.markup())
    chart = SvgCanvas(520, 190, portrait.name)
    draw_chart(chart, portrait.score.chart(actions, LIGHT)._replace(title=""), chart.area.inset(4, 0), LIGHT)
    return Markup(cutaway.markup() + chart.markup())


def as_html(report: Report) -> Iterator[str]:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string((shipped("resources") / "log.html").read_text("utf-8"))
    return template.generate(
        language=current_language(),
        colours=LIGHT._asdict(),
        report=report,
        summary=report.summarise(),
        headings=(_("Summary"), _("At the end"), _("Log")),
        drawings=_drawings,
        explain_rule=explain_rule,
    )
