"""What every command has."""

from typing import ClassVar

from msgspec import Struct

from tracker.controller.session import Session


class Command(Struct, frozen=True):
    for_players: ClassVar[bool] = False  # a player may send it, for their own character
    during_dice: ClassVar[bool] = False  # it may be sent while the actor's dice are awaited

    def run(self, session: Session) -> None:
        raise NotImplementedError
