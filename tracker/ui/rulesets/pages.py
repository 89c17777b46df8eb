"""The page for each kind of rule."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.campaign.rulesets import drafting
from tracker.model import effects as fx
from tracker.model import limits
from tracker.model.design import DESTROYED
from tracker.model.options import COUNTS
from tracker.model.refusal import FieldPath
from tracker.model.ruleset import LOSS_OF_CONTROL, Modifiers
from tracker.model.tables import span
from tracker.text import terms
from tracker.text.language import _
from tracker.text.names import criticals
from tracker.text.rulebook import OPTIONS
from tracker.ui.rulesets.editor import RulesetEditor
from tracker.ui.rulesets.effect_list import describe_form, effect_list
from tracker.ui.rulesets.page import RulePage
from tracker.ui.rulesets.rows_editor import EffectRowsEditor
from tracker.ui.widgets import theme
from tracker.ui.widgets.autosave import Control, show_value
from tracker.ui.widgets.basics import Label, column, frame, row
from tracker.ui.widgets.fields import (
    Choice,
    Field,
    code_field,
    name_field,
    note_field,
    number_field,
    optional_field,
    percent_field,
    tick_box,
    translated,
    with_none,
)
from tracker.ui.widgets.forms import Rows
from tracker.ui.widgets.table_editor import TableEditor


def _signed(name: str) -> Field[int]:
    return number_field(name, low=-limits.FIGURE)


def _rows(
    page: RulePage, path: FieldPath, controls: dict[str, Any], empty: dict[str, Any] | None = None
) -> Rows:
    rows = Rows()
    for name, control in controls.items():
        rows.add(page.bind((*path, name), control, (empty or {}).get(name)))
    return rows


def _side_by_side(*parts: QWidget) -> QWidget:
    return frame(row(*((column(each, 1), 1) for each in parts), spacing=16), "bare")


def _switch(
    page: RulePage, path: FieldPath, text: str, is_on: Callable[[Any], bool], turn: Callable[[bool], Any]
) -> Control:
    """A box that gives the value at `path` one shape or another."""
    box, editor = tick_box(text), page.editor
    return page.tie(
        (*path, "switch"),
        box,
        lambda on: editor.set(path, turn(on)),
        lambda: show_value(box, is_on(editor.at(path))),
    )


def _general(page: RulePage, path: FieldPath) -> list[QWidget]:
    options: dict[str, Any] = {
        option: Choice(_(label), {value: _(text) for value, text in values.items()})
        for option, (label, values) in OPTIONS.items()
    }
    options["rounds_per_minute"] = number_field(_("Rounds in a minute"), low=1)
    rows = _rows(page, (), {"name": name_field(_("Name")), "note": note_field()})
    for name, control in options.items():
        rows.add(page.bind((*path, name), control))
    return [rows]


def _test(page: RulePage, path: FieldPath) -> list[QWidget]:
    reading = {"under": _("At or under the score"), "over": _("Plus the score, to reach a number")}
    controls: dict[str, Any] = {"die": code_field(_("Die")), "succeeds": Choice(_("Succeeds"), reading)}
    controls |= {"against": _signed(_("Number to reach")), "skill": _signed(_("Usual skill"))}
    rows = _rows(page, path, controls)
    page.refreshers.append(lambda: rows.reveal(controls["against"], page.editor.at(path).succeeds == "over"))
    rows.add(page.bind(("options", "range_penalty"), _signed(_("For each further range"))))
    rows.add(page.bind(("options", "initiative"), code_field(_("Initiative"))))
    advice = _(
        "It is rolled to hit, to dodge and to keep control. The usual skill is for anyone who has none."
    )
    return [rows, Label(advice, "small", "dim", wrap=True)]


def _plain_table(page: RulePage, path: FieldPath) -> list[QWidget]:
    editor, table = page.editor, TableEditor()
    targets = (
        translated(terms.PARTS) if path[-1] == "body" else {count: criticals(int(count)) for count in COUNTS}
    )
    table.edited.connect(lambda: editor.attempt(partial(editor.set, path, table.table)))
    table.setEnabled(editor.is_editable)
    table.setMinimumHeight(theme.px(340))
    page.controls[path] = table.grid
    page.refreshers.append(lambda: table.show_table(editor.at(path), targets))
    return [table]


def _modifier_fields(prefix: str = "") -> dict[str, Any]:
    fields = {"speed": percent_field(prefix + _("Top speed (%)"), high=200)}
    return fields | {
        figure: _signed(prefix + _(terms.FIGURES[figure])) for figure in ("handling", "attack", "defence")
    }


def _equipment(page: RulePage, path: FieldPath) -> list[QWidget]:
    entry = page.editor.at(path)
    kinds = with_none(_("Any other equipment"), translated(terms.KINDS).items())
    family = name_field(_("Family"), required=False)
    family.setPlaceholderText(_("any"))
    parts: list[QWidget] = [
        _side_by_side(
            _rows(page, path, {"kind": Choice(_("Kind"), kinds), "family": family}, {"family": ""}),
            _rows(page, path, {"name": name_field(_("Name"), required=False), "note": note_field()}),
        ),
        _switch(
            page,
            (*path, "critical"),
            _("It has its own critical"),
            _is_set,
            lambda on: (fx.Destroy(),) if on else None,
        ),
    ]
    if entry.critical is not None:
        parts.append(effect_list(page, (*path, "critical"), _("When a critical strikes it")))
    stages = (*path, "stages")
    parts.append(
        _switch(
            page,
            stages,
            _("Its damage changes the vehicle’s figures"),
            _is_set,
            lambda on: (Modifiers(),) * DESTROYED if on else None,
        )
    )
    return [*parts, _stages(page, stages)] if entry.stages else parts


def _is_set(value: object) -> bool:
    return value is not None


def _stages(page: RulePage, path: FieldPath) -> QWidget:
    grid = QGridLayout()
    for part, field in enumerate(_modifier_fields().values(), 1):
        grid.addWidget(Label(field.accessibleName(), "heading"), 0, part)
    for index, degree in enumerate(terms.DEGREES[1:]):
        grid.addWidget(Label(_(degree), tone="dim"), index + 1, 0)
        for part, (name, field) in enumerate(_modifier_fields(f"{_(degree)}, ").items(), 1):
            grid.addWidget(page.bind((*path, index, name), field), index + 1, part)
        grid.addWidget(
            page.button("⋯", partial(describe_form, page, (*path, index)), "link", _("Name and note…")),
            index + 1,
            5,
        )
    return frame(grid, "bare")


def _named(page: RulePage, path: FieldPath) -> Rows:
    return _rows(
        page,
        path,
        {
            "name": name_field(_("Name"), required=False),
            "note": note_field(),
            "id": name_field(_("Id in files")),
        },
    )


def _table(page: RulePage, path: FieldPath) -> list[QWidget]:
    editor = page.editor
    table, offered = (
        editor.at(path),
        Choice(_("Offered"), with_none(_("Only when set off"), translated(terms.OFFERED).items())),
    )
    rows = _rows(page, path, {"offered": offered})
    rows.add(
        _switch(
            page,
            path,
            _("Roll a die"),
            lambda each: each.die is not None,
            lambda on: (drafting.rolled if on else drafting.unrolled)(editor.at(path)),
        )
    )
    parts: list[QWidget] = [_side_by_side(_named(page, path), rows)]
    if table.id == LOSS_OF_CONTROL:
        parts.append(Label(_("A failed control test applies this table."), "small", "dim"))
    if table.die is None:
        return [*parts, effect_list(page, (*path, "effects"), _("What happens"))]
    grid = EffectRowsEditor(editor, path)
    grid.grid.setMinimumHeight(theme.px(130))
    grid.setMaximumHeight(theme.px(250))
    page.controls[(*path, "rows")] = grid.grid
    page.refreshers.append(grid.refresh)
    return [*parts, grid]


def row_page(editor: RulesetEditor) -> RulePage:
    """Below a table's page: the row that is selected in it."""
    page, rows = RulePage(editor), editor.at(editor.path).rows if editor.path[0] == "tables" else ()
    if editor.row < len(rows):
        path, chosen = (*editor.path, "rows", editor.row), rows[editor.row]
        title = _("On {rolls}").format(rolls=span(chosen.low, chosen.high))
        page.body.addWidget(effect_list(page, (*path, "effects"), title))
        names = _rows(page, path, {"name": name_field(_("Row’s name"), required=False)})
        note = _rows(page, path, {"note": note_field(name=_("Row’s note"))})
        id = _rows(page, path, {"id": name_field(_("Row’s id"), required=False)}, {"id": ""})
        page.body.addWidget(names)
        page.body.addWidget(_side_by_side(note, id))
    return page


def _condition(page: RulePage, path: FieldPath) -> list[QWidget]:
    left = _named(page, path)
    left.add(
        page.bind(
            (*path, "rounds"), optional_field(_("Duration (rounds)"), None, _("until it is ended"), low=1)
        )
    )
    flags = {
        "stops": _("Its holder cannot act"),
        "stacks": _("It adds up when gained again"),
        "lasting": _("It lasts into the fleet"),
    }
    boxes = (page.bind((*path, name), tick_box(text)) for name, text in flags.items())
    return [
        _side_by_side(left, _rows(page, path, _modifier_fields())),
        frame(column(*boxes), "bare"),
        effect_list(page, (*path, "each_round"), _("At the end of each round")),
    ]


def _preset(page: RulePage, path: FieldPath) -> list[QWidget]:
    usual = _("as usual")
    controls: dict[str, Any] = {"modifier": _signed(_("To hit")), "bonus": _signed(_("Damage"))}
    controls |= {
        "shots": optional_field(_("Rounds fired"), None, usual, low=1),
        "hits": optional_field(_("Hits"), None, usual, low=1),
    }
    controls["dodge"] = tick_box(_("The target dodges"))
    return [_side_by_side(_named(page, path), _rows(page, path, controls))]


_PAGES: dict[object, Callable[[RulePage, FieldPath], list[QWidget]]] = {
    "options": _general,
    "test": _test,
    "critical_check": _plain_table,
    "body": _plain_table,
    "equipment": _equipment,
    "tables": _table,
    "conditions": _condition,
    "presets": _preset,
}


def rule_page(editor: RulesetEditor) -> RulePage:
    page, path = RulePage(editor), editor.path
    for part in _PAGES[path[-1] if path[0] == "options" else path[0]](page, path):
        page.body.addWidget(part)
    return page


def shape_of(editor: RulesetEditor) -> tuple[object, object]:
    """All that decides which controls the rule's page has, and which its row's has."""
    ruleset, part = editor.ruleset, editor.at(editor.path)
    names = (
        [(each.id, each.name) for each in ruleset.tables],
        [(each.id, each.name) for each in ruleset.conditions],
    )

    def kinds(effects: fx.Effects | None) -> object:
        refers = any(isinstance(each, fx.Roll | fx.GiveCondition | fx.EndCondition) for each in effects or ())
        return None if effects is None else ([type(each) for each in effects], refers and names)

    lists = [kinds(getattr(part, name, None)) for name in ("critical", "effects", "each_round")]
    own = (
        editor.path,
        editor.is_editable,
        lists,
        [getattr(part, name, None) is None for name in ("stages", "die")],
    )
    rows = part.rows[editor.row : editor.row + 1] if editor.path[0] == "tables" else ()
    return own, (own, editor.row, [(each.low, each.high, kinds(each.effects)) for each in rows])
