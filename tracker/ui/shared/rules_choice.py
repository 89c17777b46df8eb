"""The ruleset that designs are read and tried under. Every such choice shows the same one."""

from collections.abc import Callable

from tracker.model.ruleset import Ruleset
from tracker.text.language import _
from tracker.text.ruleset_words import rules_name
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.fields import Choice


class RulesChoice(Choice[Ruleset]):
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        super().__init__(_("Rules"))
        self._context, self._changed = context, changed
        self.on_pick(self._picked)

    def refresh(self) -> None:
        rulesets = self._context.rulesets()
        self.offer({each: rules_name(each) for each in sorted(rulesets, key=rules_name)}, rulesets[0])

    def _picked(self) -> None:
        self._context.rules_in_view = self.value().name
        self._changed()
