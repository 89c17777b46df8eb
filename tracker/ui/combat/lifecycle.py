"""A combat's life: new, started, finished, reopened."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.combat import Fight
from tracker.campaign.fleet.fleet_sync import links
from tracker.model.actions import Begin, Configure
from tracker.model.options import Options
from tracker.text.dates import standing
from tracker.text.language import _
from tracker.ui.combat.session import Session
from tracker.ui.shared.context import Desk
from tracker.ui.widgets.fields import name_field
from tracker.ui.widgets.forms import Form, ask
from tracker.ui.widgets.menus import Menu


def default_name(desk: Desk) -> str:
    return _("Combat {number}").format(number=len(desk.campaign.combats()) + 1)


def reopen(desk: Desk, fight: Fight) -> None:
    if desk.attempt(fight.reopen):
        desk.play(fight)
        if fight.row.detached:
            desk.notice(
                _("The fleet has moved on since. This plays a detached copy, and nothing is written back."),
                "warn",
            )


def rename_form(parent: QWidget, desk: Desk, fight: Fight) -> None:
    ask(
        parent,
        _("Rename"),
        name_field(_("Name"), fight.row.name),
        lambda name: desk.write(partial(fight.rename, name)),
    )


class Lifecycle:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session, self._desk = parent, session, session.desk

    def sample(self) -> None:
        self._desk.open_new(self._desk.campaign.sample_fight)

    def new(self) -> None:
        """It starts from the rules of the combat before."""
        from tracker.ui.combat.options_form import OptionsForm

        def create(name: str, options: Options) -> None:
            self._desk.open_new(lambda: self._desk.campaign.new_combat(name, Begin(options=options)))

        OptionsForm(
            self._parent, _("New combat"), default_name(self._desk), self._session.state.options, create
        )

    def options(self) -> None:
        from tracker.ui.combat.options_form import OptionsForm

        def configure(_name: str, options: Options) -> None:
            if options != self._session.state.options:
                self._session.begin(Configure(options))

        OptionsForm(self._parent, _("Rules and options"), None, self._session.fight.state.options, configure)

    def offer_combats(self, menu: Menu) -> None:
        current = self._desk.fight.id if self._desk.fight else None
        rows = [row for row in self._desk.campaign.combats() if row.status != "finished"]
        for row in rows:
            menu.toggle(
                f"{row.name} ({standing(row.status, row.round)})",
                row.id == current,
                partial(self._switch, row.id),
            )
        if not rows:
            menu.command(_("No combat is prepared or running."), self.new, enabled=False)

    def _switch(self, id: int) -> None:
        if self._desk.guarded(self._session.check_free):
            self._desk.guarded(lambda: self._desk.play(self._desk.campaign.fight(id)))

    def finish(self) -> None:
        fight = self._session.fight
        fight.check_running()
        form = Form(self._parent, _("Finish {name}").format(name=fight.row.name), _("Finish"))
        if links(fight.state) and not fight.row.detached:
            form.note(_("Damage, rounds, kits and wounds are written back to the fleet."))
        if fight.state.reminders:
            form.note(_("Some reminders have not been ticked off."))
        form.note(_("The combat stays in Logs, and can be reopened."))

        def finish() -> None:
            self._desk.write(fight.finish)
            self._desk.back_up("combat")

        form.run(finish)
