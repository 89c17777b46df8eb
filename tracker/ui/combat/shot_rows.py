"""The top of the attack panel, for a fight with turns or rolls: who fires what, and at what score."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.choices.aims import attacker_names
from tracker.choices.shots import score_of
from tracker.controller.command import Command
from tracker.controller.selecting import SelectAttacker
from tracker.controller.shooting import ChooseWeapon, TogglePreset
from tracker.controller.view import GmView
from tracker.model.actions import Attack, Hit, Shot
from tracker.model.combatants import Ref
from tracker.model.refusal import excerpt
from tracker.model.ruleset import Preset
from tracker.odds.planned_shot import without_firer
from tracker.text.language import _, dotted, signed
from tracker.text.ruleset_words import part_name, preset_text, roll_needed
from tracker.text.shot_words import bearing_text, score_sum
from tracker.ui.combat.odds_line import OddsLine
from tracker.ui.combat.weapon_menus import catalogue_form
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, plain_tip, row
from tracker.ui.widgets.fields import Choice, with_none
from tracker.ui.widgets.menus import Menu

_CATALOGUE = "catalogue"  # in place of a weapon's key
_MOST_CHIPS = 2


def useful_presets(view: GmView) -> list[Preset]:
    """The ruleset's toggles. With no roll to hit, those that only change the roll are left out."""
    presets = view.state.ruleset.presets
    return [each for each in presets if "rolls" in view.uses or each.bonus or each.shots or each.hits]


class ShotRows(QWidget):
    settled = Signal()  # the keyboard can go back to the cutaway

    def __init__(self, client: CombatClient, more: Callable[[Menu], object]) -> None:
        super().__init__()
        self._client, self._presets = client, list[Preset]()
        self.attacker = Choice[Ref | None](_("Attacker"))
        self.attacker.on_pick(lambda: self._pick(SelectAttacker(self.attacker.value())))
        self.attacker.setProperty("rank", "strong")
        self.weapon = Choice[str](_("Weapon")).on_pick(self._weapon_picked)
        self.bearing = ElidedLabel()
        self.chips = [Button("", partial(self._toggle, number), "chip") for number in range(_MOST_CHIPS)]
        for chip in self.chips:
            chip.setCheckable(True)
        self.more = Button(_("More"), rank="link").with_menu(Menu(self).filled_by(more))
        self.score, self.odds = Label(rank="score"), OddsLine(client.context)
        self.score.setMinimumHeight(theme.px(32))
        rows = (
            row((self.attacker, 2), (self.weapon, 3)),
            row((self.bearing, 1), *self.chips, self.more, spacing=4),
            row(self.score, (self.odds, 1), spacing=8),
        )
        self.setLayout(column(*rows, spacing=5))

    def _pick(self, command: Command) -> None:
        self._client.send(command)
        self.settled.emit()

    def _weapon_picked(self) -> None:
        if self.weapon.value() == _CATALOGUE:
            self.refresh()
            catalogue_form(self, self._client)
        else:
            self._pick(ChooseWeapon(self.weapon.value()))

    def _toggle(self, number: int) -> None:
        self._client.send(TogglePreset(self._presets[number]))

    def refresh(self) -> None:
        view = self._client.view
        state, attacker, target, weapon = view.state, view.attacker, view.target, view.weapon
        self.attacker.offer(
            with_none(_("Anyone"), attacker_names(state).items()), attacker.ref if attacker else None
        )
        texts = {
            "": _("Plain damage"),
            **{each.key: each.text for each in view.weapons},
            _CATALOGUE: _("From the catalogue…"),
        }
        self.weapon.offer(
            texts, weapon.key if weapon else "", [each.key for each in view.weapons if each.is_spent]
        )
        bearing = bearing_text(state, attacker if weapon else None, target) if target else ""
        self.bearing.setText(_("At {target}").format(target=bearing) if target else _("No target"))
        # The first and the last of a ruleset's toggles are at hand, unless others are in force.
        useful = useful_presets(view) if weapon else []
        shown = list(dict.fromkeys([*view.presets, *useful[:1], *useful[-1:]]))[:_MOST_CHIPS]
        self._presets = [each for each in state.ruleset.presets if each in shown]
        for chip, preset in zip_longest(self.chips, self._presets):
            chip.setVisible(preset is not None)
            if preset:
                name = part_name(state.ruleset, preset)
                chip.say(excerpt(name, 14), dotted(name, preset_text(preset)))
                chip.setChecked(preset in view.presets)

    def show_odds(self, shot: Shot | None) -> None:
        """Shows the score and the odds of the shot that Enter would fire, if there is one."""
        state, need = self._client.state, ""
        self.score.setText("")
        if isinstance(shot, Attack):
            score, test = score_of(state, shot), state.options.test
            self.score.setText(signed(roll_needed(test, score.total)))
            need = (
                _("or less on {die} to hit") if test.succeeds == "under" else _("or more on {die} to hit")
            ).format(die=test.die)
            self.score.setToolTip(plain_tip(score_sum(state, score, self._client.view.presets)))
        if isinstance(shot, Hit | Attack):
            self.odds.show_shot(state, without_firer(state, shot), need)
        else:
            self.odds.say(_("Plain damage spends nothing, and needs no roll to hit."))
