"""The schematic as a drawing board: locations move and resize on a grid, equipment moves between them."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent

from tracker.campaign.designs.arranging import dragged, drawn
from tracker.campaign.designs.drafting import with_location
from tracker.drawing.canvas import Canvas
from tracker.drawing.cutaway.painter import draw_cutaway
from tracker.drawing.layout import Frame, frame_of
from tracker.drawing.look import Spot
from tracker.files.catalogue import Gear
from tracker.model.boxes import boxes_of
from tracker.model.combatants import Vehicle, unscathed
from tracker.model.design import Box
from tracker.model.rect import Rect
from tracker.model.state import State
from tracker.ui.garage.design_editor import DesignEditor
from tracker.ui.widgets import theme
from tracker.ui.widgets.schematic_view import SchematicView
from tracker.views.interior import Interior

_GRIPS = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_REACH = 8


class _Drag(NamedTuple):
    spot: Spot
    start: QPointF
    grip: tuple[int, int]
    frame: Frame  # held still until the drop
    box: Box
    revision: int


class Board(SchematicView):
    part_picked = Signal()

    def __init__(self, editor: DesignEditor) -> None:
        super().__init__()
        self.look.seats = True
        self._editor = editor
        self._drag: _Drag | None = None

    def refresh(self) -> None:
        editor = self._editor
        if self._drag and self._drag.revision != editor.current.revision:
            self._drag = None  # a key changed the design under the pointer
        self.show_vehicle(unscathed(editor.design), State(ruleset=editor.ruleset))
        self.look.outlined = editor.location.id if editor.location else None
        self.look.chosen_item = editor.item.id if editor.item else None
        self.look.tints = {}

    def frame(self, vehicle: Vehicle, area: Rect) -> Frame:
        return self._drag.frame if self._drag else frame_of(vehicle.design, area.inset(22, 18))

    def draw_vehicle(self, canvas: Canvas, interior: Interior, area: Rect) -> list[Spot]:
        return draw_cutaway(canvas, interior, self.frame(interior.vehicle, area), self.look)

    def grid(self) -> Frame:
        assert self.vehicle
        return self.frame(self.vehicle, Rect(0, 0, self.width(), self.height()))

    def grips(self) -> dict[tuple[int, int], tuple[float, float]]:
        if not self.vehicle or not self.look.outlined or self.look.chosen_item:
            return {}
        rect = self.grid().rect(boxes_of(self.vehicle.design)[self.look.outlined]).inset(2.5, 2.5)
        x, y = rect.centre
        return {
            (across, down): (x + across * rect.width / 2, y + down * rect.height / 2)
            for across, down in _GRIPS
        }

    def draw(self, canvas: Canvas, area: Rect) -> None:
        palette = theme.palette
        if self.vehicle and (grid := self.grid()).across >= 5:
            for step in range(int(area.width / grid.across) + 1):
                x = grid.x % grid.across + step * grid.across
                canvas.line(((x, 0), (x, area.height)), palette.hull, 0.8)
            for step in range(int(area.height / grid.down) + 1):
                y = grid.y % grid.down + step * grid.down
                canvas.line(((0, y), (area.width, y)), palette.hull, 0.8)
        super().draw(canvas, area)
        for x, y in self.grips().values():
            fill = palette.accent if self.hasFocus() else palette.panel
            canvas.box(Rect(x - 4, y - 4, 8, 8), 2, fill, palette.accent)

    def _grip_at(self, point: QPointF) -> tuple[int, int] | None:
        near = (
            grip
            for grip, (x, y) in self.grips().items()
            if max(abs(x - point.x()), abs(y - point.y())) <= _REACH
        )
        return next(near, None)

    def hover(self, point: QPoint) -> None:
        """Shows where something that is being dragged would land."""
        spot = self.spot_at(point)
        self.look.tints = {spot.location: (theme.palette.accent, 0.25)} if spot else {}
        self.update()

    def drop(self, gear: Gear, point: QPoint) -> None:
        self.hover(QPoint(-1, -1))
        if spot := self.spot_at(point):
            self._editor.add_gear(gear, spot.location)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        grip = self._grip_at(point)
        spot = next(
            (each for each in self.spots if grip and each[:2] == ("location", self.look.outlined)),
            self.spot_at(point),
        )
        if spot:
            self._editor.select(spot.location, spot.id if spot.kind == "item" else None)
            self.part_picked.emit()
        if spot and event.button() == Qt.MouseButton.LeftButton:
            box = boxes_of(self._editor.design)[spot.location]
            self._drag = _Drag(spot, point, grip or (0, 0), self.grid(), box, self._editor.current.revision)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def _dragged_box(self, drag: _Drag, point: QPointF) -> Box:
        moved = point - drag.start
        return dragged(
            drag.box, round(moved.x() / drag.frame.across), round(moved.y() / drag.frame.down), drag.grip
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, drag, shapes = event.position(), self._drag, Qt.CursorShape
        if drag is None:
            across, down = self._grip_at(point) or (0, 0)
            resizing = {
                (1, 0): shapes.SizeHorCursor,
                (0, 1): shapes.SizeVerCursor,
                (1, 1): shapes.SizeFDiagCursor,
                (1, -1): shapes.SizeBDiagCursor,
            }
            plain = shapes.OpenHandCursor if self.spot_at(point) else shapes.ArrowCursor
            self.setCursor(resizing.get((across, down)) or resizing.get((-across, -down)) or plain)
        elif drag.spot.kind == "item":
            self.setCursor(shapes.ClosedHandCursor)
            self.hover(point.toPoint())
        else:
            design = with_location(
                drawn(self._editor.design), drag.spot.id, box=self._dragged_box(drag, point)
            )
            self.show_vehicle(unscathed(design), self.state)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag, design = self._drag, None, self._editor.design
        under = self.spot_at(event.position())
        if drag and drag.spot.kind == "item" and under:
            self._editor.move_item(design.item[drag.spot.id], under.location)
        elif drag and drag.spot.kind == "location":
            self._editor.place(design.location[drag.spot.id], self._dragged_box(drag, event.position()))
        self.refresh()

    def leaveEvent(self, _event: QEvent) -> None:
        """The selection stays."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editor, key = self._editor, event.key()
        location, ids = editor.location, list(editor.design.location)
        if location and key in _ARROWS:
            resizes = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            editor.place(
                location, dragged(boxes_of(editor.design)[location.id], *_ARROWS[key], (resizes, resizes))
            )
        elif location and key in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            editor.select(
                ids[(ids.index(location.id) + (1 if key == Qt.Key.Key_PageDown else -1)) % len(ids)]
            )
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and not event.isAutoRepeat():
            editor.remove()
        else:
            event.ignore()
