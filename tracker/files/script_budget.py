"""The last limits on a script, for the costs that nothing in its text foretells: time and memory."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from time import monotonic

from tracker.model import limits
from tracker.model.refusal import Refused

_PACE_KNOWN = 4  # seconds


class ScriptBudget:
    def __init__(self, path: Path) -> None:
        self._file = str(path)
        self._deadline = monotonic() + limits.SCRIPT_SECONDS

    def tick(self) -> None:
        self._check(monotonic())

    def paced(self, work: Sequence[int]) -> Callable[[], None]:
        """A tick for each piece of work. It refuses as soon as the pace shows that time will run out."""
        start, total, done = monotonic(), sum(work), accumulate(work)

        def tick() -> None:
            spent, share = monotonic() - start, max(1, next(done)) / total
            self._check(start + (spent / share if spent > _PACE_KNOWN else spent))

        return tick

    def _check(self, end: float) -> None:
        if end > self._deadline:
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
