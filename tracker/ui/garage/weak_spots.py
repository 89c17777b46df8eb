"""Weak spots: where a weapon does most harm, how many hits stop the vehicle, and what stops it."""

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from tracker.campaign.combats.lineup import check_ready
from tracker.drawing.canvas import Canvas
from tracker.drawing.chart import Chart, Series, draw_chart
from tracker.model.combatants import unscathed
from tracker.model.design import Design
from tracker.model.rect import Rect
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.odds.firing_range import firing_range
from tracker.odds.sampling import MOST_HITS, RepeatedHit, WeakSpots, weakness
from tracker.text import terms
from tracker.text.language import _, cause, decimal, ngettext, sampled_percent
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.sampler import Sampler
from tracker.ui.shared.weapon_picker import WeaponPicker
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, hint, row
from tracker.ui.widgets.fields import Choice, Field, number_field, with_none
from tracker.ui.widgets.painted import Painted
from tracker.ui.widgets.schematic_view import SchematicView


class WeakSpotsPanel(QWidget):
    """One design under fire."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self.result: WeakSpots | None = None
        self.job: RepeatedHit | None = None
        self.running = False
        self.name, self.verdict = ElidedLabel(rank="title"), Label(wrap=True)
        self.verdict.setMinimumHeight(theme.px(54))
        self.schematic = SchematicView(interactive=False)
        self.schematic.look.seats = True
        self.sampler = Sampler(self, context)
        self.sampler.reported.connect(self._show)
        self.sampler.failed.connect(self._fail)
        self.setLayout(column(self.name, (self.schematic, 1), self.verdict))

    def start(self, design: Design, picker: WeaponPicker, seed: Field[int]) -> None:
        try:
            check_ready(design)
            job = RepeatedHit(
                firing_range(design, self._context.rules_for(design)), picker.hit(design), seed.value()
            )
            words = "…"
        except Refused as refusal:
            job, words = None, cause(refusal)
        if job is None or job != self.job:
            self.job, self.result, self.running = job, None, job is not None
            self.name.setText(design.name)
            self.verdict.say(words, "dim" if job else "bad")
            self.schematic.show_vehicle(unscathed(design), State(ruleset=self._context.rules_for(design)))
            self.schematic.look.tints, self.schematic.look.captions = {}, {}
            self.sampler.sample(job)

    def cancel(self) -> None:
        if self.running:
            self.job, self.running = None, False
            self.sampler.sample(None)

    def _fail(self, why: str) -> None:
        self.job, self.running = None, False
        self.verdict.say(why, "bad")

    def _show(self, result: WeakSpots) -> None:
        self.result, self.running = result, result.progress < 1
        look = self.schematic.look
        look.captions = {
            id: "≈" + decimal(hits, 1) if hits < MOST_HITS else f"{MOST_HITS}+"
            for id, hits in result.aimed.items()
        }
        half = result.hits_to_stop(0.5)
        usual = _("Usually still going after {most} hits.").format(most=MOST_HITS)
        if half:
            usual = ngettext("Half the time, {n} hit stops it.", "Half the time, {n} hits stop it.", half)
        causes = " · ".join(
            f"{_(terms.STOPS[id])} {sampled_percent(share)}" for id, share in result.causes.items()
        )
        self.verdict.say(f"{usual}\n{causes}", "plain")


class WeakSpotsView(QWidget):
    def __init__(self, editor: DesignEditor) -> None:
        super().__init__()
        self._editor = editor
        self.studies = WeakSpotsPanel(editor.context), WeakSpotsPanel(editor.context)
        self.picker = WeaponPicker(editor.context, self.refresh)
        self.rival = self.picker.add(Choice[int | None](_("Compare with"))).on_pick(self.refresh)
        self.seed = self.picker.add(number_field(_("Set of dice"), 1))
        self.seed.textEdited.connect(lambda _text: self.refresh())
        self.progress = QProgressBar(maximum=100, textVisible=False)
        self.progress.setAccessibleName(_("Progress"))
        self.stop = Button(_("Stop"), self.cancel)
        self.samples = hint()
        self.chart = Painted(_("Hits to stop the vehicle"), self._draw_chart)
        self.chart.setMinimumHeight(150)
        for study in self.studies:
            study.sampler.reported.connect(lambda _result: self._show_progress())
            study.sampler.failed.connect(lambda _why: self._show_progress())
        legend = _(
            "On each location: the mean number of hits aimed there that stop the vehicle. The "
            "redder, the weaker."
        )
        studies = row(*((each, 1) for each in self.studies), spacing=14)
        centre = frame(column((studies, 1), hint(legend), margin=10))
        side = column(
            self.picker, row((self.progress, 1), self.stop), (self.chart, 1), self.samples, margin=10
        )
        self.setLayout(row((centre, 1), frame(side, width=350), spacing=8))

    def refresh(self) -> None:
        designs = self._editor.context.campaign.designs
        others = (
            (each.id, each.name)
            for each in self._editor.context.designs()
            if each.id != self._editor.current.id
        )
        self.picker.refresh(self._editor.design)
        self.rival.renew(with_none(_("Nothing"), others))
        rival = self.rival.value()
        self.studies[0].start(self._editor.design, self.picker, self.seed)
        self.studies[1].setVisible(rival is not None)
        if rival is None:
            self.studies[1].cancel()
        else:
            self.studies[1].start(designs.get(rival).body, self.picker, self.seed)
        self._show_progress()

    def cancel(self) -> None:
        for study in self.studies:
            study.cancel()
        self._show_progress()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # minimised, it goes on
            self.cancel()

    def _shown(self) -> list[WeakSpotsPanel]:
        return [each for each in self.studies if not each.isHidden()]

    def _show_progress(self) -> None:
        results = [each.result for each in self._shown()]
        self.progress.setValue(int(100 * min(each.progress if each else 0 for each in results)))
        self.stop.setEnabled(any(each.running for each in self.studies))
        text = _(
            "Sampled from {count} fights. Stopped means no engine, no power, no steering, no driver "
            "or nothing left."
        )
        self.samples.setText(text.format(count=min(each.samples if each else 0 for each in results)))
        self.chart.update()
        shown = [each for each in self._shown() if each.result]
        for study, shares in zip(
            shown, weakness([each.result for each in shown if each.result]), strict=True
        ):
            study.schematic.look.tints = {
                id: (theme.palette.bad, 0.32 * share) for id, share in shares.items()
            }
            study.schematic.update()

    def _draw_chart(self, canvas: Canvas, area: Rect) -> None:
        palette = theme.palette
        done = [(each.name.text(), each.result) for each in self._shown() if each.result]
        most = max((result.hits_to_stop(0.98) or MOST_HITS for _name, result in done), default=10)
        series = [
            Series(
                name,
                [(hits, 100 * share) for hits, share in enumerate([0.0, *result.stopped_by[:most]])],
                colour,
                dashed,
            )
            for (name, result), colour, dashed in zip(
                done, (palette.armour, palette.structure), (False, True), strict=False
            )
        ]
        unit = _("{figure}%").format(figure="")
        chart = Chart(_("Chance that it has stopped"), series, _("Hits on rolled locations"), most, 100, unit)
        draw_chart(canvas, chart, area, palette, theme.zoom)
