"""A vehicle's damage at a glance."""

from tracker.drawing.canvas import Canvas
from tracker.drawing.chassis import draw_chassis, outline_of
from tracker.drawing.layout import frame_of
from tracker.drawing.palette import Palette, blend
from tracker.model.boxes import boxes_of
from tracker.model.combatants import Vehicle
from tracker.model.rect import Rect
from tracker.model.standing import is_destroyed


def draw_miniature(
    canvas: Canvas, vehicle: Vehicle, area: Rect, palette: Palette, *, bare: bool = True
) -> None:
    """Stripped of its armour, a location is hollow. Holed, it has a bar; destroyed, a cross."""
    design = vehicle.design
    boxes, frame = boxes_of(design), frame_of(design, area, bare=bare, stretch=1)
    if not bare:
        draw_chassis(canvas, design, frame.rect, palette._replace(tyre=palette.edge))
    for location in design.locations:
        rect = frame.rect(boxes[location.id]).inset(0.7, 0.7)
        armour, structure = vehicle.armour[location.id], vehicle.structure[location.id]
        is_holed, edge = structure < location.structure, None
        if is_destroyed(vehicle, location.id):
            fill = blend(palette.ruin, palette.bad, 0.35)
        elif is_holed:
            fill = palette.dented
        elif location.armour and not armour:
            fill, edge = palette.well, palette.structure
        else:
            worn = 1 - armour / location.armour if armour < location.armour else 0
            fill = blend(palette.sound, palette.well, 0.6 * worn)
        canvas.shape(outline_of(boxes[location.id].shape, rect), fill, edge)
        (x, y), arm = rect.centre, min(3.5, rect.width / 3, rect.height / 3)
        if is_holed:
            canvas.line(((x - arm, y + arm), (x + arm, y - arm)), palette.text, 1.3)
        if is_destroyed(vehicle, location.id):
            canvas.line(((x - arm, y - arm), (x + arm, y + arm)), palette.text, 1.3)
