"""Try it: the firing range, under the ruleset that is being edited."""

from PySide6.QtWidgets import QBoxLayout

from tracker.files.ruleset_file import problems_in
from tracker.files.samples import template
from tracker.model.design import Design
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.text.language import _
from tracker.ui.rulesets.editor import RulesetEditor
from tracker.ui.shared.firing_range import FiringRange
from tracker.ui.widgets.basics import column, frame, row
from tracker.ui.widgets.fields import Choice


class Trial(FiringRange):
    def __init__(self, editor: RulesetEditor) -> None:
        self._editor = editor
        super().__init__(editor.context, self._chosen)

    def lay_out(self, buttons: QBoxLayout) -> None:
        self.design = Choice[int](_("Design")).on_pick(self.refresh)
        for control in (self.picker.chance, self.picker.weapon):
            self.picker.reveal(control, False)
        self.picker.code.narrow(90)
        top = row(column(self.design, 1), self.picker)
        top.setStretch(0, 1)
        top.setStretch(1, 1)
        parts = column(top, self.standing, (self.schematic, 3), buttons, (self.story, 2), margin=8, spacing=4)
        self.setLayout(row(frame(parts, width=440)))

    def _chosen(self) -> Design:
        return (
            self._editor.context.campaign.designs.get(self.design.value()).body
            if self.design.values
            else template("car")
        )

    def refresh(self) -> None:
        campaign = self._editor.context.campaign
        designs = campaign.games.listed(campaign.designs, self._editor.ruleset) or campaign.designs.all()
        self.design.renew({each.id: each.name for each in designs})
        super().refresh()
        self.picker.reveal(self.picker.chance, False)

    def ruleset(self) -> Ruleset:
        return self._editor.ruleset

    def check_playable(self) -> None:
        super().check_playable()
        if problems_in(self._editor.ruleset):
            raise Refused("These rules are still a draft. Mend their problems first.")
