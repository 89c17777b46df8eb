"""A change to the past: new questions are asked, and the difference is shown before it is made."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.combat import Combat
from tracker.model.answers import Source
from tracker.play.difference import difference
from tracker.play.pending import PendingAction
from tracker.play.rewrite import Rewrite
from tracker.text.language import _, ngettext
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets import cooldown, theme
from tracker.ui.widgets.basics import Label, column, row
from tracker.ui.widgets.dice_prompt import DicePrompt
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.story_card import StoryCard
from tracker.ui.widgets.trail_view import TrailView


class RewriteForm(Form):
    def __init__(
        self,
        parent: QWidget,
        context: AppContext,
        combat: Combat,
        index: int,
        change: Callable[[Source], Rewrite],
        title: str,
        verb: str,
        first_question: str = "",
    ) -> None:
        """`first_question` says why the first die is asked, if it is the one being corrected."""
        combat.check_open()
        pending = PendingAction(change, context.rng)
        super().__init__(parent, title, verb, 920)
        self._index, self._was, self._first_question = index, combat.state, first_question
        self.pending = pending
        self.prompt = DicePrompt()
        self.prompt.progressed.connect(self._show)
        self.prompt.drop.hide()
        self.prompt.dropped.connect(self.reject)
        self.story, self.changes, self.status = (
            StoryCard(prompt=self.prompt),
            TrailView(),
            Label(tone="dim", wrap=True),
        )
        self.changes.setAccessibleName(_("What would change"))
        self.story.setMinimumHeight(min(440, theme.px(400)))
        self.attach(
            row(
                (self.story, 1),
                (column(Label(_("What would change"), "heading"), self.status, self.changes, 1), 1),
                spacing=14,
            ),
            1,
        )
        self.run(lambda: context.write(lambda: combat.replace_from(index, self.pending.result.steps)))
        self._show()

    def _show(self) -> None:
        result, asking = self.pending.result, self.pending.question is not None
        step = result.in_view
        self.story.show_step(step)
        self.ok.setEnabled(not asking)
        self.changes.show_lines([] if asking else difference(self._was, result))
        later = len(result.steps) - 1
        if asking and (self.pending.replies or not self._first_question):
            text = _(
                "Action {number}, round {round}, played again: this question did not come up the first time."
            )
            self.status.setText(
                text.format(number=self._index + later + len(result.dropped), round=step.state.round)
            )
        elif asking:
            self.status.setText(self._first_question)
        else:
            self.status.setText(
                ngettext("{n} later action is played again.", "{n} later actions are played again.", later)
                if later
                else ""
            )
            self.ok.setFocus()
        self.prompt.ask(self.pending if asking else None, step)

    def accept(self) -> None:
        """A stray Enter after the last die must not skip the preview."""
        if not (cooldown.enter.active and self.pending.replies) or self.ok.underMouse():
            super().accept()
