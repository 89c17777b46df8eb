"""Opening, starting and restoring campaigns, and what to do when one is refused."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from tracker.campaign.backups import Backup, Damaged, backups_of
from tracker.campaign.corruption import all_damage, backup_damage, best_backup, salvage
from tracker.model.refusal import N_, Refused
from tracker.text.dates import moment
from tracker.text.language import _, dotted, explain, few, labelled
from tracker.ui.app.host import Host
from tracker.ui.app.lock import LockedElsewhere
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.file_dialogs import file_to_save, files_to_open
from tracker.ui.widgets.basics import Button, Label
from tracker.ui.widgets.fields import Choice
from tracker.ui.widgets.forms import Form

_REASONS = {"start": N_("at start"), "combat": N_("after a combat"), "migration": N_("before an upgrade")}


def backup_name(backup: Backup) -> str:
    return f"{moment(backup.made.timestamp())}:{backup.made:%S} · {_(_REASONS[backup.reason])}"


def switch_to(host: Host, path: Path, parent: QWidget | None, *, create: bool = False) -> None:
    try:
        if create and path.exists():
            raise Refused("A file of that name is already there. Choose another name, or open it.").at(
                file=str(path)
            )
        host.open(path, create=create)
    except Refused as refusal:
        recover(host, path, refusal, parent)


def open_campaign(host: Host, parent: QWidget | None) -> None:
    for path in files_to_open(parent, host.settings, _("Open a campaign"), "sqlite")[:1]:
        switch_to(host, path, parent)


def new_campaign(host: Host, parent: QWidget | None) -> None:
    if path := file_to_save(parent, host.settings, _("New campaign"), _("Campaign"), "sqlite"):
        switch_to(host, path, parent, create=True)


def restore_form(parent: QWidget, context: AppContext, host: Host) -> None:
    context.await_backup()
    path = context.campaign.path
    backups, best = backups_of(path), best_backup(path)
    if not backups:
        raise Refused("This campaign has no backup yet.")
    newer = backups[: backups.index(best)] if best else backups
    names = {each.path: dotted(backup_name(each), _("damaged") if each in newer else "") for each in backups}
    form = Form(parent, _("Restore a backup"), _("Restore"), 480)
    backup = form.add(Choice(_("Backup"), names, (best or backups[0]).path))
    if best and backup_damage(best):
        form.note(_("No backup is whole. This is the least damaged."))
    form.note(_("The current file is first set aside in its folder, so nothing is lost."))
    form.run(lambda: host.restore(path, backup.value()))


def salvage_form(parent: QWidget, context: AppContext) -> None:
    campaign = context.campaign
    form = Form(parent, _("Keep what can be read"), _("Keep it"), 520)
    form.add(Label(labelled(_("Damaged"), few(all_damage(campaign), 12)), wrap=True))
    form.note(
        _(
            "Each goes back to its last action or change that can be read. What cannot be read at all is put "
            "away. The rest of the campaign stays as it is."
        )
    )

    def keep() -> None:
        salvage(campaign)
        context.combat = context.combat or campaign.latest_open()

    form.run(lambda: context.write(keep))


def recover(host: Host, path: Path, refusal: Refused, parent: QWidget | None = None) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, _("The campaign cannot be opened"), "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    text = explain(refusal)
    offers: dict[str, Callable[[], object]] = {}
    if isinstance(refusal, LockedElsewhere):
        offers[_("Open anyway")] = partial(host.open, path, anyway=True)
    elif isinstance(refusal, Damaged) and (backup := best_backup(path.resolve())):
        advice = _("The last backup that can be read: {backup}. Restoring it sets this file aside.")
        text += "\n\n" + advice.format(backup=backup_name(backup))
        offers[_("Restore the backup")] = partial(host.restore, path, backup.path)
    offers[_("Open another…")] = partial(open_campaign, host, parent)
    offers[_("New campaign…")] = partial(new_campaign, host, parent)
    box.setText(text)
    buttons = {
        box.addButton(label, QMessageBox.ButtonRole.ActionRole).text(): run for label, run in offers.items()
    }
    box.addButton(QMessageBox.StandardButton.Close)
    box.exec()
    chosen = buttons.get(box.clickedButton().text()) if box.clickedButton() else None
    box.deleteLater()
    try:
        if chosen:
            chosen()
    except Refused as again:
        recover(host, path, again, parent)


def keep_elsewhere(parent: QWidget, context: AppContext, host: Host) -> None:
    if path := file_to_save(
        parent, host.settings, _("Keep my version"), context.campaign.path.stem, "sqlite"
    ):
        host.keep_own_version(path)


def unsaved_form(
    parent: QWidget, context: AppContext, host: Host, why: Refused, abandon: Callable[[], object]
) -> None:
    """Stands in the way of quitting, when only this window has the campaign's latest version."""
    form = Form(parent, _("Your version is not saved anywhere"), _("Keep it elsewhere…"), 560)
    form.add(Label(f"{_(context.campaign.database.why_replaced)} {explain(why)}", wrap=True))
    form.note(_("Choose another disk, or a memory stick. The window stays open until then."))
    form.buttons.insertWidget(0, Button(_("Quit, and lose it"), abandon, "link"))
    form.run(lambda: keep_elsewhere(form, context, host))
