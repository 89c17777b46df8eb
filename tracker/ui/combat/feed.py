"""The feed: every action in one list, one of them open, and below them what is suggested next."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from tracker.controller.selecting import OpenStep
from tracker.text.language import _
from tracker.ui.combat.offer_strip import OfferStrip
from tracker.ui.shared.client import CombatClient
from tracker.ui.shared.dice_prompt import DicePrompt
from tracker.ui.shared.past_actions import PastActions
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import height_of
from tracker.ui.widgets.history_view import HistoryView
from tracker.ui.widgets.story_card import StoryCard

_MARGIN, _SPACING = 6, 4


class Feed(QFrame):
    def __init__(self, client: CombatClient) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._client = client
        self.earlier, self.later = HistoryView(_("Earlier actions"), -1), HistoryView(_("Later actions"), 1)
        self.prompt = DicePrompt(client)
        self.past = PastActions(client, lambda: client.view.shown_index)
        self.story = StoryCard(self.prompt, _("Each hit is told here, with what it broke."), self.past)
        self.offers = OfferStrip(client)
        for part in (self.earlier, self.story, self.later, self.offers):
            part.setParent(self)
        for lines in (self.earlier, self.later):
            lines.opened.connect(lambda index: client.send(OpenStep(index)))
        self.story.trail.die_clicked.connect(self._correct)
        self.story.resized.connect(self._arrange)
        self.prompt.resized.connect(self._arrange)

    def _correct(self, die: int) -> None:
        if self._client.view.pending or not self._client.phone_die:  # a phone's action is not in the log yet
            self.past.correct(die)

    def refresh(self) -> None:
        view = self._client.view
        pending, step = view.pending, view.steps[min(view.shown_index, len(view.steps) - 1)]
        if pending and pending.is_previewed:
            return  # its own form shows it
        for lines in (self.earlier, self.later):
            lines.show_steps(view.steps, view.shown_index)
        awaited = None if pending else self._client.phone_die
        if pending:  # a result that could not be saved is not shown; only its dice are kept
            self.story.show_step(pending.result.in_view if pending.question else None)
        else:
            self.story.show_step(awaited or (None if step.is_opening else step))
        self.past.setVisible(view.row.status != "finished" and not awaited)
        self.prompt.ask(pending)
        self.offers.refresh()
        self._arrange()

    def _arrange(self) -> None:
        """The open beat is served first, but leaves room for all else since the players last acted."""
        width, room = self.width() - 2 * _MARGIN, self.height() - 2 * _MARGIN
        offer = 0 if self.offers.isHidden() else height_of(self.offers, width)
        room -= offer + 3 * _SPACING
        before, after = (each.news_height(width) for each in (self.earlier, self.later))
        least, whole = self.story.heights_at(width)
        least = whole if self.prompt.isVisible() else least
        card = max(0, min(whole, room - theme.px(24), max(least, room - before - after)))
        rest = max(0, room - card)
        later = self.later.fit(width, max(rest // 2, min(after, rest * after // max(1, before + after))))
        earlier = self.earlier.fit(width, rest - later)
        y = _MARGIN
        for part, height in (
            (self.earlier, earlier),
            (self.story, card),
            (self.later, later),
            (self.offers, offer),
        ):
            part.setGeometry(_MARGIN, y, width, height)
            y += height + _SPACING * bool(height)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()
