"""Who fired what at whom, as a sentence."""

from typing import Literal

from tracker.model import actions as a
from tracker.model import facts as e
from tracker.rules.perform import Step
from tracker.text.grammar import sentence, the
from tracker.text.language import _, ngettext

Result = Literal["hit", "miss", "dodged"]


def result_of(step: Step) -> Result:
    facts = [event.fact for event in step.events]
    if isinstance(step.action, a.Hit) or any(isinstance(each, e.DamageRolled) for each in facts):
        return "hit"
    return (
        "dodged" if any(isinstance(each, e.Tested) and each.purpose == "dodge" for each in facts) else "miss"
    )


def shot_sentence(firer: str, target: str, weapon: str, result: Result, times: int = 1) -> str:
    """The firer, the weapon and the target of a miss may each be unknown."""
    if not firer:
        text = (
            ngettext("{target} takes a hit", "{target} takes {n} hits", times)
            if result == "hit"
            else _("A shot misses {target}")
        )
    elif not target:
        text = _("{firer} misses")
    elif result == "hit":
        text = ngettext("{firer} hits {target}", "{firer} hits {target} {n} times", times)
    else:
        text = (
            _("{firer} misses {target}")
            if result == "miss"
            else _("{target} dodges the shot that {firer} fires")
        )
    text = text.format(firer=firer, target=target)
    if weapon and firer:
        text = _("{shot} with {weapon}").format(shot=text, weapon=the(weapon).text)
    return sentence(f"{text}.")
