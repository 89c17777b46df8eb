"""Reading a text file within its limit, and writing a file whole or not at all."""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.model.refusal import Refused

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def os_refusal(error: OSError) -> Refused:
    match error.errno:
        case errno.ENOENT | errno.ENOTDIR:
            return Refused("There is no such file or folder.")
        case errno.EISDIR:
            return Refused("This is a folder, not a file.")
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return Refused("Access is denied: it is read-only, or open in another program.")
        case errno.ENOSPC:
            return Refused("The disk is full.")
    return Refused("The system says: {reason}", reason=error.strerror or error)


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Whatever goes wrong inside becomes a refusal that names the file."""
    try:
        yield
    except OSError as error:
        raise os_refusal(error).at(file=str(path)) from None
    except Refused as refusal:
        raise refusal.at(file=str(path)) from None


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refused("The file is past the limit of {size} MB.", size=limit >> 20)


def read_bytes(path: Path, limit: int) -> bytes:
    with path.open("rb") as file:
        data = file.read(limit + 1)
    check_size(len(data), limit)
    return data


def read_text(path: Path, limit: int) -> str:
    data = read_bytes(path, limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refused("This is not UTF-8 text. Save it again as UTF-8.") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch file that takes the place of `path` only if all goes well."""
    with about(path):
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "")
        if path.exists() and not path.is_file():
            yield path  # a pipe or a device is written to, never replaced
            return
        target = Path(os.path.realpath(path))
        scratch = target.with_name(f".{os.urandom(6).hex()}.part")
        scratch.touch()
        try:
            yield scratch
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)


def file_name(name: str, suffix: str) -> str:
    """A user's text as a file name that every system takes."""
    stem = re.sub(r'[\x00-\x1f<>:"/\\|?*]', "_", name)[:60].strip(" .") or "_"
    return f"{'_' if _RESERVED.fullmatch(stem) else ''}{stem}.{suffix}"
