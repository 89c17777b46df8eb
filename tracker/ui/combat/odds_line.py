"""The odds of the shot that is about to be made."""

from PySide6.QtWidgets import QWidget

from tracker.model.actions import Hit
from tracker.model.people import People
from tracker.model.state import State
from tracker.odds.exact import exact_odds
from tracker.odds.sampling import OneHit, ShotOdds
from tracker.text.language import _, labelled, percent, sampled_percent
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.sampler import Sampler
from tracker.ui.widgets.basics import ElidedLabel, column, plain_tip

_MARGIN = 0.02


class OddsLine(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.exact, self.sampled = (
            ElidedLabel(rank="small", tone="accent"),
            ElidedLabel(rank="small", tone="dim"),
        )
        self.setLayout(column(self.exact, self.sampled, spacing=1))
        self._shot: OneHit | None = None
        self._sampler = Sampler(self, context)
        self._sampler.reported.connect(self._show_sampled)

    def complain(self, text: str) -> None:
        self._shot = None
        self._sampler.sample(None)
        self.exact.say(text, "bad")
        self.sampled.setText("")

    def show_shot(self, state: State, hit: Hit) -> None:
        """`hit` gives its own damage code, and needs nobody but its target."""
        target = state.vehicles[hit.ref.id]
        crew = People(state.aboard(target.id))
        # The same seed each time, so that the figures do not shimmer.
        shot = OneHit(State(1, state.ruleset, {target.id: target}, crew), hit, 1, _MARGIN)
        if shot == self._shot:
            return
        self._shot = shot
        odds = exact_odds(state, hit)
        where = target.design.location[hit.location].label if hit.location else _("Anywhere")
        text = _("penetrates {penetrates} · critical {critical}").format(
            penetrates=percent(odds.penetrates), critical=percent(odds.critical)
        )
        self.exact.say(labelled(where, text), "accent")
        self.exact.setToolTip(plain_tip(_("Exact, for the first blow of the attack.")))
        self._write("…", "…", "…")
        self._sampler.sample(shot)

    def _show_sampled(self, odds: ShotOdds) -> None:
        self._write(*(sampled_percent(each) for each in (odds.explosion, odds.crew_hit, odds.immobilised)))
        self.sampled.setToolTip(plain_tip(_("≈ is sampled, from {count} hits.").format(count=odds.samples)))

    def _write(self, *figures: str) -> None:
        text = _("explosion {explosion} · crew hit {crew} · immobilised {stop}")
        self.sampled.setText(text.format(explosion=figures[0], crew=figures[1], stop=figures[2]))
