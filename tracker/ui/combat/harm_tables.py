"""Entering a strike table or a poison."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace
from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.files.validation import check_limits
from tracker.model.actions import Column, Dose
from tracker.model.refusal import Refused
from tracker.rules.hazards import COLUMN_WIDTH, check_doses
from tracker.text.fields import field_label
from tracker.text.language import _
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, Label, column, row, scrolled
from tracker.ui.widgets.fields import Field, code_field, name_field, number_field
from tracker.ui.widgets.forms import Form


class HarmTableForm(Form):
    """`kind` is a field of HarmTables. Empty rows at the end are left out."""

    def __init__(
        self,
        parent: QWidget,
        context: AppContext,
        kind: str,
        name: str | None,
        saved: Callable[[str], object],
    ) -> None:
        self._strikes = kind == "strikes"
        super().__init__(parent, _("Strike table") if self._strikes else _("Poison"), width=560)
        self._context, self._kind, self._old, self._saved = context, kind, name, saved
        self._record = context.campaign.house_harms()
        self.name = self.add(name_field(_("Name"), name or ""))
        self.lines: list[dict[str, Field[Any]]] = []
        self._grid = QGridLayout()
        for number, field in enumerate(
            ("strength", *Column.__struct_fields__) if self._strikes else Dose.__struct_fields__
        ):
            self._grid.addWidget(Label(field_label(field), "heading"), 0, number)
        self._grid.setColumnStretch(3 if self._strikes else 2, 1)
        self._grid.setHorizontalSpacing(14)
        kept = getattr(self._record.body, kind).get(name, ())
        for number in range(max(4, len(kept))):
            self.add_line(asdict(kept[number]) if number < len(kept) else {})
        area = scrolled(column(self._grid, 1))
        area.setMinimumHeight(theme.px(230))
        self.attach(area, 1)
        self.attach(row(Button(_("Add a row"), lambda: self.add_line({})), 1))
        if name:
            self.buttons.insertWidget(
                0, Button(_("Delete"), lambda: self.tried(lambda: self._store({})) and self.close())
            )
        self.run(self._save)

    def add_line(self, values: dict[str, Any]) -> None:
        number = len(self.lines) + 1
        line: dict[str, Field[Any]] = {}
        if self._strikes:
            self._grid.addWidget(Label(f"{number * COLUMN_WIDTH}+"), number, 0)
        else:
            line["successes"] = number_field(_("Successes"), values.get("successes", number - 1)).narrow(70)
        line["damage"] = code_field(_("Damage"), values.get("damage", ""), optional=True).narrow(90)
        if self._strikes:
            line["recoil"] = code_field(_("Recoil"), values.get("recoil", "0")).narrow(90)
        else:
            line["effect"] = Field(_("Effect"), str, values.get("effect", ""))
        first_column = 1 if self._strikes else 0
        for place, field in enumerate(line.values(), first_column):
            self._grid.addWidget(field, number, place)
        self.lines.append(line)

    def _save(self) -> None:
        name = self.name.value()
        if name != self._old and name in getattr(self._record.body, self._kind):
            raise Refused("The name “{name}” is used twice.", name=name)
        values = [{key: field.value() for key, field in line.items()} for line in self.lines]
        while values and not values[-1]["damage"] and not values[-1].get("effect"):
            values.pop()
        if not values:
            raise Refused("Fill in one row at least.")
        rows: list[dict[str, Any]] = [each | {"damage": each["damage"] or "0"} for each in values]
        if self._strikes:
            self._store({name: tuple(Column(**each) for each in rows)})
        else:
            check_doses(doses := tuple(Dose(**each) for each in rows))
            self._store({name: doses})

    def _store(self, new: dict[str, Any]) -> None:
        others = {
            name: rows for name, rows in getattr(self._record.body, self._kind).items() if name != self._old
        }
        tables = replace(self._record.body, **{self._kind: others | new})
        check_limits(tables)
        self._context.write(
            lambda: self._context.campaign.harm_tables.save(self._record, tables, "change", self.name.text())
        )
        self._saved(next(iter(new), ""))
