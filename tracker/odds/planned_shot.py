"""A shot that is being planned, as the odds need it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from tracker.model.actions import Attack, Hit
from tracker.model.arms import own_weapon
from tracker.model.facts import Scored
from tracker.model.state import State
from tracker.model.weapon import as_fired, weapon_fields
from tracker.moves.shots import ShotPlan, score_of, shot_of
from tracker.rules.scores import check_for


def without_firer(state: State, shot: Hit | Attack) -> Hit | Attack:
    """The same shot as its target alone undergoes it, for the odds."""
    weapon = own_weapon(state, shot)
    bare: dict[str, Any] = {"attacker": None, "shooter": None, "weapon": None, "shots": 1, "name": ""}
    if weapon:
        bare |= weapon_fields(as_fired(shot, weapon))
    if isinstance(shot, Hit):
        return replace(shot, **bare)
    scored = score_of(state, shot)
    bare |= {
        "bonus": shot.bonus + dict(scored.terms).get("joker", 0),
        "skill": scored.dice or scored.terms[0][1],
        "stats": (bare.get("stats") or shot.stats or {}) | dict(scored.stats) or None,
    }
    # What is left in its score, such as the target's defence and the road, must not count twice.
    left = score_of(state, replace(shot, **bare | {"modifier": 0, "accuracy": None}))
    gain, loss = (_sum(scored, sign) - _sum(left, sign) for sign in (max, min))
    return replace(shot, **bare | {"modifier": gain, "accuracy": loss})


def _sum(scored: Scored, sign: Callable[[int, int], int]) -> int:
    """Sums the modifiers of one sign, which some games turn into dice of their own."""
    return sum(sign(0, value) for _source, value in scored.terms[1:])


def confirming_at_score(state: State, plan: ShotPlan) -> ShotPlan:
    """A hit on the player's word, whose open die is confirmed as if they had rolled to hit."""
    attack = shot_of(state, plan, "attack")
    assert isinstance(attack, Attack)
    chance = check_for(state, score_of(state, attack)).chance
    return replace(plan, chance=round(100 * chance))
