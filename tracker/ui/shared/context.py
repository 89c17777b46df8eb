"""What the screens share: the campaign, the combat in play, and one notification for each gesture."""

from collections.abc import Callable
from random import Random
from threading import Thread
from typing import Any

from PySide6.QtCore import QObject, QSettings, Signal

from tracker.campaign.backups import Unsaved, back_up
from tracker.campaign.campaign import Campaign
from tracker.campaign.combats.combat import Combat, Outdated
from tracker.campaign.damage import best_backup, known_damage
from tracker.model.combatants import Ref
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.text.language import _, cause
from tracker.text.ruleset_words import rules_name


class AppContext(QObject):
    changed = Signal()
    noticed = Signal(str, str)  # the text and its tone
    saved = Signal(bool)
    screen_requested = Signal(str)  # a screen that should come to the front
    closing = Signal()

    def __init__(self, campaign: Campaign, settings: QSettings) -> None:
        super().__init__()
        self.campaign = campaign
        self.settings = settings
        self.rng = Random()
        self.combat: Combat | None = None
        self.target: Ref | None = None
        self.selections: dict[str, Any] = {}  # what each screen showed in the window before this one
        self._backup: Thread | None = None

    @property
    def rules_in_view(self) -> str:
        """The name of the ruleset that the Garage reads designs under. It is kept between evenings."""
        return str(self.settings.value("rules", ""))

    @rules_in_view.setter
    def rules_in_view(self, name: str) -> None:
        self.settings.setValue("rules", name)

    def rulesets(self) -> list[Ruleset]:
        """Those that can be played, with the one in view first. Until one is chosen, it is the combat's."""
        playable = self.campaign.playable_rulesets()
        chosen = next((each for each in playable if rules_name(each) == self.rules_in_view), None)
        fought = self.combat.state.ruleset if self.combat else None
        if fought and not fought.adjusted:  # the campaign's may have been edited since
            fought = next((each for each in playable if rules_name(each) == rules_name(fought)), fought)
        return list(dict.fromkeys(filter(None, (chosen, fought, *playable))))

    def write(self, change: Callable[[], object]) -> None:
        """Makes a change and then tells the screens. A refusal goes on to the caller."""
        try:
            change()
        except Unsaved:
            self.saved.emit(False)
            raise
        except Outdated:
            self.changed.emit()
            raise
        self.saved.emit(True)
        self.changed.emit()

    def try_write(self, change: Callable[[], object]) -> bool:
        """The same, with a refusal shown at the foot of the window."""
        return self.report_refusal(lambda: self.write(change))

    def report_refusal(self, run: Callable[[], object]) -> bool:
        try:
            run()
        except Refused as refusal:
            self.noticed.emit(
                refusal.problems[0].cause(_) if isinstance(refusal, Unsaved) else cause(refusal), "bad"
            )
            return False
        return True

    def notice(self, text: str, tone: str = "good") -> None:
        self.noticed.emit(text, tone)

    def play(self, combat: Combat | None) -> None:
        self.save_aims()
        self.combat = combat
        self.screen_requested.emit("combat")
        self.changed.emit()

    def open_new(self, make: Callable[[], Combat]) -> None:
        self.write(lambda: self.play(make()))

    def save_aims(self) -> None:
        if self.combat:
            self.report_refusal(self.combat.save_aims)

    def back_up(self, reason: str) -> None:
        """On a thread: checking a large campaign must not hold up the table."""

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
