"""One compact panel for every harm to a person."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from tracker.campaign.house_tables import HarmTables
from tracker.model import actions as a
from tracker.model.refusal import Refused
from tracker.text import terms
from tracker.text.language import _
from tracker.text.names import Names
from tracker.ui.combat.action_form import dice_choice, extra_dice_field, impact_choice, run_with_preview
from tracker.ui.combat.harm_tables import HarmTableForm
from tracker.ui.combat.session import Session
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, frame, row, scrolled
from tracker.ui.widgets.fields import (
    Choice,
    code_field,
    measure_field,
    number_field,
    tick_box,
    translated,
    with_none,
)
from tracker.ui.widgets.forms import Form, Rows

Maker = Callable[[], a.Action]


class HarmForm(Form):
    def __init__(self, parent: QWidget, session: Session, who: str | None = None) -> None:
        if not session.state.people:
            raise Refused("There is nobody in this combat yet.")
        super().__init__(parent, _("Harm"), _("Apply"), 520)
        self._session = session
        self._people = {id: Names(session.state).person(id) for id in session.state.people}
        self._tables: dict[str, Choice[str]] = {}
        kinds: dict[str, Callable[[Rows], Maker]] = {
            _("Wound"): self._wound,
            _("Fall"): self._fall,
            _("Collision"): self._collision,
            _("Explosion"): self._blast,
            _("Drowning"): self._drown,
            _("Unarmed strike"): self._strike,
            _("Poison"): self._poison,
        }
        self.who = self.add(Choice(_("Person"), self._people, who))
        self.kind = self.add(Choice(_("Kind"), dict(enumerate(kinds))))
        self.dice = dice_choice(session)
        self._pages = [Rows() for _kind in kinds]
        makers = [build(rows) for build, rows in zip(kinds.values(), self._pages, strict=True)]
        self.attach(column(*self._pages, spacing=0))
        self.kind.currentIndexChanged.connect(self._show_page)
        self._show_page(0)
        self._offer_tables()
        run_with_preview(self, session, lambda: makers[self.kind.value()](), self.dice)

    def _show_page(self, shown: int) -> None:
        for index, page in enumerate(self._pages):
            page.setVisible(index == shown)

    def _wound(self, rows: Rows) -> Maker:
        damage = rows.add(code_field(_("Damage"), "1D"))
        parts = with_none(_("By a roll"), [("", _("Unlocated")), *translated(terms.PARTS).items()])
        part, fa = rows.add(Choice(_("Location"), parts)), rows.add(number_field(_("FA (stopping power)")))
        ignore, mild = rows.add(tick_box(_("Ignore body armour"))), rows.add(tick_box(_("Non-lethal")))
        return lambda: a.Wound(
            self.who.value(),
            damage.value(),
            part.value() or None,
            part.value() != "",
            ignore.isChecked(),
            mild.isChecked(),
            fa.value(),
        )

    def _fall(self, rows: Rows) -> Maker:
        height = rows.add(measure_field(_("Height (m)"), 3))
        rules: Choice[Any] = rows.add(Choice(_("Rules"), {"twin_galaxies": "Twin Galaxies", "cops": "COPS"}))
        extra, landing = rows.add(extra_dice_field()), rows.add(tick_box(_("Good landing, on their feet")))
        return lambda: a.Fall(
            height.value(),
            who=self.who.value(),
            rules=rules.value(),
            good_landing=landing.isChecked(),
            extra_dice=extra.value(),
        )

    def _collision(self, rows: Rows) -> Maker:
        speed, extra = rows.add(measure_field(_("Speed"), 40)), rows.add(extra_dice_field())
        kind = rows.add(impact_choice())
        return lambda: a.Collide(
            speed.value(), kind.value(), (a.Collider(who=self.who.value()),), extra.value()
        )

    def _blast(self, rows: Rows) -> Maker:
        rows.add(
            Label(
                _("Give a damage code and an FA to each person caught, by their distance."),
                "small",
                "dim",
                wrap=True,
            )
        )
        fields = {
            id: (
                code_field(name, optional=True).narrow(90),
                number_field(_("FA (stopping power)")).narrow(50),
            )
            for id, name in self._people.items()
        }
        lines = [
            row((ElidedLabel(self._people[id]), 1), code, Label(_("FA"), tone="dim"), fa)
            for id, (code, fa) in fields.items()
        ]
        rows.add(scrolled(column(*lines, 1, spacing=3))).setMinimumHeight(theme.px(170))

        def blast() -> a.Blast:
            victims = tuple(
                a.Victim(who=id, damage=code.value(), fa=fa.value())
                for id, (code, fa) in fields.items()
                if code.value()
            )
            if not victims:
                raise Refused("Give a damage code to one person at least.")
            return a.Blast(victims)

        return blast

    def _drown(self, rows: Rows) -> Maker:
        cool = rows.add(number_field(_("Sang-froid"), 3))
        rows.add(
            Label(
                _("Each next round counts down their breath. To end it, choose Surface in their menu."),
                "small",
                "dim",
                wrap=True,
            )
        )
        return lambda: a.Drown(self.who.value(), cool.value())

    def _strike(self, rows: Rows) -> Maker:
        striker, strength = (
            rows.add(Choice(_("Striker"), self._people)),
            rows.add(code_field(_("Strength"), "3D")),
        )
        parts = with_none(
            _("By a roll"),
            [*translated(terms.PARTS).items(), ("", _("Something hard: the striker takes the recoil"))],
        )
        part, table = (
            rows.add(Choice(_("Location"), parts)),
            self._table_row(rows, "strikes", _("Strike table")),
        )

        def follow_striker() -> None:
            """A player's character throws their own dice."""
            if rows.isVisible():
                self.dice.set(self._session.state.people[striker.value()].side == "players")

        striker.on_pick(follow_striker)
        self.kind.on_pick(follow_striker)

        def strike() -> a.Strike:
            columns, hard = self._kept().strikes[table.value()], part.value() == ""
            return a.Strike(
                striker.value(),
                strength.value(),
                columns,
                None if hard else self.who.value(),
                part.value() or None,
                hard,
            )

        return strike

    def _poison(self, rows: Rows) -> Maker:
        successes = rows.add(number_field(_("Successes")))
        rows.add(Label(_("Of the victim’s Carrure or Sang-froid roll."), "small", "dim"))
        table = self._table_row(rows, "poisons", _("Poison"))
        return lambda: a.Poison(
            self.who.value(), successes.value(), self._kept().poisons[table.value()], table.value()
        )

    def _kept(self) -> HarmTables:
        return self._session.context.campaign.house_harms().body

    def _table_row(self, rows: Rows, kind: str, name: str) -> Choice[str]:
        choice = self._tables[kind] = rows.add(Choice[str](name))

        def edit(existing: bool) -> None:
            HarmTableForm(
                self, self._session.context, kind, choice.value() if existing else None, self._offer_tables
            )

        buttons = (
            Button(_("New…"), lambda: edit(False)),
            Button(_("Edit…"), lambda: self.tried(lambda: edit(True))),
        )
        rows.add(frame(row(1, *buttons), "bare"))
        advice = _(
            "The books’ figures for these are not available, so none come with the program. Enter "
            "yours; the campaign keeps them."
        )
        rows.add(Label(advice, "small", "dim", wrap=True))
        return choice

    def _offer_tables(self, chosen: str | None = None) -> None:
        for kind, choice in self._tables.items():
            choice.offer({name: name for name in getattr(self._kept(), kind)}, chosen)
