"""Who may be aimed at, who may aim, and whom each would pick."""

from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.refusal import Refused
from tracker.model.standing import (
    are_foes,
    can_be_driven,
    in_the_open,
    is_beaten,
    is_exposed,
    is_left_behind,
    is_out,
    is_ruined,
)
from tracker.model.state import State
from tracker.model.visibility import visibility
from tracker.rules.geometry import is_at_hand, lead


def is_itself(state: State, attacker: Combatant, target: Combatant) -> bool:
    """Whether an attacker would be firing at itself, or at the vehicle that it is aboard."""
    return target.ref in (attacker.ref, state.unit_of(attacker).ref)


def in_line_of_fire(state: State, attacker: Combatant | None) -> list[Combatant]:
    """Lists whom one could aim at: those in the open, sitting ducks, and their own ride's crew."""
    ride, found = state.carrier_of(attacker) if attacker else None, list[Combatant]()
    for unit in in_the_open(state):
        if is_left_behind(state, unit):
            continue
        found += [] if unit is ride or unit is attacker else [unit]
        if isinstance(unit, Vehicle):
            crew = state.aboard(unit.id) if unit is ride else sitting_ducks(state, unit)
            found += [each for each in crew if each is not attacker]
    return found


def sitting_ducks(state: State, vehicle: Vehicle) -> list[Person]:
    """Lists those whom no armour covers, in a vehicle that is going nowhere."""
    is_stranded = is_ruined(vehicle) or (not vehicle.speed and not can_be_driven(state, vehicle))
    crew = state.aboard(vehicle.id) if is_stranded else ()
    return [each for each in crew if is_exposed(state, each) and not is_beaten(state, each)]


def likeliest_target(state: State, attacker: Combatant | None) -> Ref | None:
    """The nearest foe in sight who is still fighting. With no attacker, an enemy of the players."""

    def unlikelihood(each: Combatant) -> tuple[bool, bool, bool, bool, bool, int]:
        is_foe = are_foes(attacker, each) if attacker else each.side == "enemies"
        is_hidden, is_inside = visibility(state, each) == "hidden", state.unit_of(each) is not each
        is_mate = is_inside and not is_foe
        is_a_duck = is_inside and (not attacker or state.carrier_of(attacker) is not state.unit_of(each))
        gap = abs(lead(state, attacker, each) or 0)
        return is_mate, not is_foe, is_hidden, is_idle(state, each), is_a_duck, gap

    others = in_line_of_fire(state, attacker)
    likeliest = min(others, key=unlikelihood, default=None)
    return likeliest.ref if likeliest and not unlikelihood(likeliest)[0] else None


def is_idle(state: State, combatant: Combatant) -> bool:
    """Whether a combatant is beaten, or is a vehicle with nobody in its seats."""
    is_empty = (
        isinstance(combatant, Vehicle) and combatant.design.needs_driver and not state.aboard(combatant.id)
    )
    return is_empty or is_beaten(state, combatant) or is_left_behind(state, combatant)


def people_at_hand(state: State, actor: Combatant) -> list[Person]:
    """Lists those whom someone can lay a hand on, themselves included."""
    ride = state.vehicle_of(actor)
    near = (
        [*state.aboard(ride.id), *state.attached_to(ride.id, "clinging")] if ride else state.people.values()
    )
    return [each for each in near if each is actor or is_at_hand(state, actor, each)]


def target_keys(state: State) -> dict[Ref, int]:
    """Each combatant's F key. A vehicle keeps its own, and people on foot take those that are free."""
    keys = {each.ref: each.key for each in state.vehicles.values()}
    free = sorted(set(range(1, 13)) - set(keys.values()))
    return keys | {each.ref: key for key, each in zip(free, state.people.on_foot(), strict=False)}


def attackers_in_order(state: State) -> list[Combatant]:
    """Each vehicle, followed by those who act in its turn."""
    listed: list[Combatant] = []
    for ref in state.order.places:
        listed.append(state[ref])
        if ref.kind == "vehicle":
            listed += [each for each in state.aboard(ref.id) if each.ref not in state.order.places]
    return listed


def attacker_names(state: State) -> dict[Ref, str]:
    names = {}
    for each in attackers_in_order(state):
        vehicle = state.vehicle_of(each)
        names[each.ref] = f"{each.label} ({vehicle.label})" if vehicle and vehicle is not each else each.label
    return names


def next_attacker(state: State, current: Ref | None, by: int) -> Ref | None:
    """The next or previous in the order who is still in the fight. None is “anyone”."""
    firer = state.get(current)
    if firer and current not in state.order.places:
        current = state.unit_of(firer).ref
    refs: list[Ref | None] = [None]
    for ref in state.order.places:
        is_waiting = isinstance(each := state[ref], Vehicle) and each.reserve
        if ref == current or not (is_waiting or is_out(state, each)):
            refs.append(ref)
    return refs[(refs.index(current) + by) % len(refs)]


def likely_ram(
    state: State, attacker: Combatant | None, target: Combatant
) -> tuple[Vehicle, Combatant | None]:
    """Who would ram whom: the attacker's vehicle, the target. A lone vehicle meets an obstacle."""
    rammed = state.unit_of(target)
    own = state.vehicle_of(attacker) if attacker else None
    rammer = next((each for each in (own, *state.vehicles.values()) if each and each is not rammed), None)
    if rammer:
        return rammer, rammed
    if isinstance(rammed, Vehicle):
        return rammed, None
    raise Refused("There is no vehicle in this combat yet. Add one first.")
