"""Rows of controls tied to fields of the design: each saves as soon as it is left."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtWidgets import QWidget

from tracker.model.refusal import Refused
from tracker.text.language import cause
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.widgets.fields import Choice, Field, Mistyped
from tracker.ui.widgets.forms import Rows

C = TypeVar("C", Field[Any], Choice[Any])


class BoundRows(Rows):
    def __init__(self, editor: DesignEditor, save: Callable[[str, Any], object]) -> None:
        super().__init__()
        self._editor, self._save = editor, save
        self.controls: dict[str, Field[Any] | Choice[Any]] = {}
        self._subject: object = None

    def bind(self, name: str, control: C) -> C:
        self.controls[name] = self.add(control)
        if isinstance(control, Field):
            for signal in (control.editingFinished, control.flushed):
                signal.connect(lambda: self._commit(name, control))
        else:
            control.on_pick(lambda: self._editor.tried(lambda: self._save(name, control.value())))
        return control

    def _commit(self, name: str, field: Field[Any]) -> None:
        if not field.isModified():
            return
        try:
            with suppress(Mistyped):
                value = field.value()
                field.setModified(False)
                self._save(name, value)
        except Refused as refusal:
            field.setModified(True)
            field.complain(cause(refusal))

    def show_values(self, subject: object, values: dict[str, Any]) -> None:
        """What is being typed, or was typed wrong, stays until the subject changes."""
        same, self._subject = subject == self._subject, subject
        for name, control in self.controls.items():
            if name in values and not (same and isinstance(control, Field) and control.isModified()):
                control.set(values[name])

    def focus(self, name: object) -> None:
        control: QWidget = self.controls.get(str(name)) or next(iter(self.controls.values()))
        control.setFocus()
        if isinstance(control, Field):
            control.selectAll()
