"""A combat as one self-contained HTML page."""

from collections.abc import Iterator

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from tracker.drawing.chart import draw_chart
from tracker.drawing.layout import frame_of
from tracker.drawing.palette import LIGHT
from tracker.drawing.schematic import Look, Schematic
from tracker.drawing.svg_canvas import SvgCanvas
from tracker.model.combatants import Vehicle
from tracker.model.state import State
from tracker.paths import shipped
from tracker.reports.combat_log import CombatLog
from tracker.reports.plain import die_text
from tracker.reports.tally import Score, Tally
from tracker.text.language import _, current_language, ngettext
from tracker.text.rulebook import explain_rule
from tracker.text.ruleset_words import rules_name
from tracker.text.status import occupants, status_tags
from tracker.text.story import summary, title
from tracker.text.trail import opens_a_round, trail


def _schematic(state: State, vehicle: Vehicle) -> Markup:
    canvas = SvgCanvas(520, 540, vehicle.label)
    Schematic(canvas, vehicle, Look(LIGHT), occupants(state, vehicle)).draw(
        frame_of(vehicle.design, canvas.area.inset(4, 4))
    )
    return Markup(canvas.markup())


def _chart(score: Score, steps: int) -> Markup:
    canvas = SvgCanvas(520, 190, score.name)
    draw_chart(canvas, score.chart(steps, LIGHT)._replace(title=""), canvas.area.inset(4, 0), LIGHT)
    return Markup(canvas.markup())


def as_html(log: CombatLog) -> Iterator[str]:
    state, tally = log.steps[-1].state, Tally(log.steps)
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    template = environment.from_string((shipped("resources") / "log.html").read_text("utf-8"))
    return template.generate(
        language=current_language(),
        colours=LIGHT._asdict(),
        name=log.name,
        subtitle=ngettext("{n} round", "{n} rounds", state.round) + " · " + rules_name(state.ruleset),
        headings=(_("Summary"), _("At the end"), _("Log")),
        table=tally.table(),
        chain=tally.longest_chain(),
        vehicles=(
            (
                each.label,
                status_tags(state, each),
                _schematic(state, each),
                _chart(tally.scores[id], len(log.steps)),
            )
            for id, each in state.vehicles.items()
        ),
        steps=(
            (number, opens_a_round(step), title(step), summary(step), trail(step))
            for number, step in log.numbered()
        ),
        die_text=die_text,
        explain_rule=explain_rule,
    )
