"""Choosing files, starting from the folder that was last used."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.campaign.backups import guard
from tracker.files.disk import file_name
from tracker.text.language import _
from tracker.ui.shared.context import AppContext


def _folder(settings: QSettings) -> Path:
    return Path(str(settings.value("folder", str(Path.home()))))


def _chosen(dialog: QFileDialog, settings: QSettings) -> list[Path]:
    # Qt's own French lacks these two, where the system has no dialog of its own.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Look in:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Files of type:"))
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        settings.setValue("folder", str(paths[0].parent))
    return paths


def files_to_open(parent: QWidget | None, settings: QSettings, title: str, suffix: str) -> list[Path]:
    dialog = QFileDialog(parent, title, str(_folder(settings)), f"*.{suffix};;*")
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    return _chosen(dialog, settings)


def file_to_save(
    parent: QWidget | None, settings: QSettings, title: str, name: str, suffix: str
) -> Path | None:
    dialog = QFileDialog(parent, title, str(_folder(settings)), f"*.{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(file_name(name, suffix))
    return next(iter(_chosen(dialog, settings)), None)


def export_target(parent: QWidget, context: AppContext, title: str, name: str, suffix: str) -> Path | None:
    path = file_to_save(parent, context.settings, title, name, suffix)
    if path:
        guard(context.campaign.path, path)
    return path
