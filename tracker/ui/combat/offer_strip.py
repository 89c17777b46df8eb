"""One offer or reminder at a time, below the target. It keeps its height, so the schematic never moves."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from tracker.campaign.combats.preparation import preparation_offers
from tracker.model.actions import Shot
from tracker.play.offers import Offer, Response, offers, reminders
from tracker.text.fact_words import turn_text
from tracker.text.language import _, labelled, ngettext
from tracker.text.names import Names
from tracker.ui.combat.session import Session
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import (
    ActionButton,
    Button,
    ElidedLabel,
    Label,
    column,
    plain_tip,
    row,
    set_tone,
)

_MOST_RESPONSES = 3


class OfferStrip(QFrame):
    finish_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("alert")
        self.setFixedHeight(theme.px(68))
        self._session = session
        self.offers: list[Offer] = []
        self._waved_away: set[object] = set()
        self._chosen: Offer | None = None
        self.title, self.detail = ElidedLabel(rank="strong"), Label(rank="small", tone="dim", wrap=True)
        self.more = Button("", self.show_next, "link")
        self.buttons = [ActionButton("", partial(self.respond, number)) for number in range(_MOST_RESPONSES)]
        self.buttons[0].set_rank("primary")
        self.ignore = ActionButton(_("Let it go"), self.wave_away)
        layout = column(
            row((self.title, 1), self.more), (row((self.detail, 1), *self.buttons, self.ignore), 1), spacing=2
        )
        layout.setContentsMargins(10, 5, 8, 5)
        self.setLayout(layout)

    @property
    def offer(self) -> Offer | None:
        return self._chosen if self._chosen in self.offers else next(iter(self.offers), None)

    def forget(self) -> None:
        self._waved_away, self._chosen = set(), None

    def refresh(self) -> None:
        combat = self._session.combat
        standing = offers(combat.steps) if combat.row.status == "running" else reminders(combat.state)
        if combat.row.status == "prepared":
            standing += preparation_offers(combat.state, self._session.context.campaign.designs.all())
        if (now := [each for each in standing if each.key not in self._waved_away]) != self.offers:
            # What has just come up goes in front, unless it is a mere suggestion.
            fresh = (each for each in now if each not in self.offers and each.tone != "plain")
            self.offers, self._chosen = now, next(fresh, None)
        offer = self.offer
        set_tone(self, offer.tone if offer else "dim")
        self.title.say(offer.title if offer else self._idle_title(), "plain" if offer else "dim")
        self.detail.setText(offer.detail if offer else self._idle_advice())
        self.detail.setToolTip(plain_tip(self.detail.text()))
        responses = offer.responses if offer else ()
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(responses))
            if offer and number < len(responses):
                button.say(responses[number].label, labelled(responses[number].label, offer.title))
        self.ignore.setVisible(bool(offer and offer.key))
        self.more.setVisible(len(self.offers) > 1)
        if others := [each.title for each in self.offers if each is not offer]:
            self.more.say(ngettext("{n} more", "{n} more", len(others)) + " ›", "\n".join(others[:12]))
        self.setEnabled(self._session.pending is None)

    def _idle_title(self) -> str:
        state = self._session.state
        return turn_text(Names(state).of(state.order.current)) if state.order.current else ""

    def _idle_advice(self) -> str:
        if self._session.state.order.current is None:
            return ""
        if isinstance(self._session.combat.steps[-1].action, Shot):
            return _("P passes the turn.")
        return _("Enter fires, or click where to aim. Then P passes the turn.")

    def show_next(self) -> None:
        if self.offer:
            self._chosen = self.offers[(self.offers.index(self.offer) + 1) % len(self.offers)]
            self.refresh()

    def respond(self, number: int = 0) -> None:
        if self.offer and self.offer.responses:
            self._do(self.offer.responses[number])

    def _do(self, response: Response) -> None:
        session = self._session
        if not response.actions:
            self.finish_wanted.emit()
            return
        roller = session.state.get(response.roller)
        session.do(*response.actions, typed=roller is not None and session.combat.aims.types_dice(roller))

    def tick_off(self) -> None:
        """The reminder in view, or else the first."""
        for offer in (self.offer, *self.offers):
            if offer and offer.key is None:
                self._do(offer.responses[0])
                return

    def wave_away(self) -> None:
        if self.offer and self.offer.key:
            self._waved_away.add(self.offer.key)
            self.refresh()
