"""Why a shot that the rules allow should take a second press, in a combat with or without turns."""

from tracker.model.actions import Attack, Shot
from tracker.model.arms import own_weapon
from tracker.model.combatants import Combatant
from tracker.model.dice_code import parse
from tracker.model.standing import are_friends, inability
from tracker.model.state import State
from tracker.moves.shots import can_hit, shooter_of
from tracker.moves.targets import is_itself
from tracker.text.language import _
from tracker.text.names import Names
from tracker.text.shot_words import damage_formula

_OPEN_DIE = 12  # the extra d6 seldom adds more


def firer_warning(state: State, attacker: Combatant | None, target: Combatant | None) -> str | None:
    """Why a shot that the rules allow should take a second press."""
    if attacker is None:
        return None
    name = Names(state).of(attacker.ref)
    why, ride = inability(state, attacker), state.vehicle_of(attacker)
    if why is None and ride and inability(state, ride) == "condition":
        name, why = ride.label, "condition"
    if why == "no_crew" and shooter_of(state, attacker):
        why = None  # they have a turn of their own, but can fire
    reasons = {
        "wreck": _("{name} is a wreck."),
        "gutted": _("{name} has nothing left standing."),
        "down": _("{name} is down."),
        "condition": _("{name} cannot act."),
        "no_crew": _("Nobody aboard {name} can fire."),
    }
    if why in reasons:
        return reasons[why].format(name=name)
    if target and are_friends(attacker, target) and not is_itself(state, attacker, target):
        return _("{target} is on the same side as {name}.").format(target=target.label, name=name)
    return None


def shot_warning(state: State, attacker: Combatant | None, shot: Shot) -> str | None:
    """What is odd about a shot: its firer, its weapon or its score."""
    if odd := firer_warning(state, attacker, state[shot.ref]):
        return odd
    if isinstance(shot, Attack) and not can_hit(state, shot):
        return _("At this score, the shot cannot hit.")
    return None


def odd_total(state: State, shot: Shot) -> str | None:
    """Why a total that was typed is not one that the weapon's dice can give."""
    weapon = own_weapon(state, shot) if shot.total is not None else None
    if weapon is None or shot.total is None or weapon.blows or weapon.damage is None:
        return None
    code, is_open = parse(weapon.damage), state.options.open_die if shot.open_die is None else shot.open_die
    low, high = code.lowest + shot.bonus, code.highest + shot.bonus + (_OPEN_DIE if is_open else 0)
    has_no_top = state.options.aces or state.options.damage_bonus
    if low <= shot.total and (has_no_top or shot.total <= high):
        return None
    return _("{formula} cannot give {total}.").format(
        formula=damage_formula(state, shot, weapon), total=shot.total
    )
