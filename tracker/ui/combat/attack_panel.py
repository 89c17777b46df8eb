"""The one panel for every attack. It shows the planned shot, and forwards what the GM changes."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import asdict
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from tracker.choices import shots
from tracker.choices.aims import attacker_names
from tracker.controller.command import Command
from tracker.controller.selecting import SelectAttacker
from tracker.controller.shooting import (
    AdjustAim,
    AdjustShot,
    ChooseHitTable,
    ChooseWeapon,
    Fire,
    TogglePreset,
)
from tracker.model.actions import Attack, Hit, ShotKind
from tracker.model.combatants import Ref, Vehicle
from tracker.model.refusal import Refused
from tracker.odds import planned_shot
from tracker.rules.road import facing_table
from tracker.text.key_names import native_keys
from tracker.text.language import _, cause, signed
from tracker.text.ruleset_words import needed
from tracker.text.shot_words import bearing_text, score_sum
from tracker.ui.combat.extras import extras_text
from tracker.ui.combat.figure_fields import FigureFields
from tracker.ui.combat.odds_line import OddsLine
from tracker.ui.combat.preset_bar import PresetBar
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets import theme
from tracker.ui.widgets.autosave import show_value
from tracker.ui.widgets.basics import ActionButton, Button, ElidedLabel, Label, Segments, column, frame, row
from tracker.ui.widgets.fields import Choice, Field, Mistyped, code_field, with_none
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.menus import Menu


class AttackPanel(QFrame):
    settled = Signal()  # the keyboard can go back to the schematic

    def __init__(
        self, client: CombatClient, pointed: Callable[[], str | None], more: Callable[[Menu], object]
    ) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._client, self._pointed = client, pointed
        self._figures_wanted = False
        self._shown: object = None  # the attacker and the log that the typed figures belong to
        self.attacker = Choice[Ref | None](_("Attacker"))
        self.attacker.on_pick(lambda: self._pick(SelectAttacker(self.attacker.value())))
        self.attacker.setProperty("rank", "strong")
        self.bearing = ElidedLabel(tone="dim")
        self.dice = Segments(
            {False: _("Auto"), True: _("Typed")}, lambda typed: client.send(AdjustAim({"typed": typed}))
        )
        self.weapon = Choice[str](_("Weapon")).on_pick(lambda: self._pick(ChooseWeapon(self.weapon.value())))
        self.code = code_field(_("Damage"), "2D").narrow(76)
        self.table = Choice[str | None](_("Hit table"))
        self.table.on_pick(lambda: self._pick(ChooseHitTable(self.table.value())))
        self.table.setProperty("rank", "small")
        self.table.setFixedWidth(theme.px(130))
        self.bearing.setMinimumHeight(theme.px(22))
        self.presets = PresetBar(lambda preset: client.send(TogglePreset(preset)))
        self.figures = FigureFields()
        self.score, self.need = Label(rank="score"), ElidedLabel(rank="small", tone="dim")
        self.score_sum, self.extras = ElidedLabel(rank="small"), ElidedLabel(rank="small", tone="warn")
        self.odds = OddsLine(client.context)
        self.buttons: dict[ShotKind, Button] = {
            "attack": ActionButton("", partial(self.fire_as, "attack")),
            "hit": ActionButton("", partial(self.fire_as, "hit")),
            "miss": ActionButton(_("Miss"), partial(self.fire_as, "miss"), name=_("Miss") + " (M)"),
        }
        self._lay_out(Button(_("More"), rank="link").with_menu(Menu(self).filled_by(more)))
        self.figures.edited.connect(lambda name: self._edited(name, self.figures.fields[name]))
        self.code.textEdited.connect(lambda _text: self._edited("code", self.code))

    def _lay_out(self, more: Button) -> None:
        adjust = Button(
            _("Adjust"), self._toggle_figures, "link", _("Skill, modifier, bonus, rounds and hits")
        )
        self._score_row = frame(
            row(self.score, (column(self.need, self.score_sum, spacing=0), 1), adjust, spacing=10), "bare"
        )
        for button in self.buttons.values():
            button.setMinimumHeight(theme.px(34))
        self._fire_row = row(*((each, 1) for each in self.buttons.values()))
        rows = (
            row((self.attacker, 1), self.dice),
            row((self.bearing, 1), self.extras, self.table),
            row((self.weapon, 1), self.code),
            row((self.presets, 1), column(more, 1)),
            self._score_row,
            self.figures,
            self.odds,
            self._fire_row,
        )
        self.setLayout(column(*rows, margin=10, spacing=5))

    def type_figure(self, name: str) -> None:
        """With a roll to hit, the skill stands where the chance did."""
        self._figures_wanted = True
        self.refresh()
        field = self.figures.fields["skill" if name == "chance" and self._client.view.rolls else name]
        field.setFocus(Qt.FocusReason.ShortcutFocusReason)
        field.selectAll()

    def _toggle_figures(self) -> None:
        self._figures_wanted = not self._figures_wanted
        self.refresh()

    def _pick(self, command: Command) -> None:
        self._client.send(command)
        self.settled.emit()

    def _edited(self, name: str, field: Field[Any]) -> None:
        with suppress(Mistyped):
            self._client.send(
                (AdjustAim if name in ("chance", "code") else AdjustShot)({name: field.value()})
            )
        self.show_odds()

    def _check_typing(self) -> None:
        for field in (self.code, *self.figures.fields.values()):
            if field.isVisible():
                field.value()

    def refresh(self) -> None:
        view = self._client.view
        state, attacker, target, weapon = view.state, view.attacker, view.target, view.weapon
        self.attacker.offer(
            with_none(_("Anyone"), attacker_names(state).items()), attacker.ref if attacker else None
        )
        texts = {each.key: each.text for each in view.weapons if each.owner} | {"": _("Damage code")}
        texts |= {each.key: each.text for each in view.weapons if not each.owner}
        self.weapon.offer(
            texts, weapon.key if weapon else "", [each.key for each in view.weapons if each.is_spent]
        )
        self.dice.set(view.types_dice(attacker))
        self.bearing.setText(f"→ {bearing_text(state, attacker, target)}" if target else _("No target"))
        hit_tables = target.design.hit_tables if isinstance(target, Vehicle) else ()
        tables: dict[str | None, str] = {each.id: each.label for each in hit_tables}
        by_road: dict[str | None, str] = (
            {None: _("By the road")} if target and facing_table(state, attacker, target) else {}
        )
        self.table.offer(by_road | tables, view.chosen_table)
        self.table.setVisible(len(tables) > 1)
        self.code.setVisible(weapon is None)
        self.presets.show_ruleset(state.ruleset, view.presets, rolls=view.rolls)
        was, self._shown = self._shown, (attacker and attacker.ref, view.row.head, view.presets)
        values = asdict(view.modifiers) | asdict(view.aim)
        for name, field in {**self.figures.fields, "code": self.code}.items():
            show_value(field, values[name], keeps_typing=was == self._shown)
        skill = shots.skill_of(state, attacker)
        self.figures.show_for(rolls=view.rolls, skill=skill, spends_rounds=bool(weapon and weapon.owner))
        self.figures.setVisible(self._figures_wanted or not view.rolls)
        self._score_row.setVisible(view.rolls)
        self._show_buttons(view.rolls, enabled=target is not None and view.row.status == "running")
        self.setEnabled(view.pending is None and view.row.status != "finished")
        self.show_odds()

    def _show_buttons(self, rolls: bool, *, enabled: bool) -> None:
        texts: dict[ShotKind, str] = {"attack": _("Attack"), "hit": _("It hits")}
        for index, (outcome, text) in enumerate(texts.items()):
            is_usual = rolls == (outcome == "attack")
            keys = _("Enter") if is_usual else native_keys(_("Shift+Enter"))
            self.buttons[outcome].say(f"{text}  ⏎" if is_usual else text, f"{text} ({keys})")
            self.buttons[outcome].set_rank("primary" if is_usual else "")
            self._fire_row.setStretch(index, 2 if is_usual else 1)
        for button in self.buttons.values():
            button.setEnabled(enabled)

    def show_odds(self) -> None:
        view = self._client.view
        self.extras.setText(extras_text(view.modifiers))
        try:
            self._check_typing()
            shot, warning, is_confirmed = view.preview_shot(None, self._pointed())
        except Refused as refusal:
            self._show_score(None)
            self.odds.complain(cause(refusal) if view.target else "")
            return
        assert isinstance(shot, Hit | Attack)
        self._show_score(shot if isinstance(shot, Attack) else None)
        if warning:
            advice = _("Press again to fire anyway.") if is_confirmed else _("Firing takes a second press.")
            self.odds.complain(f"⚠ {warning}", advice, "bad" if is_confirmed else "warn")
        else:
            self.odds.show_shot(view.state, planned_shot.without_firer(view.state, shot))

    def _show_score(self, attack: Attack | None) -> None:
        state = self._client.state
        if attack is None:
            for label, text in ((self.score, "—"), (self.need, _("to hit")), (self.score_sum, "")):
                label.setText(text)
            return
        score, test = shots.score_of(state, attack), state.options.test
        self.score.setText(signed(score.total))
        need = _("to hit: {roll} on {die}").format(roll=needed(test, score.total), die=test.die)
        if attack.dodge is not None:
            need += " · " + _("dodge {score}").format(score=signed(attack.dodge))
        self.need.setText(need)
        self.score_sum.setText(score_sum(state, score, self._client.view.presets))

    def fire(self, aimed_at: str | None = None) -> None:
        self.fire_as(None, aimed_at)

    def fire_as(self, kind: ShotKind | None, aimed_at: str | None = None) -> None:
        if self._client.context.report_refusal(self._check_typing):
            self._client.send(Fire(kind, aimed_at))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field only commits the field."""
        if event.key() not in (*ENTER, Qt.Key.Key_Escape):
            event.ignore()
        elif not (
            self.figures.is_mistyped or (self.code.isVisible() and self.code.property("tone") == "bad")
        ):
            self.settled.emit()
