"""The one painter of a vehicle: in combat, in the roster, the garage, the replay and on paper."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tracker.drawing.canvas import Canvas, Font, Rect, abridged, elided, wrapped
from tracker.drawing.chassis import draw_chassis, outline_of
from tracker.drawing.chips import Chip, draw_chips
from tracker.drawing.layout import Frame, body_of, bounds_of, frame_of
from tracker.drawing.palette import Palette, blend
from tracker.drawing.ticks import draw_ticks, ticks_height
from tracker.model.combatants import Vehicle
from tracker.model.design import DESTROYED, Design, Location, Shape
from tracker.model.tables import Table
from tracker.play.boxes import boxes_of
from tracker.text import terms
from tracker.text.language import _, pgettext
from tracker.text.status import Occupant, item_tag

Crew = Mapping[str, Occupant]  # by seat
_NOBODY: Crew = {}


class Spot(NamedTuple):
    """Something that can be pointed at."""

    kind: Literal["location", "item", "person"]
    id: str
    location: str
    rect: Rect


@dataclass
class Look:
    palette: Palette
    zoom: float = 1
    table: str | None = None  # the hit table whose ranges are shown
    outlined: str | None = None
    chosen_item: str | None = None
    tints: Mapping[str, tuple[str, float]] = field(default_factory=dict)
    captions: Mapping[str, str] = field(default_factory=dict)
    ticks: bool = False  # boxes to tick, for paper
    seats: bool = False  # name the seats and not who is in them


def rolls_text(table: Table, low: int, high: int) -> str:
    percentile = str(table.die).lower().replace(" ", "") in ("d100", "1d100")
    ends = [f"{roll % 100:02}" if percentile and roll <= 100 else str(roll) for roll in (low, high)]
    return ends[0] if low == high else "–".join(ends)


def _draw_chassis(canvas: Canvas, design: Design, frame: Frame, palette: Palette) -> None:
    boxes = boxes_of(design)
    body = body_of(boxes)
    draw_chassis(canvas, design.chassis, frame.rect(bounds_of(body)), palette, tyres=body == boxes)


def draw_map(canvas: Canvas, vehicle: Vehicle, area: Rect, palette: Palette, *, bare: bool = True) -> None:
    """The damage at a glance: a bar through what is holed, a cross on what is destroyed."""
    design = vehicle.design
    boxes, frame = boxes_of(design), frame_of(design, area, bare=bare, stretch=1)
    if not bare:
        _draw_chassis(canvas, design, frame, palette._replace(tyre=palette.edge))
    for location in design.locations:
        rect = frame.rect(boxes[location.id]).inset(0.7, 0.7)
        structure = vehicle.structure[location.id]
        holed = structure < location.structure
        worn = 1 - min(1, vehicle.armour[location.id] / location.armour) if location.armour else 0
        fill = palette.dented if holed else blend(palette.sound, palette.card, worn * 0.65)
        canvas.shape(
            outline_of(boxes[location.id].shape, rect),
            fill if structure else blend(palette.ruin, palette.bad, 0.35),
        )
        (x, y), arm = rect.centre, min(3.5, rect.width / 3, rect.height / 3)
        if holed:
            canvas.line(((x - arm, y + arm), (x + arm, y - arm)), palette.text, 1.3)
        if not structure:
            canvas.line(((x - arm, y - arm), (x + arm, y + arm)), palette.text, 1.3)


class Schematic:
    def __init__(self, canvas: Canvas, vehicle: Vehicle, look: Look, crew: Crew = _NOBODY) -> None:
        self.canvas, self.vehicle, self.look, self.crew = canvas, vehicle, look, crew
        self.palette = look.palette
        self.spots: list[Spot] = []  # the topmost last
        self.unticked: list[Location] = []  # those whose boxes did not fit

    def draw(self, frame: Frame) -> "Schematic":
        design, palette, look = self.vehicle.design, self.palette, self.look
        boxes = boxes_of(design)
        _draw_chassis(self.canvas, design, frame, palette)
        for location in design.locations:
            shape, rect = boxes[location.id].shape, frame.rect(boxes[location.id]).inset(2.5, 2.5)
            ruined, outlined = not self.vehicle.structure[location.id], location.id == look.outlined
            fill = palette.ruin if ruined else palette.well if shape == "wheel" else palette.plate
            if location.id in look.tints:
                fill = blend(fill, *look.tints[location.id])
            edge = palette.accent if outlined else palette.bad if ruined else palette.edge
            self.canvas.shape(outline_of(shape, rect), fill, edge, 2.5 if outlined else 1.3, ruined)
            self.spots.append(Spot("location", location.id, location.id, rect))
            if shape == "wheel" and not design.items_in(location.id):
                self._wheel(location, rect)
            else:
                self._fill(location, _inside(shape, rect, look.zoom))
        return self

    def _wheel(self, location: Location, rect: Rect) -> None:
        """It is too narrow for a name, and where it is says which it is."""
        canvas, palette, font = (
            self.canvas,
            self.palette,
            Font(11 * min(self.look.zoom, rect.width / 30), bold=True),
        )
        armour, structure = self.vehicle.armour[location.id], self.vehicle.structure[location.id]
        lines = [
            (f"{pgettext('armour', 'A')} {armour}", font, palette.armour),
            (f"{pgettext('structure', 'S')} {structure}", font, palette.structure),
        ]
        if not structure:
            lines = [("✕", font, palette.bad)]
        lines.append(
            (self.look.captions.get(location.id) or self._rolls(location), Font(font.size), palette.dim)
        )
        step = font.size * 1.35
        for number, (text, type, ink) in enumerate(lines):
            y = rect.centre[1] + step * (number - (len(lines) - 1) / 2)
            canvas.text(rect.centre[0], y, elided(canvas, text, type, rect.width), type, ink, "centre")
        self.unticked.append(location)

    def _fill(self, location: Location, area: Rect) -> None:
        contents = self._contents(location)
        wanted = 56 + 21 * min(2, len(contents)) if self.look.zoom > 1 else 56 + 19 * bool(contents)
        zoom = max(
            0.8, min(self.look.zoom, area.width / 84, area.height / (wanted + 20 * bool(self.look.captions)))
        )
        if area.width < 16 or area.height < 8:
            self.unticked.append(location)
            return
        y = self._heading(location, area, zoom)
        if caption := self.look.captions.get(location.id):
            type = Font(14 * zoom, bold=True)
            self.canvas.text(
                area.x, y + 9 * zoom, elided(self.canvas, caption, type, area.width), type, self.palette.text
            )
            y += 20 * zoom
        y = self._points(location, Rect(area.x, y, area.width, area.bottom - y), zoom) + 4 * zoom
        room = Rect(area.x - 2, y, area.width + 4, area.bottom - y + 2)
        places = draw_chips(self.canvas, [chip for chip, _spot in contents], room, self.palette, zoom)
        self.spots += [
            spot._replace(rect=rect) for (_chip, spot), rect in zip(contents, places, strict=False)
        ]

    def _rolls(self, location: Location) -> str:
        design = self.vehicle.design
        table = design.table.get(self.look.table or "") or next(iter(design.hit_tables), None)
        rows = [row for row in table.rows if row.hits == location.id] if table else []
        return ", ".join(rolls_text(table, row.low, row.high) for row in rows[:4]) if table else ""

    def _heading(self, location: Location, area: Rect, zoom: float) -> float:
        canvas, bold, small = self.canvas, Font(13 * zoom, bold=True), Font(11 * zoom)
        rolls = elided(canvas, self._rolls(location), small, area.width)
        beside = area.width - canvas.width(rolls, small) - 5
        name = location.label
        if not self.vehicle.structure[location.id]:
            longer = _("{location} · destroyed").format(location=name)
            name = longer if canvas.width(longer, bold) <= beside else f"✕ {name}"
        spare = int(area.height / zoom - 52) // 16  # lines that the figures can do without
        if canvas.width(name, bold) <= beside or spare < 1:
            lines, rolls_line = [abridged(canvas, name, bold, max(beside, area.width * 0.45))], 0
            rolls = elided(canvas, rolls, small, area.width - canvas.width(lines[0], bold) - 4)
        else:
            first, *rest = wrapped(canvas, name, bold, area.width) if spare > 3 and " " in name else [name]
            lines = [abridged(canvas, each, bold, area.width) for each in (first, " ".join(rest)) if each]
            fits = canvas.width(lines[-1], bold) <= beside
            rolls_line = len(lines) - fits
        for number, line in enumerate(lines):
            canvas.text(area.x, area.y + (8 + 16 * number) * zoom, line, bold, self.palette.text)
        canvas.text(
            area.right, area.y + (8 + 16 * rolls_line) * zoom, rolls, small, self.palette.dim, "right"
        )
        return area.y + (18 + 16 * rolls_line) * zoom

    def _points(self, location: Location, area: Rect, zoom: float) -> float:
        canvas, palette = self.canvas, self.palette
        rows = (
            (pgettext("armour", "A"), self.vehicle.armour[location.id], location.armour, palette.armour),
            (
                pgettext("structure", "S"),
                self.vehicle.structure[location.id],
                location.structure,
                palette.structure,
            ),
        )
        small, bold, y = Font(11 * zoom), Font(12 * zoom, bold=True), area.y
        if self.look.ticks and sum(ticks_height(row[2], area.width - 28) for row in rows) <= area.height:
            for letter, left, whole, _colour in rows:
                canvas.text(area.x, y + 6, f"{letter} {whole}", Font(9), palette.text)
                y = draw_ticks(canvas, whole, whole - left, area.x + 28, y, area.width - 28)
            return y
        self.unticked.append(location)
        if area.height < 28 * zoom:
            if area.height >= 10 * zoom:
                text = "  ".join(f"{letter} {left}" for letter, left, _whole, _colour in rows)
                canvas.text(area.x, y + 6 * zoom, elided(canvas, text, bold, area.width), bold, palette.text)
            return area.bottom
        figures = max(
            canvas.width(f"{max(left, whole)}/{whole}", bold) for _letter, left, whole, _colour in rows
        )
        for letter, left, whole, colour in rows:
            middle = y + 8 * zoom
            canvas.text(area.x, middle, letter, small, palette.dim)
            bar = Rect(area.x + 13 * zoom, middle - 3.5 * zoom, area.width - figures - 18 * zoom, 7 * zoom)
            if bar.width > 10 and not self.look.ticks:
                canvas.box(bar, 3.5, palette.track)
                if left and whole:
                    canvas.box(bar._replace(width=max(4, bar.width * min(1, left / whole))), 3.5, colour)
            text = f"{left}/{whole}" if figures < area.width - 10 * zoom else str(left)
            canvas.text(
                area.right, middle, elided(canvas, text, bold, area.width - 8), bold, palette.text, "right"
            )
            y += 16 * zoom
        return y

    def _contents(self, location: Location) -> list[tuple[Chip, Spot]]:
        """People first: if chips are left out, it should not be theirs."""
        vehicle, nowhere = self.vehicle, Rect(0, 0, 0, 0)
        contents = []
        for item in vehicle.design.items_in(location.id):
            chip = Chip(*item_tag(vehicle, item), struck=vehicle.degree[item.id] == DESTROYED)
            spot = Spot("item", item.id, location.id, nowhere)
            if item.kind == "seat" and not self.look.seats:
                if person := self.crew.get(item.id):
                    chip, spot = Chip(*person.tag), spot._replace(kind="person", id=person.id)
                    is_bare_name = not chip.text[-1].isdigit() and chip.tone == "plain"
                    if is_bare_name and item.role in ("driver", "gunner"):
                        chip = chip._replace(text=f"{chip.text} · {_(terms.ROLES[item.role])}")
                elif not chip.struck:
                    chip = Chip(_("Empty seat"), "dim")
            if item.id == self.look.chosen_item:
                chip = chip._replace(tone="accent")
            contents.append((chip, spot))
        return sorted(contents, key=lambda pair: pair[1].kind != "person")


def _inside(shape: Shape, rect: Rect, zoom: float) -> Rect:
    """The part of a location that its corners leave free."""
    across, top = {
        "nose": (rect.width * 0.13, min(rect.height * 0.16, rect.width * 0.08)),
        "bow": (rect.width * 0.24, rect.height * 0.36),
        "round": (min(rect.width, rect.height) * 0.075, min(rect.width, rect.height) * 0.11),
        "tail": (min(rect.width, rect.height) * 0.1, 7.0),
    }.get(shape, (0.0, 0.0))
    margin = 7 if min(rect.width, rect.height * 1.3) > 90 else 4
    across, top = max(margin, across, (rect.width - 290 * zoom) / 2), max(margin, top)
    return Rect(rect.x + across, rect.y + top, rect.width - 2 * across, rect.height - top - margin)
