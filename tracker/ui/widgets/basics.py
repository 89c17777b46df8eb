"""Labels, buttons and layouts. In all of them a user's text stays text."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from html import escape
from typing import Generic, TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from tracker.ui.widgets import cooldown, theme
from tracker.ui.widgets.keys import ENTER

T = TypeVar("T")
# In a layout, a number is a stretch, and a pair is a widget with its stretch.
Entry = QWidget | QLayout | int | tuple[QWidget | QLayout, int]


def plain_tip(text: str) -> str:
    """Tooltips read HTML."""
    return "<qt>" + escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def no_mnemonic(text: str) -> str:
    return " ".join(text.split()).replace("&", "&&")


def set_tone(widget: QWidget, tone: str) -> None:
    _restyle(widget, "tone", tone)


def _restyle(widget: QWidget, name: str, value: str) -> None:
    if widget.property(name) != value:
        widget.setProperty(name, value)
        app = QApplication.instance()
        is_styled = isinstance(app, QApplication) and app.styleSheet()  # not while a window is being built
        if is_styled and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)


class SelfSavingEdit(QLineEdit):
    """A field that saves itself when it is left must also do so before a command, which leaves it focused."""

    flushed = Signal()


def flushing(run: Callable[[], object]) -> Callable[[], None]:
    def command() -> None:
        if isinstance(typing := QApplication.focusWidget(), SelfSavingEdit) and typing.isModified():
            typing.flushed.emit()
        run()

    return command


class Label(QLabel):
    def __init__(self, text: str = "", rank: str = "", tone: str = "plain", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("rank", rank)
        self.setProperty("tone", tone)
        self.setWordWrap(wrap)
        self.setText(text)
        if wrap:
            self.setMinimumWidth(40)  # or one long word would widen the window

    def say(self, text: str, tone: str | None = None) -> None:
        self.setText(text)
        if tone:
            set_tone(self, tone)

    def set_rank(self, rank: str) -> None:
        _restyle(self, "rank", rank)

    def tell(self, text: str, tone: str | None = None) -> None:
        """Shown only while it has something to say."""
        self.say(text, tone)
        self.setVisible(bool(text))


class ElidedLabel(Label):
    """One line that gives way to its neighbours, with the whole text in its tooltip."""

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(plain_tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(min(30, self.sizeHint().width()), self.sizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(self.rect(), int(self.alignment()), text)


@contextmanager
def one_layout(widget: QWidget) -> Iterator[None]:
    """Lays a widget out once for many changes. Qt would do it, and all its parents, for each child shown."""
    layouts = [each.layout() for each in (widget, *widget.findChildren(QWidget))]
    held = [each for each in layouts if each and each.isEnabled()]
    for each in held:
        each.setEnabled(False)
    try:
        yield
    finally:
        for each in reversed(held):
            each.setEnabled(True)
            each.activate()


def hint(text: str = "") -> Label:
    """A line of advice, small and dim."""
    return Label(text, "small", "dim", wrap=True)


class Button(QPushButton):
    """A click leaves the keyboard where it was, so that Enter still fires afterwards."""

    def __init__(
        self, text: str, on_click: Callable[[], object] | None = None, rank: str = "", name: str = ""
    ) -> None:
        super().__init__()
        self.setProperty("rank", rank)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.say(text, name)
        if on_click:
            self.clicked.connect(flushing(on_click))

    def say(self, text: str, name: str = "") -> None:
        self.setText(no_mnemonic(text))
        self.setAccessibleName(name or text)
        self.setToolTip(plain_tip(name))

    def set_rank(self, rank: str) -> None:
        _restyle(self, "rank", rank)
        self.updateGeometry()

    def with_menu(self, menu: QMenu) -> "Button":
        self.setProperty("menu", True)
        self.setMenu(menu)
        return self

    def minimumSizeHint(self) -> QSize:
        wanted = self.sizeHint()
        return QSize(min(wanted.width(), theme.px(76)), wanted.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.width() >= self.sizeHint().width():
            super().paintEvent(event)
            return
        from PySide6.QtWidgets import QStyle, QStyleOptionButton  # slow to load, and seldom needed

        option = QStyleOptionButton()
        self.initStyleOption(option)
        flags = Qt.TextFlag.TextShowMnemonic
        option.text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.width() - 20, flags
        )
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()


class ActionButton(Button):
    """A button that does something to the fight: once for a double click, and not on a waking click."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not cooldown.clicks.active:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, _event: QMouseEvent) -> None:
        cooldown.clicks.start()


class Segments(QWidget, Generic[T]):
    """A few buttons, one of them down."""

    def __init__(
        self, options: Mapping[T, str], on_pick: Callable[[T], object], rank: str = "segment"
    ) -> None:
        super().__init__()
        self.value = next(iter(options))
        self.buttons = {value: self._button(value, text, on_pick, rank) for value, text in options.items()}
        self.setLayout(row(*self.buttons.values(), spacing=2))
        self.set(self.value)

    def _button(self, value: T, text: str, on_pick: Callable[[T], object], rank: str) -> Button:
        def pick() -> None:
            self.set(value)
            on_pick(value)

        button = Button(text, pick, rank)
        button.setCheckable(True)
        return button

    def set(self, value: T) -> None:
        self.value = value
        for each, button in self.buttons.items():
            button.setChecked(each == value)


def _filled(layout: QBoxLayout, entries: tuple[Entry, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for entry in entries:
        part, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if isinstance(part, int):
            layout.addStretch(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout


def row(*entries: Entry, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), entries, margin, spacing)


def column(*entries: Entry, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), entries, margin, spacing)


def frame(layout: QLayout, kind: str = "panel", width: int = 0) -> QFrame:
    """`kind` is a rule of the style sheet: panel, card, alert, prompt or bare."""
    box = QFrame()
    box.setObjectName(kind)
    box.setLayout(layout)
    if width:
        box.setFixedWidth(side_width(width))
    return box


def side_width(width: int) -> int:
    """Side panels grow by less than the text, to leave the schematic its room."""
    return round(width * (1 + (theme.zoom - 1) * 0.6))


def scrolled(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout, "scrolled"))
    return area


def empty_state(title: str, advice: str, *buttons: QWidget) -> QFrame:
    """What an empty screen shows: what to do next."""
    labels = Label(title, "title", wrap=True), Label(advice, tone="dim", wrap=True)
    for label in labels:
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return frame(column(2, *labels, row(1, *buttons, 1, margin=8), 3, margin=24, spacing=10))


def own_viewport(area: QAbstractScrollArea) -> None:
    """Handed a widget that Qt made, PySide loads every widget class to learn its type: 20 ms of start-up."""
    area.setViewport(QWidget())


def height_of(widget: QWidget, width: int) -> int:
    """The height that a widget needs. Qt answers -1 for one in which no text wraps."""
    return widget.heightForWidth(width) if widget.hasHeightForWidth() else widget.sizeHint().height()
