"""What the screens share: the campaign, the combat in play, and one notification for each gesture."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from threading import Thread
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QSettings, Signal

from tracker.campaign.backups import Unsaved, back_up
from tracker.campaign.batches import Batch
from tracker.campaign.campaign import Campaign
from tracker.campaign.combats.combat import Combat, Outdated
from tracker.campaign.corruption import best_backup, known_damage
from tracker.campaign.records import Record, RecordStore
from tracker.controller.command import Command
from tracker.controller.controller import GM, Actor, Controller
from tracker.controller.player_commands import PlayerCommand
from tracker.controller.session import Changes
from tracker.model.design import Design
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.text.language import _, cause, labelled

if TYPE_CHECKING:
    from tracker.ui.shared.phone_service import PhoneService


class AppContext(QObject):
    changed = Signal()
    noticed = Signal(str, str)  # the text and its tone
    saved = Signal(bool)
    screen_requested = Signal(str)  # a screen that should come to the front
    commanded = Signal()  # a command was sent, whether or not it wrote anything
    phones_changed = Signal()
    die_typed = Signal(str)  # the first key of a die that a phone's action waits for
    closing = Signal()

    def __init__(self, campaign: Campaign, settings: QSettings) -> None:
        super().__init__()
        self.campaign = campaign
        self.settings = settings
        self.rng = Random()
        self.shows_details = settings.value("details") == "on"  # all the odds, the F keys, and ids
        self.shows_every_game = False
        self._batches: dict[int, Record[Batch]] = {}  # by id, in the order that they were made
        self.changed.connect(self._note_batch)
        campaign.batches.made = None
        self.combat: Combat | None = None
        self.controllers: dict[Combat, Controller] = {}
        self.selections: dict[str, Any] = {}  # what each screen showed in the window before this one
        self.phones: PhoneService | None = None  # once they have been asked for
        self._backup: Thread | None = None

    @property
    def game(self) -> Ruleset:
        return self.campaign.games.current()

    def choose_game(self, ruleset: Ruleset) -> None:
        self.shows_every_game = False
        self.write(lambda: self.campaign.games.choose(ruleset))

    def rules_for(self, design: Design) -> Ruleset:
        return self.campaign.games.rules_for(design.game)

    def designs(self, *, binned: bool = False) -> list[Record[Design]]:
        """The game in view's, unless the GM has asked for every game's."""
        store = self.campaign.designs
        return (
            store.all(binned=binned)
            if self.shows_every_game
            else self.campaign.games.listed(store, self.game, binned=binned)
        )

    def controller_of(self, combat: Combat) -> Controller:
        """Every screen shares one for each combat. Only the combat in play keeps its own for long."""
        if combat not in self.controllers:
            kept = {key: each for key, each in self.controllers.items() if key is self.combat}
            self.controllers = kept | {combat: Controller(self.campaign, combat, self.rng)}
        return self.controllers[combat]

    def submit(self, controller: Controller, command: Command | PlayerCommand, actor: Actor = GM) -> Changes:
        """Sends a command, and tells the screens what it changed. A refusal goes on to the caller."""
        with self._telling_failures():
            changes = controller.submit(command, actor)
        self.announce(changes, always=actor != GM)
        return changes

    def announce(self, changes: Changes, *, always: bool) -> None:
        if changes.written or changes.unsaved:
            self.saved.emit(changes.written)
        if changes.written or changes.unsaved or always:
            self.changed.emit()
        self.commanded.emit()
        for notice in changes.notices:
            self.notice(*notice)

    def write(self, change: Callable[[], object]) -> None:
        """Makes a change outside a fight, and then tells the screens. A refusal goes on to the caller."""
        with self._telling_failures():
            change()
        self.saved.emit(True)
        self.changed.emit()

    def remove(self, store: RecordStore[Any], record: Record[Any]) -> None:
        """Removes something that has no bin on show, as one undo step."""

        def remove() -> None:
            with self.campaign.batches.recording("remove", record.name):
                store.set_binned(record, True)

        self.write(remove)

    def _note_batch(self) -> None:
        batches = self.campaign.batches
        made, batches.made = batches.made, None
        if made is None:
            self._batches = {}
        elif made.id in self._batches or made.binned:  # an older one may be undone after them
            self._batches = dict(sorted((self._batches | {made.id: made}).items()))
        else:
            self._batches = {id: each for id, each in self._batches.items() if not each.binned} | {
                made.id: made
            }

    @property
    def batch_to_undo(self) -> Record[Batch] | None:
        """The last that stands, of the imports and replacements made since any other change."""
        return next((each for each in reversed(self._batches.values()) if not each.binned), None)

    @property
    def batch_to_redo(self) -> Record[Batch] | None:
        return next((each for each in self._batches.values() if each.binned), None)

    def toggle_batch(self, batch: Record[Batch]) -> None:
        """Undoes an import or a replacement, or redoes it."""
        batches = self.campaign.batches

        def toggle() -> None:
            batches.made = batches.toggle(batch)

        if self.try_write(toggle):
            self.notice(labelled(_("Redone") if batch.binned else _("Undone"), batch.body.text))

    @contextmanager
    def _telling_failures(self) -> Iterator[None]:
        try:
            yield
        except Unsaved:
            self.saved.emit(False)
            raise
        except Outdated:
            self.changed.emit()
            raise

    def try_write(self, change: Callable[[], object]) -> bool:
        """Writes, with a refusal shown at the foot of the window."""
        return self.report_refusal(lambda: self.write(change))

    def report_refusal(self, run: Callable[[], object]) -> bool:
        try:
            run()
        except Refused as refusal:
            self.tell_refusal(refusal)
            return False
        return True

    def tell_refusal(self, refusal: Refused) -> None:
        self.noticed.emit(
            refusal.problems[0].cause(_) if isinstance(refusal, Unsaved) else cause(refusal), "bad"
        )

    def notice(self, text: str, tone: str = "good") -> None:
        self.noticed.emit(text, tone)

    def play(self, combat: Combat | None) -> None:
        self.save_settings()
        self.combat = combat
        self.screen_requested.emit("combat")
        self.changed.emit()

    def open_new(self, make: Callable[[], Combat]) -> None:
        self.write(lambda: self.play(make()))

    def save_settings(self) -> None:
        if self.combat:
            self.report_refusal(self.combat.save_settings)

    def back_up(self, reason: str) -> None:
        """Makes a backup on a thread, so that checking a large campaign does not hold up the table."""

        path, is_damaged = self.campaign.path, bool(known_damage(self.campaign))

        def run() -> None:
            try:
                # Backups of a damaged file must not push out the last whole one.
                back_up(path, reason, spared=best_backup(path) if is_damaged else None)
            except Refused as refusal:
                self.noticed.emit(_("No backup could be made. {cause}").format(cause=cause(refusal)), "bad")

        self.await_backup()
        self._backup = Thread(target=run)
        self._backup.start()

    def await_backup(self) -> None:
        if self._backup:
            self._backup.join()
