"""Choosing files, starting from the folder that was last used."""

from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.campaign.safekeeping import guard
from tracker.files.disk import file_name
from tracker.ui.desk import Desk


def _folder(settings: QSettings) -> Path:
    return Path(str(settings.value("folder", str(Path.home()))))


def files_to_open(parent: QWidget | None, settings: QSettings, title: str, suffix: str) -> list[Path]:
    names, _filter = QFileDialog.getOpenFileNames(parent, title, str(_folder(settings)), f"*.{suffix};;*")
    if names:
        settings.setValue("folder", str(Path(names[0]).parent))
    return [Path(name) for name in names]


def file_to_save(
    parent: QWidget | None, settings: QSettings, title: str, name: str, suffix: str
) -> Path | None:
    proposed = _folder(settings) / file_name(name, suffix)
    chosen, _filter = QFileDialog.getSaveFileName(parent, title, str(proposed), f"*.{suffix}")
    if not chosen:
        return None
    path = Path(chosen)
    settings.setValue("folder", str(path.parent))
    # The dialog asked before overwriting the name as typed, and no other.
    completed = path if path.suffix else path.with_suffix(f".{suffix}")
    return path if completed.exists() else completed


def export_target(parent: QWidget, desk: Desk, title: str, name: str, suffix: str) -> Path | None:
    path = file_to_save(parent, desk.settings, title, name, suffix)
    if path:
        guard(desk.campaign.path, path)
    return path
