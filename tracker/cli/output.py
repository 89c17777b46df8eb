"""Where the commands write. An output that is full or closed is told once, and stops no saving."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from tracker.text.language import _

STANDARD_OUTPUT = "-"


def tell(text: str) -> None:
    if sys.stderr:  # a program with no console has none
        with suppress(OSError):
            print(text, file=sys.stderr)


class Output:
    def __init__(self) -> None:
        self.has_failed = False
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")

    def write(self, pieces: Iterable[str], *, own_line_ends: bool = False) -> None:
        if own_line_ends and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        self._attempt(lambda stream: stream.writelines(pieces))

    def line(self, text: str) -> None:
        self.write([text, "\n"])

    def write_bytes(self, data: bytes) -> None:
        self._attempt(lambda stream: stream.buffer.write(data))

    def flush(self) -> None:
        if sys.stdout:
            self.write(())

    def _attempt(self, write: Callable[[TextIO], object]) -> None:
        if self.has_failed:
            return
        try:
            if sys.stdout is None:
                raise OSError(errno.EBADF, os.strerror(errno.EBADF))
            write(sys.stdout)
            sys.stdout.flush()
        except OSError as error:
            self.has_failed = True
            is_full = error.errno in (errno.ENOSPC, errno.EFBIG)
            tell(
                _("The output is full, so it is cut short.")
                if is_full
                else _("The output is closed, so it is cut short.")
            )
            if sys.stdout:
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains at exit


@contextmanager
def file_for(name: str, output: Output) -> Iterator[Path]:
    """The file to write: never a campaign. For standard output, a scratch one that is then sent there."""
    if name != STANDARD_OUTPUT:
        from tracker.campaign.backups import guard

        guard(Path(name))
        yield Path(name)
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:
        yield Path(folder, "output")
        output.write_bytes(Path(folder, "output").read_bytes())
