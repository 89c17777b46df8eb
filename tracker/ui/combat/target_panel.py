"""The target: its name, its figures, its schematic, and what waits to be dealt with."""

from collections.abc import Callable
from functools import partial
from itertools import chain, islice

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QWidget

from tracker.drawing.canvas import Font
from tracker.drawing.qt_canvas import QtCanvas
from tracker.model.actions import Action, Done, Wreck, spelt
from tracker.model.combatants import Override
from tracker.model.facts import Exploded, Spilled, Struck
from tracker.model.performance import performance
from tracker.model.state import State
from tracker.rules.perform import Step
from tracker.text import terms
from tracker.text.language import _, dotted, labelled, signed
from tracker.text.names import Names
from tracker.text.reminders import reminder_text
from tracker.text.status import explain_figure
from tracker.ui.combat.session import Session
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import (
    ActionButton,
    Button,
    ElidedLabel,
    Label,
    column,
    empty_state,
    frame,
    plain_tip,
    row,
    scrolled,
)
from tracker.ui.widgets.schematic_view import SchematicView

_DERIVED: tuple[Override, ...] = ("max_speed", "handling", "range")
_MOST_ALERTS = 30
Alert = tuple[str, str, str, Action]  # a title, a second line, a button, and what it does


class Figure(Button):
    """A number with its name above it. A click sets it."""

    def __init__(self, name: str, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click, "flat", name)
        self.name, self.value, self.whole = name, "", ""
        self._small, self._large = Font(theme.px(11)), Font(theme.px(18), bold=True)

    def show_value(self, value: int, designed: int, why: str = "") -> None:
        whole = _("of {whole}").format(whole=signed(designed)) if value != designed else ""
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


def wreck_offers(step: Step) -> list[Alert]:
    """After a blast that went past the structure, or a blow that left none anywhere."""
    facts = [event.fact for event in step.events]
    offers: list[Alert] = []
    for id in dict.fromkeys(each.vehicle for each in facts if isinstance(each, Struck)):
        vehicle = step.state.vehicles[id]
        lost = sum(each.overflow for each in facts if isinstance(each, Struck) and each.vehicle == id)
        lost -= sum(each.amount for each in facts if isinstance(each, Spilled) and each.vehicle == id)
        left = sum(vehicle.structure.values())
        blasted = lost and any(isinstance(each, Exploded) and each.vehicle == id for each in facts)
        if not vehicle.wreck and (blasted or not left):
            title = _("{name}: {amount} damage overflowed").format(name=vehicle.label, amount=lost)
            detail = _("Structure left in the whole vehicle: {left}. It is a wreck if you say so.").format(
                left=left
            )
            offers.append((title, detail, _("Declare a wreck"), Wreck(id)))
    return offers


def reminder_alerts(state: State) -> list[Alert]:
    names, shown = Names(state), list(islice(chain.from_iterable(state.reminder_runs), _MOST_ALERTS))
    numbers = [
        sum(each.ref == reminder.ref for each in shown[: index + 1]) for index, reminder in enumerate(shown)
    ]
    return [
        (*reminder_text(each, names), _("Done"), Done(**spelt(each.ref), number=number))
        for each, number in zip(shown, numbers, strict=True)
    ]


class TargetPanel(QFrame):
    def __init__(
        self, session: Session, set_figure: Callable[[str], object], add: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._session = session
        self.name, self.note = ElidedLabel(rank="title"), ElidedLabel(rank="small", tone="dim")
        self.figures = {
            id: Figure(_(terms.FIGURES[id]), partial(set_figure, id)) for id in ("speed", *_DERIVED)
        }
        self.schematic = SchematicView()
        self.alerts: list[Alert] = []
        self._alert_rows = column(spacing=4)
        self._alert_area = scrolled(self._alert_rows)
        self._alert_area.hide()
        header = row((column(self.name, self.note, spacing=0), 1), *self.figures.values(), spacing=4)
        self._view = frame(column(header, (self.schematic, 1), spacing=4), "bare")
        advice = _(
            "Add vehicles from your designs or from the fleet, then start the combat when the evening comes."
        )
        self._empty = empty_state(_("No vehicle yet"), advice, Button(_("Add vehicles…"), add, "primary"))
        self.setLayout(column((self._view, 1), (self._empty, 1), self._alert_area, margin=10, spacing=4))

    def refresh(self) -> None:
        state, vehicle = self._session.state, self._session.target
        self.schematic.show_vehicle(vehicle, state)
        self._view.setVisible(vehicle is not None)
        self._empty.setVisible(vehicle is None)
        if vehicle:
            self.name.say(
                f"{vehicle.label} ✕" if vehicle.wreck else vehicle.label, "bad" if vehicle.wreck else "plain"
            )
            design, now = vehicle.design, performance(vehicle, state.ruleset)
            self.note.setText(
                dotted(
                    _("Wreck") if vehicle.wreck else "",
                    _("In reserve") if vehicle.reserve else "",
                    design.note or design.name,
                    labelled(_("Repair kits"), vehicle.kits) if vehicle.kits else "",
                )
            )
            self.figures["speed"].show_value(vehicle.speed, vehicle.speed)
            for id in _DERIVED:
                self.figures[id].show_value(
                    getattr(now, id), getattr(design, id), explain_figure(vehicle, state.ruleset, id)
                )
        alerts = [
            *wreck_offers(
                self._session.combat.steps[self._session.shown_index - bool(self._session.pending)]
            ),
            *reminder_alerts(state),
        ]
        if alerts != self.alerts:
            self._show_alerts(alerts)

    def _show_alerts(self, alerts: list[Alert]) -> None:
        self.alerts = alerts
        for old in self._alert_area.findChildren(QWidget, "alert"):
            self._alert_rows.removeWidget(old)
            old.hide()
            old.deleteLater()
        height = theme.px(46)
        for title, detail, verb, action in alerts:
            texts = column(ElidedLabel(title, "strong"), Label(detail, "small", "dim", wrap=True), spacing=0)
            layout = row(
                (texts, 1), ActionButton(verb, partial(self._session.do, action), name=labelled(verb, title))
            )
            layout.setContentsMargins(10, 3, 8, 3)
            alert = frame(layout, "alert")
            alert.setMinimumHeight(height)
            self._alert_rows.addWidget(alert)
            alert.show()
        self._fit_alerts()
        self._alert_area.setVisible(bool(alerts))

    def _fit_alerts(self) -> None:
        """Two and a half at most, so that a cut one shows that there are more."""
        wanted = self._alert_rows.totalHeightForWidth(self.width() - 20)
        self._alert_area.setFixedHeight(max(0, min(wanted, theme.px(124))))

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._fit_alerts()
