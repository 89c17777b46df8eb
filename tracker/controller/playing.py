"""Commands that add actions to the log, take up offers, and start or end the combat."""

from collections.abc import Sequence

from tracker.campaign.combats.settings import Feature
from tracker.choices.chase import (
    before_the_turn_passes,
    lay_out_road,
    on_the_road,
    proposed_positions,
    speed_warning,
)
from tracker.choices.naming import has_namesakes
from tracker.controller.command import Command
from tracker.controller.session import Session
from tracker.model.actions import Action, Amend, Describe, NextRound, NextTurn, Speed
from tracker.model.combatants import Vehicle
from tracker.model.refusal import Refused
from tracker.text.language import _
from tracker.text.names import namesake_warning


class Play(Command, frozen=True):
    """Runs and saves actions as one undo step. Unless told, the dice are typed if the attacker's are."""

    actions: Sequence[Action]
    typed: bool | None = None

    def run(self, session: Session) -> None:
        combat, before = session.combat, session.combat.state
        usual = combat.aims.types_dice(session.selection.attacker)
        session.play(self.actions, typed=usual if self.typed is None else self.typed)
        for action in self.actions:
            if (
                isinstance(action, Describe | Amend)
                and action.name
                and has_namesakes(combat.state, action.name)
            ):
                session.changes.notices.append((namesake_warning(action.name), "warn"))
            if isinstance(action, Speed) and (text := speed_warning(before, action)):
                session.changes.notices.append((text, "warn"))


class PassTime(Command, frozen=True):
    action: NextTurn | NextRound

    def run(self, session: Session) -> None:
        session.play([*before_the_turn_passes(session.combat.steps), self.action], typed=False)


class TakeOffer(Command, frozen=True):
    """Takes up a response of the offer in front or, with `reminder`, ticks off the first reminder."""

    response: int = 0
    reminder: bool = False

    def run(self, session: Session) -> None:
        offer = next((each for each in session.offers.waiting() if not (self.reminder and each.key)), None)
        for response in offer.responses[self.response : self.response + 1] if offer else ():
            roller = session.combat.state.get(response.roller)
            session.play(
                response.actions, typed=roller is not None and session.combat.aims.types_dice(roller)
            )
            session.changes.asks_to_finish = not response.actions


class NextOffer(Command, frozen=True):
    def run(self, session: Session) -> None:
        session.offers.show_next()


class DismissOffer(Command, frozen=True):
    def run(self, session: Session) -> None:
        session.offers.dismiss()


class UseFeature(Command, frozen=True):
    """Turns turns, rolls to hit or the road on or off. The road puts everyone on it, or takes them off."""

    feature: Feature
    on: bool

    def run(self, session: Session) -> None:
        combat, state = session.combat, session.combat.state
        if self.feature == "road":
            places = (
                proposed_positions(state)
                if self.on
                else dict.fromkeys(each.ref for each in on_the_road(state))
            )
            session.play(lay_out_road(state, places, pursue=self.on), typed=False)
        uses = combat.settings.uses | {self.feature} if self.on else combat.settings.uses - {self.feature}
        combat.change_settings(uses=uses)
        if not uses & {"turns", "rolls"}:
            session.set_attacker(None)


class StartCombat(Command, frozen=True):
    def run(self, session: Session) -> None:
        if not session.combat.state.combatants:
            raise Refused("There is no vehicle in this combat yet. Add one first.")
        session.combat.start()


class FinishCombat(Command, frozen=True):
    captured: Sequence[Vehicle] = ()

    def run(self, session: Session) -> None:
        session.campaign.finish(session.combat, self.captured)


class ReopenCombat(Command, frozen=True):
    def run(self, session: Session) -> None:
        session.combat.reopen()
        if session.combat.row.detached:
            text = _("The fleet has moved on since. This plays a detached copy, and nothing is written back.")
            session.changes.notices.append((text, "warn"))
