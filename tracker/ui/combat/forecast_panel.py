"""“Will this kill my party?” It follows the combat, and its figures sharpen as fights come in."""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from tracker.drawing.canvas import Canvas, Font, elided
from tracker.drawing.chart import Chart, Series, draw_chart
from tracker.model.rect import Rect
from tracker.model.state import State
from tracker.odds.forecast.tally import Forecast, ForecastJob, merged, shared_out
from tracker.odds.worker import core_count
from tracker.reports import forecast as words
from tracker.reports.forecast import Risk
from tracker.text.language import _, labelled, pgettext
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.sampler import Sampler
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, hint, row
from tracker.ui.widgets.cards import PaintedList
from tracker.ui.widgets.painted import Painted

_SEED = 1  # always the same, so that a change in the figures comes from the line-up
_SETTLE_MS = 30
_RISK_HEIGHT = 42


class ForecastPanel(QFrame):
    closed = Signal()

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.job: ForecastJob | None = None
        self.result: Forecast | None = None
        self._shares: dict[int, Forecast] = {}
        self.samplers = [Sampler(self, context, _SETTLE_MS) for _core in range(core_count())]
        for number, sampler in enumerate(self.samplers):
            sampler.reported.connect(partial(self._take, number))
            sampler.failed.connect(self._fail)
        self._list: PaintedList[Risk] = PaintedList(
            _("Risks"),
            lambda each: labelled(each.name, each.text),
            self._draw_risk,
            lambda _row: theme.px(_RISK_HEIGHT),
        )
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.risks = self._list.rows
        self.verdict, self.length = Label(rank="title", wrap=True), Label(tone="dim", wrap=True)
        self.assumptions = Label(rank="small", tone="warn", wrap=True)
        self.tactics = hint()
        self.chart = Painted(_("How long it lasts"), self._draw_chart)
        self.chart.setMinimumHeight(theme.px(180))
        self.progress = QProgressBar(maximum=100, textVisible=False)
        self.progress.setAccessibleName(_("Progress"))
        self.progress.setFixedWidth(theme.px(90))
        self.stop = Button(_("Stop"), self._stop)
        title = ElidedLabel(_("Will this kill the party?"), "title")
        top = row((title, 1), self.progress, self.stop, Button(_("Close"), self.closed.emit))
        parts = (self._list, 100), self.verdict, self.length, (self.chart, 1), self.assumptions, self.tactics
        self.setLayout(column(top, *parts, margin=10, spacing=5))

    def follow(self, state: State) -> None:
        """Starts a forecast of this state. The old figures stay, dimmed, until new ones come."""
        if self.job and state is self.job.state:
            return
        self.job, self._shares = ForecastJob(state, _SEED), {}
        shares = shared_out(self.job, len(self.samplers))
        for sampler, share in zip(self.samplers, shares, strict=False):
            sampler.sample(share)
        self.verdict.say(self.verdict.text() if self.result else "…", "dim")
        self.assumptions.tell(" ".join(words.assumptions(self.job)))
        self.tactics.setText(words.tactics(self.job))
        self._show_progress(0)

    def cancel(self) -> None:
        for sampler in self.samplers:
            sampler.sample(None)
        self._show_progress(1)

    def _stop(self) -> None:
        """Figures of another line-up must not be left to pass for this one's."""
        if self._shares:
            self.cancel()
        else:
            self._fail(_("It was stopped before the first fight ended."))

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # minimised, it goes on
            self.cancel()
            self.job = None

    def _show_progress(self, share: float) -> None:
        self.progress.setValue(int(100 * share))
        self.progress.setVisible(share < 1)
        self.stop.setVisible(share < 1)

    def _take(self, number: int, share: Forecast) -> None:
        assert self.job
        self._shares[number] = share
        self.result = result = merged(self._shares.values(), self.job.fights)
        self.risks.reset(words.risks(self.job.state, result))
        # A small party leaves its room to the chart.
        self._list.setMaximumHeight(len(self.risks.items) * theme.px(_RISK_HEIGHT + 4) + 8)
        self.verdict.say(words.verdict(result), "plain")
        self.length.setText(words.length(result))
        self.chart.update()
        self._show_progress(result.progress)

    def _fail(self, why: str) -> None:
        self.cancel()
        self.result = None
        self.risks.reset([])
        self.verdict.say(_("No forecast"), "dim")
        self.length.setText(why)
        self.chart.update()

    def _draw_risk(self, canvas: Canvas, area: Rect, number: int, _selected: bool) -> None:
        risk, palette, inside = self.risks.items[number], theme.palette, area.inset(10, 0)
        bold, small, y = Font(theme.px(13.5), bold=True), Font(theme.px(12)), area.y + theme.px(13)
        canvas.box(area, 5, palette.card)
        name = elided(canvas, risk.name, bold, inside.width * 0.35)
        canvas.text(inside.x, y, name, bold, palette.text)
        text = elided(canvas, risk.text, small, inside.width - canvas.width(name, bold) - 12)
        canvas.text(inside.right, y, text, small, palette.text, "right")
        bar = Rect(inside.x, area.bottom - theme.px(13), inside.width, theme.px(7))
        for share, colour in ((1, palette.track), (risk.hurt, palette.structure), (risk.lost, palette.bad)):
            if share:
                canvas.box(bar._replace(width=max(4, bar.width * share)), 3, colour)

    def _draw_chart(self, canvas: Canvas, area: Rect) -> None:
        result, palette = self.result, theme.palette
        if result is None:
            return
        most = max(5, *(max(rounds) for rounds in result.endings.values()))

        def series(name: str, ending: str, colour: str) -> Series:
            counts = accumulate(result.endings.get(ending, {}).get(round, 0) for round in range(most + 1))
            points = [(round, 100 * count / result.fights) for round, count in enumerate(counts)]
            return Series(name, points, colour, ending == "lose")

        lines = series(_("Won by then"), "win", palette.good), series(_("Lost by then"), "lose", palette.bad)
        unit = _("{figure}%").format(figure="")
        chart = Chart(_("How long it lasts"), lines, pgettext("of a fight", "Rounds"), most, 100, unit)
        draw_chart(canvas, chart, area, palette, theme.zoom)
