"""What the controller suggests, with held fire first."""

from tracker.controller.session import Session
from tracker.model.actions import Control
from tracker.model.combatants import Ref
from tracker.model.manoeuvres import ALONGSIDE
from tracker.model.visibility import visibility
from tracker.moves.legal import can_go_on
from tracker.rules.held_fire import owed_shots
from tracker.tactics.simulation import Simulation
from tracker.tactics.turn import held_shots
from tracker.text.language import _, few
from tracker.text.titles import coming_text
from tracker.views.offer import Offer, Response


def simulation_of(session: Session) -> Simulation:
    state, habits = session.combat.state, session.combat.aims
    sim = Simulation(state, session.rng)
    sim.dodgers = {each.ref for each in state.combatants if habits.of(each.ref).dodges}
    sim.unseen = {each.ref for each in state.combatants if visibility(state, each) == "hidden"}
    # A control test that is on offer is owed, and is made before the others drive on.
    owed = (each.responses[0].actions for each in session.offers.waiting() if each.responses)
    sim.upset |= {
        Ref("vehicle", x.target): True for actions in owed for x in actions if isinstance(x, Control)
    }
    return sim


def offers_of(session: Session) -> list[Offer]:
    """Lists the offers that wait, after the one for held fire."""
    state, others = session.combat.state, session.offers.waiting()
    if not (coming := state.turn.interrupted) or not can_go_on(state):
        return others
    go_on = Response(_("Go on"), (coming,))
    if not (owed := owed_shots(state)):
        return [
            Offer("charge", _("The held fire is spent"), coming_text(state, coming), (go_on,), "warn"),
            *others,
        ]
    shots = tuple(held_shots(simulation_of(session), lambda _each: True))
    text = (
        _("{name} comes within 10 m")
        if abs(owed[0].distance) <= ALONGSIDE
        else _("{name} is in their sights")
    )
    title = text.format(name=state[owed[0].foe].label)
    detail = _("Holding their fire: {names}. Fire as usual, one by one, or all at once.")
    detail = detail.format(names=few(state[each.holder].label for each in owed))
    responses = (Response(_("All fire"), shots), go_on)
    return [Offer("charge", title, detail, responses[not shots :], "warn"), *others]
