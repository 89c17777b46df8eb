"""A second window for a television: large, read-only, and drawn only from what the players may know."""

from math import ceil

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.drawing.canvas import Canvas, Font, Rect, elided
from tracker.drawing.chips import Chip, draw_chips
from tracker.drawing.layout import frame_of
from tracker.drawing.schematic import Look, Schematic
from tracker.play.players_view import SeenVehicle, players_view
from tracker.text.language import _
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets import theme
from tracker.ui.widgets.painted import Painted


def _cells(area: Rect, count: int, shape: float) -> list[Rect]:
    """A grid whose cells are as large as they can be at about this width to height."""
    columns = max(
        range(1, count + 1),
        key=lambda n: min(area.width / n, shape * area.height / ceil(count / n)),
        default=1,
    )
    width, height = area.width / columns, area.height / max(1, ceil(count / columns))
    return [
        Rect(area.x + width * (n % columns), area.y + height * (n // columns), width, height).inset(5, 5)
        for n in range(count)
    ]


class PlayersScreen(Painted):
    def __init__(self, window: QWidget, context: AppContext) -> None:
        super().__init__(_("Players’ screen"), self.draw)
        self._context = context
        self.setParent(window, Qt.WindowType.Window)
        self.setWindowTitle(_("Players’ screen (F11: full screen)"))
        self.resize(1100, 640)
        if others := [each for each in QApplication.screens() if each is not window.screen()]:
            self.setGeometry(others[0].availableGeometry())
            self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        context.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.update()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        combat, palette, zoom = self._context.combat, theme.palette, max(1, area.height / 640)
        canvas.box(area, 0, palette.window)
        if combat is None or combat.row.status == "prepared":
            canvas.text(*area.centre, _("All is quiet."), Font(32 * zoom), palette.dim, "centre")
            return
        view = players_view(combat.state)
        title, type = _("Round {number}").format(number=view.round), Font(26 * zoom, bold=True)
        canvas.text(16, 28 * zoom, title, type, palette.text)
        left = canvas.width(title, type) + 40
        draw_chips(
            canvas,
            [Chip(*tag) for tag in view.on_foot],
            Rect(left, 12 * zoom, area.width - left - 10, 32 * zoom),
            palette,
            1.5 * zoom,
        )
        room = Rect(8, 52 * zoom, area.width - 16, area.height - 52 * zoom - 8)
        exact, vague = (
            [each for each in view.vehicles if each.inside],
            [each for each in view.vehicles if not each.inside],
        )
        split = room.width * (0 if not exact else 1 if not vague else 0.76 if len(vague) < 10 else 0.6)
        side = Rect(room.x + split, room.y, room.width - split, min(room.height, len(vague) * 130 * zoom))
        for seen, cell in zip(exact, _cells(room._replace(width=split), len(exact), 0.85), strict=True):
            self._draw_exact(canvas, seen, cell, zoom)
        for seen, cell in zip(vague, _cells(side, len(vague), 3), strict=True):
            size = min(24 * zoom, cell.height / 3.2, cell.width / 8)
            y = self._draw_name(canvas, seen, cell, size)
            text = elided(canvas, seen.condition[0], Font(size), cell.width - 24)
            canvas.text(cell.x + 16, y + size * 0.6, text, Font(size), palette.tone(seen.condition[1]))

    def _draw_name(self, canvas: Canvas, seen: SeenVehicle, cell: Rect, size: float) -> float:
        palette, type = theme.palette, Font(size, bold=True)
        canvas.box(cell, 8, palette.panel)
        canvas.box(Rect(cell.x, cell.y + 6, 5, cell.height - 12), 2, palette.side(seen.side))
        canvas.text(
            cell.x + 16, cell.y + size, elided(canvas, seen.name, type, cell.width - 24), type, palette.text
        )
        return cell.y + size * 1.7

    def _draw_exact(self, canvas: Canvas, seen: SeenVehicle, cell: Rect, zoom: float) -> None:
        inside = seen.inside
        assert inside
        vehicle = inside.damage
        zoom = min(1.2 * zoom, cell.width / 300, cell.height / 300)
        y = self._draw_name(canvas, seen, cell, 20 * zoom)
        speed = Chip(f"{inside.speed} / {inside.top_speed} km/h", "plain")
        chips = [speed, *(Chip(*tag) for tag in inside.tags)]
        draw_chips(
            canvas, chips, Rect(cell.x + 14, y, cell.width - 24, 26 * zoom), theme.palette, 1.25 * zoom
        )
        room = Rect(cell.x + 12, y + 32 * zoom, cell.width - 20, cell.bottom - y - 32 * zoom - 8)
        Schematic(canvas, vehicle, Look(theme.palette, zoom), inside.crew).draw(
            frame_of(vehicle.design, room)
        )

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
