"""What a combat remembers of each attacker, and so what to load when their turn comes."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.combatants import Ref
from tracker.model.state import State
from tracker.moves.targets import is_idle, is_itself, likeliest_target

UNCHOSEN = "w:"  # in place of a weapon's key: whatever they would use


class Habit(Struct, frozen=True, omit_defaults=True):
    """What the combat remembers of one attacker. It is stored, but is no part of the log."""

    weapon: str = ""
    code: str = "2D"  # the dice code that was last typed
    chance: int = 50
    typed: bool | None = None
    target: Ref | None = None
    dodges: bool = False  # every shot at them


def _key(ref: Ref | None) -> str:
    return f"{ref.kind[0]}:{ref.id}" if ref else ""


class Habits:
    def __init__(self, stored: dict[str, Habit]) -> None:
        self.stored = stored

    def of(self, ref: Ref | None) -> Habit:
        return self.stored.get(_key(ref), Habit(weapon=UNCHOSEN))

    def remember(self, ref: Ref | None, **fields: Any) -> None:
        self.stored[_key(ref)] = replace(self.of(ref), **fields)

    def forget_dice(self) -> None:
        """Has everyone type or roll their dice as the table does."""
        self.stored = {key: replace(each, typed=None) for key, each in self.stored.items()}

    def target_for(self, state: State, attacker: Ref) -> Ref | None:
        """The attacker's last target or, if it is gone or beaten, the likeliest."""
        last = state.get(self.of(attacker).target or self.of(state.place_of(state[attacker])).target)
        if (
            last
            and not is_idle(state, last)
            and last not in (state[attacker], state.carrier_of(state[attacker]))
        ):
            return last.ref
        return likeliest_target(state, state[attacker])

    def target_after_change(self, state: State, attacker: Ref | None, target: Ref | None) -> Ref | None:
        """The target for a new attacker: the one in view, unless that is the attacker itself."""
        firer, aimed = state.get(attacker), state.get(target)
        if firer and (aimed is None or is_itself(state, firer, aimed)):
            return self.target_for(state, firer.ref) or target
        return target
