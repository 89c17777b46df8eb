"""The odds of the shot that is about to be made."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tracker.model.actions import Attack, Hit
from tracker.model.combatants import Person, Vehicle
from tracker.model.people import People
from tracker.model.state import State
from tracker.model.tracks import is_tracked
from tracker.odds.exact import exact_odds
from tracker.odds.sampling import OneHit, ShotOdds
from tracker.text.language import _, dotted, percent, sampled_percent
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.basics import ElidedLabel, column, plain_tip

if TYPE_CHECKING:
    from tracker.ui.shared.sampler import Sampler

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
        self._context, self._critical = context, ""
        self.exact, self.sampled = (
            ElidedLabel(rank="small", tone="dim"),
            ElidedLabel(rank="small", tone="dim"),
        )
        self.setLayout(column(1, self.exact, self.sampled, 1, spacing=0))
        self._job: OneHit | None = None

    @cached_property
    def _sampler(self) -> "Sampler":
        """Made when it is first needed, since most tables never ask for all the odds."""
        from tracker.ui.shared.sampler import Sampler

        sampler = Sampler(self, self._context)
        sampler.reported.connect(self._show_sampled)
        sampler.failed.connect(self._fail)
        return sampler

    def say(self, text: str) -> None:
        if self._job:
            self._job = None
            self._sampler.sample(None)
        self.exact.setText(text)
        self.sampled.tell("")

    def show_shot(self, state: State, shot: Hit | Attack, need: str) -> None:
        """Shows the odds of a shot that names no firer, after what its roll needs."""
        target, through, critical = state[shot.ref], "", ""
        if isinstance(target, Vehicle):
            odds = exact_odds(state, shot)
            # Later blows meet what the first has left of the armour.
            is_salvo = shot.blows is not None or shot.hits > 1
            text = (
                _("{chance} for its first blow to get through") if is_salvo else _("{chance} to get through")
            )
            through = text.format(chance=percent(odds.penetrates))
            critical = "" if odds.critical is None else percent(odds.critical)
        if not self._context.shows_details or (
            isinstance(target, Person) and not is_tracked(target, state.ruleset)
        ):
            self.say(dotted(need, through))
            return
        self.exact.setText(dotted(need, through))
        # The same seed each time, so that the figures do not shimmer.
        job = OneHit(_target_alone(state, shot), shot, 1, _MARGIN, counts_stops=True)
        if job != self._job:
            self._job, self._critical = job, critical
            self._write("…", "…", "…", "…")
            self._sampler.sample(job)

    def _fail(self, why: str) -> None:
        self._job = None
        self.sampled.setText(why)

    def _show_sampled(self, odds: ShotOdds) -> None:
        self._write(
            *(sampled_percent(each) for each in (odds.critical, odds.explosion, odds.crew_hit, odds.out))
        )
        how = _("≈ is sampled, from {count} hits.").format(count=odds.samples)
        self.sampled.setToolTip(plain_tip(f"{self.sampled.text()}\n{how}"))

    def _write(self, critical: str, explosion: str, crew: str, out: str) -> None:
        if self._job and self._job.hit.who:
            self.sampled.tell(_("down {chance}").format(chance=out))
        else:
            text = _("explosion {explosion} · crew hit {crew} · stopped {stop}")
            self.sampled.tell(
                dotted(
                    _("critical {chance}").format(chance=self._critical or critical),
                    text.format(explosion=explosion, crew=crew, stop=out),
                )
            )
