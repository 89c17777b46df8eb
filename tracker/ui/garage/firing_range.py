"""Firing at a design to see what happens. Nothing is saved."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.lineup import check_ready
from tracker.model.answers import random_dice
from tracker.model.combatants import unscathed
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.odds.firing_range import TARGET, firing_range
from tracker.rules.perform import Step, perform
from tracker.text.language import _, cause, ngettext
from tracker.text.status import status_tags
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.garage.weapon_picker import WeaponPicker
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, row
from tracker.ui.widgets.schematic_view import SchematicView
from tracker.ui.widgets.story_card import StoryCard


class FiringRange(QWidget):
    turned = Signal()

    def __init__(self, editor: DesignEditor) -> None:
        super().__init__()
        self._editor = editor
        self._set_up: object = None
        self._state: State | None = None
        self.shots: list[Step] = []
        self.name, self.standing = ElidedLabel(rank="title"), Label(tone="dim", wrap=True)
        self.schematic, self.story = (
            SchematicView(),
            StoryCard(empty=_("The trail of each hit is shown here.")),
        )
        self.schematic.location_clicked.connect(self.fire)
        self.picker = WeaponPicker(editor.context, self.refresh)
        self.fire_button = Button(_("Hit a rolled location"), self.fire, "primary")
        buttons = row((self.fire_button, 1), Button(_("Start again"), self.reset))
        centre = frame(column(self.name, self.standing, (self.schematic, 1), margin=10))
        self.setLayout(
            row(
                (centre, 1),
                frame(column(self.picker, buttons, (self.story, 1), margin=10), width=400),
                spacing=8,
            )
        )

    def refresh(self) -> None:
        self.picker.refresh()
        if (set_up := (self._editor.current.revision, self.picker.rules.value())) != self._set_up:
            self._set_up = set_up
            self.reset()

    def reset(self) -> None:
        design, self.shots = self._editor.design, []
        self.name.setText(design.name)
        self.story.show_step(None)
        self.turned.emit()
        try:
            check_ready(design)
        except Refused as refusal:
            self._state = None
            self.standing.say(cause(refusal), "bad")
            self.schematic.show_vehicle(unscathed(design))
        else:
            self._state = firing_range(design, self.picker.rules.value())
            self.standing.say(
                _("Click a location to hit it. Every seat is taken, and nothing is saved."), "dim"
            )
            self.schematic.show_vehicle(self._state.vehicles[TARGET], self._state)
        self.fire_button.setEnabled(self._state is not None)

    def fire(self, location: str | None = None) -> None:
        self._editor.context.report_refusal(lambda: self._fire(location))

    def _fire(self, location: str | None) -> None:
        if self._state is None:
            return
        step = perform(self._state, self.picker.hit(location), random_dice(self._editor.context.rng))
        self.shots.append(step)
        self._show(step)
        self.schematic.flash(step)

    def take_back(self) -> None:
        self.shots.pop()
        if self.shots:
            self._show(self.shots[-1])
        else:
            self.reset()

    def _show(self, step: Step) -> None:
        self._state, vehicle = step.state, step.state.vehicles[TARGET]
        tags = [text for text, _tone in status_tags(step.state, vehicle)]
        self.standing.say(
            " · ".join([ngettext("{n} hit", "{n} hits", len(self.shots)), *tags]), "warn" if tags else "dim"
        )
        self.schematic.show_vehicle(vehicle, step.state)
        self.story.show_step(step)
        self.turned.emit()
