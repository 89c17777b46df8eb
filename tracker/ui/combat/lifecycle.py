"""A combat's life: new, started, finished, reopened."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.combat import Combat
from tracker.controller.playing import ReopenCombat
from tracker.model.actions import Configure
from tracker.model.design import Body, Design
from tracker.model.ruleset import Ruleset
from tracker.text.dates import standing
from tracker.text.language import _
from tracker.ui.shared.client import CombatClient
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.fields import name_field
from tracker.ui.widgets.forms import ask
from tracker.ui.widgets.menus import Menu


def reopen(context: AppContext, combat: Combat) -> None:
    changes = context.submit(context.controller_of(combat), ReopenCombat())
    context.play(combat)
    for notice in changes.notices:  # changing screens has cleared them
        context.notice(*notice)


def rename_form(parent: QWidget, context: AppContext, combat: Combat) -> None:
    field = name_field(_("Name"), combat.row.name)
    ask(parent, _("Rename"), field, lambda name: context.write(partial(combat.rename, name)))


class Lifecycle:
    def __init__(self, parent: QWidget, client: CombatClient, typed: Callable[[], str]) -> None:
        self._typed = typed  # what is in the damage box
        self._parent, self._client, self._context = parent, client, client.context

    def sample(self) -> None:
        self._context.open_new(self._context.campaign.sample_combat)

    def first_hit(self) -> None:
        self._context.open_new(self._context.campaign.first_hit)

    def new(self) -> None:
        from tracker.ui.combat.lineup_form import LineupForm

        LineupForm(self._parent, self._context, None)

    def add(self) -> None:
        from tracker.ui.combat.lineup_form import LineupForm

        LineupForm(self._parent, self._context, self._client.controller.combat)

    def add_pasted(self, text: str) -> bool:
        """Imports stat blocks, and offers them to the fight. False if the text is something else."""
        from tracker.files.spreadsheets.lists import pasted_lists
        from tracker.ui.shared.import_preview import preview_import

        lists = pasted_lists(text, self._context.game)
        if is_fighters := all(each.is_blocks and each.kind != "gear" for each in lists):
            preview_import(self._parent, self._context, _("the clipboard"), lists, self._offer)
        return is_fighters

    def _offer(self, things: Sequence[object]) -> None:
        from tracker.ui.combat.lineup_form import LineupForm

        context, names = self._context, {each.name for each in things if isinstance(each, Design)}
        designs = (each for each in context.designs() if each.name in names)
        combat = context.combat if context.combat and context.combat.row.status != "finished" else None
        LineupForm(self._parent, context, combat, *designs, *(x for x in things if isinstance(x, Body)))

    def rename(self) -> None:
        rename_form(self._parent, self._context, self._client.controller.combat)

    def print(self) -> None:
        from tracker.ui.shared.printing import encounter_form

        encounter_form(self._parent, self._context, self._client.view.row.name, self._client.state)

    def ready(self) -> None:
        from tracker.ui.combat.encounters_form import encounters_form

        encounters_form(self._parent, self._context)

    def duplicate(self) -> None:
        combat = self._client.controller.combat
        self._context.open_new(lambda: self._context.campaign.duplicate(combat))

    def keep_as_encounter(self) -> None:
        combat = self._client.controller.combat
        self._context.write(lambda: self._context.campaign.games.keep_encounter(combat))
        batch = self._context.batch_to_undo
        text = (
            _("“{name}” takes the place of the encounter of that name. Ctrl+Z brings the old one back.")
            if batch and batch.body.edit == "replace"
            else _("“{name}” is now among the ready encounters.")
        )
        self._context.notice(text.format(name=combat.row.name))

    def options(self) -> None:
        from tracker.ui.combat.options_form import OptionsForm

        def configure(ruleset: Ruleset) -> None:
            if ruleset != self._client.state.ruleset:
                self._client.play(Configure(ruleset))

        rulesets = self._context.campaign.playable_rulesets(self._client.view.state.ruleset)
        OptionsForm(self._parent, rulesets, configure)

    def offer_combats(self, menu: Menu) -> None:
        current = self._context.combat.id if self._context.combat else None
        rows = [row for row in self._context.campaign.combats() if row.status != "finished"]
        for row in rows:
            switch = self._client.when_idle(partial(self._switch, row.id), edits=False)
            menu.toggle(f"{row.name} ({standing(row.status, row.round)})", row.id == current, switch)
        if not rows:
            menu.command(_("No combat is prepared or running."), self.new, enabled=False)

    def _switch(self, id: int) -> None:
        self._context.play(self._context.campaign.combat(id))

    def finish(self) -> None:
        from tracker.ui.combat.finish_form import finish_form

        finish_form(self._parent, self._client, self._typed())
