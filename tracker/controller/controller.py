"""The one way into a combat that is being run."""

from random import Random
from typing import overload

from tracker.campaign.campaign import Campaign
from tracker.campaign.combats.combat import Combat
from tracker.controller.command import Command
from tracker.controller.session import GM, Actor, Changes, Session
from tracker.controller.view import GmView, PlayerView, player_view
from tracker.model.refusal import Refused


class Controller:
    """Runs one combat for its actors, each of whom has a session of their own."""

    def __init__(self, campaign: Campaign, combat: Combat, rng: Random) -> None:
        self.campaign, self.combat, self._rng = campaign, combat, rng
        self._sessions: dict[Actor, Session] = {}
        self._gm_view: GmView | None = None

    def _session(self, actor: Actor) -> Session:
        if actor not in self._sessions:
            self._sessions[actor] = Session(self.campaign, self.combat, actor, self._rng)
        return self._sessions[actor]

    def submit(self, command: Command, actor: Actor = GM) -> Changes:
        """Carries out a command, or raises Refused."""
        session, row = self._session(actor), self.combat.row
        if actor != GM and not (command.for_players and session.selection.attacker):
            raise Refused("Only the GM can do that.")
        if not command.during_dice:
            session.check_free()
        session.changes = changes = Changes()
        try:
            command.run(session)
        finally:
            self._gm_view = None
            for each in self._sessions.values():
                each.follow_log()
        changes.written = self.combat.row is not row
        return changes

    @overload
    def view(self) -> GmView: ...

    @overload
    def view(self, viewer: Actor) -> GmView | PlayerView: ...

    def view(self, viewer: Actor = GM) -> GmView | PlayerView:
        """What the viewer may see. It holds until the next command."""
        if viewer != GM:
            return player_view(self._session(viewer))
        if self._gm_view is None or self._gm_view.row is not self.combat.row:
            self._gm_view = GmView(self._session(GM))
        return self._gm_view
