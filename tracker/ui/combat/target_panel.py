"""The middle of the screen: the road, the target, and what waits to be dealt with."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from tracker.model.combatants import Vehicle
from tracker.text.language import _
from tracker.ui.combat.offer_strip import OfferStrip
from tracker.ui.combat.road_view import RoadView
from tracker.ui.combat.target_header import TargetHeader
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.basics import Button, column, empty_state, frame
from tracker.ui.widgets.schematic_view import SchematicView


class TargetPanel(QFrame):
    def __init__(
        self, client: CombatClient, set_figure: Callable[[str], object], add: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._client = client
        self.road, self.header, self.offers = RoadView(client), TargetHeader(set_figure), OfferStrip(client)
        self.schematic = SchematicView(aims_anywhere=True)
        self._view = frame(
            column(self.road, self.header, (self.schematic, 1), self.offers, spacing=4), "bare"
        )
        advice = _("Add vehicles and people, then start the combat when the evening comes.")
        self._empty = empty_state(_("Nobody yet"), advice, Button(_("Add…"), add, "primary"))
        self.setLayout(column((self._view, 1), (self._empty, 1), margin=8))

    def refresh(self) -> None:
        state, target = self._client.state, self._client.view.target
        self._view.setVisible(target is not None)
        self._empty.setVisible(target is None)
        if target is None or isinstance(target, Vehicle):
            self.schematic.show_vehicle(target, state)
        else:
            self.schematic.show_person(target, state)
        if target:
            self.header.show_target(state, target)
        self.road.refresh()
        self.offers.refresh()
