"""The ruleset's presets, as toggles with a key each."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.model.folding import folded
from tracker.model.ruleset import Preset, Ruleset
from tracker.text.language import dotted
from tracker.text.ruleset_words import part_name, preset_text
from tracker.ui.widgets.basics import Button, plain_tip
from tracker.ui.widgets.flow import FlowLayout

FREE_KEYS = "fgijlqruy"  # the letters that no command takes
_MOST_SHOWN = 12


def keys_for(names: Sequence[str]) -> list[str]:
    """A letter of its own name where one is free, or else any that is left."""
    free, keys = list(FREE_KEYS), []
    for name in names:
        key = next((letter for letter in (*folded(name), *free) if letter in free), "")
        free = [each for each in free if each != key]
        keys.append(key.upper())
    return keys


class PresetBar(QWidget):
    def __init__(self, toggle: Callable[[Preset], object]) -> None:
        super().__init__()
        self.toggle = toggle
        self._ruleset: Ruleset | None = None
        self._flow = FlowLayout(self, spacing=4)
        self.buttons: dict[Preset, Button] = {}
        self._by_key: dict[str, Preset] = {}

    def show_ruleset(self, ruleset: Ruleset, active: Sequence[Preset], *, rolls: bool) -> None:
        """Shows the presets. With no roll to hit, those that only change the roll are left out."""
        if ruleset is not self._ruleset:
            self._ruleset = ruleset
            self._rebuild(ruleset)
        for preset, button in self.buttons.items():
            button.setChecked(preset in active)
            button.setVisible(rolls or preset in active or bool(preset.bonus or preset.shots or preset.hits))

    def _rebuild(self, ruleset: Ruleset) -> None:
        for button in self.buttons.values():
            self._flow.removeWidget(button)
            button.deleteLater()
        presets = ruleset.presets[:_MOST_SHOWN]
        names = [part_name(ruleset, each) for each in presets]
        self.buttons, self._by_key = {}, {}
        for preset, name, key in zip(presets, names, keys_for(names), strict=True):
            button = self.buttons[preset] = Button(name[:24], partial(self.toggle, preset), "chip")
            button.setCheckable(True)
            button.setToolTip(plain_tip(dotted(f"{name} ({key})" if key else name, preset_text(preset))))
            button.underline(key)
            self._by_key[key] = preset
            self._flow.addWidget(button)

    def press(self, key: str) -> bool:
        if key and key in self._by_key:
            self.toggle(self._by_key[key])
            return True
        return False
