"""A combat's name and rules, each option explained in words."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from tracker.model.options import COUNTS, PRESETS, Options
from tracker.text import terms
from tracker.text.language import _
from tracker.text.names import criticals
from tracker.text.rulebook import OPTIONS, PRESET_NAMES
from tracker.ui.widgets.basics import Label, column, frame
from tracker.ui.widgets.fields import Choice, name_field, number_field, translated
from tracker.ui.widgets.forms import Form, Rows
from tracker.ui.widgets.table_editor import TableEditor


class OptionsForm(Form):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        name: str | None,
        options: Options,
        keep: Callable[[str, Options], object],
    ) -> None:
        """With no name, the name is not asked."""
        super().__init__(parent, title, width=660)
        self.name = None if name is None else self.add(name_field(_("Name"), name))
        presets: dict[str | None, str] = {id: _(text) for id, text in PRESET_NAMES.items()}
        presets[None] = _("Custom rules")
        self.preset = self.add(Choice(_("Rules"), presets)).on_pick(self._apply_preset)
        rows = Rows()
        self.choices: dict[str, Choice[Any]] = {}
        for option, (label, values) in OPTIONS.items():
            choice = Choice(_(label), {value: _(text) for value, text in values.items()})
            self.choices[option] = rows.add(choice).on_pick(self._name_preset)
        self.minute = rows.add(number_field(_("Rounds in a minute"), low=1))
        self.minute.textEdited.connect(self._name_preset)
        marks = _(
            "[book] is written in the game, [reading] is how we read an unclear passage, and [house] "
            "is ours where the books are silent."
        )
        self.check, self.body = TableEditor(), TableEditor()
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(_("Rules"))
        self.tabs.addTab(
            frame(column(rows, Label(marks, "small", "dim", wrap=True), 1, margin=4), "bare"), _("Options")
        )
        for editor, text in ((self.check, _("Critical check")), (self.body, _("Body table"))):
            editor.edited.connect(self._name_preset)
            self.tabs.addTab(frame(column(editor, margin=4), "bare"), text)
        self.attach(self.tabs, 1)
        self._show(options)
        self.run(lambda: keep(self.name.value() if self.name else "", self._options()))

    def _show(self, options: Options) -> None:
        for option, choice in self.choices.items():
            choice.set(getattr(options, option))
        self.minute.set(options.rounds_per_minute)
        self.check.show_table(options.critical_check, {count: criticals(int(count)) for count in COUNTS})
        self.body.show_table(options.body, translated(terms.PARTS))
        self._name_preset()

    def _options(self) -> Options:
        values = {option: choice.value() for option, choice in self.choices.items()}
        return Options(
            **values,
            rounds_per_minute=self.minute.value(),
            critical_check=self.check.table,
            body=self.body.table,
        )

    def _apply_preset(self) -> None:
        if preset := self.preset.value():
            self._show(PRESETS[preset])

    def _name_preset(self) -> None:
        self.tried(
            lambda: self.preset.set(
                next((id for id, each in PRESETS.items() if each == self._options()), None)
            )
        )
