"""The ruleset being edited, and which of its rules is open. Each edit is saved as one revision."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Signal

from tracker.campaign.records import Record
from tracker.campaign.rulesets import drafting
from tracker.files.ruleset_file import default_ruleset, shipped_rulesets
from tracker.files.validation import check_limits
from tracker.model.field_paths import value_at
from tracker.model.folding import folded
from tracker.model.refusal import FieldPath, Refused
from tracker.model.ruleset import Ruleset
from tracker.text.language import _
from tracker.text.ruleset_outline import outline
from tracker.text.ruleset_words import rules_name
from tracker.ui.shared.context import AppContext

# A shipped ruleset has no record.
Entry = Record[Ruleset] | Ruleset
GENERAL: FieldPath = ("options",)


def ruleset_of(entry: Entry) -> Ruleset:
    return entry if isinstance(entry, Ruleset) else entry.body


def key_of(entry: Entry) -> int | str:
    return entry.name if isinstance(entry, Ruleset) else entry.id


class RulesetEditor(QObject):
    moved = Signal()

    def __init__(self, parent: QObject, context: AppContext) -> None:
        super().__init__(parent)
        self.context = context
        self.entry: Entry = default_ruleset()
        self.path = GENERAL
        self.row = 0  # of the open table
        self.selected_rows: list[int] = []  # they all take the effects that it is given
        self.focus: FieldPath | None = None  # the field that is to take the keyboard, once it is there

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.entry)

    @property
    def record(self) -> Record[Ruleset] | None:
        return None if isinstance(self.entry, Ruleset) else self.entry

    @property
    def is_editable(self) -> bool:
        return bool(self.record and not self.record.binned)

    def take(self, entry: Entry) -> None:
        is_other = key_of(entry) != key_of(self.entry)
        self.entry = entry
        if is_other or self.path not in (each.path for each in outline(self.ruleset)):
            self.path, self.row, self.selected_rows = GENERAL, 0, []

    def open(self, path: FieldPath, row: int = 0, focus: FieldPath | None = None) -> None:
        self.selected_rows = self.selected_rows if path == self.path else []
        self.path, self.row, self.focus = path, row, focus
        self.moved.emit()

    def at(self, path: FieldPath) -> Any:
        return value_at(self.ruleset, path)

    def set(self, path: FieldPath, value: Any) -> None:
        if path == ("name",):
            self._check_name(value)
        label = next((each.label for each in outline(self.ruleset) if each.path == self.path), "")
        self.save(self.edited(self.ruleset, path, value), "change", _("Name") if path == ("name",) else label)

    @property
    def rows(self) -> list[int]:
        """The rows of the open table that are being edited."""
        count = len(self.at(self.path).rows) if self.path[0] == "tables" else 0
        chosen = self.selected_rows if self.row in self.selected_rows else [self.row]
        return [each for each in chosen if each < count]

    def edited(self, ruleset: Ruleset, path: FieldPath, value: Any) -> Ruleset:
        ruleset = drafting.edited(ruleset, path, value)
        if path[2:5] == ("rows", self.row, "effects"):
            effects = value_at(ruleset, path[:5])
            for row in self.rows:
                ruleset = drafting.edited(ruleset, (*path[:3], row, "effects"), effects)
        return ruleset

    def _check_name(self, name: str) -> None:
        campaign, record = self.context.campaign, self.record
        own = (each.name for each in campaign.rulesets.all() if record and each.id != record.id)
        if folded(name) in map(folded, (*own, *map(rules_name, shipped_rulesets()))):
            raise Refused("The name “{name}” is used twice.", name=name)

    def save(self, ruleset: Ruleset, edit: str, subject: str) -> None:
        record = self.record
        if record is None:
            raise Refused("These rules come with the program. Make a copy to change them.")
        if record.binned:
            raise Refused("This is in the bin. Put it back to change it.")
        check_limits(ruleset)
        self.context.write(
            lambda: self.take(self.context.campaign.rulesets.save(record, ruleset, edit, subject))
        )

    def attempt(self, run: Callable[[], object]) -> None:
        if not self.context.report_refusal(run):
            self.moved.emit()  # the controls go back to what is saved
