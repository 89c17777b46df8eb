"""The order of play, turns, and what happens by itself from one round to the next."""

from collections.abc import Iterable, Sequence

from tracker.model.actions import Initiative, NextRound, NextTurn, Order, Ranked
from tracker.model.combatants import Ref
from tracker.model.dice_code import parse
from tracker.model.facts import InitiativeRolled, OrderSet, RoundBegan, TurnGiven, VehiclesOrdered
from tracker.model.refusal import Refused, located
from tracker.model.standing import can_act
from tracker.model.state import State
from tracker.rules import conditions, road
from tracker.rules.hazards import hold_breath
from tracker.rules.resolution import Resolution


def first_able(state: State, refs: Iterable[Ref]) -> Ref | None:
    return next((ref for ref in refs if can_act(state, state[ref])), None)


def next_turn(res: Resolution, _action: NextTurn) -> None:
    ref = first_able(res.state, res.state.order.waiting())
    if ref is None:
        _end_round(res)
        ref = first_able(res.state, res.state.order.places)
    res.record("turn", TurnGiven(ref))


def next_round(res: Resolution, _action: NextRound) -> None:
    _end_round(res)
    if res.state.order.in_progress:
        res.record("turn", TurnGiven(first_able(res.state, res.state.order.places)))


def _end_round(res: Resolution) -> None:
    res.record("gm", RoundBegan(res.state.round + 1))
    road.advance_all(res)
    road.slow_all(res)
    hold_breath(res)
    _recharge_shields(res)
    conditions.tick_all(res)


def _recharge_shields(res: Resolution) -> None:
    for vehicle in res.state.vehicles.values():
        shield, design = vehicle.shield or 0, vehicle.design
        if shield < design.shield and design.recharge and not vehicle.wreck and not vehicle.reserve:
            res.change("recharge", vehicle, "shield", min(design.shield, shield + design.recharge))


def initiative(res: Resolution, _action: Initiative) -> None:
    dice = parse(res.options.initiative)
    totals = {}
    for ref in res.state.order.places:
        rolled = InitiativeRolled(
            ref, res.roll(f"initiative_{ref.kind}", dice, ref.id), res.state[ref].initiative
        )
        res.record("initiative", rolled)
        totals[ref] = rolled.roll + rolled.own
    res.record("initiative", OrderSet(tuple(sorted(totals.items(), key=lambda pair: -pair[1])), rolled=True))


def order(res: Resolution, action: Order) -> None:
    if action.combatants is not None and action.vehicles is None:
        _order_everyone(res, action.combatants)
    elif action.vehicles is None or action.combatants is not None:
        raise Refused("An order takes either “vehicles” or “combatants”.")
    elif sorted(action.vehicles) != sorted(res.state.vehicles):
        raise Refused("The order must name each vehicle once.", "vehicles")
    else:
        res.record("gm", VehiclesOrdered(action.vehicles))


def _order_everyone(res: Resolution, ranks: Sequence[Ranked]) -> None:
    places: dict[Ref, int | None] = {}
    for index, ranked in enumerate(ranks):
        with located("combatants", index):
            combatant = res.combatant(ranked.ref)
            if combatant.ref in places:
                raise Refused("{name} is in the order twice.", name=combatant.label)
            places[combatant.ref] = ranked.total
    for group in (res.state.vehicles.values(), res.state.people.on_foot()):
        for due in group:
            if due.ref not in places:
                raise Refused("{name} is missing from the order.", "combatants", name=due.label)
    res.record("gm", OrderSet(tuple(places.items())))
