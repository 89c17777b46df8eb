"""Commands that plan a shot and fire it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tracker.controller.command import Command
from tracker.controller.planner import Trigger
from tracker.controller.session import Session
from tracker.history.log_change import append
from tracker.model.actions import Attack, TryManoeuvre
from tracker.model.answers import wait
from tracker.model.combatants import Ref
from tracker.model.refusal import N_, Refused, refuse_any
from tracker.model.ruleset import Preset
from tracker.moves.kinds import Move, Target
from tracker.moves.legal import action_for, waiting_move
from tracker.moves.shots import default_dodge, read_damage, toggled
from tracker.text.language import _

NO_ROLL = N_("{move} takes no roll. Clear the box and press Enter or, for damage, click where it lands.")


class ChooseWeapon(Command, frozen=True):
    """Chooses the weapon or the other move with this key or, with None, the attacker's next weapon."""

    key: str | None = None
    target: Target | None = None  # of a move that lists its own

    def run(self, session: Session) -> None:
        planner, key = session.planner, self.key
        if key is None:
            now = planner.weapon.key if planner.weapon else ""
            own = (each.key for each in planner.weapons if each.owner and not each.is_spent)
            keys = list(dict.fromkeys(["", *own, now]))
            key = keys[(keys.index(now) + 1) % len(keys)]
        is_other = planner.station is not None and key in planner.station.others
        planner.chosen, planner.chosen_target = key if is_other else "", self.target
        if not is_other:
            session.combat.aims.remember(session.selection.attacker_ref, weapon=key)


class AdjustAim(Command, frozen=True):
    """Sets what the combat remembers of the attacker: any of the fields of `Habit`."""

    fields: Mapping[str, Any]

    def run(self, session: Session) -> None:
        session.combat.aims.remember(session.selection.attacker_ref, **self.fields)


class UseRealDice(Command, frozen=True):
    """Has everyone's dice typed, or rolled. “Play the others” rolls its own either way."""

    on: bool

    def run(self, session: Session) -> None:
        session.combat.aims.forget_dice()
        session.combat.change_settings(types_dice=self.on)


class SetDodging(Command, frozen=True):
    """Has a combatant dodge every shot at them, or no longer."""

    combatant: Ref
    dodges: bool

    def run(self, session: Session) -> None:
        session.combat.aims.remember(self.combatant, dodges=self.dodges)


class AdjustShot(Command, frozen=True):
    """Sets any of the modifiers of the next shot."""

    fields: Mapping[str, Any]

    def run(self, session: Session) -> None:
        session.planner.modifiers = replace(session.planner.modifiers, **self.fields)


class ChooseHitTable(Command, frozen=True):
    table: str | None

    def run(self, session: Session) -> None:
        session.planner.choose_table(self.table)


class AimAt(Command, frozen=True):
    """Aims the next shot at a place or a part or, with None, at nothing in particular."""

    location: str | None = None
    item: str | None = None

    def run(self, session: Session) -> None:
        session.planner.aim_at(self.location, self.item)


class TogglePreset(Command, frozen=True):
    preset: Preset

    def run(self, session: Session) -> None:
        planner, state = session.planner, session.combat.state
        after = [each for each in state.ruleset.presets if (each in planner.presets) != (each == self.preset)]
        dodge = default_dodge(state, session.selection.aimed_at())
        planner.modifiers, planner.presets = toggled(planner.modifiers, planner.presets, after, dodge), after


class Fire(Command, frozen=True):
    """Fires the planned shot, or does what else is chosen. An odd shot must be sent twice."""

    trigger: Trigger = Trigger()
    roll_to_hit: str = ""  # the player's own die. If it hits, their damage is asked for.
    text: str = ""  # what a player says that they do

    def run(self, session: Session) -> None:
        combat, selection = session.combat, session.selection
        combat.check_open()
        if move := session.planner.move_for(self.trigger):
            self._take(session, move)
            return
        chosen = session.planner.move if session.planner.chosen else None
        if chosen and self.trigger.damage.strip().isdecimal() and not self.trigger.location:
            raise Refused(NO_ROLL, move=chosen.label(combat.state))
        shot, warning, is_confirmed = session.planner.preview(self.trigger)
        if self.roll_to_hit == "yes" and isinstance(shot, Attack):  # the player's word stands, dodge or no
            shot = replace(shot, dodge=None)
        if warning and not is_confirmed:
            session.planner.note_first_press(warning)
            session.changes.held_back = True
            return
        if shot.firer:
            self._remember_target(session)
        if isinstance(code := read_damage(self.trigger.damage), str):
            combat.aims.remember(None, code=code)
        session.play([shot], typed=combat.types_dice(selection.attacker), first_die=self.roll_to_hit)

    def _take(self, session: Session, move: Move) -> None:
        """A move that is only unwise, or one too many, takes a second press. The rules refuse the rest."""
        planner, state = session.planner, session.combat.state
        target, odd = planner.move_target, planner.move_warning()
        if odd and move.takes_target and target is None:
            refuse_any([odd])
        action = action_for(state, move, target)
        if isinstance(action, TryManoeuvre):
            figures = planner.modifiers
            action = replace(action, modifier=figures.modifier, skill=figures.skill, text=self.text)
            coming = waiting_move(state, action.actor)
            if coming and (coming.id, coming.aimed_at) == (action.id, action.aimed_at):
                action = coming  # with the modifiers and the roll that it was announced with
        if odd and not planner.is_confirmed(odd.cause(_)):
            append(state, [action], wait)
            planner.note_first_press(odd.cause(_))
            session.changes.held_back = True
            return
        if not move.lists_targets:
            self._remember_target(session)
        ruled = {"hit": "yes", "miss": "no"}.get(self.trigger.kind or "", "")
        typed = session.combat.types_dice(session.selection.attacker)
        session.play([action], typed=typed, first_die=self.trigger.damage.strip() or ruled)

    @staticmethod
    def _remember_target(session: Session) -> None:
        """It is the attacker's own, and the one that the rest of their crew start from."""
        if attacker := session.selection.attacker:
            for ref in (attacker.ref, session.combat.state.place_of(attacker)):
                session.combat.aims.remember(ref, target=session.selection.target_ref)


class LoadWeapon(Command, frozen=True):
    """Picks a shooter and one of their weapons at once."""

    attacker: Ref | None
    key: str

    def run(self, session: Session) -> None:
        session.set_attacker(self.attacker)
        ChooseWeapon(self.key).run(session)
