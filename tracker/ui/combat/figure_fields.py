"""The figures of the next shot, each under its name."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.model import limits
from tracker.play.shots import Figures
from tracker.text.language import _
from tracker.ui.widgets.basics import ElidedLabel
from tracker.ui.widgets.fields import Field, number_field, optional_field

_OF_THE_ROLL = ("skill", "modifier", "dodge")


class FigureFields(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._extras = Figures()  # those that have no field here
        self.chance = number_field(_("Chance"), 50)
        self.fields: dict[str, Field[Any]] = {
            "chance": self.chance,
            "skill": optional_field(_("Skill"), None, "", -limits.FIGURE),
            "modifier": number_field(_("Modifier"), 0, -limits.FIGURE),
            "dodge": optional_field(_("Dodge"), None, "—", -limits.FIGURE),
            "bonus": number_field(_("Bonus"), 0, -limits.FIGURE),
            "shots": number_field(_("Rounds fired"), 1, 1, limits.ROUNDS),
            "hits": number_field(_("Hits"), 1, 1, limits.HITS),
        }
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
            field.textEdited.connect(lambda _text: self.edited.emit())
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

    def value(self) -> Figures:
        typed = {name: field.value() for name, field in self.fields.items() if name != "chance"}
        return replace(self._extras, **typed)

    def set(self, figures: Figures) -> None:
        self._extras = figures
        for name, field in self.fields.items():
            if name != "chance":
                field.set(getattr(figures, name))

    @property
    def extras(self) -> Figures:
        return self._extras

    @property
    def is_mistyped(self) -> bool:
        return any(field.isVisible() and field.property("tone") == "bad" for field in self.fields.values())
