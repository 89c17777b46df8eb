"""Picking who is in a fight, several at once, into their sides: for a new combat, or to add to one."""

import re
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any

from msgspec.structs import replace
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.campaign.combats.combat import Combat
from tracker.campaign.combats.lineup import Pick, boarding, check_ready, join_of, swapping
from tracker.campaign.records import Record
from tracker.controller.playing import Play, StartCombat
from tracker.model.combatants import Person, Side, Vehicle
from tracker.model.design import Body, Design
from tracker.model.folding import folded, matches
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.model.standing import is_party
from tracker.text.language import _, dotted, labelled
from tracker.text.search_words import design_words, summary_words
from tracker.text.status import sheet_text
from tracker.ui.combat.pick_column import COLUMNS, PickColumn, is_member
from tracker.ui.shared.client import CombatClient
from tracker.ui.shared.context import AppContext
from tracker.ui.shared.design_cards import design_card, member_card
from tracker.ui.shared.games import GameButton
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, column, row
from tracker.ui.widgets.body_fields import FORM_WIDTH, BodyFields
from tracker.ui.widgets.cards import Card, CardList
from tracker.ui.widgets.fields import search_field
from tracker.ui.widgets.forms import Form
from tracker.ui.widgets.keys import ENTER
from tracker.ui.widgets.menus import Menu, pop_up

Source = Record[Any] | Body
_SEVERAL = re.compile(r"\s*([0-9]{1,3})\s*(?:[x×*](?:\s+|$|(?=[A-Z]))|\s)(.*)")  # “3 × Raider”, “4 cops”


def _card(ruleset: Ruleset, entry: Source) -> Card:
    if isinstance(entry, Body):
        is_plain = entry.hp is not None and ruleset.books
        health = _("{hp} hit points").format(hp=entry.hp) if is_plain else sheet_text(ruleset, entry)
        return Card(
            entry.name,
            dotted(health, *(each.label for each in entry.weapons)),
            is_person=True,
            picture=entry.picture,
        )
    if isinstance(entry.body, Design):
        return design_card(entry)
    card = member_card(entry, lambda _game: ruleset)
    return card._replace(detail=labelled(_("In the Fleet"), card.detail.lower()), tone="accent")


@lru_cache(maxsize=2048)
def _record_words(record: Record[Any]) -> tuple[str, str]:
    design = getattr(record.body, "design", record.body)
    return (summary_words(design), design_words(design)) if isinstance(design, Design) else ("", "")


def _search(entries: list[Source], query: str) -> list[Source]:
    """Finds entries: by their very name, their name, their description, then all else. A plural will do."""
    typed = folded(query).strip()
    spellings, found = {typed, re.sub(r"s\b", "", typed).strip() or typed}, []
    for each in entries:
        name = folded(each.name)
        texts = (name, *(_record_words(each) if typed and isinstance(each, Record) else ()))
        if ranks := [rank for rank, text in enumerate(texts, 1) if any(matches(x, text) for x in spellings)]:
            found.append((0 if name in spellings else ranks[0], each))
    return [each for _rank, each in sorted(found, key=itemgetter(0))]


class LineupForm(Form):
    def __init__(
        self, parent: QWidget, context: AppContext, combat: Combat | None, *first: Source | None
    ) -> None:
        """With no combat, it makes one. The `first` are picked already."""
        title = _("Add to “{combat}”").format(combat=combat.row.name) if combat else _("New combat")
        super().__init__(parent, title, _("Add") if combat else _("Start the fight"), 1040)
        self._context, self._combat, self.picks = context, combat, list[Pick]()
        self._count = 1  # as typed before the name
        self._entries = self._sources()
        self.search = search_field(_("Search"), self._filter)
        self.search.setPlaceholderText(_("Search: van, buggy, 4 cops…"))
        self.library: CardList[Source] = CardList(_("Library"), self._card, _("Nothing has that name."), 50)
        self.library.fill(self._entries)
        self.library.follow_arrows(self.search)
        self.library.setMinimumHeight(min(theme.px(400), 460))
        for signal in (self.library.clicked, self.library.doubleClicked):
            signal.connect(lambda _index: self._pick(self.library.current()))
        self.library.on_menu(lambda at: pop_up(self, at, self._library_menu))
        self.columns = {side: PickColumn(side, self) for side in COLUMNS}
        has_party = combat is not None and any(map(is_party, combat.state.combatants))
        self.side: Side = "enemies" if has_party else "players"
        self._has_chosen_side = has_party
        self.game = GameButton(context, self._relist)
        self.game.refresh()
        left = column(self.search, (self.library, 1), row(self.game, 1))
        party = column((self.columns["players"], 2), (self.columns["allies"], 1), spacing=10)
        self.attach(row((left, 1), (party, 1), (self.columns["enemies"], 1), spacing=10), 1)
        self.buttons.insertWidget(0, Button(_("Someone new…"), self._make_up, "link"))
        for entry in first or [None]:
            self._pick(entry)
        self.run(self._confirm)

    def _sources(self) -> list[Source]:
        """The fleet's vehicles and the GM's own people first, then the designs, then other people."""
        campaign, combatants = self._context.campaign, self._combat.state.combatants if self._combat else ()
        here = {each.fleet.member for each in combatants if each.fleet}
        self._people = [each for each in campaign.people.all() if each.id not in here]
        vehicles = [each for each in campaign.vehicles.all() if each.id not in here]
        if self._context.shows_every_game:
            return [*vehicles, *campaign.designs.all(), *self._people, *campaign.person_templates()]
        game = (
            campaign.games.rules_for(self._combat.state.ruleset.key) if self._combat else self._context.game
        )
        people = campaign.person_templates(game)
        own, shipped = ([each for each in people if bool(each.game) == is_own] for is_own in (True, False))
        names = {folded(each.name) for each in own}  # whoever has fought comes before their blank copy
        veterans, others = (
            [x for x in self._people if (x.key in names) == has_copy] for has_copy in (True, False)
        )
        return [*vehicles, *veterans, *own, *campaign.games.listed(campaign.designs, game), *others, *shipped]

    def _relist(self) -> None:
        self._entries = self._sources()
        self.game.refresh()
        self._filter()

    def _card(self, entry: Source) -> Card:
        card = _card(self._context.game, entry)
        is_twin = not is_member(entry) and any(
            is_member(each) and each.name == entry.name for each in self._entries[:50]
        )
        return card._replace(detail=_("A new one, from the design")) if is_twin else card

    def _filter(self) -> None:
        query, self._count = self.search.text(), 1
        found = _search(self._entries, query)
        if (several := _SEVERAL.fullmatch(query)) and not any(
            matches(query, folded(each.name)) for each in found
        ):
            self._count, found = max(1, int(several[1])), _search(self._entries, several[2])
        self.library.fill(found)

    def choose_side(self, side: Side) -> None:
        self.side, self._has_chosen_side = side, True
        self._show()

    def _pick(self, entry: Source | None) -> None:
        if entry is not None and self.tried(partial(self._add_pick, entry)):
            # A character waits for the vehicle that they ride in.
            is_waiting = entry.game if isinstance(entry, Body) else isinstance(entry.body, Person)
            self.side = self.side if self._has_chosen_side or is_waiting else "enemies"
            self.search.selectAll()
            self.search.setFocus()
        self._show()

    def _add_pick(self, entry: Source) -> None:
        if isinstance(entry, Record) and isinstance(entry.body, Design):
            check_ready(entry.body)
        if isinstance(entry, Record):  # the list's own, if it comes from another screen
            entry = next((each for each in self._entries if getattr(each, "id", None) == entry.id), entry)
        if is_member(entry):
            self.picks = [each for each in self.picks if each.entry is not entry]
            self.picks.append(Pick(entry, "players" if not self._has_chosen_side else self.side))
            return
        is_character = (
            isinstance(entry, Body) and entry.game and self._count == 1 and not self._has_chosen_side
        )
        side = "players" if is_character else self.side
        same = next((each for each in self.picks if each.entry is entry and each.side == side), None)
        if same:
            self.change(same, count=same.count + self._count)
        else:
            self.picks.append(Pick(entry, side, self._count))

    def change(self, pick: Pick, **fields: Any) -> None:
        """Changes one line. A count of 0 removes it."""
        changed = (replace(each, **fields) if each is pick else each for each in self.picks)
        self.picks = [each for each in changed if each.count]
        self._show()

    def _show(self) -> None:
        for side, each in self.columns.items():
            own = [pick for pick in self.picks if (pick.side if pick.side in COLUMNS else "enemies") == side]
            each.show_picks(own, boarding(own, self._people), is_next=side == self.side)

    def _library_menu(self, menu: Menu) -> None:
        store = self._context.campaign.templates

        def forget(record: Record[Body]) -> None:
            self._context.remove(store, record)
            self._entries = [each for each in self._entries if each != record.body]
            self._filter()

        for record in (each for each in store.all() if each.body == self.library.current()):
            menu.command(_("Remove this template"), partial(self.tried, partial(forget, record)))

    def _make_up(self) -> None:
        """They are a player's character, unless the GM has chosen the other column."""
        self.search.clear()  # or a number in it would make several of them
        form, game = Form(self, _("Add a person"), _("Add"), FORM_WIDTH), self._context.game
        body = BodyFields(form.rows, Body(), game)
        form.run(lambda: self._pick(Body(game=game.key, **body.values())))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter picks what the search has found. With nothing new typed, it confirms."""
        is_typed = self.search.text().strip() and not self.search.hasSelectedText()
        if event.key() in ENTER and (self.library.hasFocus() or (self.search.hasFocus() and is_typed)):
            is_only = self._combat is not None and not self.picks
            self._pick(self.library.current())
            if not (is_only and self.picks):
                return
        super().keyPressEvent(event)

    def _confirm(self) -> None:
        context, combat = self._context, self._combat
        if combat and not self.picks:
            raise Refused("Choose something to add.")
        join = join_of(combat.steps if combat else (), self.picks, self._people)
        if combat:
            context.submit(context.controller_of(combat), Play([join]))
            context.play(combat)
        else:
            ruleset = context.rules_for(join.vehicles[0].design) if join.vehicles else context.game
            context.open_new(lambda: context.campaign.own_combat(join, ruleset))
            # A fight that is only prepared is the GM's secret, and the players are there to see this one.
            if context.combat and context.phones and context.phones.phones.connected and self.picks:
                context.submit(context.controller_of(context.combat), StartCombat())


def swap_form(parent: QWidget, client: CombatClient, old: Vehicle) -> None:
    """Asks which vehicle takes the place and the role of this one, with its own crew."""
    campaign, view = client.context.campaign, client.view
    here = {each.fleet.member for each in view.state.combatants if each.fleet}
    form = Form(parent, _("Swap {name}").format(name=old.label), _("Swap"), 460)
    cards: CardList[Source] = CardList(_("Library"), partial(_card, client.state.ruleset), height=50)
    cards.fill(
        [*(each for each in campaign.vehicles.all() if each.id not in here), *client.context.designs()]
    )
    cards.setMinimumHeight(theme.px(320))
    cards.doubleClicked.connect(lambda _index: form.accept())
    form.attach(cards, 1)
    people = [each for each in campaign.people.all() if each.id not in here]
    form.run(
        lambda: client.play(
            *swapping(view.steps, old, Pick(cards.current() or cards.rows.items[0], old.side), people)
        )
    )
