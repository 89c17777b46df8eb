"""One offer or reminder at a time, below the target. It keeps its height, so the schematic never moves."""

from PySide6.QtWidgets import QFrame

from tracker.choices.offers import Offer
from tracker.controller.playing import DismissOffer, NextOffer, TakeOffer
from tracker.model.actions import Shot
from tracker.text.fact_words import turn_text
from tracker.text.language import _, labelled, ngettext
from tracker.text.names import Names
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import (
    ActionButton,
    Button,
    ElidedLabel,
    column,
    hint,
    plain_tip,
    row,
    set_tone,
)

_MOST_RESPONSES = 3


class OfferStrip(QFrame):
    def __init__(self, client: CombatClient) -> None:
        super().__init__()
        self.setObjectName("alert")
        self.setFixedHeight(theme.px(68))
        self._client = client
        self.offers: list[Offer] = []
        self.title, self.detail = ElidedLabel(rank="strong"), hint()
        self.more = Button("", client.sender_of(NextOffer()), "link")
        self.buttons = [
            ActionButton("", client.sender_of(TakeOffer(number))) for number in range(_MOST_RESPONSES)
        ]
        self.buttons[0].set_rank("primary")
        self.ignore = ActionButton(_("Let it go"), client.sender_of(DismissOffer()))
        layout = column(
            row((self.title, 1), self.more), (row((self.detail, 1), *self.buttons, self.ignore), 1), spacing=2
        )
        layout.setContentsMargins(10, 5, 8, 5)
        self.setLayout(layout)

    def refresh(self) -> None:
        self.offers = self._client.view.offers
        self.offer = offer = next(iter(self.offers), None)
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
        self.setEnabled(self._client.view.pending is None)

    def _idle_title(self) -> str:
        state = self._client.state
        return turn_text(Names(state).of(state.order.current)) if state.order.current else ""

    def _idle_advice(self) -> str:
        if self._client.state.order.current is None:
            return ""
        if isinstance(self._client.view.steps[-1].action, Shot):
            return _("P passes the turn.")
        return _("Enter fires, or click where to aim. Then P passes the turn.")
