"""One window to a campaign. A synced folder also carries locks from other machines, whole or not."""

import os
from pathlib import Path
from time import time

from PySide6.QtCore import QLockFile, QSysInfo

from tracker.files.disk import about
from tracker.model.refusal import N_, Refused
from tracker.text.dates import moment

_BEING_WRITTEN = 5  # seconds for which an unreadable lock may just be a new one
_ELSEWHERE = N_(
    "This campaign has been open on the computer “{host}” since {since}, or was not closed there. "
    "If both play, one version will have to be kept as a copy."
)


class LockedElsewhere(Refused):
    """Nothing here can tell whether the other machine still has it open."""


def locked(path: Path, *, anyway: bool = False) -> QLockFile:
    """A folder where no lock can be made is no obstacle: a campaign there can still be read."""
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)  # only a dead owner frees it, however long the evening
    if lock.tryLock(0) or lock.error() != QLockFile.LockError.LockFailedError:
        return lock
    with about(path):
        since, host = Path(lock.fileName()).stat().st_mtime, _host_of(lock)
        is_foreign = host.lower() not in ("", *_own_names())
        if is_foreign and not anyway:
            raise LockedElsewhere(_ELSEWHERE, host=host, since=moment(since))
        if not host and abs(time() - since) < _BEING_WRITTEN:
            raise Refused("Another program is using the campaign file. Try again in a moment.")
        # The system does not let a lock be removed while a process of this machine holds it.
        is_taken = lock.removeStaleLockFile() and lock.tryLock(0)
        if not (is_taken or is_foreign):
            raise Refused("This campaign is already open in another window. To import a file, drop it there.")
    return lock


def _own_names() -> list[str]:
    """On Windows, Qt signs a lock with the computer's short name, in capitals."""
    return [QSysInfo.machineHostName().lower(), os.environ.get("COMPUTERNAME", "").lower()]


def _host_of(lock: QLockFile) -> str:
    """Qt writes a process number, a program's name and the host, one to a line."""
    lines = Path(lock.fileName()).read_text("utf-8", errors="replace").splitlines()
    return lines[2] if len(lines) > 2 and lines[0].isdecimal() else ""
