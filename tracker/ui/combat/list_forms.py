"""One figure for each combatant: typed initiatives, and places on the road."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from tracker.choices import chase, ordering
from tracker.choices.aims import attackers_in_order
from tracker.model import limits
from tracker.model.combatants import Ref
from tracker.text.language import _
from tracker.text.names import Names
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.basics import ElidedLabel
from tracker.ui.widgets.fields import TickBox, optional_field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.grid import control_grid

Figures = Mapping[Ref, int | None]
_MOST_LISTED = 300


def _add_list(form: Form, names: Mapping[Ref, str], figures: Figures) -> Callable[[], Figures]:
    """Returns what reads the figures. Past a few hundred, the rest keep theirs."""
    listed = list(figures)[:_MOST_LISTED]
    fields = {
        ref: optional_field(names[ref].strip(), figures[ref], "—", -limits.FIGURE).narrow(80)
        for ref in listed
    }
    form.attach(control_grid((), [(ElidedLabel(names[ref]), each) for ref, each in fields.items()]), 1)
    return lambda: {**figures, **{ref: field.value() for ref, field in fields.items()}}


def initiative_form(parent: QWidget, client: CombatClient) -> None:
    state, form = client.state, Form(parent, _("Initiative"))
    form.note(_("The highest goes first. Someone aboard who is given a figure has a turn of their own."))
    everyone = attackers_in_order(state)
    names = {
        each.ref: each.label if each.ref in state.order.places else f"      {each.label}" for each in everyone
    }
    typed = _add_list(form, names, {each.ref: state.order.places.get(each.ref) for each in everyone})
    form.run(lambda: client.play(ordering.by_totals(state, typed())))


def road_form(parent: QWidget, client: CombatClient) -> None:
    state, form = client.state, Form(parent, _("Places on the road"))
    form.note(_("In metres. Everyone heads toward the higher figures. Empty is off the road."))
    proposed = chase.proposed_positions(state)
    typed = _add_list(form, {ref: Names(state).of(ref) for ref in proposed}, proposed)
    pursue = TickBox(_("Pursuers keep pace with their quarry"), not chase.on_the_road(state))
    form.attach(pursue)

    form.run(lambda: client.play(*chase.lay_out_road(state, typed(), pursue=pursue.isChecked())))
