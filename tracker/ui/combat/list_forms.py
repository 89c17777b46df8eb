"""One figure for each combatant: typed initiatives, and places on the road."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from tracker.model import limits
from tracker.model.answers import wait
from tracker.model.combatants import Ref
from tracker.play import chase, ordering
from tracker.play.aims import attackers_in_order
from tracker.play.rewrite import append
from tracker.text.language import _
from tracker.text.names import Names
from tracker.ui.combat.session import Session
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import ElidedLabel, column, row, scrolled
from tracker.ui.widgets.fields import optional_field, tick_box
from tracker.ui.widgets.forms import Form

Figures = Mapping[Ref, int | None]
_MOST_LISTED = 300


def _add_list(form: Form, names: Mapping[Ref, str], figures: Figures) -> Callable[[], Figures]:
    """Returns what reads the figures. Past a few hundred, the rest keep theirs."""
    listed = list(figures)[:_MOST_LISTED]
    fields = {
        ref: optional_field(names[ref].strip(), figures[ref], "—", -limits.FIGURE).narrow(80)
        for ref in listed
    }
    area = scrolled(
        column(*(row((ElidedLabel(names[ref]), 1), each) for ref, each in fields.items()), 1, spacing=3)
    )
    area.setMinimumHeight(min(theme.px(33) * len(fields), 420))
    form.attach(area, 1)
    return lambda: {**figures, **{ref: field.value() for ref, field in fields.items()}}


def initiative_form(parent: QWidget, session: Session) -> None:
    state, form = session.state, Form(parent, _("Initiative"))
    form.note(_("The highest goes first. Someone aboard who is given a figure has a turn of their own."))
    everyone = attackers_in_order(state)
    names = {
        each.ref: each.label if each.ref in state.order.places else f"      {each.label}" for each in everyone
    }
    typed = _add_list(form, names, {each.ref: state.order.places.get(each.ref) for each in everyone})
    form.run(lambda: session.begin(ordering.by_totals(state, typed())))


def road_form(parent: QWidget, session: Session) -> None:
    state, form = session.state, Form(parent, _("Places on the road"))
    form.note(_("In metres. Everyone heads toward the higher figures. Empty is off the road."))
    proposed = chase.proposed_positions(state)
    typed = _add_list(form, {ref: Names(state).of(ref) for ref in proposed}, proposed)
    pursue = tick_box(_("Pursuers keep pace with their quarry"), not chase.on_the_road(state))
    form.attach(pursue)

    def lay_out() -> None:
        moves = chase.moves(state, typed())
        laid = append(state, moves, wait).steps[-1].state if moves else state
        session.begin(*moves, *(chase.pursuits(laid) if pursue.isChecked() else ()))

    form.run(lay_out)
