"""A design's totals against its limits, as bars."""

from math import ceil
from typing import NamedTuple

from tracker.drawing.canvas import Canvas, Font, elided
from tracker.model.construction import spaces_used, total_of
from tracker.model.design import Design, Location
from tracker.model.rect import Rect
from tracker.model.ruleset import Ruleset
from tracker.text.language import _, dotted, labelled
from tracker.text.measure_words import measure_name, total_text
from tracker.ui.widgets import theme
from tracker.ui.widgets.painted import Painted


class Bar(NamedTuple):
    name: str
    text: str
    used: float
    limit: float | None


def bars_of(design: Design, ruleset: Ruleset, location: Location | None) -> list[Bar]:
    """One for each measure, and one for the selected location's spaces if it has a capacity."""
    bars = [
        Bar(
            measure_name(ruleset, each),
            total_text(design, each),
            total_of(design, each),
            design.limits.get(each.id),
        )
        for each in ruleset.measures
    ]
    if location and location.capacity is not None:
        used = spaces_used(design, location.id)
        bars.append(
            Bar(
                labelled(location.label, _("Spaces").lower()),
                f"{used} / {location.capacity}",
                used,
                location.capacity,
            )
        )
    return bars


class Budget(Painted):
    _ACROSS = 3

    def __init__(self) -> None:
        super().__init__(_("Totals"), self._draw_bars)
        self.bars: list[Bar] = []

    def show_bars(self, bars: list[Bar]) -> None:
        self.bars = bars
        self.setAccessibleDescription(dotted(*(labelled(each.name, each.text) for each in bars)))
        self.setFixedHeight(theme.px(34) * ceil(len(bars) / self._ACROSS))
        self.setVisible(bool(bars))
        self.update()

    def _draw_bars(self, canvas: Canvas, area: Rect) -> None:
        palette, across, font = (
            theme.palette,
            min(len(self.bars), self._ACROSS),
            Font(theme.px(12), bold=True),
        )
        for number, bar in enumerate(self.bars):
            line, part = divmod(number, across)
            cell = Rect(
                part * (area.width + 14) / across,
                line * theme.px(34),
                (area.width + 14) / across - 14,
                theme.px(34),
            )
            is_over, y = bar.limit is not None and bar.used > bar.limit, cell.y + theme.px(9)
            canvas.text(
                cell.x,
                y,
                elided(canvas, bar.name, font, cell.width - canvas.width(bar.text, font) - 6),
                font,
                palette.dim,
            )
            canvas.text(cell.right, y, bar.text, font, palette.bad if is_over else palette.text, "right")
            if bar.limit and bar.limit > 0:
                track = Rect(cell.x, cell.y + theme.px(20), cell.width, theme.px(7))
                canvas.box(track, 3, palette.track)
                canvas.box(
                    track._replace(width=track.width * min(1, max(0, bar.used / bar.limit))),
                    3,
                    palette.bad if is_over else palette.good,
                )
