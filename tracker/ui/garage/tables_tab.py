"""The design's hit tables and internal tables."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.campaign.designs import drafting
from tracker.campaign.designs.drafting import TableKey
from tracker.campaign.designs.pasting import locations_of, takes_several, with_new_parts, with_pasted
from tracker.model.design import Design
from tracker.model.tables import HitTable, Table
from tracker.text import terms
from tracker.text.language import _, few, labelled
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.garage.families import table_options
from tracker.ui.widgets.basics import Button, Label, column, row
from tracker.ui.widgets.fields import Choice, Field, name_field, note_field, translated, with_none
from tracker.ui.widgets.forms import ask
from tracker.ui.widgets.menus import Menu
from tracker.ui.widgets.table_editor import TableEditor


def table_name(design: Design, key: TableKey) -> str:
    kind, id = key
    if kind == "hit":
        return labelled(_("Hit table"), design.table[id].label)
    return labelled(_("Internal table"), design.location[id].label if id else _("whole vehicle"))


class TablesTab(QWidget):
    table_chosen = Signal()

    def __init__(self, editor: DesignEditor) -> None:
        super().__init__()
        self._editor = editor
        self.key: TableKey = ("hit", "")
        self.choice = Choice[TableKey](_("Table")).on_pick(lambda: self.choose(self.choice.value()))
        self.editor = TableEditor(lambda: drafting.natural_weights(editor.design, self.key))
        self.editor.edited.connect(lambda: self._store("change", self.key, self.editor.table))
        self.editor.takes_several = lambda headings: takes_several(editor.design, self.key, headings)
        self.editor.create_parts = self._create_parts
        self.editor.several_pasted.connect(self._store_several)
        self._advice = Label(
            _("This design has no table. Add one from the Tables button."), tone="dim", wrap=True
        )
        manage = Button(_("Tables")).with_menu(Menu(self).filled_by(self.fill_menu))
        self.setLayout(column(row((self.choice, 1), manage), (self.editor, 1), (self._advice, 1)))

    def choose(self, key: TableKey) -> None:
        self.key = key
        self.refresh()
        self.table_chosen.emit()

    def refresh(self) -> None:
        design = self._editor.design
        tables = drafting.tables_of(design)
        self.choice.offer({key: table_name(design, key) for key in tables}, self.key)
        self.editor.setVisible(bool(tables))
        self._advice.setVisible(not tables)
        if tables:
            self.key = self.choice.value()
            targets: dict[str | None, str] = {each.id: each.label for each in design.locations}
            if self.key[0] == "internal":
                targets = {**{each.id: each.label for each in design.equipment}, None: _("nothing")}
            self.editor.places = locations_of(design)
            self.editor.new_part = _("A new location") if self.key[0] == "hit" else _("A new item")
            table = tables[self.key]
            also = table_options(self._editor.ruleset, (each.also for each in table.rows))
            self.editor.show_table(table, targets, also if self.key[0] == "hit" or len(also) > 1 else None)

    def fill_menu(self, menu: Menu) -> None:
        design, (kind, id) = self._editor.design, self.key
        menu.command(
            _("New hit table…"),
            lambda: ask(self, _("New hit table"), name_field(_("Name")), self._new_hit_table),
        )
        internal = menu.branch(_("New internal table"))
        for key in (("internal", ""), *(("internal", each.id) for each in design.locations)):
            text = design.location[key[1]].label if key[1] else _("whole vehicle")
            internal.command(
                text, partial(self._new_internal, key), enabled=key not in drafting.tables_of(design)
            )
        menu.command(
            _("An internal table for each location"),
            partial(self._editor.edit, "add", _("Tables"), drafting.with_internal_tables),
            enabled=not all(each.internal_table for each in design.locations),
        )
        menu.addSeparator()
        table = design.table.get(id) if kind == "hit" else None
        if table:
            facings = menu.branch(_("Used for shots"))
            for facing, text in with_none(_("When chosen"), translated(terms.FACINGS).items()).items():
                store = partial(self._store, "change", self.key, replace(table, facing=facing))
                facings.toggle(text, table.facing == facing, store)
            menu.command(_("Rename…"), lambda: self._ask(table, "name", name_field(_("Name"), table.label)))
            menu.command(_("Note…"), lambda: self._ask(table, "note", note_field(table.note)))
            ordered = (table, *(each for each in design.hit_tables if each is not table))
            first = partial(
                self._editor.edit, "move", table.label, lambda each: replace(each, hit_tables=ordered)
            )
            menu.command(_("Make it the default"), first, enabled=ordered != design.hit_tables)
        remove = partial(self._store, "remove", self.key, None)
        menu.command(_("Remove this table"), remove, enabled=bool(self.choice.values))

    def _ask(self, table: HitTable, name: str, field: Field[str]) -> None:
        ask(
            self,
            table.label,
            field,
            lambda text: self._store("change", self.key, replace(table, **{name: text})),
        )

    def _store(self, edit: str, key: TableKey, table: Table | None) -> None:
        design = self._editor.design
        name = table_name(drafting.with_table(design, key, table) if table else design, key)
        self.key = key
        self._editor.edit(edit, name, lambda each: drafting.with_table(each, key, table))

    def _store_several(self, tables: list[tuple[str, Table]]) -> None:
        design, self.key = with_pasted(self._editor.design, self.key, tables)
        self._editor.edit("change", _("Tables"), lambda _design: design)

    def _create_parts(self, names: dict[str, str]) -> dict[str, str]:
        design, ids = with_new_parts(self._editor.design, self.key, names)
        self._editor.edit("add", few(names, 4), lambda _design: design)
        return ids

    def _new_hit_table(self, name: str) -> None:
        design = self._editor.design
        id = drafting.new_id(name, design.table)
        table = drafting.proportional_table(design, ("hit", id))
        self._store("add", ("hit", id), HitTable(table.die, table.rows, id, name))

    def _new_internal(self, key: TableKey) -> None:
        self._store("add", key, drafting.proportional_table(self._editor.design, key))
