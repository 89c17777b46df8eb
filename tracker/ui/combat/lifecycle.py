"""A combat's life: new, started, finished, reopened."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.combat import Combat
from tracker.model.actions import Begin, Configure
from tracker.model.ruleset import Ruleset
from tracker.text.dates import standing
from tracker.text.language import _
from tracker.ui.combat.session import Session
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets.fields import name_field
from tracker.ui.widgets.forms import ask
from tracker.ui.widgets.menus import Menu


def default_name(context: AppContext) -> str:
    return _("Combat {number}").format(number=len(context.campaign.combats()) + 1)


def reopen(context: AppContext, combat: Combat) -> None:
    if context.try_write(combat.reopen):
        context.play(combat)
        if combat.row.detached:
            context.notice(
                _("The fleet has moved on since. This plays a detached copy, and nothing is written back."),
                "warn",
            )


def rename_form(parent: QWidget, context: AppContext, combat: Combat) -> None:
    ask(
        parent,
        _("Rename"),
        name_field(_("Name"), combat.row.name),
        lambda name: context.write(partial(combat.rename, name)),
    )


class Lifecycle:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session, self._context = parent, session, session.context

    def sample(self) -> None:
        self._context.open_new(self._context.campaign.sample_combat)

    def new(self) -> None:
        """It starts from the rules last chosen in Rules or the Garage, or else the last combat's."""
        from tracker.ui.combat.options_form import OptionsForm

        context = self._context

        def create(name: str, ruleset: Ruleset) -> None:
            context.open_new(lambda: context.campaign.new_combat(name, Begin(ruleset=ruleset)))

        OptionsForm(self._parent, _("New combat"), default_name(context), context.rulesets(), create)

    def ready(self) -> None:
        from tracker.ui.combat.encounters_form import encounters_form

        encounters_form(self._parent, self._context)

    def duplicate(self) -> None:
        combat = self._session.combat
        self._context.open_new(lambda: self._context.campaign.duplicate(combat))

    def options(self) -> None:
        from tracker.ui.combat.options_form import OptionsForm

        def configure(_name: str, ruleset: Ruleset) -> None:
            if ruleset != self._session.state.ruleset:
                self._session.begin(Configure(ruleset))

        rulesets = self._context.campaign.playable_rulesets(self._session.combat.state.ruleset)
        OptionsForm(self._parent, _("Rules and options"), None, rulesets, configure)

    def offer_combats(self, menu: Menu) -> None:
        current = self._context.combat.id if self._context.combat else None
        rows = [row for row in self._context.campaign.combats() if row.status != "finished"]
        for row in rows:
            menu.toggle(
                f"{row.name} ({standing(row.status, row.round)})",
                row.id == current,
                partial(self._switch, row.id),
            )
        if not rows:
            menu.command(_("No combat is prepared or running."), self.new, enabled=False)

    def _switch(self, id: int) -> None:
        if self._context.report_refusal(self._session.check_free):
            self._context.report_refusal(lambda: self._context.play(self._context.campaign.combat(id)))

    def finish(self) -> None:
        from tracker.ui.combat.finish_form import finish_form

        finish_form(self._parent, self._context, self._session.combat)
