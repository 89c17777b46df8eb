"""Correcting a die in an earlier action: new questions are asked, and the difference is shown first."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.combat import Combat
from tracker.model.facts import answers_of
from tracker.play.difference import difference
from tracker.play.pending import PendingAction
from tracker.play.rewrite import correct_die
from tracker.text.language import _, ngettext
from tracker.text.names import die_face
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets import cooldown, theme
from tracker.ui.widgets.basics import Label, column, row
from tracker.ui.widgets.dice_prompt import DicePrompt
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.story_card import StoryCard
from tracker.ui.widgets.trail_view import TrailView


class CorrectionForm(Form):
    def __init__(self, parent: QWidget, context: AppContext, combat: Combat, index: int, die: int) -> None:
        combat.check_open()
        super().__init__(parent, _("Correct a die"), _("Apply the correction"), 920)
        self._index = index
        self._past = combat.steps[index:]
        self._was = die_face(answers_of(self._past[0].events)[die])
        self.pending = PendingAction(partial(correct_die, self._past, die), context.rng)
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
        self.changes.show_lines([] if asking else difference(self._past[-1].state, result))
        later = len(result.steps) - 1
        if asking and self.pending.replies:
            text = _(
                "Action {number}, round {round}, played again: this question did not come up the first time."
            )
            self.status.setText(
                text.format(number=self._index + later + len(result.dropped), round=step.state.round)
            )
        elif asking:
            self.status.setText(
                _("Action {number} had {die}. Give the right value.").format(
                    number=self._index, die=self._was
                )
            )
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
        if not cooldown.enter.active or self.ok.underMouse():
            super().accept()
