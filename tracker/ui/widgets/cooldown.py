"""No shot by accident: short spells in which a click, or Enter, does not fire."""

from time import monotonic


class Cooldown:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._until = 0.0

    def start(self) -> None:
        self._until = monotonic() + self._seconds

    def end(self) -> None:
        self._until = 0.0

    @property
    def active(self) -> bool:
        return monotonic() < self._until


# After the window is activated, a menu closes or a click doubles.
clicks = Cooldown(0.25)
# After a dialog, or the last typed die: the GM could not know that it was the last.
enter = Cooldown(0.8)
