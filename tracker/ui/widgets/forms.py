"""Labelled rows of fields, and the dialog that holds them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QLayout, QLineEdit, QWidget

from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.text.fields import field_info
from tracker.text.language import _, cause
from tracker.ui.widgets import cooldown, theme
from tracker.ui.widgets.basics import Button, Label, column, height_of, hint, row
from tracker.ui.widgets.controls import Controls, controls_for
from tracker.ui.widgets.fields import Field, Mistyped

W = TypeVar("W", bound=QWidget)
T = TypeVar("T")


class Rows(QWidget):
    """Each field is labelled with its accessible name, and has its error just below it."""

    def __init__(self) -> None:
        super().__init__()
        self._helps: dict[QWidget, Label] = {}
        self.grid = QFormLayout(self)
        self.grid.setContentsMargins(0, 0, 0, 0)
        self.grid.setVerticalSpacing(5)
        self.grid.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add(self, widget: W) -> W:
        if isinstance(widget, QCheckBox):
            self.grid.addRow("", widget)
        elif widget.accessibleName():
            label = Label(widget.accessibleName(), tone="dim")
            label.setMinimumHeight(theme.px(27))
            self.grid.addRow(label, widget)
        else:
            self.grid.addRow(widget)
        if isinstance(widget, Field):
            error = Label(rank="small", tone="bad", wrap=True)
            self.grid.addRow(error)
            self.grid.setRowVisible(error, False)
            widget.complained.connect(error.say)
            widget.complained.connect(lambda text: self.grid.setRowVisible(error, bool(text)))
        return widget

    def add_fields(
        self,
        owner: type[Struct],
        names: str | Iterable[str],
        values: Mapping[str, Any] = {},
        ruleset: Ruleset | None = None,
    ) -> Controls:
        controls = controls_for(owner, names, values, ruleset or Ruleset())
        for name, control in controls.items():
            self.add(control)
            if help := field_info(name, owner).help:
                self._helps[control] = self.note(_(help))
        return controls

    def relabel(self, widget: QWidget, text: str) -> None:
        widget.setAccessibleName(text)
        if isinstance(label := self.grid.labelForField(widget), Label):
            label.setText(text)

    def note(self, text: str) -> Label:
        return self.add(hint(text))

    def reveal(self, widget: QWidget, shown: bool) -> None:
        for each in filter(None, (widget, self._helps.get(widget))):
            self.grid.setRowVisible(each, shown)


class Form(QDialog):
    """Stays open, with all that was typed, until its action is accepted."""

    failed = Signal()

    def __init__(
        self, parent: QWidget, title: str, verb: str = "", width: int = 420, *, cancel: bool = True
    ) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(min(theme.px(width), 1200))
        self.rows = Rows()
        self.add, self.note = self.rows.add, self.rows.note
        self.error = Label(tone="bad", wrap=True)
        self.error.hide()
        self.ok = Button(verb or _("OK"), self.accept, "primary")
        self.ok.setDefault(True)
        self.buttons = row(1, *([Button(_("Cancel"), self.reject)] if cancel else []), self.ok)
        self._body = column(self.rows, spacing=8)
        heading = Label(title, "strong", wrap=True)
        self.setLayout(column(heading, (self._body, 1), self.error, self.buttons, margin=16, spacing=10))
        self._action: Callable[[], object] = lambda: None

    def attach(self, part: QWidget | QLayout, stretch: int = 0) -> None:
        """Something wide, below the rows."""
        self._body.addLayout(column((part, 1)), stretch)

    def run(self, action: Callable[[], object] = lambda: None, *, first: QWidget | None = None) -> None:
        """Opens it, with the keyboard in `first` or else in the first control."""
        self._action = action
        self.rows.setVisible(self.rows.grid.rowCount() > 0)
        for field in self.findChildren(QLineEdit):
            field.textEdited.connect(lambda _text: self.error.hide())
        for choice in self.findChildren(QComboBox):
            choice.activated.connect(lambda _index: self.error.hide())
        self._fit(max(self.minimumWidth(), self.minimumSizeHint().width()))
        self.open()
        if controls := [first] if first else [*filter(_takes_typing, self.findChildren(QWidget))]:
            controls[0].setFocus()
            if isinstance(controls[0], Field):
                controls[0].selectAll()

    def tried(self, action: Callable[[], object]) -> bool:
        try:
            action()
        except Mistyped as refusal:
            wrong = next((each for each in self.findChildren(Field) if each.property("tone") == "bad"), None)
            has_own_error = wrong and isinstance(wrong.parent(), Rows)
            self.error.tell("" if has_own_error else cause(refusal))
            if wrong:
                wrong.setFocus()
            return False
        except Refused as refusal:
            self.error.tell(cause(refusal))
            self.failed.emit()
            return False
        self.error.tell("")
        return True

    def _fit(self, width: int) -> None:
        """An error that appears makes the dialog taller, not its fields flatter."""
        self.resize(width, height_of(self, width))

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._fit(self.width())
        return handled

    def accept(self) -> None:
        if self.tried(self._action):
            cooldown.enter.start()  # a second Enter must not reach the fight
            super().accept()


def _takes_typing(widget: QWidget) -> bool:
    return (
        widget.isVisible()
        and widget.isEnabled()
        and widget.focusPolicy() in (Qt.FocusPolicy.StrongFocus, Qt.FocusPolicy.WheelFocus)
    )


def ask(parent: QWidget, title: str, field: Field[T], action: Callable[[T], object]) -> None:
    form = Form(parent, title, width=360)
    form.add(field)
    form.run(lambda: action(field.value()))
