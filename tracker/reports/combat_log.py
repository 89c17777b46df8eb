"""What every report starts from."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tracker.model.step import Step


class CombatLog(NamedTuple):
    name: str
    steps: Sequence[Step]
    # Called for each step of a long report. It may raise to cancel.
    tick: Callable[[], None] = lambda: None

    date: str = ""
    for_players: bool = False

    def numbered(self) -> Iterator[tuple[int, Step]]:
        for number, step in enumerate(self.steps):
            self.tick()
            yield number, step
