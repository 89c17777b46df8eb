"""Backups and copies of a campaign, and the ways that saving it can fail."""

import re
from datetime import datetime
from itertools import count
from pathlib import Path

from tracker.campaign.campaign import Campaign
from tracker.files.disk import about
from tracker.model.refusal import Refused
from tracker.paths import data_folder
from tracker.storage.backups import Backup, back_up, backups_of, restore
from tracker.storage.connection import Damaged, Replaced, Unsaved
from tracker.storage.inspection import has_campaign_header
from tracker.storage.saves import is_earlier_copy
from tracker.text.language import _

__all__ = [
    "Backup",
    "Damaged",
    "Replaced",
    "Unsaved",
    "back_up",
    "backups_of",
    "guard",
    "restore",
    "save_copy",
]

# What an earlier rescue added to the name, in any language.
_OWN_VERSION = re.compile(r"(?: \([^()]*, \d{4}-\d\d-\d\d \d\d\.\d\d\)(?: \d+)?)+$")


def guard(target: Path) -> None:
    """Refuses to write anything over a campaign. One that has backups was a campaign once."""
    with about(target):
        if target.is_file() and (has_campaign_header(target) or backups_of(target.resolve())):
            raise Refused("That is a campaign file, and it would be lost. Choose another name.")


def save_copy(campaign: Campaign, target: Path) -> None:
    """Saves a copy of the campaign. It may replace an earlier copy, since that loses nothing."""
    is_other_file = target.is_file() and campaign.path.is_file() and not target.samefile(campaign.path)
    if not (is_other_file and has_campaign_header(target) and is_earlier_copy(target, campaign.path)):
        guard(target)
    campaign.database.copy_to(target)


def own_version_path(campaign: Campaign) -> Path:
    """A free name beside the file or, if its folder has gone too, in the data folder."""
    path = campaign.path
    folder = path.parent if path.parent.is_dir() else data_folder()
    with about(folder):
        folder.mkdir(parents=True, exist_ok=True)
    stem, date = _OWN_VERSION.sub("", path.stem)[:45], f"{datetime.now():%Y-%m-%d %H.%M}"
    name = _("{name} (my version, {date})").format(name=stem, date=date)
    names = (f"{name}{f' {number}' if number > 1 else ''}.sqlite" for number in count(1))
    return next(folder / each for each in names if not (folder / each).exists())
