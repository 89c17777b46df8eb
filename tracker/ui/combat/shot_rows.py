"""The top of the attack panel, for a fight with turns or rolls: who fires what, and at what score."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.controller.shooting import ChooseWeapon, TogglePreset
from tracker.controller.view import GmView
from tracker.model.actions import Attack, Hit, Shot
from tracker.model.facts import Scored
from tracker.model.formula import plain_code
from tracker.model.refusal import excerpt
from tracker.model.ruleset import Preset
from tracker.moves.kinds import Move, Target, Try
from tracker.moves.shots import score_of
from tracker.moves.words import target_name
from tracker.odds.planned_shot import without_firer
from tracker.rules.scores import check_for, manoeuvre_score
from tracker.text.formula_words import dice_text
from tracker.text.language import _, dotted, signed
from tracker.text.ruleset_words import part_name, preset_text, roll_needed
from tracker.text.shot_words import bearing_text, place_name, score_sum
from tracker.ui.combat.odds_line import OddsLine
from tracker.ui.combat.station_row import StationRow
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, plain_tip, row
from tracker.ui.widgets.menus import Menu

_MOST_CHIPS = 2


def useful_presets(view: GmView) -> list[Preset]:
    """The ruleset's toggles. With no roll to hit, those that only change the roll are left out."""
    presets = view.state.ruleset.presets
    return [each for each in presets if "rolls" in view.uses or each.bonus or each.shots or each.hits]


class ShotRows(QWidget):
    def __init__(self, client: CombatClient, more: Callable[[Menu], object]) -> None:
        super().__init__()
        self._client, self._presets = client, list[Preset]()
        self.crew = StationRow(client)
        self.bearing = ElidedLabel()
        self.which = Button("", rank="chip").with_menu(Menu(self).filled_by(self._offer_targets))
        self.chips = [Button("", partial(self._toggle, number), "chip") for number in range(_MOST_CHIPS)]
        for chip in self.chips:
            chip.setCheckable(True)
        self.more = Button(_("More"), rank="link").with_menu(Menu(self).filled_by(more))
        self.score, self.odds = Label(rank="score"), OddsLine(client.context)
        self.score.setMinimumHeight(theme.px(32))
        rows = (
            self.crew,
            row(self.which, (self.bearing, 1), *self.chips, self.more, spacing=4),
            row(self.score, (self.odds, 1), spacing=8),
        )
        self.setLayout(column(*rows, spacing=5))

    def _toggle(self, number: int) -> None:
        self._client.send(TogglePreset(self._presets[number]))

    def _targets(self) -> list[Target]:
        """Lists what the chosen move can be made on, if it has targets of its own."""
        view = self._client.view
        found = view.assessed(view.move).targets if view.move and view.move.lists_targets else {}
        return [each for each, why_not in found.items() if not why_not][:100]

    def _offer_targets(self, menu: Menu) -> None:
        view = self._client.view
        if (move := view.move) is None:
            return
        for target in self._targets():
            choose = self._client.sender_of(ChooseWeapon(move.key, target))
            menu.toggle(target_name(view.state, move.actor, target), target == view.move_target, choose)

    def refresh(self) -> None:
        view = self._client.view
        state, attacker, target, weapon = view.state, view.attacker, view.target, view.weapon
        self.crew.refresh()
        acts = weapon or view.move
        bearing = (
            bearing_text(
                state, attacker if acts else None, target, view.modifiers.distance, is_shot=not view.move
            )
            if target
            else ""
        )
        if target and view.aimed[0]:
            bearing = dotted(place_name(target, *view.aimed), bearing)
        if view.move and (view.move.lists_targets or not view.move.takes_target):
            aimed = view.move_target
            bearing = target_name(state, view.move.actor, aimed) if aimed else ""
        has_choice = len(self._targets()) > 1
        self.which.setVisible(has_choice)
        self.which.say(f"→ {excerpt(bearing, 40)}", bearing)
        self.bearing.setText(
            "" if has_choice else f"→ {bearing}" if bearing else "" if target else _("No target")
        )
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
            test, die = state.options.test, self._show_score(score_of(state, shot))
            need = (
                _("or less on {die} to hit") if test.succeeds == "under" else _("or more on {die} to hit")
            ).format(die=die)
        if isinstance(shot, Hit | Attack):
            self.odds.show_shot(state, without_firer(state, shot), need)
        else:
            self.odds.say(_("Plain damage spends nothing, and needs no roll to hit."))

    def show_move(self, move: Move) -> None:
        """Shows the test of a manoeuvre, if it has one."""
        view, text = self._client.view, ""
        self.score.setText("")
        if isinstance(move, Try) and move.manoeuvre.test != "none":
            test, now = view.state.options.test, view.modifiers
            die = self._show_score(
                manoeuvre_score(
                    view.state, replace(move.action(view.move_target), skill=now.skill, modifier=now.modifier)
                )
            )
            need = _("or less on {die}") if test.succeeds == "under" else _("or more on {die}")
            text = dotted(
                need.format(die=die),
                _("the other may do better") if move.manoeuvre.test == "opposed" else "",
            )
        self.odds.say(text or _("No roll is needed."))

    def _show_score(self, score: Scored) -> str:
        """Shows what the roll needs, and returns its dice."""
        state = self._client.state
        check = check_for(state, score)
        self.score.setText(signed(roll_needed(check.test, check.score)))
        self.score.setToolTip(plain_tip(score_sum(state, score, self._client.view.presets)))
        return dice_text(check.test.die if plain_code(check.test.die) else check.code)
