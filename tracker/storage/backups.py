"""Backups, kept in a folder beside the campaign: checked before they count, and thinned by age."""

import filecmp
import os
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from tracker.storage.connection import connect, database_errors
from tracker.storage.inspection import revision_of
from tracker.storage.schema import REVISION

_STAMP = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"(\d{8}-\d{6}-\d{6})(?:-(\d+))?-(start|combat|migration)\.sqlite")
_LATEST = 5


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path
    epoch: int = 0  # grows each time the clock is found to have gone back


def folder_of(campaign: Path) -> Path:
    return campaign.with_name(f"{campaign.name}.backups")


def backups_of(campaign: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in folder_of(campaign).glob("*.sqlite"):
        if match := _NAME.fullmatch(path.name):
            stamp, epoch, reason = match.groups()
            found.append(
                Backup(datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC), reason, path, int(epoch or 0))
            )
    return sorted(found, key=lambda each: (each.epoch, each.made), reverse=True)


def copy(source: Path, target: Path) -> None:
    """A whole, checked copy, even while the source is being written; or no copy."""
    with database_errors(target), closing(connect(source)) as original:
        # Reading first makes a locked file an error, where the backup would wait for ever.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchone()
        write_copy(original, target)


def write_copy(original: sqlite3.Connection, target: Path) -> None:
    scratch = target.with_name(f".{os.urandom(6).hex()}.part")
    with database_errors(target):
        try:
            with closing(connect(scratch, mode="rwc")) as duplicate:
                original.backup(duplicate)
            original.rollback()  # checking the copy must not keep a writer waiting
            revision_of(scratch, REVISION, thorough=True)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def back_up(campaign: Path, reason: str, spared: Backup | None = None) -> None:
    """`spared` is kept, however old it is."""
    now = datetime.now(UTC)
    with database_errors(campaign):
        kept = backups_of(campaign)
        epoch = kept[0].epoch if kept else 0
        if kept and now <= kept[0].made:  # the clock has gone back
            epoch += 1
        stamp = f"{now:{_STAMP}}-{epoch}" if epoch else f"{now:{_STAMP}}"
        new = folder_of(campaign) / f"{stamp}-{reason}.sqlite"
        new.parent.mkdir(exist_ok=True)
        copy(campaign, new)
        if reason == "start" and kept and filecmp.cmp(kept[0].path, new, shallow=False):
            new.unlink()  # restarts must not push out the backups that differ
        for backup in outdated(backups_of(campaign), now):
            if backup != spared:
                backup.path.unlink(missing_ok=True)


def outdated(backups: list[Backup], now: datetime) -> list[Backup]:
    """All but the latest five, one a day for two weeks, one a week for three months, then one a month."""
    periods = set()
    surplus = []
    for index, backup in enumerate(backups):
        age = now - backup.made
        period = backup.made.strftime(
            "%Y-%m-%d" if age < timedelta(14) else "%G w%V" if age < timedelta(91) else "%Y-%m"
        )
        if index >= _LATEST and period in periods and backup.reason != "migration":
            surplus.append(backup)
        periods.add(period)
    return surplus


def restore(campaign: Path, backup: Path) -> Path:
    """Puts a backup in the place of a closed campaign, and returns where the old file was set aside."""
    aside = campaign.with_name(f"{campaign.stem}-set-aside-{datetime.now():{_STAMP}}{campaign.suffix}")
    incoming = campaign.with_name(f".{os.urandom(6).hex()}.restoring")
    revision_of(backup, REVISION)
    with database_errors(campaign):
        try:
            copy(backup, incoming)
            if campaign.exists():
                shutil.copy2(campaign, aside)
            if (journal := Path(f"{campaign}-journal")).exists():
                journal.replace(f"{aside}-journal")  # it must not be replayed onto the backup
            incoming.replace(campaign)
        finally:
            incoming.unlink(missing_ok=True)
    return aside
