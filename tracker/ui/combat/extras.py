"""What is special about the next hit only: specific damage, the open die, ignoring armour."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.model.design import Specific
from tracker.play.shots import Figures
from tracker.text import terms
from tracker.text.language import _, dotted
from tracker.ui.widgets.fields import Choice, code_field, tick_box, translated, with_none
from tracker.ui.widgets.forms import Form


def extras_text(figures: Figures) -> str:
    specific = figures.specific
    open_die = {None: "", True: _("open die"), False: _("no open die")}
    return dotted(
        _("armour ignored") if figures.ignore_armour else "",
        f"+ {specific.damage} {_(terms.SPECIFICS[specific.kind])}" if specific else "",
        open_die[figures.open_die],
    )


def extras_form(parent: QWidget, figures: Figures, keep: Callable[[Figures], object]) -> None:
    form, given = Form(parent, _("For the next hit only")), figures.specific
    kinds = with_none(_("The weapon’s own"), translated(terms.SPECIFICS).items())
    kind: Choice[Any] = form.add(Choice(_("Specific damage"), kinds, given.kind if given else None))
    code = form.add(code_field(_("Damage"), given.damage if given else "1D"))
    dice: dict[bool | None, str] = {None: _("As the rules say"), True: _("yes"), False: _("no")}
    open_die = form.add(Choice(_("Open die"), dice, figures.open_die))
    ignore = form.add(tick_box(_("Ignore armour"), figures.ignore_armour))

    def chosen() -> Figures:
        specific = Specific(kind.value(), code.value()) if kind.value() else None
        return replace(
            figures, specific=specific, open_die=open_die.value(), ignore_armour=ignore.isChecked()
        )

    form.run(lambda: keep(chosen()))
