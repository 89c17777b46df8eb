"""A combat's summary: its figures, and a chart for each vehicle."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tracker.drawing.canvas import Canvas, Font, elided
from tracker.drawing.chart import draw_chart
from tracker.model.rect import Rect
from tracker.model.step import Step
from tracker.reports.tally import Score, Tally
from tracker.text.language import _, labelled
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, column, hint
from tracker.ui.widgets.cards import PaintedList

_MOST_PEOPLE = 8


def _figures(score: Score) -> str:
    return _("dealt {dealt} · taken {taken} · criticals {criticals}").format(
        dealt=score.dealt, taken=score.taken, criticals=score.criticals
    )


class Summary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._steps: Sequence[Step] = []
        self.chain = Label(wrap=True)
        charts: PaintedList[Score] = PaintedList(
            _("Summary"),
            lambda score: f"{score.name}\n{_figures(score)}",
            self._draw,
            lambda _row: theme.px(186),
        )
        self.scores = charts.rows
        self.people = Label(tone="dim", wrap=True)
        unit = hint(_("Dealt and taken count the points that were lost, and not the damage rolled."))
        self.setLayout(column(self.chain, self.people, unit, (charts, 1)))

    def show_steps(self, steps: Sequence[Step]) -> None:
        if steps is not self._steps:
            self._steps, tally = steps, Tally(steps)
            self.chain.setText(tally.longest_chain())
            people = [each for each in tally.characters() if each.involvement][:_MOST_PEOPLE]
            text, hurt = _("dealt {dealt} · taken {taken}"), _("taken {taken}")
            self.people.tell(
                "\n".join(
                    labelled(
                        each.name, (text if each.dealt else hurt).format(dealt=each.dealt, taken=each.taken)
                    )
                    for each in people
                )
            )
            self.scores.reset(list(tally.vehicles().values()))

    def _draw(self, canvas: Canvas, area: Rect, row: int, _selected: bool) -> None:
        score, palette, inside = self.scores.items[row], theme.palette, area.inset(10, 6)
        small, figures = Font(theme.px(12)), _figures(score)
        canvas.box(area, 6, palette.card)
        canvas.text(inside.right, inside.y + theme.px(9), figures, small, palette.text, "right")
        room = inside.width - canvas.width(figures, small) - 10
        name = elided(canvas, score.name, Font(theme.px(13), bold=True), room)
        draw_chart(
            canvas, score.chart(len(self._steps), palette)._replace(title=name), inside, palette, theme.zoom
        )
