"""The odds of the shot that is about to be made."""

from PySide6.QtWidgets import QWidget

from tracker.model.actions import Attack, Hit
from tracker.model.combatants import Person
from tracker.model.people import People
from tracker.model.state import State
from tracker.odds.exact import chance_to_land, exact_odds
from tracker.odds.sampling import OneHit, ShotOdds
from tracker.text.language import _, dotted, labelled, percent, sampled_percent
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.sampler import Sampler
from tracker.ui.widgets.basics import ElidedLabel, column, plain_tip

_MARGIN = 0.02


def _target_alone(state: State, shot: Hit | Attack) -> State:
    """So that what happens to the others does not start the sampling again."""
    target = state[shot.ref]
    vehicle = state.vehicle_of(target)
    if vehicle is None:
        return State(ruleset=state.ruleset, people=People([state.people[target.id]]))
    return State(
        ruleset=state.ruleset, vehicles={vehicle.id: vehicle}, people=People(state.aboard(vehicle.id))
    )


class OddsLine(QWidget):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.exact = ElidedLabel(rank="small", tone="accent")
        self.sampled = ElidedLabel(rank="small", tone="dim")
        self.setLayout(column(self.exact, self.sampled, spacing=1))
        self._job: OneHit | None = None
        self._sampler = Sampler(self, context)
        self._sampler.reported.connect(self._show_sampled)
        self._sampler.failed.connect(self._fail)

    def complain(self, text: str, advice: str = "", tone: str = "bad") -> None:
        self._job = None
        self._sampler.sample(None)
        self.exact.say(text, tone)
        self.sampled.setText(advice)

    def show_shot(self, state: State, shot: Hit | Attack) -> None:
        """Shows the odds of a shot that names no firer."""
        # The same seed each time, so that the figures do not shimmer.
        job = OneHit(_target_alone(state, shot), shot, 1, _MARGIN, counts_stops=True)
        if job == self._job:
            return
        self._job, target = job, state[shot.ref]
        lands = _("hits {chance}").format(chance=percent(chance_to_land(state, shot)))
        lands = lands if isinstance(shot, Attack) else ""
        if isinstance(target, Person):
            self.exact.say(lands[:1].upper() + lands[1:], "accent")
            if target.hp is None:
                self.sampled.setText(_("Their player rolls the wound."))
                self._sampler.sample(None)
                return
        else:
            odds = exact_odds(state, shot)
            where = target.design.location[shot.location].label if shot.location else _("Anywhere")
            text = _("penetrates {penetrates} · critical {critical}").format(
                penetrates=percent(odds.penetrates), critical=percent(odds.critical)
            )
            self.exact.say(labelled(where, dotted(lands, text)), "accent")
            self.exact.setToolTip(plain_tip(_("Exact, for the first blow of the attack.")))
        self._write("…", "…", "…")
        self._sampler.sample(job)

    def _fail(self, why: str) -> None:
        self._job = None
        self.sampled.setText(why)

    def _show_sampled(self, odds: ShotOdds) -> None:
        self._write(*(sampled_percent(each) for each in (odds.explosion, odds.crew_hit, odds.out)))
        self.sampled.setToolTip(plain_tip(_("≈ is sampled, from {count} hits.").format(count=odds.samples)))

    def _write(self, explosion: str, crew: str, out: str) -> None:
        if self._job and self._job.hit.who:
            self.sampled.setText(_("down {chance}").format(chance=out))
        else:
            text = _("explosion {explosion} · crew hit {crew} · stopped {stop}")
            self.sampled.setText(text.format(explosion=explosion, crew=crew, stop=out))
