"""Choosing one of the ready encounters."""

from PySide6.QtWidgets import QWidget

from tracker.files.samples import Encounter, sample_designs, sample_encounters, sample_people
from tracker.model.combatants import unscathed
from tracker.text import terms
from tracker.text.language import _, dotted
from tracker.ui.shared.context import AppContext
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, hint
from tracker.ui.widgets.cards import Card, CardList
from tracker.ui.widgets.forms import Form

_TONES = {"easy": "good", "fair": "dim", "hard": "warn", "deadly": "bad"}


def encounters_form(parent: QWidget, context: AppContext) -> None:
    form = Form(parent, _("Ready encounters"), _("Prepare it"), 640)
    designs = sample_designs()
    people = sample_people()

    def side(encounter: Encounter, *, enemies: bool) -> str:
        groups = (each for each in encounter.groups if (each.side == "enemies") == enemies)
        names = (
            (each.count, (designs[each.design] if each.design else people[each.person or ""]).name)
            for each in groups
        )
        return ", ".join(f"{count} × {name}" if count > 1 else name for count, name in names)

    def card(encounter: Encounter) -> Card:
        word, tone = terms.DIFFICULTIES[encounter.difficulty], _TONES[encounter.difficulty]
        sides = _("{party} against {enemies}").format(
            party=side(encounter, enemies=False), enemies=side(encounter, enemies=True)
        )
        return Card(
            encounter.name, dotted(_(word), sides), tone, unscathed(designs[encounter.groups[0].design or ""])
        )

    cards: CardList[Encounter] = CardList(_("Ready encounters"), card)
    cards.setMinimumHeight(min(7 * theme.px(56), 430) + 6)
    situation = Label(wrap=True)
    situation.setMinimumHeight(theme.px(54))

    def chosen() -> Encounter:
        return cards.current() or cards.rows.items[0]

    cards.picked.connect(lambda: situation.setText(chosen().note))
    cards.doubleClicked.connect(lambda _index: form.accept())
    cards.fill(sample_encounters())
    situation.setText(chosen().note)
    form.attach(cards, 1)
    form.attach(situation)
    form.attach(
        hint(_("Each comes with a party. Swap in your own, and the forecast says how hard it is for them."))
    )
    form.run(lambda: context.open_new(lambda: context.campaign.prepare(chosen())))
