"""The middle of the screen: the road, and the target with the pop-up that a click on it opens."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from tracker.model.combatants import Vehicle
from tracker.text.language import _
from tracker.text.status import legend_text
from tracker.ui.combat.damage_box import HitPopup
from tracker.ui.combat.road_view import RoadView
from tracker.ui.combat.route_bar import RouteBar
from tracker.ui.combat.side_row import SideRow
from tracker.ui.combat.target_header import TargetHeader
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.basics import Button, ElidedLabel, column, empty_state, frame
from tracker.ui.widgets.schematic_view import SchematicView


class TargetPanel(QFrame):
    def __init__(self, client: CombatClient, add: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._client = client
        self.road, self.header = RoadView(client), TargetHeader()
        self.route, self.sides = RouteBar(client), SideRow(client)
        self.schematic = SchematicView(aims_anywhere=True)
        self.legend = ElidedLabel(rank="small", tone="dim")
        self.legend.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._view = frame(
            column(
                self.route, self.road, self.header, self.sides, (self.schematic, 1), self.legend, spacing=4
            ),
            "bare",
        )
        advice = _("Add the vehicles and the people who are in this fight.")
        self._empty = empty_state(_("Nobody yet"), advice, Button(_("Add…"), add, "primary"))
        self.setLayout(column((self._view, 1), (self._empty, 1), margin=8))
        self.popup = HitPopup(self)

    def refresh(self) -> None:
        view = self._client.view
        state, target = view.state, view.on_screen
        has_changed = target is not (self.schematic.vehicle or self.schematic.person)
        self._view.setVisible(target is not None)
        self._empty.setVisible(target is None)
        if target is None or isinstance(target, Vehicle):
            self.schematic.show_vehicle(target, state)
        else:
            self.schematic.show_person(target, state)
        if target:
            self.header.show_target(
                state,
                target,
                road="road" in view.uses,
                turns="turns" in view.uses,
                details=self._client.context.shows_details,
            )
            if view.target and view.target.ref != target.ref:
                self.header.name_the_target(view.target)
        self.schematic.show_aim(*(view.aimed if target is view.target else (None, None)))
        self.schematic.look.table = table = view.table_shown
        self.legend.setText(
            legend_text(view.state.ruleset, target, table) if isinstance(target, Vehicle) else ""
        )
        self.route.refresh()
        self.sides.refresh()
        self.road.refresh()
        if (has_changed or view.pending) and not self.popup.isHidden():
            self.popup.hide()
