"""The record sheet. Its tables come from the design and from the ruleset."""

from collections.abc import Callable, Sequence
from math import ceil
from pathlib import Path

from tracker.drawing.canvas import Font, Rect
from tracker.drawing.layout import frame_of
from tracker.drawing.pages import BODY, BOLD, Pages, pdf_pages
from tracker.drawing.palette import PAPER
from tracker.drawing.schematic import Look, Schematic, rolls_text
from tracker.drawing.ticks import box_value, draw_ticks, ticks_height
from tracker.files.disk import replacing
from tracker.model.combatants import Vehicle, default_crew
from tracker.model.design import DESTROYED, Design, Item
from tracker.model.performance import performance
from tracker.model.ruleset import Ruleset
from tracker.model.tables import Table
from tracker.text import terms
from tracker.text.language import _, dotted, labelled, signed
from tracker.text.names import criticals
from tracker.text.rule_summary import rules_for
from tracker.text.rulebook import MARKS
from tracker.text.status import condition_tags, item_details

_SMALL = Font(10)


def write_sheet(vehicle: Vehicle, ruleset: Ruleset, path: Path, paper: str) -> None:
    with replacing(path) as scratch, pdf_pages(scratch, paper, vehicle.label) as pages:
        draw_sheet(pages, vehicle, ruleset)


def draw_sheet(pages: Pages, vehicle: Vehicle, ruleset: Ruleset) -> None:
    design = vehicle.design
    _figures(pages, vehicle, ruleset)
    height = 370 if len(design.locations) <= 8 else 700
    frame = frame_of(design, Rect(0, pages.y + 8, pages.width, height), stretch=1.9)
    drawn = Schematic(pages.canvas, vehicle, Look(PAPER, 0.9, ticks=True, seats=True)).draw(frame)
    pages.y += height + 12
    if drawn.unticked:
        pages.heading(_("Armour and structure"))
    for each in drawn.unticked:
        pages.room(60)
        pages.paragraph(each.label, BOLD)
        _ticked(pages, "", _("Armour"), each.armour, vehicle.armour[each.id])
        _ticked(pages, "", _("Structure"), each.structure, vehicle.structure[each.id])
    for table in design.hit_tables:
        _table(pages, labelled(_("Hit table"), table.label), table, lambda id: design.location[id].label)
    if ruleset.options.critical_by != "percent":
        _table(
            pages, _("Critical check"), ruleset.options.critical_check, lambda count: criticals(int(count))
        )
    internal = [(_("Internal table"), design.internal_table)]
    internal += [
        (labelled(_("Internal table"), each.label), each.internal_table) for each in design.locations
    ]
    for title, own in internal:
        if own:
            _table(pages, title, own, lambda id: design.item[id].label)
    if design.equipment:
        pages.heading(_("Equipment, with its degrees of damage"))
    for item in sorted(design.equipment, key=lambda each: list(terms.KINDS).index(each.kind)):
        _item(pages, vehicle, item)
    _crew(pages, design)
    _effects(pages, vehicle, ruleset)


def _figures(pages: Pages, vehicle: Vehicle, ruleset: Ruleset) -> None:
    design, now = vehicle.design, performance(vehicle, ruleset)
    pages.paragraph(vehicle.label, Font(20, bold=True))
    if design.note:
        pages.paragraph(design.note)

    def of(figure: str, unit: str = "") -> str:
        whole = getattr(design, figure)
        left = getattr(now, figure, whole)
        return labelled(
            _(terms.FIGURES[figure]), signed(left) + (f"/{signed(whole)}" if left != whole else "") + unit
        )

    figures = of("max_speed", " km/h"), of("handling"), of("deceleration"), of("range", " km")
    pages.paragraph("  ·  ".join([*figures, labelled(_("Repair kits"), vehicle.kits)]), Font(10, bold=True))
    if design.shield:
        recharge = labelled(_("Recharge"), design.recharge)
        _ticked(pages, recharge, _("Shield"), design.shield, min(design.shield, vehicle.shield or 0))
    if vehicle.conditions:
        pages.paragraph(dotted(*(text for text, _tone in condition_tags(ruleset, vehicle))))


def _ticked(pages: Pages, name: str, figure: str, whole: int, left: int) -> None:
    value = box_value(whole)
    count, width = ceil(whole / value), pages.width * 0.52
    text = f"{figure} {left}/{whole}"
    if value > 1:
        text += " " + _("(a box is {value})").format(value=value)
    top = pages.row([(name, 0.26, BOLD), (text, 0.22, _SMALL)], ticks_height(count, width))
    draw_ticks(pages.canvas, count, count - ceil(left / value), pages.width * 0.48, top + 1, width)


def _columns(pages: Pages, entries: Sequence[tuple[str, str]], across: int = 4) -> None:
    """Read down, then across, in blocks that each fit on a page."""
    share = 0.095 if any(len(rolls) > 5 for rolls, _name in entries) else 0.065
    for start in range(0, len(entries), across * 12):
        block = entries[start : start + across * 12]
        rows = ceil(len(block) / across)
        for row in range(rows):
            pairs = (
                ((rolls, share, BOLD), (name, 1 / across - share, BODY)) for rolls, name in block[row::rows]
            )
            pages.row([cell for pair in pairs for cell in pair])


def _table(pages: Pages, title: str, table: Table, name: Callable[[str], str]) -> None:
    pages.heading(f"{title} ({table.dice})")
    rows = sorted(table.rows, key=lambda row: row.low)
    entries = [(rolls_text(table, row.low, row.high), name(row.hits) if row.hits else "—") for row in rows]
    _columns(pages, entries, 4 if all(len(name) < 40 for _rolls, name in entries) else 2)


def _item(pages: Pages, vehicle: Vehicle, item: Item) -> None:
    design = vehicle.design
    pages.room(60 if item.stock else 0)  # its boxes stay on its page
    details = item_details(item) + (f" · {design.item[item.ammo].label}" if item.ammo else "")
    top = pages.row(
        [
            (item.label, 0.26, BOLD),
            (design.location[item.location].label, 0.16, _SMALL),
            (details, 0.53, _SMALL),
        ]
    )
    if item.kind != "seat":
        draw_ticks(pages.canvas, DESTROYED, vehicle.degree[item.id], pages.width - 33, top + 2, 60)
    if item.stock:
        _ticked(pages, "", _(terms.FIGURES[item.stock_name]), item.stock, vehicle.stock[item.id])


def _crew(pages: Pages, design: Design) -> None:
    tracked = [each for each in default_crew(design, "") if each.hp]
    if tracked:
        pages.heading(_("Default crew"))
    for person in tracked:
        if person.hp:
            figures = (
                (_("Endurance"), person.endurance),
                (_("Body armour"), person.armour),
                (_("Helmet"), person.helmet),
            )
            _ticked(pages, person.label, _("Hit points"), person.hp, person.hp)
            pages.row([("", 0.26, BOLD), (" · ".join(labelled(*each) for each in figures), 0.74, _SMALL)])


def _effects(pages: Pages, vehicle: Vehicle, ruleset: Ruleset) -> None:
    pages.heading(_("Critical effects"))
    for line in rules_for(vehicle.design, ruleset):
        text = f"{line.text} [{_(MARKS[line.mark])}]" if line.mark else line.text
        pages.row([(line.label, 0.2, BOLD), (text, 0.8, _SMALL)])
