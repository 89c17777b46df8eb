"""Who fires what. It always holds a usable attack."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame

from tracker.campaign.combats.combat import Aim
from tracker.files.catalogue import Gear
from tracker.model import limits
from tracker.model.actions import Hit, Miss
from tracker.model.combatants import Person, Vehicle
from tracker.model.design import Item
from tracker.model.refusal import Refused
from tracker.rules.perform import Step
from tracker.rules.weapons import loaded_weapon
from tracker.text.language import _, cause, ngettext
from tracker.ui.combat.extras import Extras, extras_form
from tracker.ui.combat.odds_line import OddsLine
from tracker.ui.combat.session import Session
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import ActionButton, Button, ElidedLabel, Label, Segments, column, row
from tracker.ui.widgets.fields import (
    Choice,
    Field,
    Mistyped,
    code_field,
    number_field,
)
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.menus import Menu


def attacker_key(hit: Hit | Miss) -> str:
    if hit.attacker:
        return f"v:{hit.attacker}"
    return f"p:{hit.shooter}" if isinstance(hit, Hit) and hit.shooter else ""


def _shot_text(who: Vehicle | Person | None, target: Vehicle | None) -> str:
    if target is None:
        return _("No target")
    return f"{who.label} → {target.label}" if who else _("Hit {target}").format(target=target.label)


def _own_weapons(vehicle: Vehicle) -> tuple[dict[str, str], list[str]]:
    """Each one's key and text, and the keys of those that cannot fire."""
    weapons, spent = {}, []
    for item in vehicle.design.of_kind("weapon"):
        rounds = ngettext("{n} round left", "{n} rounds left", vehicle.stock[item.ammo]) if item.ammo else ""
        weapons[f"w:{item.id}"] = " · ".join(filter(None, (item.label, str(item.damage), rounds)))
        try:
            loaded_weapon(vehicle, item.id, 1)
        except Refused:
            spent.append(f"w:{item.id}")
    return weapons, spent


class AttackPanel(QFrame):
    """An attacker's key is “v:” or “p:” and an id; a weapon's is “w:” and an id, or “c:” and a name.

    The empty key is anyone, firing a plain damage code.
    """

    settled = Signal()  # the keyboard can go back to the schematic

    def __init__(
        self, session: Session, pointed: Callable[[], str | None], more: Callable[[Menu], object]
    ) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._session, self._pointed = session, pointed
        self._key = ""
        self._extras = Extras()
        self.catalogue: list[Gear] = []
        self.attacker: Choice[str] = Choice[str](_("Attacker")).on_pick(
            lambda: self.set_attacker(self.attacker.value())
        )
        self.weapon: Choice[str] = Choice[str](_("Weapon")).on_pick(self._weapon_picked)
        self.table: Choice[str] = Choice[str](_("Hit table")).on_pick(self._settle)
        self.code = code_field(_("Damage"), "2D").narrow(76)
        self.chance = number_field(_("Chance"), 50).narrow(48)
        self.bonus = number_field(_("Bonus"), 0, -limits.FIGURE).narrow(48)
        self.shots = number_field(_("Rounds fired"), 1, 1, limits.ROUNDS).narrow(48)
        self.hits = number_field(_("Hits"), 1, 1, limits.HITS).narrow(48)
        self.dice = Segments({False: _("Rolled"), True: _("Typed")}, self.set_typed)
        self.odds = OddsLine(session.context)
        self.extras = ElidedLabel(rank="small", tone="warn")
        self.fire_button = ActionButton("", self.fire, "primary")
        self.fire_button.setMinimumHeight(theme.px(34))
        self.miss_button = ActionButton(_("Miss"), self.miss, name=_("Miss") + " (M)")
        more_button = Button(_("More")).with_menu(Menu(self).filled_by(more))
        for field in self._fields():
            field.textEdited.connect(self._edited)
        self._lay_out(more_button)
        session.typed = lambda: self.dice.value
        session.landed.connect(self._landed)

    def _fields(self) -> tuple[Field[Any], ...]:
        return self.code, self.chance, self.bonus, self.shots, self.hits

    def _lay_out(self, more: Button) -> None:
        names = [Label(text, "small", "dim") for text in (_("Chance"), _("Bonus"), _("Rounds"), _("Hits"))]
        for above, below in zip(names[:2], names[2:], strict=True):
            width = max(self.fontMetrics().horizontalAdvance(each.text()) for each in (above, below))
            above.setMinimumWidth(width)
            below.setMinimumWidth(width)
        rows = (
            row(Label(_("Attack"), "heading"), 1, self.extras),
            row((self.attacker, 2), (self.weapon, 3), self.code),
            row(names[0], self.chance, names[1], self.bonus, (self.dice, 1)),
            row(names[2], self.shots, names[3], self.hits, (self.table, 1)),
            self.odds,
            row((self.fire_button, 1), self.miss_button, more),
        )
        self.setLayout(column(*rows, margin=10, spacing=5))

    def _who(self) -> Vehicle | Person | None:
        state, (kind, _colon, id) = self._session.state, self._key.partition(":")
        return state.vehicles.get(id) if kind == "v" else state.people.get(id)

    def _aim(self) -> Aim:
        return self._session.combat.aims.get(self._key, Aim(weapon="w:"))

    def _remember(self, **fields: Any) -> None:
        self._session.combat.aims[self._key] = replace(self._aim(), **fields)

    def set_attacker(self, key: str) -> None:
        self._key = key
        self.code.set(self._aim().code)
        self.chance.set(self._aim().chance)
        self._settle()

    def cycle(self, choice: Choice[str], by: int) -> None:
        """The next attacker that is not the target, or the attacker's own next weapon."""
        state, target = self._session.state, self._session.target
        out = {
            f"v:{id}" for id, each in state.vehicles.items() if each.wreck or each.reserve or each is target
        }
        values = [
            each
            for each in choice.values
            if each == choice.value() or not (each in out or each.startswith("c:") or each in choice.disabled)
        ]
        choice.set(values[(values.index(choice.value()) + by) % len(values)])
        choice.activated.emit(choice.currentIndex())

    def set_typed(self, typed: bool) -> None:
        self._remember(typed=typed)
        self.dice.set(typed)

    def _weapon_picked(self) -> None:
        self._remember(weapon=self.weapon.value())
        self._settle()

    def _edited(self) -> None:
        with suppress(Mistyped):
            self._remember(chance=self.chance.value())
        with suppress(Mistyped):
            self._remember(code=self.code.value())
        self.show_odds()

    def _settle(self) -> None:
        self._session.changed.emit()
        self.settled.emit()

    def _landed(self, step: Step) -> None:
        if isinstance(step.action, Hit | Miss):
            fighters = step.state.vehicles.get(step.action.attacker or ""), self._session.target
            for hidden in (each for each in fighters if each and each.reserve):
                text = _(
                    "{name} is still in reserve, hidden from the players. Right-click its card to "
                    "bring it in."
                )
                self._session.context.notice(text.format(name=hidden.label), "warn")
            if fighters[0] and fighters[0].wreck:
                self._session.context.notice(
                    _("{name} is a wreck, and has just fired.").format(name=fighters[0].label), "warn"
                )
            self.reset_shot()
            self.show_odds()

    def reset_shot(self) -> None:
        self.bonus.set(0)
        self.shots.set(1)
        self.hits.set(1)
        self._extras = Extras()

    def refresh(self) -> None:
        session = self._session
        state, target = session.state, session.target
        attackers = {"": _("Anyone")} | {f"v:{id}": each.label for id, each in state.vehicles.items()}
        attackers |= {f"p:{each.id}": each.label for each in state.people.on_foot()}
        if self._key not in attackers:
            self._key = ""
        self.attacker.offer(attackers, self._key)
        who, aim = self._who(), self._aim()
        self._offer_weapons(who, aim)
        self.dice.set(bool(who and who.side == "players") if aim.typed is None else aim.typed)
        tables = {each.id: each.label for each in target.design.hit_tables} if target else {}
        self.table.renew(tables)
        self.table.setEnabled(len(tables) > 1)
        own = self.weapon.value().startswith("w:")
        self.code.setVisible(not self.weapon.value())
        self.shots.setEnabled(own)
        running = session.combat.row.status == "running"
        self.miss_button.setEnabled(own and running)
        self.fire_button.setEnabled(target is not None and who is not target and running)
        text = _shot_text(who, target)
        self.fire_button.say(f"{text}  ⏎", _("Hit a rolled location") + f": {text}")
        self.setEnabled(session.pending is None and session.combat.row.status != "finished")
        self.show_odds()

    def _offer_weapons(self, who: Vehicle | Person | None, aim: Aim) -> None:
        weapons, spent = _own_weapons(who) if isinstance(who, Vehicle) else ({}, [])
        usable = [key for key in weapons if key not in spent]
        weapons[""] = _("Damage code")
        weapons |= {f"c:{each.name}": f"{each.name} · {each.damage}" for each in self.catalogue}
        chosen = aim.weapon if aim.weapon in weapons and aim.weapon not in spent else next(iter(usable), "")
        if (
            self.weapon.values
            and self.weapon.value() in spent
            and self.weapon.value() not in self.weapon.disabled
        ):
            self._session.context.notice(
                _("That weapon can fire no more. Now selected: {weapon}").format(weapon=weapons[chosen]),
                "warn",
            )
        self.weapon.offer(weapons, chosen, spent)

    def _arm(self) -> Item | None:
        who, (kind, _colon, id) = self._who(), self.weapon.value().partition(":")
        if kind == "w" and isinstance(who, Vehicle):
            return who.design.item[id]
        return next((each.as_item() for each in self.catalogue if kind == "c" and each.name == id), None)

    def _bare_hit(self, location: str | None) -> Hit:
        """What the target undergoes, with no attacker."""
        target, arm = self._session.aimed_at(), self._arm()
        hit = Hit(
            target.id,
            arm.damage if arm else self.code.value(),
            location=location,
            table=self.table.value() if self.table.currentIndex() > 0 and not location else None,
            hits=self.hits.value(),
            bonus=self.bonus.value(),
            chance=self.chance.value(),
            specific=arm.specific if arm else None,
        )
        return self._extras.added_to(hit)

    def _hit(self, location: str | None) -> Hit:
        hit, who, arm = self._bare_hit(location), self._who(), self._arm()
        if who is self._session.target:
            raise Refused(
                "{name} cannot fire at itself. Pick another target or attacker.",
                name=self.attacker.currentText(),
            )
        if isinstance(who, Vehicle) and arm and self.weapon.value().startswith("w:"):
            loaded_weapon(who, arm.id, self.shots.value())
            return replace(hit, damage=None, attacker=who.id, weapon=arm.id, shots=self.shots.value())
        source = {"attacker" if isinstance(who, Vehicle) else "shooter": who.id} if who else {}
        return replace(hit, name=arm.name if arm else "", **source)

    def show_odds(self) -> None:
        self.extras.setText(self._extras.text())
        try:
            self._hit(None)
            self.odds.show_shot(self._session.state, self._bare_hit(self._pointed()))
        except Refused as refusal:
            self.odds.complain(cause(refusal) if self._session.target else "")

    def fire(self, location: str | None = None) -> None:
        self._session.context.report_refusal(lambda: self._session.begin(self._hit(location)))

    def miss(self) -> None:
        def missed() -> None:
            who, arm = self._who(), self._arm()
            if not (who and arm and self.weapon.value().startswith("w:")):
                raise Refused("A miss spends rounds, so it needs an attacker and one of its own weapons.")
            self._session.begin(Miss(attacker=who.id, weapon=arm.id, shots=self.shots.value()))

        self._session.context.report_refusal(missed)

    def ask_extras(self) -> None:
        extras_form(self, self._extras, self._set_extras)

    def _set_extras(self, extras: Extras) -> None:
        self._extras = extras
        self.show_odds()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field only commits the field."""
        if event.key() not in (*ENTER, Qt.Key.Key_Escape):
            event.ignore()
        elif not any(field.isVisible() and field.property("tone") == "bad" for field in self._fields()):
            self.settled.emit()
