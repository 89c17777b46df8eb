"""Lights the parts of a cascade one after another. It is over within a second, and holds up nothing."""

from collections.abc import Sequence

from PySide6.QtCore import QVariantAnimation
from PySide6.QtWidgets import QWidget

from tracker.ui.widgets import theme
from tracker.views.cascade import StruckPart

_APART_MS, _LAST_START_MS, _FADE_MS = 150, 550, 400


def glow_at(parts: Sequence[StruckPart], milliseconds: float) -> dict[StruckPart, float]:
    apart = min(_APART_MS, _LAST_START_MS / max(1, len(parts) - 1))
    ages = {part: milliseconds - number * apart for number, part in enumerate(parts)}
    return {part: round(1 - age / _FADE_MS, 1) for part, age in ages.items() if 0 <= age < _FADE_MS}


class CascadeGlow(QVariantAnimation):
    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self._parts: Sequence[StruckPart] = ()
        self.glow: dict[StruckPart, float] = {}
        self._view = view
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.valueChanged.connect(self._advance)

    def light(self, parts: Sequence[StruckPart]) -> None:
        """With no parts, it only puts out what is lit."""
        self.stop()
        self._parts = parts if theme.animated else ()
        self._show(glow_at(self._parts, 0))
        if self._parts:
            self.setDuration(min(_APART_MS * (len(parts) - 1), _LAST_START_MS) + _FADE_MS + 1)
            self.start()

    def _advance(self, share: float) -> None:
        self._show(glow_at(self._parts, share * self.duration()))

    def _show(self, glow: dict[StruckPart, float]) -> None:
        if glow != self.glow:
            self.glow = glow
            self._view.update()
