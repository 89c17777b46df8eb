"""Controls that save themselves: a field when it is left, a choice or a box as soon as it is picked."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tracker.model.refusal import Refused
from tracker.text.language import cause
from tracker.ui.widgets.controls import FieldControl
from tracker.ui.widgets.fields import Choice, Field, Mistyped

Attempt = Callable[[Callable[[], object]], object]  # runs something, and tells a refusal


def autosave(control: FieldControl, save: Callable[[Any], object], attempt: Attempt) -> None:
    """A field tells its own refusals, and keeps what was typed."""
    if isinstance(control, Field):
        for signal in (control.editingFinished, control.flushed):
            signal.connect(lambda: _commit(control, save))
    elif isinstance(control, Choice):
        control.on_pick(lambda: attempt(lambda: save(control.value())))
    else:
        control.clicked.connect(lambda: attempt(lambda: save(control.isChecked())))


def _commit(field: Field[Any], save: Callable[[Any], object]) -> None:
    if not field.isModified():
        return
    try:
        with suppress(Mistyped):
            value = field.value()
            field.setModified(False)
            save(value)
    except Refused as refusal:
        field.setModified(True)
        field.complain(cause(refusal))


def show_value(control: FieldControl, value: Any, *, keeps_typing: bool = True) -> None:
    if not (keeps_typing and isinstance(control, Field) and control.isModified()):
        control.set(value)
