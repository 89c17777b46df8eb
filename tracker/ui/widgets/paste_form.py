"""What a pasted table leaves to ask: what its unknown names are, and which of its columns is meant."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QWidget

from tracker.files.pasted.names import Targets
from tracker.files.pasted.tables import Pasted, PastedTable
from tracker.model.refusal import Refused, excerpt
from tracker.text.language import _
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import column, scrolled
from tracker.ui.widgets.fields import Choice
from tracker.ui.widgets.forms import Form, Rows

_MOST_NAMES = 100
NEW_PART = "\0new"  # in place of an id


def ask_about_paste(
    parent: QWidget,
    pasted: Pasted,
    options: Mapping[Any, str],
    takes_one: bool,
    new_part: str,
    take: Callable[[list[PastedTable], dict[str, str | None]], object],
) -> None:
    """`new_part` words the offer to create what a name stands for, if that can be done."""
    if len(pasted.unknown) > _MOST_NAMES:
        raise Refused("More than {most} names match nothing here.", most=_MOST_NAMES)
    form = Form(parent, _("Paste a table"), _("Paste"), 460)
    headings = {index: each.heading or str(index + 1) for index, each in enumerate(pasted.tables)}
    which = form.add(Choice(_("Column"), headings)) if takes_one else None
    targets, rows = Targets({id: name for id, name in options.items() if id}), Rows()
    offered = {**({NEW_PART: new_part} if new_part else {}), None: _("Decide later"), **options}
    choices = {
        name: rows.add(Choice(excerpt(name), offered, targets.nearest(name) or next(iter(offered))))
        for name in pasted.unknown
    }
    if choices:
        form.note(_("These names match nothing here. What does each one strike?"))
        area = scrolled(column(rows, 1))
        area.setMinimumHeight(min(len(choices), 11) * theme.px(34))
        form.attach(area, 1)

    def accept() -> None:
        tables = [pasted.tables[which.value()]] if which else pasted.tables
        take(tables, {name: choice.value() for name, choice in choices.items()})

    form.run(accept)
