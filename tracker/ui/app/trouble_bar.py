"""What is wrong with the campaign file. It stays in sight until it is dealt with, and holds up nothing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from tracker.campaign.corruption import known_damage
from tracker.text.language import _, few, labelled
from tracker.ui.app.host import Host
from tracker.ui.app.recovery import keep_elsewhere, restore_form, salvage_form
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.basics import Button, ElidedLabel, row


class TroubleBar(QFrame):
    def __init__(self, context: AppContext, host: Host) -> None:
        super().__init__()
        self.setObjectName("alert")
        self._context = context
        self._set_aside: list[str] = []  # the damage that the GM will see to later
        self.text = ElidedLabel(rank="strong")

        def button(text: str, run: Callable[[], object], rank: str = "") -> Button:
            return Button(text, partial(context.report_refusal, run), rank)

        self._keep = button(_("Keep my version as a copy"), host.keep_own_version, "primary")
        self._elsewhere = button(_("Keep it elsewhere…"), partial(keep_elsewhere, self, context, host))
        self._other = button(_("Keep it, and open the other"), host.open_other_version)
        self._for_damage = (
            button(_("Restore a backup…"), partial(restore_form, self, context, host), "primary"),
            button(_("Keep what can be read…"), partial(salvage_form, self, context)),
            button(_("Later"), self._later),
        )
        self.setLayout(
            row((self.text, 1), self._keep, self._elsewhere, self._other, *self._for_damage, margin=5)
        )
        self.hide()

    def refresh(self) -> None:
        campaign = self._context.campaign
        damage, is_replaced = known_damage(campaign), campaign.database.is_replaced
        self.setVisible(is_replaced or any(each not in self._set_aside for each in damage))
        if self.isHidden():
            return
        self.text.setText(
            _(campaign.database.why_replaced) if is_replaced else labelled(_("Damaged"), few(damage))
        )
        self._keep.setVisible(is_replaced)
        self._elsewhere.setVisible(is_replaced)
        self._other.setVisible(is_replaced and campaign.path.is_file())
        for button in self._for_damage:
            button.setVisible(not is_replaced)

    def _later(self) -> None:
        self._set_aside = known_damage(self._context.campaign)
        self.refresh()
