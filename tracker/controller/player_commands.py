"""All that a player can send. Each names something that they were offered, and never an action."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.controller.player import STALE, Player
from tracker.controller.session import Session
from tracker.model.actions import TryManoeuvre
from tracker.model.combatants import Vehicle
from tracker.model.refusal import Refused, excerpt
from tracker.moves.aiming import AimKind, fair_aims
from tracker.moves.kinds import asks_gm
from tracker.moves.legal import action_for
from tracker.rules.held_fire import announced
from tracker.text.language import on_one_line
from tracker.views.public import targets_by_name


class PlayerCommand(Struct, frozen=True):
    def run(self, player: Player, others: Iterable[Player]) -> None:
        raise NotImplementedError


class TakeChoice(PlayerCommand, frozen=True):
    """Takes the choice with this number, on the target with this public name."""

    number: int
    target: str | None = None
    aim: AimKind | None = None
    own_dice: bool = False
    text: str = ""  # what they say that they do

    def run(self, player: Player, others: Iterable[Player]) -> None:
        choice, seen, combat = (
            dict(enumerate(player.choices())).get(self.number),
            player.seen(),
            player.combat,
        )
        target = targets_by_name(seen, choice).get(self.target or "") if choice else None
        if choice is None or not choice.allows(target):
            raise Refused(STALE)
        state, rolls = combat.state, "rolls" in combat.uses
        aimed = state[target.ref] if target else None
        # An aim at what is no longer there is no aim.
        aims = (
            fair_aims(state, aimed, state[choice.move.actor]) if isinstance(aimed, Vehicle) and rolls else ()
        )
        aim = next((each for each in aims if each.kind == self.aim), None)
        dodges = aimed is not None and combat.aims.of(aimed.ref).dodges
        action = action_for(state, choice.move, target, aim=aim, rolls=rolls, dodges=dodges)
        if isinstance(action, TryManoeuvre) and asks_gm(choice.move):
            action = replace(action, text=on_one_line(self.text).strip())
        player.begin([announced(state, action)], own_dice=self.own_dice)


class GiveOwnDie(PlayerCommand, frozen=True):
    """Gives the die that the player is asked for, in any action. With no digits, it is rolled."""

    digits: str = ""
    rolls_the_rest: bool = False

    def run(self, player: Player, others: Iterable[Player]) -> None:
        asker = asker_of(player, others)
        if asker is None or asker.pending is None:
            raise Refused(STALE)
        if self.digits and not self.digits.removeprefix("-").isdecimal():  # a word would be a ruling
            raise Refused("“{value}” is not a whole number.", value=excerpt(self.digits))
        if isinstance(asker, Session):
            asker.pending.type(self.digits, asker.rng)
            asker.save_if_whole()
        elif roll := asker.roll:
            is_last = self.rolls_the_rest and asker is player
            asker.go_on(roll, self.digits or (None if is_last else ""), rolls_the_rest=is_last)


class GiveGmsDie(PlayerCommand, frozen=True):
    """Gives a player's action the die that it awaits from the GM. No phone can send it."""

    text: str = ""  # “r” rolls the rest

    def run(self, player: Player, others: Iterable[Player]) -> None:
        if not (player.roll and player.awaits_the_gm):
            raise Refused(STALE)
        is_last = self.text.lower() == "r"
        player.go_on(player.roll, "" if is_last else self.text, rolls_the_rest=is_last)


class DropRoll(PlayerCommand, frozen=True):
    """Takes back the last die that was typed or, before any die, goes back to the choices."""

    def run(self, player: Player, others: Iterable[Player]) -> None:
        if player.pending and not player.pending.has_dice and not (player.roll and player.roll.later):
            player.drop()
        else:
            player.take_back()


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
