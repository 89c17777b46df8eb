"""Puts skills and handling that were written for a d100 on the scale of another game's test."""

from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from tracker.files.ruleset_file import shipped_rulesets
from tracker.model.actions import Join
from tracker.model.checks import check_of
from tracker.model.design import Body, Design
from tracker.model.facts import Scored
from tracker.model.ruleset import Ruleset
from tracker.model.test_rule import Test

B = TypeVar("B", bound=Body)
J = TypeVar("J", bound=Join)
_SKILLS = range(-5, 26)  # that another test may have
_PERCENTAGES = range(15, 101)
_HANDLING_STEP = 5


def rescaled_lineup(join: J, ruleset: Ruleset) -> J:
    """Rescales those who enter a combat. The fleet's own keep their figures, which are written back."""
    vehicles = (x if x.fleet else replace(x, design=rescaled(x.design, ruleset)) for x in join.vehicles)
    people = (x if x.fleet else _rescaled_body(x, ruleset.options.test) for x in join.people)
    return replace(join, vehicles=tuple(vehicles), people=tuple(people))


def rescaled(design: Design, ruleset: Ruleset) -> Design:
    """A design of a d100 game as it fights under these rules, whose game it then is."""
    test = ruleset.options.test
    if test.die == Test().die or design.game == ruleset.key:
        return design
    crew = tuple(_rescaled_body(each, test) for each in design.crew)
    games = (each.key for each in shipped_rulesets() if each.options.test.die == Test().die)
    is_percentage = (design.game in games or crew != design.crew) and not design.handling % _HANDLING_STEP
    handling = test.scaled(design.handling, least=0) if is_percentage else design.handling
    new = replace(design, crew=crew, handling=handling)
    return design if new == design else replace(new, game=ruleset.key)


def _rescaled_body(body: B, test: Test) -> B:
    return replace(body, skill=_skill(test, body.skill), driving=_skill(test, body.driving))


@lru_cache(maxsize=256)
def _skill(test: Test, skill: str | int | None) -> str | int | None:
    """The skill with the nearest chance, for a percentage that would leave this test in no doubt."""
    if (
        not isinstance(skill, int)
        or skill not in _PERCENTAGES
        or test.die == Test().die
        or test.has_dice_skills
    ):
        return skill

    def chance(each: int) -> float:
        return check_of(test, Scored((("skill", each),))).chance

    return (
        skill if 0.001 < chance(skill) < 0.999 else min(_SKILLS, key=lambda x: abs(chance(x) - skill / 100))
    )
