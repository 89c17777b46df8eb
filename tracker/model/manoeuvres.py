"""Manoeuvres as data, and the standard ones that a ruleset has if it lists none."""

from typing import Literal

from msgspec.structs import replace

from tracker.model.effects import BaseEffect, Described, Effect, GiveCondition
from tracker.model.limits import Code, Count, Id, Positive, Signed
from tracker.model.options import Test

ALONGSIDE = 10  # metres, either way
# The ids of the conditions that every ruleset has, unless it defines them itself.
SWERVING, SHAKEN_OFF, HOLDING, FLED = "swerving", "shaken_off", "holding_fire", "fled"


class CloseIn(BaseEffect, frozen=True, tag="close_in"):
    """Moves to this gap from the other, or as far as a round of spare speed goes."""

    gap: Count = 5


class DropBack(BaseEffect, frozen=True, tag="drop_back"):
    """Loses ground."""

    metres: Positive = 50


class TestControl(BaseEffect, frozen=True, tag="control"):
    """A control test."""

    modifier: Signed = 0


class Ram(BaseEffect, frozen=True, tag="ram"):
    """A violent collision with the other, at the spare speed or at `least`."""

    least: Count = 40


class Cling(BaseEffect, frozen=True, tag="cling"):
    """The one who tries it clings to the other."""


class FallOff(BaseEffect, frozen=True, tag="fall"):
    """The one who tries it falls to the road, for this damage at each full step of speed."""

    damage: Code = "1D"
    per: Positive = 30


class ShakeRiders(BaseEffect, frozen=True, tag="shake"):
    """Whoever clings must pass a test, or fall."""


class PutOut(BaseEffect, frozen=True, tag="put_out"):
    """Ends a fire."""


FALL = FallOff()  # of anyone who is thrown off, or gets out at speed

RoadEffect = CloseIn | DropBack | TestControl | Ram | Cling | FallOff | ShakeRiders | PutOut
# Only a manoeuvre lists a road effect, and no effect leads to a manoeuvre, so they add no loop.
ManoeuvreEffects = tuple[Effect | RoadEffect, ...]
EFFECT_LISTS = ("passes", "passes_on_target", "fails", "fails_on_target", "fails_badly")


class Manoeuvre(Described, frozen=True, kw_only=True):
    """Something that a person can try in their turn, in place of a shot."""

    id: Id
    by: Literal["driver", "aboard", "anyone"] = "driver"
    on: Literal["nobody", "target", "pursuers"] = "nobody"  # pursuers: the target, or else all within reach
    within: Count | None = None
    test: Literal["none", "plain", "driving", "opposed"] = "driving"
    free: bool = False  # a lone rider may also fire
    passes: ManoeuvreEffects = ()
    passes_on_target: ManoeuvreEffects = ()
    fails: ManoeuvreEffects = ()
    fails_on_target: ManoeuvreEffects = ()
    fails_badly: ManoeuvreEffects = ()

    @property
    def rule_id(self) -> str:
        return f"manoeuvre:{self.id}"


def standard_manoeuvres(test: Test) -> tuple[Manoeuvre, ...]:
    control, hard_control = TestControl(), TestControl(test.scaled(-20))
    listed = (
        Manoeuvre(id="close_in", on="target", test="none", free=True, passes=(CloseIn(),)),
        Manoeuvre(
            id="shake_off", on="pursuers", within=50, test="opposed",
            passes_on_target=(DropBack(), GiveCondition(SHAKEN_OFF)), fails_badly=(control,),
        ),
        Manoeuvre(id="swerve", passes=(GiveCondition(SWERVING), ShakeRiders())),
        Manoeuvre(id="ram", on="target", test="opposed", passes=(CloseIn(), Ram()), fails=(CloseIn(),)),
        Manoeuvre(
            id="force_off", on="target", within=ALONGSIDE, test="opposed",
            passes_on_target=(hard_control,), fails=(control,),
        ),
        Manoeuvre(
            id="jump_aboard", by="anyone", on="target", within=ALONGSIDE, test="plain",
            passes=(Cling(),), fails=(FallOff(),),
        ),
        Manoeuvre(id="fight_fire", by="aboard", test="plain", passes=(PutOut(),)),
    )  # fmt: skip
    return tuple(replace(each, mark="house") for each in listed)
