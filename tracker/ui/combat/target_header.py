"""The target's name, its figures and its conditions. A click on a figure sets it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.drawing.canvas import Canvas, Font
from tracker.drawing.chips import Chip, draw_chips
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.combatants import Combatant, Override, Person, Vehicle
from tracker.model.design import Design
from tracker.model.performance import performance
from tracker.model.rect import Rect
from tracker.model.state import State
from tracker.text.fields import field_label, field_name
from tracker.text.language import _, dotted, labelled, signed
from tracker.text.status import Tag, explain_figure, person_tags, status_tags, whereabouts
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, plain_tip, row
from tracker.ui.widgets.fields import Mistyped, number_field
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.painted import Painted

_DERIVED: tuple[Override, ...] = ("max_speed", "handling", "range")
_OF_PEOPLE = ("hp", "endurance", "skill")


class Figure(Button):
    """A number with its name above it. A click sets it."""

    def __init__(self, name: str, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click, "flat", name)
        self.name, self.value, self.whole = name, "", ""
        self._small, self._large = Font(theme.px(11)), Font(theme.px(18), bold=True)

    def show_value(self, value: int, designed: int, why: str = "") -> None:
        whole = _("of {whole}") if designed > max(0, value) else _("was {whole}")
        whole = whole.format(whole=signed(designed)) if value != designed else ""
        self.setToolTip(plain_tip("\n".join(filter(None, (why, _("Click to set it."))))))
        if (signed(value), whole) != (self.value, self.whole):
            self.value, self.whole = signed(value), whole
            self.setAccessibleName(labelled(self.name, f"{self.value} {whole}"))
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        width = QtCanvas().width
        figures = width(self.value, self._large) + width(f" {self.whole}", self._small)
        return QSize(int(max(figures, width(self.name, self._small))) + 14, theme.px(42))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        palette, px = theme.palette, theme.px
        with QPainter(self) as painter:
            canvas = QtCanvas(painter)
            canvas.text(5, px(10), self.name, self._small, palette.dim)
            canvas.text(5, px(28), self.value, self._large, palette.warn if self.whole else palette.text)
            canvas.text(
                9 + canvas.width(self.value, self._large), px(31), self.whole, self._small, palette.dim
            )


class TargetHeader(QWidget):
    speed_typed = Signal(int)
    settled = Signal()

    def __init__(self, set_figure: Callable[[str], object]) -> None:
        super().__init__()
        self.name, self.note = ElidedLabel(rank="title"), ElidedLabel(rank="small", tone="dim")
        self.tags: list[Tag] = []
        self._tag_strip = Painted(_("Conditions"), self._draw_tags)
        self._tag_strip.setFixedHeight(theme.px(21))
        self.speed = number_field(_("Speed")).narrow(62)
        self.speed.setProperty("rank", "figure")
        self.speed.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.speed.setToolTip(plain_tip(_("Type a speed, then Enter (S).")))
        self.speed.editingFinished.connect(self._commit_speed)
        self._speed_box = frame(column(Label(_("Speed"), "small", "dim"), self.speed, spacing=0), "bare")
        self.figures = {
            id: Figure(
                field_label(id, Design) if id == "range" else field_name(id, Person), partial(set_figure, id)
            )
            for id in (*_DERIVED, "shield", *_OF_PEOPLE)
        }
        top = row(
            (column(self.name, self.note, spacing=0), 1), self._speed_box, *self.figures.values(), spacing=4
        )
        self.setLayout(column(top, self._tag_strip, spacing=2))
        self.setFixedHeight(theme.px(67))

    def show_target(self, state: State, target: Combatant) -> None:
        is_gone = target.wreck if isinstance(target, Vehicle) else target.down
        self.name.say(f"{target.label} ✕" if is_gone else target.label, "bad" if is_gone else "plain")
        self._speed_box.setVisible(isinstance(target, Vehicle))
        shown = self._vehicle(state, target) if isinstance(target, Vehicle) else self._person(state, target)
        for id, figure in self.figures.items():
            figure.setVisible(id in shown)
        tags = status_tags(state, target) if isinstance(target, Vehicle) else person_tags(state, target)
        if tags != self.tags:
            self.tags = tags
            self._tag_strip.setToolTip(plain_tip("\n".join(text for text, _tone in tags)))
            self._tag_strip.update()

    def _vehicle(self, state: State, vehicle: Vehicle) -> list[str]:
        design, now = vehicle.design, performance(vehicle, state.ruleset)
        leader = state.vehicles.get(vehicle.leader or "")
        self.note.setText(
            dotted(
                _("keeps pace with {leader}").format(leader=leader.label) if leader else "",
                design.note or design.name,
                labelled(_("Repair kits"), vehicle.kits) if vehicle.kits else "",
            )
        )
        self.speed.set(vehicle.speed)
        for id in _DERIVED:
            self.figures[id].show_value(
                getattr(now, id), getattr(design, id), explain_figure(vehicle, state.ruleset, id)
            )
        if vehicle.shield is not None:
            self.figures["shield"].show_value(
                vehicle.shield, design.shield, labelled(_("Recharge"), design.recharge)
            )
            return ["max_speed", "handling", "shield"]
        return [*_DERIVED] if design.range else ["max_speed", "handling"]

    def _person(self, state: State, person: Person) -> list[str]:
        sheet = _("a player keeps the sheet") if person.hp is None else ""
        self.note.setText(dotted(whereabouts(state, person), sheet, *(each.label for each in person.weapons)))
        values = {id: getattr(person, id) for id in _OF_PEOPLE if getattr(person, id) is not None}
        for id, value in values.items():
            self.figures[id].show_value(value, person.max_hp or value if id == "hp" else value)
        return list(values)

    def _draw_tags(self, canvas: Canvas, area: Rect) -> None:
        draw_chips(canvas, [Chip(*tag) for tag in self.tags], area.inset(1, 0.5), theme.palette, theme.zoom)

    def type_speed(self) -> None:
        if self.speed.isVisible():
            self.speed.setFocus(Qt.FocusReason.ShortcutFocusReason)
            self.speed.selectAll()

    def _commit_speed(self) -> None:
        if self.speed.isModified():
            with suppress(Mistyped):
                speed = self.speed.value()
                self.speed.setModified(False)
                self.speed_typed.emit(speed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in the speed only commits it, and Esc drops it."""
        if event.key() == Qt.Key.Key_Escape:
            self.speed.setModified(False)
            self.settled.emit()
        elif event.key() not in ENTER:
            event.ignore()
        elif self.speed.property("tone") != "bad":
            self.settled.emit()
