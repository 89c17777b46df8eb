"""One column of a line-up that is being picked."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol, get_args

from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QWidget

from tracker.campaign.combats.lineup import Pick
from tracker.campaign.records import Record
from tracker.model.combatants import Person, Side
from tracker.model.design import Body, Design
from tracker.model.refusal import N_
from tracker.text import terms
from tracker.text.language import _, dotted, labelled
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, column, frame, hint, row, scrolled, set_tone
from tracker.ui.widgets.fields import name_field
from tracker.ui.widgets.forms import ask
from tracker.ui.widgets.menus import Menu, pop_up

COLUMNS: dict[Side, str] = {"players": N_("Players"), "allies": N_("Allies"), "enemies": N_("Opposition")}


class Picker(Protocol):
    def choose_side(self, side: Side) -> None: ...

    def change(self, pick: Pick, **fields: Any) -> None: ...


def is_member(entry: Record[Any] | Body) -> bool:
    """Whether it is one of a kind, from the fleet."""
    return isinstance(entry, Record) and not isinstance(entry.body, Design)


class PickColumn(QFrame):
    def __init__(self, side: Side, picker: Picker) -> None:
        super().__init__()
        self.setObjectName("column")
        self._side, self._picker = side, picker
        self.heading = Button(_(COLUMNS[side]), partial(picker.choose_side, side), "segment")
        self.heading.setCheckable(True)
        self.advice = hint()
        self._lines = column(spacing=4)
        self.setLayout(column(self.heading, (scrolled(column(self._lines, self.advice, 1)), 1), margin=8))

    def mousePressEvent(self, _event: QMouseEvent) -> None:
        self._picker.choose_side(self._side)

    def show_picks(self, picks: Sequence[Pick], aboard: Sequence[Pick], *, is_next: bool) -> None:
        self.heading.setChecked(is_next)
        set_tone(self, "accent" if is_next else "plain")
        advice = _("Click in the list to add here.") if is_next else _("Click here, then pick.")
        who = _("They fight for the players, and you play them.") if self._side == "allies" else ""
        self.advice.setText(advice if picks else f"{who} {advice}".strip())
        while (item := self._lines.takeAt(0)) and (line := item.widget()):
            line.hide()
            line.deleteLater()
        for pick in picks:
            self._lines.addWidget(self._line(pick, any(each is pick for each in aboard)))

    def _line(self, pick: Pick, is_aboard: bool) -> QWidget:
        name, change = pick.name or pick.entry.name, partial(self._picker.change, pick)
        side = _(terms.SIDES[pick.side]) if pick.side != self._side else ""
        notes = dotted(side, _("Hidden") if pick.hidden else "", "" if pick.crewed else _("no crew")).lower()
        notes = dotted(notes, _("takes a seat") if is_aboard else "")
        texts = [ElidedLabel(name if pick.count == 1 else f"{pick.count} × {name}", "strong")]
        texts += [ElidedLabel(notes, "small", "dim")] if notes else []
        fewer = Button("−", partial(change, count=pick.count - 1), "small", labelled(_("One fewer"), name))
        more = Button("+", partial(change, count=pick.count + 1), "small", labelled(_("One more"), name))
        more.setEnabled(not is_member(pick.entry))
        options = Button("⋯", rank="small", name=labelled(_("Options"), name))
        options.clicked.connect(
            lambda: pop_up(
                self, options.mapToGlobal(options.rect().bottomLeft()), partial(self._options, pick)
            )
        )
        other: Side = "players" if self._side == "enemies" else "enemies"
        tip = _("Move {name} to “{column}”").format(name=name, column=_(COLUMNS[other]))
        across = Button("←" if other == "players" else "→", partial(change, side=other), "small", tip)
        for button in (buttons := (across, fewer, more, options)):
            button.setFixedWidth(theme.px(28))
        return frame(row((column(*texts, spacing=0), 1), *buttons, margin=6, spacing=2), "card")

    def _options(self, pick: Pick, menu: Menu) -> None:
        change = partial(self._picker.change, pick)
        for side in get_args(Side):
            menu.toggle(
                _(COLUMNS.get(side, terms.SIDES[side])), side == pick.side, partial(change, side=side)
            )
        menu.addSeparator()
        menu.toggle(_("Hidden, in reserve"), pick.hidden, partial(change, hidden=not pick.hidden))
        if isinstance(pick.entry, Record) and not isinstance(pick.entry.body, Person):
            menu.toggle(_("With its crew"), pick.crewed, partial(change, crewed=not pick.crewed))
        if not is_member(pick.entry):
            menu.command(_("Rename…"), partial(self._rename, pick))

    def _rename(self, pick: Pick) -> None:
        field = name_field(_("Name"), pick.name or pick.entry.name)
        ask(self, _("Rename"), field, lambda name: self._picker.change(pick, name=name))
