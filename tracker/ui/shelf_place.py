"""What Garage and Fleet share: undo by revisions, and a bin."""

from abc import abstractmethod
from functools import partial
from typing import Any

from tracker.campaign.shelf import Record, Shelf
from tracker.rules.refusal import Refused
from tracker.ui.bin import bin_button, binned_notice
from tracker.ui.desk import Desk
from tracker.ui.place import Place


class ShelfPlace(Place):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.bin_button = bin_button(self.refresh)

    @abstractmethod
    def in_view(self) -> tuple[Shelf[Any], Record[Any]] | None: ...

    def undo_subject(self) -> tuple[Shelf[Any], Record[Any]] | None:
        return self.in_view()

    def undo_names(self) -> tuple[str | None, str | None]:
        subject = self.undo_subject()
        if subject is None or subject[1].binned or subject[1].combat is not None:
            return None, None
        history = subject[0].history(subject[1])
        return history.undo, history.redo

    def undo(self) -> None:
        if subject := self.undo_subject():
            self.desk.attempt(partial(subject[0].undo, subject[1]))

    def redo(self) -> None:
        if subject := self.undo_subject():
            self.desk.attempt(partial(subject[0].redo, subject[1]))

    def toggle_binned(self) -> None:
        if (subject := self.in_view()) is None:
            raise Refused("Choose something first.")
        shelf, record = subject
        self.desk.write(lambda: shelf.set_binned(record, not record.binned))
        self.desk.notice(binned_notice(record.name, not record.binned))
