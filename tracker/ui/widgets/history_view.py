"""Beats, as whole sentences. Only those in sight are read, so any length scrolls."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea

from tracker.drawing.canvas import Font, wrapped
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.rect import Rect, around
from tracker.model.step import Step, opens_a_round
from tracker.story.beats import Beat, beats_of, since_the_players, with_misses_merged
from tracker.text.language import on_one_line
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import own_viewport

_REMEMBERED = 300
_MOST_NEWS = 30


class _Line(NamedTuple):
    step: int
    beat: Beat
    text: list[str]
    height: int


class HistoryView(QAbstractScrollArea):
    """The actions before the open one, or those after it. The scroll bar's value is the nearest in sight."""

    opened = Signal(int)

    def __init__(self, name: str, by: int) -> None:
        """`by` is -1 for the earlier actions, and 1 for the later."""
        super().__init__()
        own_viewport(self)
        self.setObjectName("bare")
        self.setAccessibleName(name)
        self.viewport().setAutoFillBackground(False)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Alt and the arrows step through it
        self._by, self._span = by, range(0)
        self._steps: Sequence[Step] = ()
        self._beats: dict[int, tuple[Step, list[Beat]]] = {}
        self._since = 0  # the first step since the players last acted
        self.places: dict[int, Rect] = {}
        self.verticalScrollBar().valueChanged.connect(self._stop_at_the_end)

    def show_steps(self, steps: Sequence[Step], current: int) -> None:
        self._since = since_the_players(steps) if steps[-1].state.order.in_progress else len(steps)
        first = int(len(steps) > 1)  # the line-up is in the cards
        span = range(first, current) if self._by < 0 else range(current + 1, len(steps))
        moved, self._steps, self._span = span != self._span, steps, span
        bar = self.verticalScrollBar()
        bar.setRange(span.start, max(span.start, span.stop - 1))
        if moved:
            bar.setValue(bar.maximum() if self._by < 0 else bar.minimum())
        self.viewport().update()

    def _told(self, index: int) -> list[Beat]:
        step = self._steps[index]
        if index not in self._beats or self._beats[index][0] is not step:
            if len(self._beats) > _REMEMBERED:
                self._beats.clear()
            self._beats[index] = step, beats_of(step)
        return self._beats[index][1]

    def _outward(self, start: int, width: int) -> Iterator[_Line]:
        """Lists the beats from that step on, away from the open one. Misses at one target share a line."""
        indexes = range(start, self._span.start - 1 if self._by < 0 else self._span.stop, self._by)
        told = ((x, beat) for x in (indexes if self._span else ()) for beat in self._told(x)[:: self._by])
        for target, run in groupby(told, lambda pair: pair[0] >= self._since and pair[1].missed):
            for group in [list(run)] if target else ([each] for each in run):
                index, (beat,) = group[0][0], with_misses_merged(each for _x, each in group[:: self._by])
                text = ("✎ " if self._steps[index].action.note else "") + beat.text[:600]
                lines = wrapped(QtCanvas(), on_one_line(text), Font(theme.px(12.5)), width - theme.px(38))
                yield _Line(index, beat, lines, theme.px(16) * len(lines) + theme.px(6))

    @property
    def _nearest(self) -> int:
        return self._span.stop - 1 if self._by < 0 else self._span.start

    def news_height(self, width: int) -> int:
        """The height of all that has happened since the players last acted."""
        lines = takewhile(lambda each: each.step >= self._since, self._outward(self._nearest, width))
        return sum(each.height for each in islice(lines, _MOST_NEWS))

    def fit(self, width: int, room: int) -> int:
        """Takes as much of the room as its beats need, and returns that height."""
        height, is_cut = 0, False
        for line in self._outward(self._nearest, width):
            if is_cut := height + line.height > room:
                break
            height += line.height
        policy = Qt.ScrollBarPolicy.ScrollBarAlwaysOn if is_cut else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.setVerticalScrollBarPolicy(policy)
        height = room if is_cut else height
        self.setFixedHeight(height)
        return height

    def paintEvent(self, _event: QPaintEvent) -> None:
        font, width, room, used = Font(theme.px(12.5)), self.width(), self.viewport().height(), 0
        self.places, palette = {}, theme.palette
        with QPainter(self.viewport()) as painter:
            canvas = QtCanvas(painter)
            for index, beat, lines, height in self._outward(self.verticalScrollBar().value(), width):
                if used and used + height > room:
                    break
                place = Rect(0, room - used - height if self._by < 0 else used, width, height)
                self.places[index] = around([place, self.places.get(index, place)])
                is_news, is_heading = (
                    index >= self._since,
                    opens_a_round(self._steps[index]) and not beat.weight,
                )
                ink = palette.text if is_heading or (is_news and beat.weight) else palette.dim
                sign = "›" if is_heading else "" if not is_news else "●" if beat.weight > 1 else "·"
                canvas.text(
                    6,
                    place.y + theme.px(11),
                    sign,
                    font,
                    palette.bad if beat.is_grave else palette.warn if beat.weight > 1 else palette.dim,
                )
                for number, line in enumerate(lines):
                    canvas.text(theme.px(22), place.y + theme.px(11 + 16 * number), line, font, ink)
                used += height

    def _stop_at_the_end(self, value: int) -> None:
        """Scrolls no further than to the farthest beat, so that the list never shows a blank."""
        if value == self._nearest or value not in self._span:
            return
        room, farthest = self.viewport().height(), None
        for index in range(self._span[:: self._by][-1], self._nearest - self._by, -self._by):
            room -= sum(each.height for each in self._lines_of(index))
            if room < 0 and farthest is not None:
                break
            farthest = index if self._told(index) or farthest is not None else None
        if farthest is not None and (value - farthest) * self._by > 0:
            self.verticalScrollBar().setValue(farthest)

    def _lines_of(self, index: int) -> Iterator[_Line]:
        lines = self._outward(index, self.width()) if self._told(index) else iter(())
        return takewhile(lambda each: each.step == index, lines)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.verticalScrollBar().setValue(
            self.verticalScrollBar().value() - round(event.angleDelta().y() / 60)
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        for index in [index for index, place in self.places.items() if place.holds(point.x(), point.y())][:1]:
            self.opened.emit(index)
