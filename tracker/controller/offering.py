"""What the controller suggests, with held fire first."""

from tracker.choices.offers import Offer, Response
from tracker.choices.simulation import Simulation
from tracker.choices.stations import record_of
from tracker.choices.tactics import held_shots
from tracker.controller.session import Session
from tracker.model.actions import Action, TryManoeuvre
from tracker.model.combatants import Ref
from tracker.model.visibility import visibility
from tracker.text.language import _, few


def simulation_of(session: Session) -> Simulation:
    state, aims = session.combat.state, session.combat.aims
    sim = Simulation(state, session.rng, record_of(session.combat.steps))
    sim.dodgers = {ref for ref in sim.camp if aims.of(ref).dodges}
    sim.unseen = {ref for ref in sim.camp if visibility(state, state[ref]) == "hidden"}
    return sim


def offers_of(session: Session) -> list[Offer]:
    """The offers that wait, after the one for held fire."""
    state, owed = session.combat.state, session.held_shots
    if not owed:
        has_stalled = session.charge and all(
            each in state for action in session.charge for each in _named(action)
        )
        go_on = Response(_("Go on"), tuple(session.charge))
        own = [Offer("charge", _("The held fire is spent"), "", (go_on,), "warn")] if has_stalled else []
        return [*own, *session.offers.waiting()]
    shots = tuple(
        shot
        for action in session.charge
        for shot in held_shots(simulation_of(session), action, lambda _each: True)
    )
    title = _("{name} comes to 10 m").format(name=state[owed[0][1]].label)
    detail = _("Holding their fire: {names}. Fire as usual, one by one, or all at once.")
    responses = (Response(_("All fire"), shots), Response(_("Go on"), tuple(session.charge)))
    offer = Offer(
        "charge",
        title,
        detail.format(names=few(state[each[0]].label for each in owed)),
        responses[not shots :],
        "warn",
    )
    return [offer, *session.offers.waiting()]


def _named(action: Action) -> list[Ref]:
    return [action.actor, *filter(None, [action.aimed_at])] if isinstance(action, TryManoeuvre) else []
