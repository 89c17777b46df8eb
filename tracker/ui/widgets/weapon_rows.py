"""The weapons that a person carries, a line each."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.files.samples import hand_weapons
from tracker.model import limits
from tracker.model.design import CarriedWeapon
from tracker.model.ids import free_id
from tracker.model.ruleset import Ruleset
from tracker.model.weapon import WeaponFigures
from tracker.text.game_words import figure_label, stat_label
from tracker.text.language import _, dotted
from tracker.text.status import weapon_details
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, Label, column, frame, row, scrolled
from tracker.ui.widgets.controls import text_field
from tracker.ui.widgets.fields import Field, name_field
from tracker.ui.widgets.game_fields import StatControls
from tracker.ui.widgets.menus import Menu

_WIDTH = 76
_IN_SIGHT = 3


class WeaponRows(QWidget):
    def __init__(self, weapons: Sequence[CarriedWeapon], ruleset: Ruleset) -> None:
        super().__init__()
        self._figures = [
            name
            for name in (*WeaponFigures.__struct_fields__, "rounds")
            if ruleset.has_figure(name) or any(getattr(each, name) for each in weapons)
        ]
        self._lines: dict[QWidget, tuple[CarriedWeapon, dict[str, Field[Any]]]] = {}
        self._ids = {each.id for each in weapons}
        self._ruleset, self._stats = ruleset, dict[QWidget, StatControls]()
        labels = [figure_label(ruleset, name) for name in self._figures]
        labels += [stat_label(ruleset, each) for each in ruleset.own_stats("weapon")]
        headings = [Label(text, "small", "dim", wrap=True) for text in labels]
        for each in headings:
            each.setFixedWidth(theme.px(_WIDTH))
        self.add_button = Button("+", name=_("Add a weapon")).with_menu(Menu(self).filled_by(self._offer))
        self.add_button.setFixedWidth(theme.px(36))
        self._empty = Label(_("None. With no weapon, they fight bare-handed."), tone="dim")
        self._list = column(1, spacing=3)
        self._area = scrolled(self._list)
        top = row((Label(_("Weapons carried"), "heading"), 1), *headings, self.add_button)
        self.setLayout(column(top, self._area, self._empty, spacing=3))
        for weapon in weapons:
            self._add(weapon)
        self._fit()

    def _add(self, weapon: CarriedWeapon) -> Field[Any]:
        fields: dict[str, Field[Any]] = {"name": name_field(_("Weapon"), weapon.label)}
        for name in self._figures:
            fields[name] = text_field(CarriedWeapon, name, ruleset=self._ruleset).narrow(_WIDTH)
            fields[name].set(getattr(weapon, name))
        remove = Button("✕", name=_("Remove the weapon"))
        remove.setFixedWidth(theme.px(36))
        stats = StatControls(self._ruleset, "weapon", weapon.stats)
        for control in stats.values():
            control.setFixedWidth(theme.px(_WIDTH))
        line = frame(row(*fields.values(), *stats.values(), remove), "bare")
        self._stats[line] = stats
        remove.clicked.connect(partial(self._remove, line))
        self._lines[line] = (weapon, fields)
        self._list.insertWidget(self._list.count() - 1, line)
        return fields["name"]

    def _offer(self, menu: Menu) -> None:
        for weapon in hand_weapons(self._ruleset):
            menu.command(
                dotted(weapon.label, weapon_details(self._ruleset, weapon)), partial(self._add_new, weapon)
            )

    def _add_new(self, weapon: CarriedWeapon) -> None:
        name = self._add(replace(weapon, id=(id := free_id(weapon.id, self._ids))))
        self._ids.add(id)
        self._fit()
        name.setFocus()
        name.selectAll()

    def _remove(self, line: QWidget) -> None:
        del self._lines[line]
        line.hide()
        line.deleteLater()
        self._fit()

    def _fit(self) -> None:
        self._area.setFixedHeight(theme.px(33) * min(_IN_SIGHT, len(self._lines)))
        self._empty.setHidden(bool(self._lines))
        self.add_button.setEnabled(len(self._lines) < limits.WEAPONS)

    def value(self) -> tuple[CarriedWeapon, ...]:
        """What has no field here, such as specific damage, is kept."""
        weapons = []
        for line, (weapon, fields) in self._lines.items():
            typed = {name: field.value() for name, field in fields.items() if field.isModified()}
            weapons.append(replace(weapon, **typed, stats=self._stats[line].read() or None))
        return tuple(weapons)
