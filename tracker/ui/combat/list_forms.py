"""One figure for each combatant: typed initiatives, and places on the road."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QWidget

from tracker.controller.playing import StartChase
from tracker.model import limits
from tracker.model.cards import DECK
from tracker.model.combatants import Ref
from tracker.model.route import Route
from tracker.model.standing import in_the_open
from tracker.moves import chase, ordering
from tracker.moves.targets import attackers_in_order
from tracker.rules.geometry import position_of
from tracker.text.fields import field_name
from tracker.text.game_words import card_name, speed_label
from tracker.text.language import _
from tracker.text.names import Names
from tracker.text.route_words import terrain_name
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import ElidedLabel
from tracker.ui.widgets.controls import FieldControl
from tracker.ui.widgets.fields import Choice, TickBox, optional_field, with_none
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.game_fields import SpeedField
from tracker.ui.widgets.grid import control_grid

Figures = Mapping[Ref, int | None]
_MOST_LISTED = 300


def _number(name: str, figure: int | None) -> FieldControl:
    return optional_field(name, figure, "—", -limits.FIGURE)


def _playing_card(name: str, card: int | None) -> FieldControl:
    return Choice(name, with_none("—", ((each, card_name(each)) for each in reversed(DECK))), card)


def _add_list(
    form: Form,
    names: Mapping[Ref, str],
    figures: Figures,
    make: Callable[[str, int | None], FieldControl] = _number,
) -> Callable[[], Figures]:
    """Returns what reads the figures. Past a few hundred, the rest keep theirs."""
    listed = list(figures)[:_MOST_LISTED]
    fields = {ref: make(names[ref].strip(), figures[ref]) for ref in listed}
    for field in fields.values():
        field.setFixedWidth(theme.px(80))
    form.attach(control_grid((), [(ElidedLabel(names[ref]), each) for ref, each in fields.items()]), 1)
    return lambda: {**figures, **{ref: field.value() for ref, field in fields.items()}}


def initiative_form(parent: QWidget, client: CombatClient) -> None:
    state, form = client.state, Form(parent, _("Initiative"))
    form.note(_("The highest goes first. Someone aboard who is given a figure has a turn of their own."))
    everyone, has_cards = attackers_in_order(state), state.options.initiative_by == "cards"
    names = {
        each.ref: each.label if each.ref in state.order.places else f"      {each.label}" for each in everyone
    }
    typed = _add_list(
        form,
        names,
        {each.ref: state.order.places.get(each.ref) if each.side == "players" else None for each in everyone},
        _playing_card if has_cards else _number,
    )
    rolls = TickBox(_("Deal to those left empty") if has_cards else _("Roll for those left empty"), True)
    form.attach(rolls)
    form.run(
        lambda: client.play(
            *ordering.typed_initiative(client.view.steps, typed(), rolls=rolls.isChecked()), typed=False
        )
    )


def road_form(parent: QWidget, client: CombatClient) -> None:
    state, form = client.state, Form(parent, _("Places on the road"))
    form.note(_("In metres. Everyone heads toward the higher figures. Empty is off the road."))
    now = {each.ref: position_of(state, each) for each in in_the_open(state)}
    typed = _add_list(form, {ref: Names(state).of(ref) for ref in now}, now)
    form.run(lambda: client.play(*chase.moving_to(state, typed())))


def chase_form(parent: QWidget, client: CombatClient) -> None:
    view, form = client.view, Form(parent, _("The chase"), _("Start the chase"), 460)
    state, likely = view.state, chase.likely_quarry(view.state)
    view.aimed_at()  # which refuses an empty combat
    names = with_none(_("Nobody: just a road"), ((each.id, each.label) for each in state.vehicles.values()))
    speed = form.add(SpeedField(speed_label(state.ruleset), state.ruleset))
    quarry = form.add(Choice(_("Who is chased"), names, likely.id if likely else None))

    def propose_speed() -> None:
        if not speed.isModified():
            chased = state.vehicles.get(quarry.value() or "")
            speed.set(chase.usual_speed(state, chased))

    quarry.on_pick(propose_speed)
    propose_speed()
    usual = chase.usual_route(state, likely) if likely else Route()
    terrains = {id: terrain_name(id) for id in state.ruleset.terrains}
    terrain = form.add(Choice(field_name("terrain"), terrains, usual.terrain))
    rounds = form.add(optional_field(_("It wins by lasting (rounds)"), usual.rounds, "—", 1))
    whole = form.add(TickBox(_("With turns and rolls to hit"), not view.uses))
    form.rows.reveal(whole, not {"turns", "rolls"} <= view.uses)
    form.note(_("Everyone who can drive keeps pace with it, unless they are parked."))
    form.run(
        lambda: client.submit(
            StartChase(
                quarry.value(), speed.value(), Route(terrain.value(), rounds.value()), whole.isChecked()
            )
        )
    )
    speed.setFocus()
    speed.selectAll()
