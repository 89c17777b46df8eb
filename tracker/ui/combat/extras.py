"""What is special about the next hit only: specific damage, the open die, ignoring armour."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.model.actions import Hit
from tracker.model.design import Specific
from tracker.text import terms
from tracker.text.language import _
from tracker.ui.widgets.fields import Choice, code_field, tick_box, translated, with_none
from tracker.ui.widgets.forms import Form


class Extras(NamedTuple):
    specific: Specific | None = None
    open_die: bool | None = None
    ignore_armour: bool = False

    def added_to(self, hit: Hit) -> Hit:
        return replace(hit, **self._replace(specific=self.specific or hit.specific)._asdict())

    def text(self) -> str:
        specific = self.specific
        parts = (
            _("armour ignored") if self.ignore_armour else "",
            f"+ {specific.damage} {_(terms.SPECIFICS[specific.kind])}" if specific else "",
            "" if self.open_die is None else _("open die") if self.open_die else _("no open die"),
        )
        return " · ".join(filter(None, parts))


def extras_form(parent: QWidget, extras: Extras, keep: Callable[[Extras], object]) -> None:
    form, given = Form(parent, _("For the next hit only")), extras.specific
    kinds = with_none(_("The weapon’s own"), translated(terms.SPECIFICS).items())
    kind: Choice[Any] = form.add(Choice(_("Specific damage"), kinds, given.kind if given else None))
    code = form.add(code_field(_("Damage"), given.damage if given else "1D"))
    dice: dict[bool | None, str] = {None: _("As the rules say"), True: _("yes"), False: _("no")}
    open_die = form.add(Choice(_("Open die"), dice, extras.open_die))
    ignore = form.add(tick_box(_("Ignore armour"), extras.ignore_armour))

    def chosen() -> Extras:
        specific = Specific(kind.value(), code.value()) if kind.value() else None
        return Extras(specific, open_die.value(), ignore.isChecked())

    form.run(lambda: keep(chosen()))
