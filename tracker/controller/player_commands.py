"""All that a player can send. Each names something that they were offered, and never an action."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.choices.aiming import AimKind
from tracker.choices.player_choices import public_names, shot_for
from tracker.choices.sides import in_the_open
from tracker.controller.player import Player
from tracker.controller.session import Session
from tracker.model.actions import Attack, Pass, Use, ref_to_fields
from tracker.model.refusal import N_, Refused, excerpt

STALE = N_("The fight has moved on. Look again.")


class PlayerCommand(Struct, frozen=True):
    def run(self, player: Player, others: Iterable[Player]) -> None:
        raise NotImplementedError


class TakeChoice(PlayerCommand, frozen=True):
    """Takes the choice with this number, on the target with this public name."""

    number: int
    target: str | None = None
    aim: AimKind | None = None
    own_dice: bool = False

    def run(self, player: Player, others: Iterable[Player]) -> None:
        choice = dict(enumerate(player.choices())).get(self.number)
        seen, combat = player.seen(), player.combat
        target = seen.get(public_names(seen, in_the_open(seen)).get(self.target or ""))
        if choice is None or choice.why_not or not choice.allows(target.ref if target else None):
            raise Refused(STALE)
        action = choice.option.action_on(seen, target)
        if isinstance(action, Attack):
            attack, dodges = replace(action, distance=choice.distance), combat.aims.of(action.ref).dodges
            action = shot_for(combat.state, attack, self.aim, rolls="rolls" in combat.uses, dodges=dodges)
        spent = [Pass(**ref_to_fields(player.character))] if isinstance(action, Use) else []
        player.begin([action, *spent], own_dice=self.own_dice)


class GiveOwnDie(PlayerCommand, frozen=True):
    """Gives the die that the player is asked for, in any action. With no digits, it is rolled."""

    digits: str = ""
    rolls_the_rest: bool = False

    def run(self, player: Player, others: Iterable[Player]) -> None:
        asker = asker_of(player, others)
        if asker is None or asker.pending is None:
            raise Refused(STALE)
        if self.digits and not self.digits.isdecimal():  # a word would be a ruling
            raise Refused("“{value}” is not a whole number.", value=excerpt(self.digits))
        if isinstance(asker, Session):
            asker.pending.type(self.digits, asker.rng)
            asker.save_if_whole()
        elif roll := asker.roll:
            is_last = self.rolls_the_rest and asker is player
            asker.go_on(
                replace(roll, own_dice=False) if is_last else roll, self.digits or (None if is_last else "")
            )


class DropRoll(PlayerCommand, frozen=True):
    """Goes back to the choices. Once a die has been given, only the GM may."""

    def run(self, player: Player, others: Iterable[Player]) -> None:
        if player.pending is None or player.pending.has_dice:
            raise Refused(STALE)
        player.drop()


def asker_of(player: Player, others: Iterable[Player]) -> Player | Session | None:
    """Whose action waits for this player: another's, for a test of theirs, or else their own."""
    askers: list[Player | Session] = [player.gm, *others]
    for asker in askers:
        pending = asker.pending
        if (
            pending
            and not pending.is_correction
            and pending.question
            and pending.question.roller == player.character
        ):
            return asker
    pending = player.pending
    return player if pending and (pending.question is None or player.is_own(pending.question)) else None
