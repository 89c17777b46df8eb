"""Vehicle Combat Tracker. These three names are all that other programs may import."""

from os import PathLike
from pathlib import Path
from typing import Any

from tracker.model.refusal import Refused

__all__ = ["Refused", "hit_odds", "play_script"]

# The imports are inside the functions so that opening the window does not pay for them.


def play_script(path: str | PathLike[str], *, seed: int | None = None) -> dict[str, Any]:
    """Plays a script file and returns its final state, as `play --json` prints it."""
    from tracker.files.script import play_file
    from tracker.files.script_budget import ScriptBudget
    from tracker.files.state_file import state_document

    budget = ScriptBudget(Path(path))
    with budget.enforced():
        return state_document(play_file(Path(path), seed, budget, keeps_log=False).steps[-1].state)


def hit_odds(
    design: str | PathLike[str],
    damage: str | int,
    *,
    chance: int = 50,
    location: str | None = None,
    seed: int | None = None,
    ruleset: str | PathLike[str] | None = None,
) -> dict[str, float]:
    """The odds of one hit on a fresh vehicle, as `odds --json` prints them."""
    from tracker.files.design_file import read_design
    from tracker.files.disk import about
    from tracker.files.ruleset_file import read_ruleset, shipped_rules_for
    from tracker.files.validation import check_limits
    from tracker.model.actions import Hit
    from tracker.odds.firing_range import TARGET, fresh_odds

    hit = Hit(TARGET, damage=damage, chance=chance, location=location)
    check_limits(hit)
    rules = None if ruleset is None else read_ruleset(Path(ruleset))
    with about(Path(design)):
        made = read_design(Path(design))
        return fresh_odds(made, rules or shipped_rules_for(made.game), hit, seed)
