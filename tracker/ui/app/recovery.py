"""Opening, starting and restoring campaigns, and what to do when one is refused."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from tracker.campaign.backups import Backup, Damaged, backups_of
from tracker.model.refusal import N_, Refused
from tracker.text.dates import moment
from tracker.text.language import _, explain
from tracker.ui.app.host import Host
from tracker.ui.shared.file_dialogs import file_to_save, files_to_open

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


def recover(host: Host, path: Path, refusal: Refused, parent: QWidget | None = None) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, _("The campaign cannot be opened"), "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    text = explain(refusal)
    offers: dict[str, Callable[[], object]] = {}
    if isinstance(refusal, Damaged) and (backups := backups_of(path.resolve())):
        text += "\n\n" + _("Latest backup: {backup}. Restoring it sets this file aside.").format(
            backup=backup_name(backups[0])
        )
        offers[_("Restore the backup")] = partial(host.restore, path, backups[0].path)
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
