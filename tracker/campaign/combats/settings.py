"""What a combat remembers outside its log, so that undo leaves it alone."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, json

from tracker.campaign.documents import decode
from tracker.model.actions import Action, Attack, Initiative, Miss, NextTurn, Shot
from tracker.model.answers import Answer
from tracker.model.combatants import Ref
from tracker.model.step import Step
from tracker.rules.geometry import on_the_road
from tracker.storage.connection import Damaged

Feature = Literal["turns", "rolls", "road"]


class SavedRoll(Struct, frozen=True):
    """A player's action that waits for dice, with those that it has had."""

    character: Ref
    round: int
    deed: str  # what they had done this turn when it began
    own_dice: bool
    actions: tuple[Action, ...]
    answers: tuple[tuple[int, Answer], ...] = ()  # each with its depth in the cascade
    later: tuple[tuple[int, Answer], ...] = ()  # rolled after a die that was taken back, and kept
    settled: int = 0  # so many answers stand, since someone else typed the last of them


class SavedAction(Struct, frozen=True, omit_defaults=True):
    """The GM's action, or a foe's, that waits for a die, with those that it has had."""

    head: int  # of the log that it follows
    actions: tuple[Action, ...]
    answers: tuple[tuple[int, Answer], ...] = ()
    typed: bool = False  # every die is asked for
    asks_total: bool = False
    plays_others: bool = False  # their turns go on afterwards


class Settings(Struct, frozen=True, omit_defaults=True):
    uses: frozenset[Feature] = frozenset()  # with none, it runs damage only
    own: bool = False  # the GM made it, and the next new combat takes after it
    types_dice: bool = False  # for everyone who has no habit of their own
    attacker: Ref | None = None
    target: Ref | None = None
    dismissed: frozenset[str] = frozenset()  # the keys of the offers that were let go
    kept: dict[str, tuple[int, int]] = {}  # for each combatant that Finish put in the fleet: member, revision
    rolls: tuple[SavedRoll, ...] = ()
    awaited: SavedAction | None = None
    held_up: tuple[Action, str] | None = None  # an action that waits for held fire, and the die typed for it


_SETTINGS = json.Decoder(Settings)


def read_settings(stored: str) -> Settings | None:
    """None for a combat that has none yet: a script's, or an older release's."""
    try:
        return decode(_SETTINGS, stored)
    except Damaged:
        return None


def settings_from_log(steps: Sequence[Step]) -> Settings:
    """Gives a combat what it has used so far, and selects whoever last fired."""
    kinds, state = {type(step.action) for step in steps}, steps[-1].state
    used: dict[Feature, object] = {
        "turns": kinds & {NextTurn, Initiative},
        "rolls": Attack in kinds,
        "road": on_the_road(state),
    }
    last = next((step.action for step in reversed(steps) if isinstance(step.action, Shot)), Miss())
    uses = frozenset(feature for feature, found in used.items() if found)
    return Settings(uses, attacker=last.firer, target=last.aimed_at)
