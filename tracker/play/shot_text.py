"""What the attack panel says of a shot before it is fired."""

from collections.abc import Iterable

from tracker.model.actions import Attack, Shot
from tracker.model.combatants import Combatant, Vehicle
from tracker.model.facts import Scored
from tracker.model.ruleset import Preset
from tracker.model.standing import inability
from tracker.model.state import State
from tracker.play.shots import arms_of, can_hit, shooter_of
from tracker.play.sides import are_friends, is_itself
from tracker.rules.road import facing, lead
from tracker.text import terms
from tracker.text.language import _, named_sum
from tracker.text.names import Names
from tracker.text.ruleset_words import part_name


def score_sum(state: State, score: Scored, presets: Iterable[Preset]) -> str:
    """“55 skill + 10 steady − 20 range”: the modifier is told by the presets that make it up."""
    parts = dict(score.terms)
    named = [(part_name(state.ruleset, each).lower(), each.modifier) for each in presets]
    skill, rest = parts.pop("skill"), parts.pop("modifier", 0) - sum(value for _name, value in named)
    named += [(_(terms.SCORE_TERMS[source]), value) for source, value in {"modifier": rest, **parts}.items()]
    return named_sum([(_("skill"), skill), *((name, value) for name, value in named if value)])


def firer_warning(state: State, attacker: Combatant | None, target: Combatant | None) -> str | None:
    """Why a shot that the rules allow should take a second press."""
    if attacker is None:
        return None
    name = Names(state).of(attacker.ref)
    why = inability(state, attacker)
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
    """As `firer_warning`, and for what is odd about the weapon or the score."""
    if odd := firer_warning(state, attacker, state[shot.ref]):
        return odd
    own = arms_of(state, attacker)
    if attacker and own and all(each.is_spent for each in own) and not shot.name:
        return _("{name} has nothing left to fire.").format(name=attacker.label)
    if isinstance(shot, Attack) and not can_hit(state, shot):
        return _("At this score, the shot cannot hit.")
    return None


def bearing_text(state: State, attacker: Combatant | None, target: Combatant) -> str:
    """“Mule, from behind, 40 m”."""
    name, gap, side = (
        Names(state).of(target.ref),
        lead(state, attacker, target),
        facing(state, attacker, target),
    )
    if gap is None or side is None:
        return name
    has_sides = isinstance(target, Vehicle)
    return ", ".join([name, *([_(terms.FACINGS[side]).lower()] if has_sides else []), f"{abs(gap)} m"])
