"""Firing at a design to see what happens. Nothing is saved."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from tracker.campaign.combats.lineup import check_ready
from tracker.drawing.look import Spot
from tracker.model.actions import Action, Critical, Hit, NextRound
from tracker.model.combatants import unscathed
from tracker.model.design import Design
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.model.step import Step
from tracker.odds.firing_range import TARGET, firing_range, try_action
from tracker.text.language import _, cause, dotted, ngettext
from tracker.text.status import status_tags
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.weapon_picker import WeaponPicker
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, row
from tracker.ui.widgets.schematic_view import SchematicView
from tracker.ui.widgets.story_card import StoryCard

_FORCE = 5  # of a critical that is tried by itself


class FiringRange(QWidget):
    undo_changed = Signal()

    def __init__(self, context: AppContext, design: Callable[[], Design]) -> None:
        super().__init__()
        self._context, self._design = context, design
        self._set_up: object = None
        self._state: State | None = None
        self.shots: list[Step] = []
        self.name, self.standing = ElidedLabel(rank="title"), Label(tone="dim", wrap=True)
        self.schematic = SchematicView()
        self.story = StoryCard(empty=_("The trail of each hit is shown here."))
        self.schematic.location_clicked.connect(self.fire)
        self.schematic.menu_wanted.connect(self._strike_item)
        self.picker = WeaponPicker(context, self.refresh)
        self.fire_button = Button(_("Fire"), self.fire, "primary", _("Hit a rolled location"))
        self.round_button = Button(_("Next round"), lambda: self._try(NextRound))
        self.lay_out(row((self.fire_button, 1), self.round_button, Button(_("Start again"), self.reset)))

    def lay_out(self, buttons: QBoxLayout) -> None:
        centre = frame(column(self.name, self.standing, (self.schematic, 1), margin=10))
        side = frame(column(self.picker, buttons, (self.story, 1), margin=10), width=430)
        self.setLayout(row((centre, 1), side, spacing=8))

    def refresh(self) -> None:
        try:
            self.picker.refresh(self._design())
        except Refused:
            self._set_up = None
            self._stand_down()
            raise
        if (set_up := (self._design(), self.ruleset())) != self._set_up:
            self._set_up = set_up
            self.reset()

    def ruleset(self) -> Ruleset:
        return self._context.rules_for(self._design())

    def check_playable(self) -> None:
        check_ready(self._design())

    def reset(self) -> None:
        design, self.shots = self._design(), []
        self._stand_down()
        self.name.setText(design.name)
        self.story.show_step(None)
        self.undo_changed.emit()
        try:
            self.check_playable()
        except Refused as refusal:
            self.standing.say(cause(refusal), "bad")
            self.schematic.show_vehicle(unscathed(design))
        else:
            self._state = firing_range(design, self.ruleset())
            self.standing.say(
                _("Click a location to hit it, or an item for a critical. Nothing is saved."), "dim"
            )
            self.schematic.show_vehicle(self._state.vehicles[TARGET], self._state)
            for button in (self.fire_button, self.round_button):
                button.setEnabled(True)

    def _stand_down(self) -> None:
        self._state = None
        for button in (self.fire_button, self.round_button):
            button.setEnabled(False)

    def fire(self, location: str | None = None) -> None:
        self._try(lambda: self.picker.hit(self._design(), location))

    def _strike_item(self, spot: Spot | None) -> None:
        """Tries a critical on an item. On the range, whoever sits in a seat has the seat's id."""
        if spot and spot.kind != "location":
            self._try(lambda: Critical(TARGET, spot.id, _FORCE))

    def _try(self, action: Callable[[], Action]) -> None:
        self._context.report_refusal(lambda: self._perform(action()))

    def _perform(self, action: Action) -> None:
        if self._state is None:
            return
        step = try_action(self._state, action, self._context.rng)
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
        hits = sum(isinstance(each.action, Hit | Critical) for each in self.shots)
        self.standing.say(dotted(ngettext("{n} hit", "{n} hits", hits), *tags), "warn" if tags else "dim")
        self.schematic.show_vehicle(vehicle, step.state)
        self.story.show_step(step)
        self.undo_changed.emit()
