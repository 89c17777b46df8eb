"""Ramming, being thrown off and falling. Each shows its band and its dice before anything is rolled."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from tracker.model import limits
from tracker.model.actions import Action, Collide, Collider, Fall
from tracker.model.answers import wait
from tracker.model.combatants import Person, Vehicle
from tracker.model.facts import ImpactBandFound
from tracker.model.refusal import Refused
from tracker.rules.collisions import band_dice
from tracker.rules.perform import perform
from tracker.text import terms
from tracker.text.fact_words import event_text
from tracker.text.language import _, cause, labelled
from tracker.text.names import Names
from tracker.ui.combat.session import Session
from tracker.ui.widgets.basics import ElidedLabel, Label, column, row
from tracker.ui.widgets.fields import (
    Choice,
    Field,
    measure_field,
    number_field,
    tick_box,
    translated,
    with_none,
)
from tracker.ui.widgets.forms import Form, Rows


def run_with_preview(
    form: Form, session: Session, action: Callable[[], Action], dice: Choice[bool] | None = None
) -> Label:
    """Asks the rules themselves what they would roll, each time that something changes."""
    typed = form.add(dice or dice_choice(session))
    preview = Label(rank="strong", tone="accent", wrap=True)

    def show() -> None:
        try:
            step = perform(session.state, action(), wait)
        except Refused as refusal:
            preview.say(cause(refusal), "warn")
        else:
            bands = [
                event_text(each, Names(step.state))[0]
                for each in step.events
                if isinstance(each.fact, ImpactBandFound)
            ]
            preview.say(" ".join(bands), "accent")

    for field in form.findChildren(QLineEdit):
        field.textChanged.connect(lambda _text: show())
    for choice in form.findChildren(QComboBox):
        choice.currentIndexChanged.connect(lambda _index: show())
    for box in form.findChildren(QCheckBox):
        box.toggled.connect(lambda _ticked: show())
    form.attach(preview)
    form.failed.connect(preview.clear)
    show()
    form.run(lambda: session.begin(action(), typed.value()))
    return preview


def dice_choice(session: Session) -> Choice[bool]:
    return Choice(_("Dice"), {False: _("Rolled"), True: _("Typed")}, session.typed())


def extra_dice_field() -> Field[int]:
    return number_field(_("Extra dice"), 0, -limits.DICE, limits.DICE)


def _locations(vehicle: Vehicle | None) -> dict[str | None, str]:
    return with_none(
        _("By a roll"), ((each.id, each.label) for each in vehicle.design.locations) if vehicle else ()
    )


def impact_choice() -> Choice[Any]:
    return Choice(_("Collision"), translated(terms.IMPACTS))


def closing_speed(angle: str, rammer: int, rammed: int) -> int:
    return {"head_on": rammer + rammed, "side": rammer, "rear": abs(rammer - rammed)}[angle]


class _Party(Rows):
    """One side of a ram: a vehicle, a person on foot, or an obstacle."""

    def __init__(
        self, session: Session, name: str, options: dict[tuple[str, str], str], chosen: tuple[str, str] | None
    ) -> None:
        super().__init__()
        self._state = session.state
        self.who = self.add(Choice(name, options, chosen))
        self.location: Choice[str | None] = self.add(Choice(_("Location")))
        self.extra = self.add(extra_dice_field())
        self.new_speed = self.add(number_field(_("New speed")))
        self.dice = self.add(ElidedLabel(tone="accent"))

    @property
    def vehicle(self) -> Vehicle | None:
        kind, id = self.who.value()
        return self._state.vehicles[id] if kind == "vehicle" else None

    @property
    def speed(self) -> int:
        return self.vehicle.speed if self.vehicle else 0

    def propose(self, new_speed: int) -> None:
        self.location.renew(_locations(self.vehicle))
        self.new_speed.set(new_speed)
        for widget in (self.location, self.new_speed):
            widget.setEnabled(self.vehicle is not None)

    def collider(self) -> Collider | None:
        kind, id = self.who.value()
        if kind == "vehicle":
            return Collider(id, self.location.value(), None, self.extra.value(), self.new_speed.value())
        return Collider(who=id, extra_dice=self.extra.value()) if kind == "person" else None


class RamForm(Form):
    def __init__(self, parent: QWidget, session: Session, attacker: str) -> None:
        target, state = session.aimed_at(), session.state
        super().__init__(parent, _("Ram"), _("Collide"), 720)
        vehicles = {("vehicle", id): each.label for id, each in state.vehicles.items()}
        people = {("person", each.id): each.label for each in state.people.on_foot()}
        rammer = (
            attacker
            if attacker in state.vehicles and attacker != target.id
            else next((id for id in state.vehicles if id != target.id), target.id)
        )
        rammed = ("vehicle", target.id) if rammer != target.id else ("", "")
        self.parties = (
            _Party(session, _("Rammer"), vehicles, ("vehicle", rammer)),
            _Party(session, _("Rammed"), {**vehicles, **people, ("", ""): _("An obstacle")}, rammed),
        )
        self.angle = self.add(
            Choice(_("From"), {"rear": _("Behind"), "side": _("The side"), "head_on": _("Head-on")}, "side")
        )
        self.speed = self.add(measure_field(_("Closing speed"), 0))
        self.kind = self.add(impact_choice())
        self.ignore = self.add(tick_box(_("Ignore armour")))
        self.dice = dice_choice(session)
        self.dice.set(session.typed() if rammer == attacker else state.vehicles[rammer].side == "players")
        self.angle.on_pick(self._propose)
        for party in self.parties:
            party.who.on_pick(self._propose)
        self.attach(row(*((column(party, 1), 1) for party in self.parties), spacing=20))
        self._propose()
        self.preview = run_with_preview(self, session, self._collision, self.dice)

    def _propose(self) -> None:
        one, other = (party.speed for party in self.parties)
        angle = self.angle.value()
        after = {"head_on": (0, 0), "side": (one // 2, other // 2), "rear": ((one + other) // 2,) * 2}[angle]
        if self.parties[1].vehicle is None:
            after = (one if self.parties[1].who.value()[0] == "person" else 0, 0)
        for party, speed in zip(self.parties, after, strict=True):
            party.propose(speed)
        self.speed.set(closing_speed(angle, one, other))

    def _collision(self) -> Collide:
        if self.parties[0].who.value() == self.parties[1].who.value():
            raise Refused("A vehicle cannot ram itself.")
        colliders = [party.collider() for party in self.parties]
        speed, kind = self.speed.value(), self.kind.value()
        for party, collider in zip(self.parties, colliders, strict=True):
            dice = band_dice(kind, speed, collider.extra_dice) if collider else None
            party.dice.setText(labelled(_("Dice"), dice if dice.count else _("no dice")) if dice else "")
        return Collide(speed, kind, tuple(filter(None, colliders)), ignore_armour=self.ignore.isChecked())


def thrown_form(parent: QWidget, session: Session, person: Person) -> None:
    form = Form(parent, labelled(_("Thrown off"), person.label), _("Collide"))
    speed = form.add(measure_field(_("Speed"), session.state.vehicles[person.vehicle or ""].speed))
    kind, extra = form.add(impact_choice()), form.add(extra_dice_field())
    rider = (Collider(who=person.id, thrown=True),)
    run_with_preview(form, session, lambda: Collide(speed.value(), kind.value(), rider, extra.value()))


def fall_form(parent: QWidget, session: Session, vehicle: Vehicle) -> None:
    form = Form(parent, labelled(_("Fall"), vehicle.label))
    height = form.add(measure_field(_("Height (m)"), 3))
    location, extra = form.add(Choice(_("Location"), _locations(vehicle))), form.add(extra_dice_field())
    run_with_preview(
        form, session, lambda: Fall(height.value(), vehicle.id, location.value(), extra_dice=extra.value())
    )
