"""What a manoeuvre needs. The rules refuse with these causes, and the window shows them."""

from tracker.model.combatants import Combatant, Person, Vehicle
from tracker.model.manoeuvres import (
    ALONGSIDE,
    Cling,
    CloseIn,
    FallOff,
    GetOut,
    Heal,
    KeepPace,
    Manoeuvre,
    Mend,
    PutOut,
    Ram,
    Run,
    SetPace,
    TakePlace,
    TakeSeat,
)
from tracker.model.performance import conditions_of, performance
from tracker.model.refusal import N_, Problem, problem, unknown
from tracker.model.standing import (
    able_driver,
    are_foes,
    can_act,
    has_control,
    is_away,
    is_beaten,
    is_left_behind,
    is_moving,
    is_party,
    is_stopped,
    pilot_of,
    quarry_of,
    wheel_of,
)
from tracker.model.state import State
from tracker.rules.equipment import repair_obstacle
from tracker.rules.geometry import (
    behind_armour,
    closing,
    gap_between,
    is_at_hand,
    is_placed,
    lead,
    shelter_of,
)
from tracker.rules.road import is_under_way
from tracker.rules.roster import can_sit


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
    if manoeuvre.by == "on_foot" and vehicle:
        return problem("{name} is not on foot.", "who", name=name)
    if manoeuvre.by in ("driver", "aboard") and vehicle is None:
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
            isinstance(effect, (CloseIn, Ram, TakePlace, KeepPace))
            and vehicle
            and vehicle.conditions
            and is_held_back(state, vehicle)
        ):
            return problem(
                "{name} has lost ground, and cannot close in or ram yet.", "id", name=vehicle.label
            )
        if isinstance(effect, SetPace) and vehicle and not vehicle.speed and is_held_back(state, vehicle):
            return problem("{name} has come to a stop, and cannot drive off yet.", "id", name=vehicle.label)
        if isinstance(effect, (Cling, FallOff, TakeSeat, GetOut, Run)) and not isinstance(actor, Person):
            return problem("Only a person can do that.", "who")
        if isinstance(effect, KeepPace) and vehicle:
            quarry = quarry_of(state)
            if vehicle.leader or quarry is None or quarry is vehicle or not is_moving(quarry):
                return problem("There is no pack to join.", "id")
        if isinstance(effect, GetOut) and not state.carrier_of(actor):
            return problem("{name} is not aboard a vehicle.", "who", name=name)
        if isinstance(effect, Run) and state.carrier_of(actor):
            return problem("{name} has to get down first.", "who", name=name)
        if isinstance(effect, TakeSeat) and manoeuvre.on != "seat":
            if vehicle is None or not wheel_of(vehicle):
                return problem("There is no wheel to take.", "id")
            if driver := able_driver(state, vehicle):
                return problem("{name} is at the wheel.", "id", name=driver.label)
    return None


def target_obstacle(
    state: State, manoeuvre: Manoeuvre, actor: Combatant, target: Combatant | None, item: str | None = None
) -> Problem | None:
    """Why they cannot try it on this target, or on none."""
    vehicle = state.vehicle_of(actor)
    if item and manoeuvre.on not in ("item", "seat"):
        return problem("This manoeuvre takes no item.", "item")
    if target and manoeuvre.once and any(each.id == manoeuvre.once for each in target.conditions):
        return problem("That has been tried on {name} already.", "target", name=target.label)
    if manoeuvre.on == "straggler":
        is_behind = target and is_left_behind(state, target)
        return None if is_behind else problem("Nobody has been left behind.", "target")
    if manoeuvre.on not in ("nobody", "pace", "target", "pursuers"):
        if target is None:
            return problem("This manoeuvre needs a target.", "target")
        if is_away(state, target) or not is_at_hand(state, actor, target):
            return problem("{name} is out of reach.", "target", name=target.label)
        if manoeuvre.on in ("item", "seat"):
            return _part_obstacle(state, manoeuvre, actor, target, item)
        return _person_obstacle(state, manoeuvre, actor, target)
    if manoeuvre.on in ("nobody", "pace"):
        return problem("This manoeuvre takes no target.", "target") if target else None
    if not is_placed(state, actor):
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
    if vehicle and manoeuvre.by == "driver" and shelter_of(state, target) is vehicle:
        return problem("Choose another target than {name} itself.", "target", name=vehicle.label)
    if gap is None or is_away(state, target):
        return problem("{name} has no position on the road.", "target", name=name)
    if manoeuvre.on == "target" and manoeuvre.within is not None and abs(gap) > manoeuvre.within:
        if state.options.units.ranges:
            return problem("{name} is out of reach.", "target", name=name)
        text = N_("{name} is {gap} m away, and this needs {most} m or less.")
        return problem(text, "target", name=name, gap=abs(gap), most=manoeuvre.within)
    for effect in manoeuvre.passes:
        if isinstance(effect, Ram) and vehicle:
            left = gap_between(state, vehicle, target) - abs(closing(state, vehicle, target, 0))
            if left > ALONGSIDE:
                return problem("{name} is too far ahead to reach this turn.", "target", name=name)
    needs_vehicle = manoeuvre.passes_on_target or any(isinstance(each, Cling) for each in manoeuvre.passes)
    if needs_vehicle and not isinstance(target, Vehicle):
        return problem("{name} is not a vehicle.", "target", name=name)
    return None


def _person_obstacle(
    state: State, manoeuvre: Manoeuvre, actor: Combatant, target: Combatant
) -> Problem | None:
    name, effects = target.label, set(map(type, manoeuvre.passes_on_target))
    if not isinstance(target, Person):
        return problem("{name} is not a person.", "victim", name=name)
    if target is actor and Heal not in effects:
        return problem("Choose another target than {name} itself.", "victim", name=name)
    if manoeuvre.on == "foe" and behind_armour(state, actor, target):
        return problem("{name} is out of reach.", "victim", name=name)
    if Heal in effects and not target.is_hurt:
        return problem("{name} is not hurt.", "victim", name=name)
    if FallOff in effects and (target.vehicle or not state.carrier_of(target)):
        return problem("{name} clings to nothing.", "victim", name=name)
    return None


def _part_obstacle(
    state: State, manoeuvre: Manoeuvre, actor: Combatant, vehicle: Combatant, id: str | None
) -> Problem | None:
    if not isinstance(vehicle, Vehicle):
        return problem("{name} is not a vehicle.", "target", name=vehicle.label)
    if id is None:
        return problem("“{field}” is missing.", field="item")
    if (item := vehicle.design.item.get(id)) is None:
        return unknown(id, vehicle.design.item, "item")
    if manoeuvre.on == "item":
        mends = any(isinstance(each, Mend) for each in manoeuvre.passes)
        return repair_obstacle(vehicle, item, state.options) if mends else None
    if not can_sit(vehicle, id):
        return problem("Nobody can sit in “{item}”.", "item", item=item.label)
    sitting = state.occupant(vehicle.id, id)
    if sitting and (sitting is actor or not is_beaten(state, sitting)):
        return problem("{name} sits there.", "item", name=sitting.label)
    is_outside = state.vehicle_of(actor) is not vehicle
    if is_outside and any(
        are_foes(actor, each) and not is_beaten(state, each) for each in state.aboard(vehicle.id)
    ):
        return problem("{name} is defended.", "target", name=vehicle.label)
    return None
