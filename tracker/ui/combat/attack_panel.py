"""The one panel for every attack. It only gathers a plan; `play.shots` says what comes of it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from tracker.model.actions import Attack, Hit, Miss, Shot
from tracker.model.combatants import Ref, Vehicle
from tracker.model.design import Item
from tracker.model.refusal import Refused
from tracker.model.ruleset import Preset
from tracker.odds import planned_shot
from tracker.play import shot_text, shots
from tracker.play.aims import attacker_names
from tracker.play.shots import Arm, Figures, Outcome, ShotPlan
from tracker.rules.perform import Step
from tracker.rules.road import facing_table
from tracker.text.key_names import native_keys
from tracker.text.language import _, cause, signed
from tracker.text.ruleset_words import needed
from tracker.ui.combat.extras import extras_form, extras_text
from tracker.ui.combat.figure_fields import FigureFields
from tracker.ui.combat.odds_line import OddsLine
from tracker.ui.combat.preset_bar import PresetBar
from tracker.ui.combat.session import Session
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import ActionButton, Button, ElidedLabel, Label, Segments, column, frame, row
from tracker.ui.widgets.fields import Choice, Mistyped, code_field, with_none
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.menus import Menu


class AttackPanel(QFrame):
    settled = Signal()  # the keyboard can go back to the schematic

    def __init__(
        self, session: Session, pointed: Callable[[], str | None], more: Callable[[Menu], object]
    ) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._session, self._pointed = session, pointed
        self._arms: dict[str, Arm] = {}
        self._warned: object = None  # the odd shot that the GM has been told of
        self._figures_wanted = False
        self.catalogue: list[Item] = []
        self.attacker = Choice[Ref | None](_("Attacker")).on_pick(self._attacker_picked)
        self.attacker.setProperty("rank", "strong")
        self.bearing = ElidedLabel(tone="dim")
        self.dice = Segments({False: _("Auto"), True: _("Typed")}, self.set_typed)
        self.weapon = Choice[str](_("Weapon")).on_pick(self._weapon_picked)
        self.code = code_field(_("Damage"), "2D").narrow(76)
        self.table = Choice[str | None](_("Hit table")).on_pick(self._settle)
        self.table.setProperty("rank", "small")
        self.table.setFixedWidth(theme.px(130))
        self.bearing.setMinimumHeight(theme.px(22))
        self.presets = PresetBar(self._presets_toggled)
        self.figures = FigureFields()
        self.score, self.need = Label(rank="score"), ElidedLabel(rank="small", tone="dim")
        self.score_sum, self.extras = ElidedLabel(rank="small"), ElidedLabel(rank="small", tone="warn")
        self.odds = OddsLine(session.context)
        self.buttons: dict[Outcome, Button] = {
            "attack": ActionButton("", partial(self.fire_as, "attack")),
            "hit": ActionButton("", partial(self.fire_as, "hit")),
            "miss": ActionButton(_("Miss"), partial(self.fire_as, "miss"), name=_("Miss") + " (M)"),
        }
        self._lay_out(Button(_("More"), rank="link").with_menu(Menu(self).filled_by(more)))
        self._pair: tuple[Ref | None, Ref | None] = (None, None)
        self.figures.edited.connect(self._edited)
        self.code.textEdited.connect(self._edited)
        session.step_saved.connect(self._step_saved)
        session.attacker_changed.connect(self._attacker_changed)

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

    @property
    def rolls(self) -> bool:
        """Whether Enter and a click roll to hit."""
        session = self._session
        return session.combat.aims.rolls_to_hit(
            session.attacker, shots.shooter_of(session.state, session.attacker)
        )

    @property
    def arm(self) -> Arm | None:
        return self._arms.get(self.weapon.value())

    def _ref(self) -> Ref | None:
        attacker = self._session.attacker
        return attacker.ref if attacker else None

    def _attacker_picked(self) -> None:
        self._session.set_attacker(self.attacker.value())
        self.settled.emit()

    def _attacker_changed(self) -> None:
        aim = self._session.combat.aims.of(self._ref())
        self.code.set(aim.code)
        self.figures.chance.set(aim.chance)
        self._arms, self._warned = {}, None
        self._reset_shot()

    def next_weapon(self) -> None:
        """Among the attacker's own, and a bare code."""
        own = (key for key, arm in self._arms.items() if arm.owner and not arm.is_spent)
        keys = list(dict.fromkeys([*own, "", self.weapon.value()]))
        self.weapon.set(keys[(keys.index(self.weapon.value()) + 1) % len(keys)])
        self._weapon_picked()

    def set_typed(self, typed: bool) -> None:
        self._session.combat.aims.remember(self._ref(), typed=typed)
        self.dice.set(typed)

    def type_figure(self, name: str) -> None:
        """With a roll to hit, the skill stands where the chance did."""
        self._figures_wanted = True
        self.refresh()
        field = self.figures.fields["skill" if name == "chance" and self.rolls else name]
        field.setFocus(Qt.FocusReason.ShortcutFocusReason)
        field.selectAll()

    def _toggle_figures(self) -> None:
        self._figures_wanted = not self._figures_wanted
        self.refresh()

    def _weapon_picked(self) -> None:
        self._session.combat.aims.remember(self._ref(), weapon=self.weapon.value())
        self._settle()

    def _presets_toggled(self, before: list[Preset], after: list[Preset]) -> None:
        with suppress(Refused):
            dodge = shots.default_dodge(self._session.state, self._session.aimed_at())
            self.figures.set(shots.toggled(self.figures.value(), before, after, dodge))
        self.refresh()

    def _edited(self) -> None:
        remember = partial(self._session.combat.aims.remember, self._ref())
        with suppress(Mistyped):
            remember(chance=self.figures.chance.value())
        with suppress(Mistyped):
            remember(code=self.code.value())
        self.show_odds()

    def _settle(self) -> None:
        self._session.changed.emit()
        self.settled.emit()

    def _step_saved(self, step: Step) -> None:
        if isinstance(step.action, Shot):
            self._reset_shot()
            self.refresh()

    def _reset_shot(self) -> None:
        self.figures.set(Figures())
        self.presets.clear()

    def refresh(self) -> None:
        session = self._session
        state, attacker, target, rolls = session.state, session.attacker, session.target, self.rolls
        self.attacker.offer(with_none(_("Anyone"), attacker_names(state).items()), self._ref())
        self._offer_weapons()
        self.dice.set(session.types_dice)
        self.bearing.setText(
            f"→ {shot_text.bearing_text(state, attacker, target)}" if target else _("No target")
        )
        tables = (
            {each.id: each.label for each in target.design.hit_tables} if isinstance(target, Vehicle) else {}
        )
        if (pair := (self._ref(), target.ref if target else None)) != self._pair:
            self._pair = pair
            self.table.setCurrentIndex(0)  # a table is chosen for one attacker and one target
        if target and facing_table(state, attacker, target):
            self.table.renew(with_none(_("By the road"), tables.items()))
        else:
            self.table.renew({id if index else None: name for index, (id, name) in enumerate(tables.items())})
        self.table.setVisible(len(tables) > 1)
        self.code.setVisible(self.arm is None)
        self.presets.show_ruleset(state.ruleset, rolls=rolls)
        skill = shots.skill_of(state, attacker)
        self.figures.show_for(rolls=rolls, skill=skill, spends_rounds=bool(self.arm and self.arm.owner))
        self.figures.setVisible(self._figures_wanted or not rolls)
        self._score_row.setVisible(rolls)
        self._show_buttons(rolls, enabled=target is not None and session.combat.row.status == "running")
        self.setEnabled(session.pending is None and session.combat.row.status != "finished")
        self.show_odds()

    def _offer_weapons(self) -> None:
        session, was = self._session, self.arm if self._arms else None
        arms = shots.arms_of(session.state, session.attacker, self.catalogue)
        self._arms = {each.key: each for each in arms}
        chosen = shots.chosen_arm(arms, session.combat.aims.of(self._ref()).weapon)
        texts = {each.key: each.text for each in arms if each.owner} | {"": _("Damage code")}
        texts |= {each.key: each.text for each in arms if not each.owner}
        self.weapon.offer(texts, chosen.key if chosen else "", [each.key for each in arms if each.is_spent])
        if was and was.key in self.weapon.disabled:
            text = _("That weapon can fire no more. Now selected: {weapon}")
            session.context.notice(text.format(weapon=self.weapon.currentText()), "warn")

    def _show_buttons(self, rolls: bool, *, enabled: bool) -> None:
        texts: dict[Outcome, str] = {"attack": _("Attack"), "hit": _("It hits")}
        for index, (outcome, text) in enumerate(texts.items()):
            is_usual = rolls == (outcome == "attack")
            keys = _("Enter") if is_usual else native_keys(_("Shift+Enter"))
            self.buttons[outcome].say(f"{text}  ⏎" if is_usual else text, f"{text} ({keys})")
            self.buttons[outcome].set_rank("primary" if is_usual else "")
            self._fire_row.setStretch(index, 2 if is_usual else 1)
        for button in self.buttons.values():
            button.setEnabled(enabled)

    def hit_table(self) -> str | None:
        """The target's table that a rolled hit would use, if it is not the default."""
        session, chosen = self._session, self.table.value() if self.table.values else None
        return chosen or (
            facing_table(session.state, session.attacker, session.target) if session.target else None
        )

    def _shot(self, outcome: Outcome, aimed_at: str | None) -> Attack | Hit | Miss:
        session, arm = self._session, self.arm
        plan = ShotPlan(
            attacker=session.attacker,
            target=session.aimed_at(),
            arm=arm,
            code="" if arm else self.code.value(),
            figures=self.figures.value(),
            chance=self.figures.chance.value(),
            table=self.hit_table(),
            aimed_at=aimed_at,
        )
        if outcome == "hit" and self.rolls:
            plan = planned_shot.confirming_at_score(session.state, plan)
        return shots.shot_of(session.state, plan, outcome)

    def show_odds(self) -> None:
        session, state = self._session, self._session.state
        self.extras.setText(extras_text(self.figures.extras))
        try:
            shot = self._shot("attack" if self.rolls else "hit", self._pointed())
        except Refused as refusal:
            self._show_score(None)
            self.odds.complain(cause(refusal) if session.target else "")
            return
        assert isinstance(shot, Hit | Attack)
        self._show_score(shot if isinstance(shot, Attack) else None)
        if warning := shot_text.shot_warning(state, session.attacker, shot):
            armed = self._warned == (self._ref(), shot.ref, warning)
            advice = _("Press again to fire anyway.") if armed else _("Firing takes a second press.")
            self.odds.complain(f"⚠ {warning}", advice, "bad" if armed else "warn")
        else:
            self.odds.show_shot(state, planned_shot.without_firer(state, shot))

    def _show_score(self, attack: Attack | None) -> None:
        state = self._session.state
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
        self.score_sum.setText(shot_text.score_sum(state, score, self.presets.active))

    def fire(self, aimed_at: str | None = None) -> None:
        self.fire_as("attack" if self.rolls else "hit", aimed_at)

    def fire_the_other_way(self) -> None:
        self.fire_as("hit" if self.rolls else "attack")

    def fire_as(self, outcome: Outcome, aimed_at: str | None = None) -> None:
        self._session.context.report_refusal(partial(self._fire, outcome, aimed_at))

    def _fire(self, outcome: Outcome, aimed_at: str | None) -> None:
        session = self._session
        session.check_free()
        session.combat.check_running()
        shot, aims = self._shot(outcome, aimed_at), session.combat.aims
        warning = shot_text.shot_warning(session.state, session.attacker, shot)
        warned = (self._ref(), shot.ref, warning or "")
        if warning and warned != self._warned:
            self._warned = warned
            self.show_odds()
            return
        if outcome != "miss":
            aims.choose_rolls(session.attacker, outcome == "attack")
        aims.remember_shot(session.state, self._ref(), shot.ref)
        session.begin(shot)

    def ask_extras(self) -> None:
        extras_form(self, self.figures.value(), self._set_extras)

    def _set_extras(self, figures: Figures) -> None:
        self.figures.set(figures)
        self.show_odds()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field only commits the field."""
        if event.key() not in (*ENTER, Qt.Key.Key_Escape):
            event.ignore()
        elif not (
            self.figures.is_mistyped or (self.code.isVisible() and self.code.property("tone") == "bad")
        ):
            self.settled.emit()
