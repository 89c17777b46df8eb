"""The controls of one rule, each tied to its place in the ruleset."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.model.refusal import FieldPath
from tracker.text.ruleset_words import worded
from tracker.ui.rulesets.editor import RulesetEditor
from tracker.ui.widgets.autosave import autosave, show_value
from tracker.ui.widgets.basics import Button, column
from tracker.ui.widgets.fields import Choice, Field

C = TypeVar("C", Field[Any], Choice[Any], QCheckBox)


class RulePage(QWidget):
    """It is built anew when the rule gains or loses a part. Otherwise only its values are refreshed."""

    def __init__(self, editor: RulesetEditor) -> None:
        super().__init__()
        self.editor = editor
        self.body = column(spacing=8)
        self.setLayout(self.body)
        self.controls: dict[FieldPath, QWidget] = {}
        self.refreshers: list[Callable[[], object]] = []

    def bind(self, path: FieldPath, control: C, empty: Any = None) -> C:
        """A field that is left empty stands for `empty` where that is given, and "" there stands for None."""

        def save(value: Any) -> None:
            is_left_empty = empty is not None and value in ("", None)
            self.editor.set(path, (empty or None) if is_left_empty else value)

        def show() -> None:
            value = self.editor.at(path)
            if path[-1] in ("name", "note", "text"):
                value = worded(self.editor.ruleset, value)
            show_value(control, None if empty is not None and value == empty else value)

        return self.tie(path, control, save, show)

    def tie(
        self, path: FieldPath, control: C, save: Callable[[Any], object], show: Callable[[], object]
    ) -> C:
        autosave(control, save, self.editor.attempt)
        if isinstance(control, Field):
            control.setReadOnly(not self.editor.is_editable)
            control.complained.connect(self._complain)
        self.controls[path] = control
        self.refreshers.append(show)
        return control

    def _complain(self, text: str) -> None:
        if text:
            self.editor.context.notice(text, "bad")

    def button(
        self, text: str, run: Callable[[], object] | None = None, rank: str = "", name: str = ""
    ) -> Button:
        button = Button(text, partial(self.editor.attempt, run) if run else None, rank, name)
        button.setEnabled(self.editor.is_editable)
        return button

    def refresh(self) -> None:
        for show in self.refreshers:
            show()

    def retire(self) -> None:
        """Its paths may now lead to another rule, so losing the focus must save nothing."""
        for control in self.controls.values():
            control.blockSignals(True)

    def focus_on(self, place: FieldPath) -> None:
        """The first control at that place or inside it."""
        for path, control in self.controls.items():
            if path[: len(place)] == place:
                control.setFocus()
                if isinstance(control, Field):
                    control.selectAll()
                return
