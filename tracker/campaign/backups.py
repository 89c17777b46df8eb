"""Backups and copies of a campaign, and the ways that saving it can fail."""

from pathlib import Path

from tracker.model.refusal import Refused
from tracker.storage.backups import Backup, back_up, backups_of, copy, restore
from tracker.storage.connection import Damaged, Unsaved

__all__ = ["Backup", "Damaged", "Unsaved", "back_up", "backups_of", "guard", "restore", "save_copy"]


def guard(campaign: Path, target: Path) -> None:
    """Refuses to write anything over the campaign itself."""
    if target.exists() and campaign.exists() and target.samefile(campaign):
        raise Refused("That is the campaign file itself. Choose another name.").at(file=str(target))


def save_copy(campaign: Path, target: Path) -> None:
    guard(campaign, target)
    copy(campaign, target)
