"""The target's name, and those of its figures that have changed or matter now."""

from contextlib import suppress
from itertools import zip_longest

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.drawing.canvas import Canvas, Font
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.combatants import Combatant, Override, Person, Vehicle
from tracker.model.design import Design
from tracker.model.performance import performance
from tracker.model.rect import Rect
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.text.fields import field_info, field_name
from tracker.text.game_words import figure_name, speed_label, speed_unit
from tracker.text.language import _, dotted, labelled, signed
from tracker.text.status import explain_figure, sheet_text, whereabouts
from tracker.ui.combat.condition_menus import orders_for
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import ElidedLabel, Label, column, frame, plain_tip, row
from tracker.ui.widgets.fields import Choice, Mistyped
from tracker.ui.widgets.game_fields import SpeedField
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.painted import Painted

_DERIVED: tuple[Override, ...] = ("max_speed", "handling", "range")


class FigureLabel(Painted):
    """“Top speed 117 km/h, was 130”, with the number in large type. Its tooltip says why."""

    def __init__(self) -> None:
        super().__init__("", self._paint)
        self._fonts = Font(theme.px(12.5)), Font(theme.px(17), bold=True), Font(theme.px(12.5))
        self.parts, self._is_changed = ("", "", ""), False
        self.setFixedHeight(theme.px(21))

    def show_value(self, name: str, value: int, whole: int, unit: str, why: str, *, is_brief: bool) -> None:
        was = "" if value == whole or is_brief else _("was {whole}").format(whole=signed(whole))
        after = ", ".join(filter(None, (unit, was)))
        self.parts, self._is_changed = (
            (f"{name} ", signed(value), f" {after}" if after else ""),
            value != whole,
        )
        self.setAccessibleName("".join(self.parts))
        self.setToolTip(plain_tip(why))
        self.setFixedWidth(int(sum(map(QtCanvas().width, self.parts, self._fonts))) + 2)
        self.update()

    def _paint(self, canvas: Canvas, area: Rect) -> None:
        palette, x = theme.palette, 0.0
        inks = palette.dim, palette.warn if self._is_changed else palette.text, palette.dim
        for text, font, ink, drop in zip(self.parts, self._fonts, inks, (1.5, 0, 1.5), strict=True):
            canvas.text(x, area.centre[1] + drop, text, font, ink)
            x += canvas.width(text, font)


class TargetHeader(QWidget):
    speed_typed = Signal(int)
    orders_chosen = Signal(str)
    settled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.name, self.note = ElidedLabel(rank="title"), ElidedLabel(tone="dim")
        self.speed = SpeedField(_("Speed"), Ruleset())
        self.speed.narrow(58)
        self.speed.setProperty("rank", "figure")
        self.speed.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.speed.setToolTip(plain_tip(_("Type a speed, then Enter (S).")))
        self.speed.editingFinished.connect(self._commit_speed)
        self._speed_label = Label("", "small", "dim")
        self._speed_box = frame(column(self._speed_label, self.speed, spacing=0), "bare")
        self.orders = Choice[str](field_name("orders")).on_pick(
            lambda: self.orders_chosen.emit(self.orders.value())
        )
        self.orders.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.orders.setMinimumWidth(theme.px(140))
        self._orders_box = frame(
            column(Label(field_name("orders"), "small", "dim"), self.orders, spacing=0), "bare"
        )
        self.figures = [FigureLabel() for _figure in (*_DERIVED, "shield")]
        lines = (row(1, *self.figures[start::2], spacing=12) for start in (0, 1))
        names = column(self.name, self.note, spacing=0)
        self.setLayout(
            row((names, 1), column(*lines, 1, spacing=0), self._orders_box, self._speed_box, spacing=12)
        )
        self.setContentsMargins(6, 0, 6, 0)
        self.setFixedHeight(theme.px(46))

    def show_target(self, state: State, target: Combatant, *, road: bool, turns: bool, details: bool) -> None:
        is_gone = target.wreck if isinstance(target, Vehicle) else target.down
        self.name.say(f"{target.label} ✕" if is_gone else target.label, "bad" if is_gone else "plain")
        self._speed_box.setVisible(isinstance(target, Vehicle) and road)
        has_orders = (
            road and turns and target.side in ("enemies", "allies") and target.ref in state.order.places
        )
        self._orders_box.setVisible(has_orders)
        if has_orders:
            self.orders.offer(orders_for(state, target), target.orders or "hold")
        shown = (
            self._vehicle(state, target, details, has_orders)
            if isinstance(target, Vehicle)
            else self._person(state, target)
        )
        shown = shown[-2:] if has_orders else shown
        for label, figure in zip_longest(self.figures, shown):
            label.setVisible(figure is not None)
            if figure:
                label.show_value(*figure, is_brief=has_orders or len(shown) > 2)  # room for the name

    def name_the_target(self, target: Combatant) -> None:
        """Says that the one who is drawn is only the subject of the open beat."""
        self.note.setText(_("The target is still {name}.").format(name=target.label))

    def _vehicle(
        self, state: State, vehicle: Vehicle, details: bool, is_narrow: bool
    ) -> list[tuple[str, int, int, str, str]]:
        design, now = vehicle.design, performance(vehicle, state.ruleset)
        leader = state.vehicles.get(vehicle.leader or "")
        pace = _("keeps pace") if leader and not vehicle.wreck and now.max_speed >= leader.speed else ""
        self.note.setText(dotted(design.note or (design.name if design.name != vehicle.label else ""), pace))
        self.speed.ruleset = ruleset = state.ruleset
        self._speed_label.setText(speed_label(ruleset))
        self.speed.set(vehicle.speed)
        shown = [
            (
                figure_name(ruleset, id, Design),
                in_units(getattr(now, id)),
                in_units(getattr(design, id)),
                speed_unit(ruleset) if id == "max_speed" else field_info(id, Design).unit,
                explain_figure(vehicle, state.ruleset, id),
            )
            for id in _DERIVED
            if not (is_narrow and id == "range")  # with room for one column, the fuel matters least
            if ruleset.has_figure(id, "vehicle") and (details or getattr(now, id) != getattr(design, id))
            for in_units in [ruleset.options.units.shown if id == "max_speed" else int]
        ]
        if vehicle.shield is not None:
            shown.append(
                (_("Shield"), vehicle.shield, design.shield, "", labelled(_("Recharge"), design.recharge))
            )
        return shown

    def _person(self, state: State, person: Person) -> list[tuple[str, int, int, str, str]]:
        ruleset = state.ruleset
        sheet = sheet_text(ruleset, person) if person.hp is None or ruleset.options.harm else ""
        self.note.setText(dotted(whereabouts(state, person), sheet, *(each.label for each in person.weapons)))
        if person.hp is None or ruleset.options.harm:
            return []
        why = (
            labelled(figure_name(ruleset, "endurance", Person), person.endurance)
            if ruleset.has_figure("endurance", "person")
            else ""
        )
        return [(figure_name(ruleset, "hp", Person), person.hp, person.max_hp or person.hp, "", why)]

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
