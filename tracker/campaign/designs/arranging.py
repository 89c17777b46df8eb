"""Placing locations on the drawing's grid."""

from itertools import combinations

from msgspec.structs import replace

from tracker.campaign.designs.drafting import add_location, mirrored_name, with_location
from tracker.model.boxes import body_of, bounds_of, boxes_of, is_panel_name, panel_box
from tracker.model.design import Box, Design, Location
from tracker.model.refusal import Refused
from tracker.model.ruleset import BLOWN_TYRE
from tracker.model.tables import Row, Table
from tracker.text.language import _

SMALLEST = 2
_NEW = 8, 7


def _with_boxes(design: Design, boxes: dict[str, Box]) -> Design:
    return replace(design, locations=tuple(replace(each, box=boxes[each.id]) for each in design.locations))


def drawn(design: Design) -> Design:
    """With every location's place written down."""
    return _with_boxes(design, boxes_of(design))


def placed(design: Design, id: str, box: Box) -> Design:
    """A box past the top or the left edge pushes the whole drawing back onto the grid."""
    boxes = boxes_of(design) | {id: box}
    if box == design.location[id].box:
        return design
    corner = bounds_of(boxes)
    across, down = min(0, int(corner.x)), min(0, int(corner.y))
    return _with_boxes(
        design, {id: replace(each, x=each.x - across, y=each.y - down) for id, each in boxes.items()}
    )


def _overlap(one: Box, other: Box) -> bool:
    across = one.x < other.x + other.width and other.x < one.x + one.width
    return across and one.y < other.y + other.height and other.y < one.y + one.height


def overlapping(design: Design) -> list[tuple[str, str]]:
    pairs = combinations(boxes_of(design).items(), 2)
    return [(one, other) for (one, box), (other, beside) in pairs if _overlap(box, beside)]


def free_box(design: Design) -> Box:
    """The first gap in the drawing; failing that, behind it, or beside it once it is very long."""
    boxes = boxes_of(design)
    bounds = bounds_of(boxes)
    left, top, right, bottom = (int(edge) for edge in (bounds.x, bounds.y, bounds.right, bounds.bottom))
    gaps = (
        Box(x, y, *_NEW) for y in range(top, bottom - _NEW[1] + 1) for x in range(left, right - _NEW[0] + 1)
    )
    outside = (
        Box((left + right - _NEW[0]) // 2, bottom, *_NEW)
        if bounds.height < 2.5 * bounds.width
        else Box(right, top, *_NEW)
    )
    return next((gap for gap in gaps if not any(_overlap(gap, each) for each in boxes.values())), outside)


def wheel_box(design: Design, corner: int) -> Box:
    """Beside the body: front left, front right, rear left or rear right."""
    body = bounds_of(body_of(boxes_of(design)))
    x = body.right if corner % 2 else body.x - 3
    return Box(int(x), int(body.y + body.height * (0.7 if corner > 1 else 0.13)), 3, 6, "wheel")


def mirror_box(design: Design, id: str, twin: str | None) -> Box:
    """The same box across the middle of the rest of the vehicle."""
    boxes = boxes_of(design)
    box = boxes[id]
    rest = bounds_of({key: each for key, each in boxes.items() if key not in (id, twin)} or boxes)
    image = replace(box, x=int(2 * rest.x + rest.width) - box.x - box.width)
    if _overlap(box, image):
        raise Refused("This location lies on the middle line. Move it to one side to mirror it.")
    return image


def dragged(box: Box, across: int, down: int, grip: tuple[int, int]) -> Box:
    """A grip of (0, 0) moves the box; -1 or 1 on an axis pulls that edge."""
    if grip == (0, 0):
        return replace(box, x=box.x + across, y=box.y + down)
    width, height = max(SMALLEST, box.width + grip[0] * across), max(SMALLEST, box.height + grip[1] * down)
    x = box.x + (box.width - width if grip[0] < 0 else 0)
    return Box(x, box.y + (box.height - height if grip[1] < 0 else 0), width, height, box.shape)


def with_wheels(design: Design) -> Design:
    """Adds four wheels, each a location that holds nothing."""
    names = _("Front left wheel"), _("Front right wheel"), _("Rear left wheel"), _("Rear right wheel")
    empty = Table("d2", (Row(1, 2, None),))
    for corner, name in enumerate(names):
        design = add_location(design, name, Box(0, 0, 1, 1, "wheel"), armour=2, structure=4)
        id = design.locations[-1].id
        design = placed(
            with_location(design, id, internal_table=empty, when_destroyed=BLOWN_TYRE),
            id,
            wheel_box(design, corner),
        )
    return design


def twin_of(design: Design, source: Location) -> Location | None:
    name = mirrored_name(source.label)
    return next((each for each in design.locations if each.label == name and each.id != source.id), None)


def mirrored(design: Design, source: Location) -> Design:
    """Makes a twin on the other side, or brings the twin that is there into line."""
    twin = twin_of(design, source)
    box = mirror_box(design, source.id, twin.id if twin else None)
    if not twin:
        design = add_location(design, mirrored_name(source.label), design.location[source.id].box or box)
    id = twin.id if twin else design.locations[-1].id
    spill = source.spills_to if source.spills_to != id else None
    design = with_location(design, id, armour=source.armour, structure=source.structure, spills_to=spill)
    return placed(design, id, box)


def as_panel(design: Design, id: str) -> Design:
    """Moves a location out of the body, to a panel beside it."""
    return placed(design, id, panel_box({key: box for key, box in boxes_of(design).items() if key != id}))


def with_panels(design: Design) -> Design:
    """Adds a roof and an underside."""
    for name in (_("Roof"), _("Underside")):
        design = add_location(design, name, Box(0, 0, 1, 1, "panel"))
        design = as_panel(design, design.locations[-1].id)
    return design


def renamed(design: Design, id: str, name: str) -> Design:
    """Renames a location. One that becomes a roof or an underside moves beside the body."""
    becomes_panel = (
        is_panel_name(name) and boxes_of(design)[id].shape != "panel" and len(design.locations) > 2
    )
    design = with_location(design, id, name=name)
    return as_panel(drawn(design), id) if becomes_panel else design
