"""The page for each kind of rule."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QGridLayout, QWidget

from tracker.campaign.rulesets import drafting
from tracker.model import effects as fx
from tracker.model.design import DESTROYED
from tracker.model.formula_syntax import names_read
from tracker.model.manoeuvres import EFFECT_LISTS, Manoeuvre
from tracker.model.options import COUNTS
from tracker.model.refusal import FieldPath
from tracker.model.route import Stretch
from tracker.model.ruleset import (
    COLLISION,
    LOSS_OF_CONTROL,
    OF_A_TRACK,
    EffectTable,
    Modifiers,
    Ruleset,
)
from tracker.model.stats import Stat
from tracker.model.test_rule import Test
from tracker.text import terms
from tracker.text.fields import field_info, field_label, field_name
from tracker.text.key_names import native_keys
from tracker.text.language import _, few, labelled
from tracker.text.names import criticals
from tracker.text.route_words import terrain_name
from tracker.text.ruleset_words import manoeuvre_text, part_name, row_span, stretch_name, stretch_text
from tracker.ui.rulesets.editor import GENERAL, RulesetEditor
from tracker.ui.rulesets.effect_list import describe_form, effect_list
from tracker.ui.rulesets.open_rows import OpenRowsEditor
from tracker.ui.rulesets.page import RulePage
from tracker.ui.rulesets.page_parts import NAMED, field_rows, side_by_side, switch
from tracker.ui.rulesets.procedure_pages import general_page, stat_page, test_page, units_page
from tracker.ui.rulesets.rows_editor import EffectRowsEditor
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, column, frame, hint, row
from tracker.ui.widgets.fields import Choice, formula_field, translated
from tracker.ui.widgets.forms import Rows, ask
from tracker.ui.widgets.table_editor import TableEditor

_MODIFIERS = "speed handling attack defence"


def _bands(page: RulePage, path: FieldPath) -> list[QWidget]:
    rows = field_rows(page, path, "violent cushioned fall damage")
    return [field_rows(page, ("options",), "light_repair serious_repair", rows)]


def _track(page: RulePage, path: FieldPath) -> list[QWidget]:
    costs, own = Rows(), "" if page.editor.ruleset.books else " named person_size headings"
    costs.add(Label(_("Each mark adds"), "heading"))
    return [
        side_by_side(
            field_rows(page, path, f"{NAMED} size{own}"),
            field_rows(page, path, "handling attack defence" + " tests" * bool(own), costs),
        ),
        effect_list(page, (*path, "when_full"), _("Once it is full")),
    ]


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


def _equipment(page: RulePage, path: FieldPath) -> list[QWidget]:
    entry, critical, stages = page.editor.at(path), (*path, "critical"), (*path, "stages")
    parts = [side_by_side(field_rows(page, path, "kind family"), field_rows(page, path, "name note"))]
    parts.append(
        switch(page, critical, _("It has its own critical"), lambda on: (fx.Destroy(),) if on else None)
    )
    if entry.critical is not None:
        parts.append(effect_list(page, critical, _("When a critical strikes it")))
    text = _("Its damage changes the vehicle’s figures")
    parts.append(switch(page, stages, text, lambda on: (Modifiers(),) * DESTROYED if on else None))
    return [*parts, _stages(page, stages)] if entry.stages else parts


def _stages(page: RulePage, path: FieldPath) -> QWidget:
    grid = QGridLayout()
    for part, name in enumerate(_MODIFIERS.split(), 1):
        grid.addWidget(Label(field_label(name, Modifiers), "heading"), 0, part)
    for index, degree in enumerate(terms.DEGREES[1:]):
        grid.addWidget(Label(_(degree), tone="dim"), index + 1, 0)
        for part, name in enumerate(_MODIFIERS.split(), 1):
            grid.addWidget(field := page.bind((*path, index, name)), index + 1, part)
            field.setAccessibleName(f"{_(degree)}, {field.accessibleName()}")
        describe = page.button("⋯", partial(describe_form, page, (*path, index)), "link", _("Name and note…"))
        grid.addWidget(describe, index + 1, 5)
    return frame(grid, "bare")


def _table(page: RulePage, path: FieldPath) -> list[QWidget]:
    editor = page.editor
    table, rows = editor.at(path), field_rows(page, path, "offered")
    turned = {True: drafting.rolled, False: drafting.unrolled}
    rows.add(switch(page, path, _("Roll a die"), lambda on: turned[on](editor.at(path))))
    parts: list[QWidget] = [side_by_side(field_rows(page, path, NAMED), _readings(page, path, rows))]
    if table.id == LOSS_OF_CONTROL:
        parts.append(Label(_("A failed control test applies this table."), "small", "dim"))
    if table.id == COLLISION:
        parts.append(Label(_("A collision or a fall applies this table, after its damage."), "small", "dim"))
    if not table.has_rows:
        advice = hint(native_keys(_("Ctrl+V pastes a book’s rows here.")))
        return [*parts, effect_list(page, (*path, "effects"), _("What happens")), advice]
    grid = OpenRowsEditor(editor, path) if table.is_open else EffectRowsEditor(editor, path)
    grid.grid.setMinimumHeight(theme.px(130))
    grid.setMaximumHeight(theme.px(250))
    page.controls[(*path, "rows")] = grid.grid
    page.refreshers.append(grid.refresh)
    return [*parts, grid]


def _readings(page: RulePage, path: FieldPath, rows: Rows) -> Rows:
    """What a table adds to its die. Most of it is in sight only once it is used."""
    editor = page.editor
    ruleset, table = editor.ruleset, editor.at(path)
    own = {} if table.adds in (None, *terms.FIGURES_READ) else {table.adds: str(table.adds)}
    figures = {
        None: _(field_info("adds").empty),
        **translated(terms.FIGURES_READ),
        **own,
        "": _("A formula…"),
    }
    adds = rows.add(Choice[Any](field_label("adds"), figures))

    def save(figure: str | int | None) -> None:
        if figure == "":
            adds.set(editor.at(path).adds)
            (field := formula_field(_("Formula"))).set(editor.at(path).adds)
            ask(page, field_name("adds"), field, save)
        else:
            editor.set(path, drafting.read_on(editor.ruleset, editor.at(path), figure))

    page.tie((*path, "adds"), adds, save, lambda: adds.set(editor.at(path).adds))
    if names_read(table.adds or 0) & OF_A_TRACK:
        rows.add(
            page.bind(
                (*path, "track"),
                Choice(field_label("track"), {each.id: part_name(ruleset, each) for each in ruleset.tracks}),
            )
        )
    is_own_game = ruleset.options.through or ruleset.figures != Ruleset().figures
    shown = {
        "times": table.adds and table.die,
        "from_behind from_side": table.die and (is_own_game or table.is_open),
        "family": table.family or (ruleset.options.through and not table.has_rows),
    }
    return field_rows(page, path, " ".join(names for names, is_shown in shown.items() if is_shown), rows)


def row_page(editor: RulesetEditor) -> RulePage:
    """Below a table's page: the row that is selected in it."""
    page, rows = RulePage(editor), editor.at(editor.path).rows if editor.path[0] == "tables" else ()
    if editor.row < len(rows):
        path, table = (*editor.path, "rows", editor.row), editor.at(editor.path)
        title = _("On {rolls}").format(rolls=few((row_span(table, rows[each]) for each in editor.rows), 8))
        page.body.addWidget(effect_list(page, (*path, "effects"), title))
        page.body.addWidget(
            hint(_("Select several rows, with Ctrl or Shift, to give them the same effects."))
        )
        page.body.addWidget(
            field_rows(page, path, "name blows" if editor.ruleset.has_figure("blows") else "name")
        )
        page.body.addWidget(side_by_side(field_rows(page, path, "note"), field_rows(page, path, "id")))
        if table.is_open or table.after:
            page.body.addWidget(effect_list(page, (*editor.path, "after"), _("Then, whatever the row")))
    return page


def _condition(page: RulePage, path: FieldPath) -> list[QWidget]:
    return [
        side_by_side(
            field_rows(page, path, f"{NAMED} rounds turns"),
            field_rows(page, path, f"{_MODIFIERS} slower sign"),
        ),
        frame(
            column(
                *(
                    page.bind((*path, name))
                    for name in (
                        "stops",
                        "stacks",
                        "lasting",
                        "until_turn",
                        "holds_back",
                        *["by_margin", "until_passed", "keeps_control"] * (not page.editor.ruleset.books),
                    )
                )
            ),
            "bare",
        ),
        effect_list(page, (*path, "each_round"), _("At the end of each round")),
    ]


def _measure(page: RulePage, path: FieldPath) -> list[QWidget]:
    return [
        side_by_side(
            field_rows(page, path, f"{NAMED} unit headings"), field_rows(page, path, "armour structure money")
        )
    ]


def _preset(page: RulePage, path: FieldPath) -> list[QWidget]:
    return [
        side_by_side(field_rows(page, path, NAMED), field_rows(page, path, "modifier bonus shots hits dodge"))
    ]


def _manoeuvre(page: RulePage, path: FieldPath) -> list[QWidget]:
    editor = page.editor
    if len(path) == 1:
        ruleset = editor.ruleset
        told = (
            labelled(part_name(ruleset, each), manoeuvre_text(ruleset, each))
            for each in ruleset.manoeuvre.values()
        )

        def make_own() -> None:
            editor.save(drafting.with_own_manoeuvres(editor.ruleset), "add", _("Manoeuvres"))
            editor.open(("manoeuvres", 0))

        return [
            *(Label(each, wrap=True) for each in told),
            frame(row(page.button(_("Change them"), make_own), 1), "bare"),
        ]
    figures = side_by_side(
        field_rows(page, path, f"{NAMED} kit free instant"),
        field_rows(page, path, "by on within test modifier"),
    )
    return [figures, *(effect_list(page, (*path, name), field_name(name)) for name in EFFECT_LISTS)]


def _stretch(page: RulePage, path: FieldPath) -> list[QWidget]:
    editor, ruleset = page.editor, page.editor.ruleset
    if len(path) > 1:
        left, right = f"{NAMED} terrain always shakes", "weight safe modifier shots"
        lists = (effect_list(page, (*path, name), field_name(name)) for name in ("fails", "fails_badly"))
        return [side_by_side(field_rows(page, path, left), field_rows(page, path, right)), *lists]

    def make_own() -> None:
        editor.save(drafting.with_own_stretches(editor.ruleset), "add", _("Stretches"))
        editor.open(("stretches", 0))

    told = (
        labelled(f"{terrain_name(each.terrain)}, {stretch_name(ruleset, each)}", stretch_text(ruleset, each))
        for each in ruleset.stretch.values()
    )
    return [
        *(Label(each, wrap=True) for each in told),
        frame(row(page.button(_("Change them"), make_own), 1), "bare"),
    ]


_PAGES: dict[object, Callable[[RulePage, FieldPath], list[QWidget]]] = {
    "options": general_page,
    "test": test_page,
    "units": units_page,
    "stats": stat_page,
    "bands": _bands,
    "tracks": _track,
    "measures": _measure,
    "critical_check": _plain_table,
    "body": _plain_table,
    "equipment": _equipment,
    "tables": _table,
    "conditions": _condition,
    "presets": _preset,
    "manoeuvres": _manoeuvre,
    "stretches": _stretch,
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
        [(each.id, each.name) for each in ruleset.tracks],
    )

    def kinds(effects: fx.Effects | None) -> object:
        refers = any(
            isinstance(each, fx.Roll | fx.GiveCondition | fx.EndCondition | fx.Fallible)
            for each in effects or ()
        )
        return None if effects is None else ([type(each) for each in effects], refers and names)

    names_of_lists = (
        EFFECT_LISTS
        if isinstance(part, Manoeuvre | Stretch)
        else ("critical", "effects", "each_round", "when_full")
    )
    lists = [kinds(getattr(part, name, None)) for name in names_of_lists]
    unset = [getattr(part, name, None) is None for name in ("stages", "die")]
    own: tuple[object, ...] = (
        editor.path,
        editor.is_editable,
        lists,
        unset,
        editor.path == GENERAL and (names, ruleset.stats),
        ruleset.books,
        isinstance(part, Test) and (len(part.dice), part.special is None, bool(part.reads)),
        isinstance(part, Stat) and part.is_own,
    )
    if not isinstance(part, EffectTable):
        return own, own
    own += (part.is_open, part.adds, part.track and ruleset.tracks)
    rows = [(each.low, each.high, kinds(each.effects)) for each in (part.rows[row] for row in editor.rows)]
    return own, (own, editor.row, rows, kinds(part.after))
