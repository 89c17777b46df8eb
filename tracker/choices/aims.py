"""What a combat remembers of each attacker, and so what to load when their turn comes."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.choices.sides import is_itself, is_out, likeliest_target
from tracker.model.combatants import Combatant, Ref, Vehicle
from tracker.model.standing import is_beaten
from tracker.model.state import State

UNCHOSEN = "w:"  # in place of a weapon's key: whatever they would use


class Aim(Struct, frozen=True, omit_defaults=True):
    """What the combat remembers of one attacker. It is stored, but is no part of the log."""

    weapon: str = ""
    code: str = "2D"  # the dice code that was last typed
    chance: int = 50
    typed: bool | None = None
    target: Ref | None = None
    dodges: bool = False  # every shot at them
    rolls: bool | None = None  # only older combats have it: whether a side rolled to hit


def _key(ref: Ref | None) -> str:
    return f"{ref.kind[0]}:{ref.id}" if ref else ""


class Aims:
    def __init__(self, stored: dict[str, Aim]) -> None:
        self.stored = stored

    def of(self, ref: Ref | None) -> Aim:
        return self.stored.get(_key(ref), Aim(weapon=UNCHOSEN))

    def remember(self, ref: Ref | None, **fields: Any) -> None:
        self.stored[_key(ref)] = replace(self.of(ref), **fields)

    def types_dice(self, combatant: Combatant | None) -> bool:
        """Whether the GM has chosen to type each of this combatant's dice."""
        return bool(self.of(combatant.ref if combatant else None).typed)

    def target_for(self, state: State, attacker: Ref) -> Ref | None:
        """The attacker's last target or, if it is gone or beaten, the likeliest."""
        last = state.get(self.of(attacker).target or self.of(state.place_of(state[attacker])).target)
        if last and not is_beaten(state, last) and not is_itself(state, state[attacker], last):
            return last.ref
        return likeliest_target(state, state[attacker])

    def target_after_change(self, state: State, attacker: Ref | None, target: Ref | None) -> Ref | None:
        """The target for a new attacker: the one in view, unless that is the attacker itself."""
        firer, aimed = state.get(attacker), state.get(target)
        if firer and (aimed is None or is_itself(state, firer, aimed)):
            return self.target_for(state, firer.ref) or target
        return target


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
