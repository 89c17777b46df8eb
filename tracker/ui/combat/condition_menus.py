"""The menu entries that vehicles and people share: conditions, tables, and a place on the road."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.model import actions as a
from tracker.model import limits
from tracker.model.combatants import Combatant, Vehicle
from tracker.model.refusal import Refused
from tracker.text.language import _, folded, labelled
from tracker.text.names import Names
from tracker.text.ruleset_words import part_name
from tracker.ui.combat.session import Session
from tracker.ui.widgets.fields import Choice, name_field, optional_field, with_none
from tracker.ui.widgets.forms import Form, ask
from tracker.ui.widgets.menus import Menu


def add_conditions(
    parent: QWidget, session: Session, holder: Combatant, location: str | None, menu: Menu
) -> None:
    ruleset, names, subject = session.state.ruleset, Names(session.state), a.spelt(holder.ref)
    for held in dict.fromkeys(holder.conditions):
        end = a.RemoveCondition(**subject, id=held.id, text=None if held.id else held.text)
        menu.command(
            _("End “{condition}”").format(condition=names.condition(holder.ref, held)),
            partial(session.do, end),
        )
    menu.addSeparator()
    for known in ruleset.conditions:
        menu.command(
            part_name(ruleset, known),
            partial(session.do, a.AddCondition(**subject, id=known.id, location=location)),
        )
    menu.command(
        _("Another, or for so many rounds…"), partial(condition_form, parent, session, holder, location)
    )


def condition_form(parent: QWidget, session: Session, holder: Combatant, location: str | None = None) -> None:
    ruleset, form = session.state.ruleset, Form(parent, labelled(_("Condition"), holder.label), _("Add"))
    known = {each.id: part_name(ruleset, each) for each in ruleset.conditions}
    text = form.add(name_field(_("Condition"), required=False))
    text.setPlaceholderText(_("type anything, or choose below"))
    chosen = form.add(Choice(_("From the rules"), with_none("—", known.items())))
    rounds = form.add(optional_field(_("Duration in rounds"), None, _("its own, or no end"), low=1))
    locations = holder.design.locations if isinstance(holder, Vehicle) else ()
    where = form.add(
        Choice(_("Location"), with_none(_("None"), ((each.id, each.label) for each in locations)), location)
    )
    form.rows.reveal(where, bool(locations))

    def add() -> None:
        """Typing the name of one of the ruleset's gives that one."""
        typed = text.value()
        id = (
            next((id for id, name in known.items() if folded(name) == folded(typed)), None)
            if typed
            else chosen.value()
        )
        if not (id or typed):
            raise Refused("Choose something to add.")
        session.begin(
            a.AddCondition(
                **a.spelt(holder.ref),
                id=id,
                text=None if id else typed,
                rounds=rounds.value(),
                location=where.value(),
            )
        )

    form.run(add)


def add_tables(session: Session, subject: Combatant, menu: Menu) -> None:
    """Those that the ruleset offers are on the menu itself, and every one is in a branch."""
    ruleset = session.state.ruleset

    def add(to: Menu, id: str, text: str) -> None:
        to.command(text, partial(session.do, a.Apply(**a.spelt(subject.ref), table=id), typed=False))

    names = [part_name(ruleset, each) for each in ruleset.tables]
    for table, name in zip(ruleset.tables, names, strict=True):
        if table.offered == "menu":
            add(menu, table.id, name)
    if ruleset.tables:
        branch = menu.branch(_("Apply a table"))
        for table, name in zip(ruleset.tables, names, strict=True):
            add(
                branch,
                table.id,
                name[:1].upper() + name[1:] + (f" ({table.id})" if names.count(name) > 1 else ""),
            )


def position_form(parent: QWidget, session: Session, combatant: Combatant) -> None:
    field = optional_field(_("Position (m)"), combatant.position, _("off the road"), -limits.FIGURE)
    ask(
        parent,
        combatant.label,
        field,
        lambda to: session.begin(a.Move(**a.spelt(combatant.ref), position=to)),
    )
