"""What a manoeuvre needs. The rules refuse with these causes, and the window shows them."""

from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.manoeuvres import ALONGSIDE, Cling, CloseIn, FallOff, Manoeuvre, PutOut, Ram
from tracker.model.performance import conditions_of, performance
from tracker.model.refusal import N_, Problem, problem
from tracker.model.standing import are_foes, can_act, has_control, in_reserve, is_party, is_stopped, pilot_of
from tracker.model.state import State
from tracker.rules.road import is_under_way, lead, metres_a_round


def spare_speed(state: State, vehicle: Vehicle, target: Combatant) -> int:
    return performance(vehicle, state.ruleset).max_speed - speed_of(state, target)


def speed_of(state: State, combatant: Combatant) -> int:
    carrier = state.carrier_of(combatant)
    return carrier.speed if carrier and not carrier.wreck else 0


def after_closing(state: State, vehicle: Vehicle, target: Combatant, gap: int) -> int:
    """Where a vehicle gets to, as it closes to this gap from a target."""
    here, there = vehicle.position or 0, state.position_of(target) or 0
    if here >= there:
        return min(here, there + gap)
    return max(here, min(there - gap, here + metres_a_round(state, spare_speed(state, vehicle, target))))


def pursuers_of(state: State, vehicle: Vehicle, within: int | None) -> list[Vehicle]:
    """The moving foes that are near enough. Where all are on one side, it is those who keep pace with it."""
    others = [each for each in state.vehicles.values() if each is not vehicle and is_under_way(each)]
    foes = [each for each in others if are_foes(each, vehicle)]
    chasing = (
        [each for each in foes if each.speed or each.leader]
        if foes
        else [each for each in others if each.leader == vehicle.id and not is_party(each)]
    )
    return [each for each in chasing if within is None or abs(lead(state, each, vehicle) or 0) <= within]


def is_held_back(state: State, vehicle: Vehicle) -> bool:
    return any(each.holds_back for each in conditions_of(vehicle, state.ruleset))


def has_a_fire(state: State, combatant: Combatant) -> bool:
    return any(each.sign == "fire" for each in conditions_of(combatant, state.ruleset))


def actor_obstacle(state: State, manoeuvre: Manoeuvre, actor: Combatant) -> Problem | None:
    """Why this person cannot try it now, on anyone."""
    vehicle, name = state.vehicle_of(actor), actor.label
    if not can_act(state, actor) or (vehicle and is_stopped(state, vehicle) and manoeuvre.by == "driver"):
        return problem("{name} cannot act.", "who", name=name)
    if manoeuvre.by != "anyone" and vehicle is None:
        return problem("{name} is not aboard a vehicle.", "who", name=name)
    if manoeuvre.by == "driver" and vehicle:
        if pilot_of(state, vehicle) is not actor or not (vehicle.design.needs_driver or actor is vehicle):
            return problem("{name} is not at the wheel.", "who", name=name)
        if (
            vehicle.wreck
            or not has_control(state, vehicle)
            or not performance(vehicle, state.ruleset).max_speed
        ):
            return problem("{name} can no longer be driven.", "who", name=vehicle.label)
    for effect in manoeuvre.passes:
        if isinstance(effect, PutOut) and not has_a_fire(state, vehicle or actor):
            return problem("{name} is not on fire.", "id", name=(vehicle or actor).label)
        if (
            isinstance(effect, (CloseIn, Ram))
            and vehicle
            and vehicle.conditions
            and is_held_back(state, vehicle)
        ):
            return problem(
                "{name} has been shaken off, and cannot close in or ram yet.", "id", name=vehicle.label
            )
        if isinstance(effect, (Cling, FallOff)) and not isinstance(actor, Person):
            return problem("Only a person can do that.", "who")
    return None


def target_obstacle(
    state: State, manoeuvre: Manoeuvre, actor: Combatant, target: Combatant | None
) -> Problem | None:
    """Why they cannot try it on this target, or on none."""
    vehicle = state.vehicle_of(actor)
    if manoeuvre.on == "nobody":
        return problem("This manoeuvre takes no target.", "target") if target else None
    if state.position_of(actor) is None:
        return problem("{name} has no position on the road.", "who", name=state.unit_of(actor).label)
    if target is None:
        if manoeuvre.on == "target":
            return problem("This manoeuvre needs a target.", "target")
        is_chased = vehicle and pursuers_of(state, vehicle, manoeuvre.within)
        return None if is_chased else problem("No pursuer is near enough.", "target")
    return _reach_obstacle(state, manoeuvre, actor, target)


def _reach_obstacle(
    state: State, manoeuvre: Manoeuvre, actor: Combatant, target: Combatant
) -> Problem | None:
    vehicle, gap, name = state.vehicle_of(actor), lead(state, actor, target), target.label
    if state.unit_of(target) is (state.carrier_of(actor) or actor):
        return problem("Choose another target than {name} itself.", "target", name=name)
    if gap is None or in_reserve(state, target):
        return problem("{name} has no position on the road.", "target", name=name)
    if manoeuvre.on == "target" and manoeuvre.within is not None and abs(gap) > manoeuvre.within:
        text = N_("{name} is {gap} m away, and this needs {most} m or less.")
        return problem(text, "target", name=name, gap=abs(gap), most=manoeuvre.within)
    for effect in manoeuvre.passes:
        if isinstance(effect, Ram) and vehicle:
            left = abs(after_closing(state, vehicle, target, 0) - (state.position_of(target) or 0))
            if left > ALONGSIDE:
                return problem("{name} is too far ahead to reach this turn.", "target", name=name)
    needs_vehicle = manoeuvre.passes_on_target or any(isinstance(each, Cling) for each in manoeuvre.passes)
    if needs_vehicle and not isinstance(target, Vehicle):
        return problem("{name} is not a vehicle.", "target", name=name)
    return None
