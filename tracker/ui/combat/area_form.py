"""An area attack: tick who is caught, each near or far."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from tracker.model.actions import Blast
from tracker.model.combatants import Combatant, Ref
from tracker.model.design import Item
from tracker.play import shots
from tracker.play.area import area_attack, far_code
from tracker.play.sides import in_the_open
from tracker.rules.road import lead
from tracker.text.language import _, dotted, labelled
from tracker.ui.combat.session import Session
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, ElidedLabel, Label, column, row, scrolled
from tracker.ui.widgets.fields import Choice, Mistyped, code_field, number_field
from tracker.ui.widgets.forms import Form

_MOST_LISTED = 200


class AreaForm(Form):
    def __init__(self, parent: QWidget, session: Session, catalogue: list[Item], weapon: str) -> None:
        attacker, state = session.attacker, session.state
        session.combat.check_running()
        title = labelled(_("Area attack"), attacker.label) if attacker else _("Area attack")
        super().__init__(parent, title, _("Blast"), 560)
        self._session = session
        self._arms = {
            each.key: each for each in shots.arms_of(state, attacker, catalogue) if not each.is_spent
        }
        texts = {"": _("Damage code")} | {key: arm.text for key, arm in self._arms.items()}
        self.weapon = self.add(Choice(_("Weapon"), texts, weapon)).on_pick(self._weapon_picked)
        self.near, self.far = (
            code_field(_("Near damage"), "4D").narrow(80),
            code_field(_("Far damage")).narrow(80),
        )
        self.fa = number_field(_("FA (stopping power)")).narrow(50)
        self.near.textEdited.connect(lambda _text: self._propose_far())
        pairs = ((_("Near"), self.near), (_("Far"), self.far), (_("FA"), self.fa))
        self.attach(row(*(part for text, field in pairs for part in (Label(text, tone="dim"), field, 1))))
        self.caught: dict[Ref, tuple[Button, Button]] = {}
        everyone = sorted(in_the_open(state), key=lambda each: abs(lead(state, session.target, each) or 0))
        area = scrolled(column(*map(self._line, everyone[:_MOST_LISTED]), 1, spacing=3))
        area.setMinimumHeight(min(theme.px(33) * len(everyone), 400))
        self.attach(area, 1)
        self._weapon_picked()
        self.run(lambda: session.begin(self._blast()))

    def _line(self, each: Combatant) -> QWidget:
        """With how far it is from the target."""
        gap = lead(self._session.state, self._session.target, each)
        near, far = (
            Button(text, rank="segment", name=f"{each.label}, {text}") for text in (_("Near"), _("Far"))
        )
        for button, other in ((near, far), (far, near)):
            button.setCheckable(True)
            button.clicked.connect(lambda _ticked, other=other: other.setChecked(False))
        self.caught[each.ref] = (near, far)
        line = QWidget()
        line.setLayout(
            row((ElidedLabel(dotted(each.label, f"{abs(gap)} m" if gap else "")), 1), near, far, spacing=2)
        )
        return line

    def _weapon_picked(self) -> None:
        if arm := self._arms.get(self.weapon.value()):
            self.near.set(arm.weapon.damage)
            self.fa.set(arm.weapon.fa or 0)
        self._propose_far()

    def _propose_far(self) -> None:
        with suppress(Mistyped):
            self.far.set(far_code(self.near.value()))

    def _blast(self) -> Blast:
        session = self._session
        is_near = {
            ref: near.isChecked()
            for ref, (near, far) in self.caught.items()
            if near.isChecked() or far.isChecked()
        }
        arm, codes = self._arms.get(self.weapon.value()), (self.near.value(), self.far.value())
        return area_attack(session.state, session.attacker, arm, codes, self.fa.value(), is_near)
