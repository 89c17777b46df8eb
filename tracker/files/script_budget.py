"""The last limits on a script, for the costs that nothing in its text foretells: time and memory."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

from tracker.model import limits
from tracker.model.refusal import Refused


class ScriptBudget:
    def __init__(self, path: Path) -> None:
        self._file = str(path)
        self._deadline = monotonic() + limits.SCRIPT_SECONDS

    def tick(self) -> None:
        if monotonic() > self._deadline:
            refusal = Refused("The script is past the limit of {most} seconds.", most=limits.SCRIPT_SECONDS)
            raise refusal.at(file=self._file)

    @contextmanager
    def enforced(self) -> Iterator[None]:
        was_collecting = gc.isenabled()
        gc.disable()  # a log holds no cycles, and the collector would walk it again and again
        try:
            yield
        except MemoryError as error:
            error.__traceback__ = None  # it holds all that filled the memory
            raise Refused("The script needs more memory than there is.").at(file=self._file) from None
        finally:
            if was_collecting:
                gc.enable()
