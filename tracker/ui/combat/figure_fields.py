"""The figures of the next shot, each under its name."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.model.actions import Attack, Hit
from tracker.text.language import _
from tracker.ui.widgets.basics import ElidedLabel
from tracker.ui.widgets.controls import text_field

_OF_THE_ROLL = ("skill", "modifier", "dodge")
_SHOWN = ("chance", *_OF_THE_ROLL, "bonus", "shots", "hits")


class FigureFields(QWidget):
    edited = Signal(str)  # the name of the field

    def __init__(self) -> None:
        super().__init__()
        self.fields = {name: text_field(Hit if name == "chance" else Attack, name) for name in _SHOWN}
        self._labels = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(0)
        for column, (name, field) in enumerate(self.fields.items()):
            self._labels[name] = ElidedLabel(
                _("Rounds") if name == "shots" else field.accessibleName(), "small", "dim"
            )
            field.setProperty("rank", "small")
            field.setMinimumWidth(30)
            field.textEdited.connect(lambda _text, name=name: self.edited.emit(name))
            self._grid.addWidget(self._labels[name], 0, column)
            self._grid.addWidget(field, 1, column)

    def show_for(self, *, rolls: bool, skill: int, spends_rounds: bool) -> None:
        for column, (name, field) in enumerate(self.fields.items()):
            shown = name != "chance" if rolls else name not in _OF_THE_ROLL
            field.setVisible(shown)
            self._labels[name].setVisible(shown)
            self._grid.setColumnStretch(
                column, max(60, self._labels[name].sizeHint().width()) if shown else 0
            )
        self.fields["skill"].setPlaceholderText(str(skill))
        self.fields["shots"].setEnabled(spends_rounds)

    @property
    def is_mistyped(self) -> bool:
        return any(field.isVisible() and field.property("tone") == "bad" for field in self.fields.values())
