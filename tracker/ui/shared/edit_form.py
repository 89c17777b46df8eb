"""Editing a past action: who did it, to whom, and its figures."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.files.validation import check_limits
from tracker.history import edits
from tracker.history.browsing import check_changeable
from tracker.model.actions import Action, Blast, Miss, Shot
from tracker.model.combatants import Ref
from tracker.model.refusal import Refused
from tracker.model.step import Step
from tracker.moves import shots
from tracker.moves.targets import attacker_names
from tracker.text.fields import field_name
from tracker.text.language import _, labelled
from tracker.text.names import Names
from tracker.text.titles import title
from tracker.ui.widgets.fields import Choice, code_field, with_none
from tracker.ui.widgets.forms import Form

_MOST_VICTIMS = 12


class EditForm(Form):
    def __init__(self, parent: QWidget, step: Step, keep: Callable[[Action], object]) -> None:
        check_changeable(step)
        action, names = step.action, Names(step.prior)
        subject, figures = edits.subject_of(action), edits.figures_of(action, step.prior.ruleset)
        if not (subject or figures or isinstance(action, Blast)):
            raise Refused("This action has no figure to edit. Strike it out, and do it again.")
        super().__init__(parent, labelled(_("Edit"), title(step)), _("See the difference"), 480)
        self._edited, self._state = action, step.prior
        if isinstance(action, Shot):
            self._add_shot(action)
        others = {ref: names.of(ref) for ref in edits.other_subjects(step.prior, action)}
        self.subject = self.add(Choice(_("Target"), others, subject)) if subject else None
        self.place = (
            self.add(Choice[tuple[str, str] | None](_("Where"))) if isinstance(action, Shot) else None
        )
        if self.subject and self.place:
            self.subject.on_pick(self._offer_places)
        self.figures = self.rows.add_fields(type(action), figures, figures, step.prior.ruleset)
        victims = action.victims[:_MOST_VICTIMS] if isinstance(action, Blast) else ()
        self.victims = [
            self.add(code_field(names.of(each.ref), each.damage, optional=True)) for each in victims
        ]
        if victims:
            self.note(_("Empty a line to leave that one out."))
        if isinstance(action, Shot):
            self._offer_weapons()
            self._offer_places()
        total = self.figures.get("total") if isinstance(action, Shot) and action.total is not None else None
        self.run(lambda: keep(self._action_now()), first=total)

    def _add_shot(self, shot: Shot) -> None:
        results: dict[Any, str] = {"attack": _("Roll to hit"), "hit": _("It hits"), "miss": _("Miss")}
        self.outcome = self.add(Choice(_("Result"), results, edits.outcome_of(shot)))
        firers = attacker_names(self._state).items()
        firer = Ref("person", shot.shooter) if shot.shooter else shot.firer
        self.attacker = self.add(Choice(_("Attacker"), with_none(_("Anyone"), firers), firer))
        self.attacker.on_pick(self._offer_weapons)
        self.weapon = self.add(Choice[str](_("Weapon"))).on_pick(self._show_code)

    def _arms(self) -> dict[str, shots.UsableWeapon]:
        return {
            each.key: each
            for each in shots.usable_weapons(self._state, self._state.get(self.attacker.value()))
        }

    def _offer_weapons(self) -> None:
        shot = self._edited
        assert isinstance(shot, Shot)
        texts = {key: arm.text for key, arm in self._arms().items()} | {"": shot.name or _("Plain damage")}
        self.weapon.offer(texts, shots.weapon_key(shot))
        self._show_code()

    def _show_code(self) -> None:
        if "damage" in self.figures:
            self.rows.reveal(self.figures["damage"], not self.weapon.value())

    def _offer_places(self) -> None:
        assert self.place and isinstance(self._edited, Shot)
        target = self._state.get(self.subject.value() if self.subject else None)
        self.place.offer(
            with_none(_("By a roll"), edits.places_on(target).items()), edits.place_of(self._edited)
        )

    def _action_now(self) -> Action:
        action = self._edited
        fields = self.figures.read()
        if isinstance(action, Shot):
            fields |= self._source(action, fields)
        elif isinstance(action, Blast):
            pairs = zip(action.victims, self.victims, strict=False)
            caught = (replace(victim, damage=code.value()) for victim, code in pairs if code.value())
            fields["victims"] = (*caught, *action.victims[_MOST_VICTIMS:])
        action = edits.edited(action, self.subject.value() if self.subject else None, fields)
        if isinstance(action, Shot):
            action = edits.aimed(action, self.place.value() if self.place else None)
            typed, action = action, edits.as_outcome(action, self.outcome.value())
            for name in fields:
                is_new = name in self.figures and getattr(typed, name) != getattr(self._edited, name)
                if is_new and (not hasattr(action, name) or (isinstance(action, Miss) and name != "shots")):
                    raise Refused("With this result, “{field}” would do nothing.", field=field_name(name))
        check_limits(action)
        return action

    def _source(self, shot: Shot, fields: dict[str, Any]) -> dict[str, Any]:
        arm = self._arms().get(self.weapon.value())
        source = shots.source_fields(self._state, self._state.get(self.attacker.value()), arm)
        if arm:
            return source | {"damage": None}
        return source | {"name": shot.name, "damage": fields.get("damage", shot.damage) or None, "shots": 1}
