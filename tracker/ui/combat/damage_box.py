"""The box that takes the damage, and the pop-up that opens it under the pointer."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from tracker.drawing.look import Spot, item_at
from tracker.model.combatants import Combatant, Vehicle
from tracker.model.refusal import excerpt
from tracker.model.state import State
from tracker.text import terms
from tracker.text.language import _
from tracker.text.status import protection_text
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import ActionButton, column, hint, row
from tracker.ui.widgets.fields import Field
from tracker.ui.widgets.keys import ENTER, digit

_CODE_LETTERS = (Qt.Key.Key_D, Qt.Key.Key_X)


class DamageBox(Field[str]):
    """Takes a number or a dice code. Every other letter keeps its meaning as a command."""

    entered = Signal(bool)  # whether Shift was held
    escaped = Signal()

    def __init__(self) -> None:
        super().__init__(_("Damage"), str, minus="never")
        self.setProperty("rank", "damage")
        self.last_code = ""  # that Up brings back

    def keeps_undo(self) -> bool:
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_code = event.key() in _CODE_LETTERS or digit(event) or not event.text().isalpha()
            if not is_code:
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        # On AZERTY the 6 key is also the minus, which only a dice code has.
        self.minus = "later" if "d" in self.text().lower() else "never"
        if key in ENTER:
            if not event.isAutoRepeat():
                self.entered.emit(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif key == Qt.Key.Key_Up:
            self.setText(self.text() or self.last_code)
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Space) and self.text().isdecimal():
            event.ignore()  # they aim, and land the number
        else:
            super().keyPressEvent(event)


class HitPopup(QFrame):
    """Asks, at the place that was clicked, how much damage it takes and whether a part is meant."""

    chosen = Signal(str, object)  # the location, and the item or None

    toggled = Signal(bool)  # whether it is open

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("popup")
        self._location, self._item = "", ""
        self.box = DamageBox()
        self.box.narrow(84)
        self.whole = ActionButton("", lambda: self.chosen.emit(self._location, None))
        self.part = ActionButton("", lambda: self.chosen.emit(self._location, self._item), "primary")
        self.advice = hint()
        self.setLayout(column(row(self.box, self.part, self.whole), self.advice, margin=10))
        self.box.entered.connect(
            lambda shifted: self.chosen.emit(self._location, None if shifted else self._item or None)
        )
        self.box.escaped.connect(self.hide)
        self.hide()

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self.toggled.emit(visible)

    def ask(self, state: State, target: Combatant, spot: Spot, at: QPoint) -> None:
        """Opens beside a point of its parent."""
        self._location, self._item = spot.location, item_at(state, spot) or ""
        part = ""
        if isinstance(target, Vehicle):
            name, advice = target.design.location[spot.location].label, protection_text(target, spot.location)
            if self._item:
                part = (
                    state.people[spot.id].label
                    if spot.kind == "person"
                    else target.design.item[spot.id].label
                )
                how = (
                    _("{part}: hit if the armour is pierced. {place}: the dice say what breaks.")
                    if spot.kind == "person"
                    else _("{part}: damaged if the armour is pierced. {place}: the dice say what breaks.")
                )
                advice = f"{how.format(place=excerpt(name, 22), part=excerpt(part, 22))} {advice}"
        else:
            name, advice = _(terms.PARTS[spot.location]), ""
        self.whole.say(excerpt(name, 22) + ("" if part else " ⏎"), name)
        self.whole.set_rank("" if part else "primary")
        self.part.say(f"{excerpt(part, 22)} ⏎", part)
        self.part.setVisible(bool(part))
        self.advice.tell(advice, "dim")
        self.show()
        self.raise_()
        self._place(at)
        self.box.setFocus()

    def complain(self, text: str) -> None:
        self.advice.tell(text, "warn")
        self.resize(self.width(), self.heightForWidth(self.width()))
        self.box.setFocus()

    def _place(self, at: QPoint) -> None:
        """Below the pointer if there is room, so that it hides nothing that was clicked."""
        buttons = sum(each.sizeHint().width() + 6 for each in (self.whole, self.part) if not each.isHidden())
        width = max(theme.px(330), self.box.width() + buttons + 24)
        height, room = max(self.heightForWidth(width), self.minimumSizeHint().height()), self.parentWidget()
        assert room
        y = at.y() + 16 if at.y() + 16 + height <= room.height() else at.y() - 16 - height
        self.setGeometry(max(0, min(at.x() - 30, room.width() - width)), max(0, y), width, height)
