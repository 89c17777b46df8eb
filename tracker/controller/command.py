"""What each of the GM's commands has."""

from typing import ClassVar

from msgspec import Struct

from tracker.controller.session import Session


class Command(Struct, frozen=True):
    during_dice: ClassVar[bool] = False  # it may be sent while dice are awaited

    def run(self, session: Session) -> None:
        raise NotImplementedError
