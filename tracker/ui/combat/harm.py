"""One compact panel for every harm to a person."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.campaign.house_tables import HarmTables
from tracker.model import actions as a
from tracker.model.refusal import Refused
from tracker.text import terms
from tracker.text.fields import field_label
from tracker.text.language import _
from tracker.text.names import Names
from tracker.ui.combat.action_form import dice_choice, run_with_preview
from tracker.ui.combat.harm_tables import HarmTableForm
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.basics import Button, ElidedLabel, column, frame, row
from tracker.ui.widgets.controls import control_for, text_field
from tracker.ui.widgets.fields import Choice, Field, code_field, translated, with_none
from tracker.ui.widgets.forms import Form, Rows
from tracker.ui.widgets.grid import control_grid

Maker = Callable[[], a.Action]


class HarmForm(Form):
    def __init__(self, parent: QWidget, client: CombatClient, who: str | None = None) -> None:
        if not client.state.people:
            raise Refused("There is nobody in this combat yet.")
        super().__init__(parent, _("Harm"), _("Apply"), 520)
        self._client = client
        self._people = {id: Names(client.state).person(id) for id in client.state.people}
        self._tables: dict[str, Choice[str]] = {}
        kinds: dict[str, Callable[[Rows], Maker]] = {
            _("Wound"): self._wound,
            _("Fall"): self._fall,
            _("Collision"): self._collision,
            _("Explosion"): self._blast,
        }
        of_the_books = {
            _("Drowning"): self._drown,
            _("Unarmed strike"): self._strike,
            _("Poison"): self._poison,
        }
        kinds |= of_the_books if client.state.ruleset.books else {}
        self.who = self.add(Choice(_("Person"), self._people, who))
        self.kind = self.add(Choice(_("Kind"), dict(enumerate(kinds))))
        self.dice = dice_choice(client)
        self._pages = [Rows() for _kind in kinds]
        makers = [build(rows) for build, rows in zip(kinds.values(), self._pages, strict=True)]
        self.attach(column(*self._pages, spacing=0))
        self.kind.currentIndexChanged.connect(self._show_page)
        self._show_page(0)
        self._offer_tables()
        run_with_preview(self, client, lambda: makers[self.kind.value()](), self.dice)
        if who and (damage := self._pages[0].findChild(Field)):
            damage.setFocus()
            damage.selectAll()

    def _show_page(self, shown: int) -> None:
        for index, page in enumerate(self._pages):
            page.setVisible(index == shown)

    def _wound(self, rows: Rows) -> Maker:
        parts = with_none(_("By a roll"), [("", _("Unlocated")), *translated(terms.PARTS).items()])
        fields = rows.add_fields(a.Wound, "damage", {"damage": "1D"})
        part = rows.add(Choice(_("Location"), parts))
        rows.reveal(part, self._client.state.ruleset.has_figure("helmet", "person"))
        fields |= rows.add_fields(a.Wound, "fa ignore_armour non_lethal")
        rows.reveal(fields["fa"], self._client.state.ruleset.has_figure("fa"))
        return lambda: a.Wound(
            self.who.value(), part=part.value() or None, located=part.value() != "", **fields.read()
        )

    def _fall(self, rows: Rows) -> Maker:
        fields = rows.add_fields(a.Fall, "height rules extra_dice good_landing", {"height": 3})
        rows.reveal(fields["rules"], self._client.state.ruleset.has_figure("fa"))
        return lambda: a.Fall(who=self.who.value(), **fields.read())

    def _collision(self, rows: Rows) -> Maker:
        fields = rows.add_fields(
            a.Collide, "speed extra_dice kind", {"speed": 40}, self._client.state.ruleset
        )
        return lambda: a.Collide(targets=(a.Collider(who=self.who.value()),), **fields.read())

    def _blast(self, rows: Rows) -> Maker:
        has_fa = self._client.state.ruleset.has_figure("fa")
        rows.note(
            _("Give each person caught their damage and stopping power, by their distance.")
            if has_fa
            else _("Give each person caught their damage.")
        )
        fields = {
            id: (code_field(name, optional=True).narrow(90), text_field(a.Victim, "fa").narrow(50))
            for id, name in self._people.items()
        }
        lines = [(ElidedLabel(self._people[id]), *own[: 1 + has_fa]) for id, own in fields.items()]
        rows.add(control_grid(("", _("Damage"), field_label("fa"))[: 2 + has_fa], lines, 170))

        def blast() -> a.Blast:
            victims = tuple(
                a.Victim(who=id, damage=code.value(), fa=fa.value())
                for id, (code, fa) in fields.items()
                if code.value()
            )
            if not victims:
                raise Refused("Give damage to one person at least.")
            return a.Blast(victims)

        return blast

    def _drown(self, rows: Rows) -> Maker:
        cool = rows.add(control_for(a.Drown, "cool", 3))
        rows.note(_("Each next round counts down their breath. To end it, choose Surface in their menu."))
        return lambda: a.Drown(self.who.value(), cool.value())

    def _strike(self, rows: Rows) -> Maker:
        striker = rows.add(Choice(_("Striker"), self._people))
        strength = rows.add(control_for(a.Strike, "strength", "3D"))
        parts = with_none(
            _("By a roll"),
            [*translated(terms.PARTS).items(), ("", _("Something hard: the striker takes the recoil"))],
        )
        part = rows.add(Choice(_("Location"), parts))
        table = self._table_row(rows, "strikes", _("Strike table"))

        def follow_striker() -> None:
            """A player's character throws their own dice."""
            if rows.isVisible():
                self.dice.set(self._client.state.people[striker.value()].side == "players")

        striker.on_pick(follow_striker)
        self.kind.on_pick(follow_striker)

        def strike() -> a.Strike:
            columns, hard = self._kept().strikes[table.value()], part.value() == ""
            who = None if hard else self.who.value()
            return a.Strike(striker.value(), strength.value(), columns, who, part.value() or None, hard)

        return strike

    def _poison(self, rows: Rows) -> Maker:
        successes = rows.add(control_for(a.Poison, "successes"))
        rows.note(_("Of the victim’s Carrure or Sang-froid roll."))
        table = self._table_row(rows, "poisons", _("Poison"))
        return lambda: a.Poison(
            self.who.value(), successes.value(), self._kept().poisons[table.value()], table.value()
        )

    def _kept(self) -> HarmTables:
        return self._client.context.campaign.house_harms().body

    def _table_row(self, rows: Rows, kind: str, name: str) -> Choice[str]:
        choice = self._tables[kind] = rows.add(Choice[str](name))

        def edit(existing: bool) -> None:
            HarmTableForm(
                self, self._client.context, kind, choice.value() if existing else None, self._offer_tables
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
        rows.note(advice)
        return choice

    def _offer_tables(self, chosen: str | None = None) -> None:
        for kind, choice in self._tables.items():
            choice.offer({name: name for name in getattr(self._kept(), kind)}, chosen)
