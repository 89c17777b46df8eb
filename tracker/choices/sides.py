"""Who is against whom, who is out of the fight, and whom an attacker would pick."""

from tracker.model.combatants import Combatant, Person, Ref, Vehicle
from tracker.model.standing import are_foes, inability, is_beaten, is_out_for_good
from tracker.model.state import State
from tracker.model.visibility import visibility
from tracker.rules.road import lead


def is_out(state: State, combatant: Combatant) -> bool:
    """Whether a combatant will not act again, short of a ruling."""
    why = inability(state, combatant)
    if isinstance(combatant, Vehicle) and why == "no_crew":
        crew = state.aboard(combatant.id)
        return bool(crew) and all(is_out(state, each) for each in crew) and not combatant.speed
    return why in ("down", "wreck", "gutted") or (why == "condition" and is_out_for_good(state, combatant))


def in_the_open(state: State) -> list[Combatant]:
    """The vehicles and the people on foot, in the order of play."""
    everyone = (state[ref] for ref in state.order.places)
    return [each for each in everyone if not (isinstance(each, Person) and each.vehicle)]


def is_itself(state: State, attacker: Combatant, target: Combatant) -> bool:
    """Whether an attacker would be firing at itself, or at the vehicle that it is aboard."""
    return target.ref in (attacker.ref, state.unit_of(attacker).ref)


def likeliest_target(state: State, attacker: Combatant | None) -> Ref | None:
    """The nearest foe in sight who is still fighting. With no attacker, an enemy of the players."""

    def unlikelihood(each: Combatant) -> tuple[bool, bool, bool, int]:
        is_foe = are_foes(attacker, each) if attacker else each.side == "enemies"
        is_hidden = visibility(state, each) == "hidden"
        return not is_foe, is_hidden, is_beaten(state, each), abs(lead(state, attacker, each) or 0)

    others = [each for each in in_the_open(state) if not (attacker and is_itself(state, attacker, each))]
    return min(others, key=unlikelihood).ref if others else None


def target_keys(state: State) -> dict[Ref, int]:
    """Each combatant's F key. A vehicle keeps its own, and people on foot take those that are free."""
    keys = {each.ref: each.key for each in state.vehicles.values()}
    free = sorted(set(range(1, 13)) - set(keys.values()))
    return keys | {each.ref: key for key, each in zip(free, state.people.on_foot(), strict=False)}
