"""What is special about the next hit only: specific damage, the open die, ignoring armour."""

from typing import Any

from msgspec.structs import asdict
from PySide6.QtWidgets import QWidget

from tracker.choices.shots import ShotModifiers
from tracker.controller.shooting import AdjustShot
from tracker.model.actions import Hit
from tracker.model.weapon import Specific
from tracker.text import terms
from tracker.text.language import _, dotted
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.fields import Choice, code_field, translated, with_none
from tracker.ui.widgets.forms import Form


def extras_text(figures: ShotModifiers) -> str:
    specific = figures.specific
    open_die = {None: "", True: _("open die"), False: _("no open die")}
    return dotted(
        _("armour ignored") if figures.ignore_armour else "",
        f"+ {specific.damage} {_(terms.SPECIFICS[specific.kind])}" if specific else "",
        open_die[figures.open_die],
    )


def extras_form(parent: QWidget, client: CombatClient) -> None:
    form, now = Form(parent, _("For the next hit only")), client.view.modifiers
    kinds = with_none(_("The weapon’s own"), translated(terms.SPECIFICS).items())
    kind: Choice[Any] = form.add(Choice(_("Specific damage"), kinds, now.specific and now.specific.kind))
    code = form.add(code_field(_("Damage"), now.specific.damage if now.specific else "1D"))
    rest = form.rows.add_fields(Hit, "open_die ignore_armour", asdict(now))

    def keep() -> None:
        specific = Specific(kind.value(), code.value()) if kind.value() else None
        client.submit(AdjustShot(rest.read() | {"specific": specific}))

    form.run(keep)
