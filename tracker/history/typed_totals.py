"""Keeps a typed damage total true when a change to the past moves the margin that went into it."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.model.actions import Action, Attack
from tracker.model.arms import own_weapon
from tracker.model.dice_code import DiceCode
from tracker.model.step import Step
from tracker.model.weapon import as_fired
from tracker.rules.readings import margin_dice
from tracker.text.shot_words import margin_to_hit


def at_its_margin(action: Action, old: Step, probe: Callable[[], Step]) -> Action:
    """Returns the action with the total that its new margin gives, or with none if that takes other dice.

    `probe` plays it again as far as its roll to hit, and asks nothing.
    """
    was = old.action
    if not (isinstance(action, Attack) and isinstance(was, Attack) and old.prior.options.damage_bonus):
        return action
    if action.total is None or action.total != was.total or action.hits > 1:
        return action
    before, after = _bonus(old, was), _bonus(probe(), action)
    if before.terms != after.terms:
        return replace(action, total=None)
    return replace(action, total=max(0, action.total + after.modifier - before.modifier))


def _bonus(step: Step, shot: Attack) -> DiceCode:
    weapon = as_fired(shot, own_weapon(step.prior, shot))
    return margin_dice(step.prior, shot, weapon, margin_to_hit(step) or 0)
