"""What the forms for rams, falls and harm share."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit

from tracker.model.actions import Action
from tracker.model.facts import ImpactBandFound
from tracker.model.refusal import Refused
from tracker.text.fact_words import event_text
from tracker.text.language import _, cause
from tracker.text.names import Names
from tracker.ui.shared.client import CombatClient
from tracker.ui.widgets.basics import Label
from tracker.ui.widgets.fields import Choice
from tracker.ui.widgets.forms import Form


def run_with_preview(
    form: Form, client: CombatClient, action: Callable[[], Action], dice: Choice[bool] | None = None
) -> Label:
    """Asks the rules themselves what they would roll, each time that something changes."""
    typed = form.add(dice or dice_choice(client))
    preview = Label(rank="strong", tone="accent", wrap=True)

    def show() -> None:
        try:
            step = client.view.preview(action())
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
    form.run(lambda: client.play(action(), typed=typed.value()))
    return preview


def dice_choice(client: CombatClient) -> Choice[bool]:
    return Choice(
        _("Dice"), {False: _("Auto"), True: _("Typed")}, client.view.types_dice(client.view.attacker)
    )
