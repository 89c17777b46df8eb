"""One suggestion or reminder at a time, at the foot of the feed."""

from itertools import zip_longest

from PySide6.QtWidgets import QFrame

from tracker.controller.playing import DismissOffer, NextOffer, TakeOffer
from tracker.text.language import _, labelled, ngettext
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.basics import ActionButton, Button, Label, column, hint, row, set_tone
from tracker.views.offer import Offer

_MOST_RESPONSES = 3


class OfferStrip(QFrame):
    def __init__(self, client: CombatClient) -> None:
        super().__init__()
        self.setObjectName("alert")
        self._client = client
        self.offers: list[Offer] = []
        self.title, self.detail = Label(rank="strong", wrap=True), hint()
        self.more = Button("", client.sender_of(NextOffer()), "link")
        self.buttons = [
            ActionButton("", client.sender_of(TakeOffer(n)), "small") for n in range(_MOST_RESPONSES)
        ]
        self.ignore = ActionButton(_("Ignore"), client.sender_of(DismissOffer()), "link")
        buttons = row(*self.buttons, 1, self.ignore, spacing=4)
        self._layout = column(row((self.title, 1), self.more), self.detail, buttons, margin=8, spacing=2)
        self.setLayout(self._layout)

    def refresh(self) -> None:
        view = self._client.view
        self.offers = [] if view.pending else view.offers
        self.setVisible(bool(self.offers))
        if not self.offers:
            return
        offer, *others = self.offers
        set_tone(self, offer.tone)
        self.title.setText(offer.title)
        self.detail.tell(offer.detail[:300])
        for button, response in zip_longest(self.buttons, offer.responses[:_MOST_RESPONSES]):
            button.setVisible(response is not None)
            if response:
                button.say(response.label, labelled(response.label, offer.title))
        self.ignore.setVisible(bool(offer.key))
        self.more.setVisible(bool(others))
        titles = "\n".join(each.title for each in others[:12])
        self.more.say(ngettext("{n} more", "{n} more", len(others)) + " ›", titles)
        self._layout.activate()  # or its height is still that of the last title
