"""Adding vehicles and people to a combat, before it or in the middle of it."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from tracker.campaign.campaign import Campaign
from tracker.campaign.combats.combat import Combat
from tracker.campaign.combats.lineup import Lineup
from tracker.campaign.records import Record
from tracker.choices.chase import arrival_position
from tracker.model import limits
from tracker.model.actions import Join
from tracker.model.combatants import Person, Side, Vehicle
from tracker.model.design import Body, Design
from tracker.model.folding import folded, matches
from tracker.model.refusal import Refused
from tracker.model.state import State
from tracker.text import terms
from tracker.text.language import _, dotted
from tracker.text.status import sheet_text
from tracker.ui.shared.client import CombatClient
from tracker.ui.shared.design_cards import design_card
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Button, column, frame, hint, row
from tracker.ui.widgets.body_fields import FORM_WIDTH, BodyFields
from tracker.ui.widgets.cards import Card, CardList
from tracker.ui.widgets.controls import control_for, text_field
from tracker.ui.widgets.fields import Choice, TickBox, name_field, number_field, search_field, translated
from tracker.ui.widgets.forms import Form, Rows

Entry = Record[Design] | Body
_SEVERAL = re.compile(r"\s*([0-9]{1,3})\s*(?:[x×*](?:\s+|$|(?=[A-Z]))|\s)(.*)")  # “3 × Raider”, “4 cops”


def side_choice(side: Side) -> Choice[Any]:
    return Choice(_("Side"), translated(terms.SIDES), side)


def _card(entry: Entry) -> Card:
    if not isinstance(entry, Body):
        return design_card(entry)
    hit_points = sheet_text(None, None) if entry.hp is None else _("{hp} hit points").format(hp=entry.hp)
    return Card(entry.name, dotted(hit_points, *(each.label for each in entry.weapons)), is_person=True)


def _search(entries: list[Entry], query: str) -> list[Entry]:
    """Finds entries by name, the very name first. A plural finds its singular."""
    names = [folded(each.name) for each in entries]
    for wanted in (folded(query).strip(), re.sub(r"s\b", "", folded(query)).strip()):
        found = [
            (name != wanted, each) for name, each in zip(names, entries, strict=True) if matches(wanted, name)
        ]
        if found:
            return [each for _inexact, each in sorted(found, key=lambda pair: pair[0])]
    return []


class FleetPicker(QListWidget):
    """Ticking a vehicle ticks its usual crew."""

    def __init__(self, campaign: Campaign, state: State, *, running: bool) -> None:
        super().__init__()
        self.setAccessibleName(_("Fleet"))
        here = {each.fleet.member for each in state.combatants if each.fleet}
        self.vehicles = [each for each in campaign.vehicles.all() if each.id not in here]
        self.people = [each for each in campaign.people.all() if each.id not in here]
        self._items: dict[int, QListWidgetItem] = {}
        records: list[Record[Any]] = [*self.vehicles, *self.people]
        for record in records:
            # One that is fighting elsewhere can be planned for, and is read when this combat starts.
            busy = record.combat is not None and running
            self._items[record.id] = item = QListWidgetItem(
                dotted(record.name, _("in a running combat") if busy else ""), self
            )
            item.setCheckState(Qt.CheckState.Unchecked)
            if busy:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self.itemChanged.connect(self._bring_crew)

    def _bring_crew(self, changed: QListWidgetItem) -> None:
        id = next(id for id, item in self._items.items() if item is changed)
        for person in self.people:
            if person.body.vehicle == str(id) and self._items[person.id].flags():
                self._items[person.id].setCheckState(changed.checkState())

    def ticked(self, record: Record[Any]) -> bool:
        return self._items[record.id].checkState() == Qt.CheckState.Checked


class ArrivalForm(Form):
    def __init__(
        self,
        parent: QWidget,
        campaign: Campaign,
        combat: Combat | None,
        add: Callable[[Join], object],
        design: int | None = None,
    ) -> None:
        """With no combat, `add` is to make one."""
        super().__init__(parent, _("Add vehicles and people"), _("Add"), 720)
        self._campaign, self._steps = campaign, combat.steps if combat else ()
        self._state = state = combat.state if combat else State()
        self._entries: list[Entry] = [*campaign.designs.all(), *campaign.person_templates()]
        self.search = search_field(_("Search"), self._filter)
        self.search.setPlaceholderText(_("Search, or type 4 x Cop"))
        self.library: CardList[Entry] = CardList(_("Library"), _card, _("Nothing has that name."), 50)
        self.library.fill(self._entries, lambda each: isinstance(each, Record) and each.id == design)
        self.library.follow_arrows(self.search)
        self.library.doubleClicked.connect(self.accept)
        self.fleet = FleetPicker(campaign, state, running=bool(combat and combat.row.status == "running"))
        self.source = self._sources()
        self._fields = rows = Rows()
        self.count = rows.add(number_field(_("How many"), 1, 1, limits.VEHICLES))
        self.name = rows.add(name_field(_("Name"), required=False))
        self.name.setPlaceholderText(_("its own"))
        self.side = rows.add(side_choice("enemies" if state.combatants else "players")).on_pick(
            self._propose_position
        )
        self.speed = rows.add(
            number_field(_("Speed"), max((each.speed for each in state.vehicles.values()), default=0))
        )
        self.position = rows.add(text_field(Vehicle, "position"))
        self.crewed = rows.add(TickBox(_("With its default crew"), True))
        self.hidden = rows.add(TickBox(_("Hidden, in reserve")))
        self.forget = Button(_("Remove this template"), lambda: self.tried(self._forget))
        self.fleet.itemChanged.connect(lambda _item: self.error.hide())
        self.source.currentChanged.connect(self._source_changed)
        self.library.picked.connect(self._show_fields)
        self.attach(row((self.source, 1), (column(rows, 1, self.forget), 1), spacing=16), 1)
        self._propose_position()
        self._show_fields()
        self.run(lambda: add(self._join()))
        first = self.search if design is None else self.count
        first.setFocus()
        first.selectAll()

    def _sources(self) -> QTabWidget:
        advice = (
            _("Tick those who come. Their damage is read when the combat starts.")
            if self.fleet.count()
            else _("Nobody is waiting in the fleet. Add vehicles and people in Fleet.")
        )
        tabs = QTabWidget()
        tabs.tabBar().setAccessibleName(_("From"))
        tabs.addTab(frame(column(self.search, self.library), "bare"), _("Library"))
        tabs.addTab(frame(column(hint(advice), self.fleet), "bare"), _("Fleet"))
        tabs.setMinimumHeight(theme.px(400))
        return tabs

    def _filter(self) -> None:
        query = self.search.text()
        found = _search(self._entries, query)
        if not found and (several := _SEVERAL.fullmatch(query)):
            self.count.set(several[1])
            found = _search(self._entries, several[2])
        self.library.fill(found)
        self._show_fields()

    def _propose_position(self) -> None:
        if not self.position.isModified():
            self.position.set(arrival_position(self._state, self.side.value()))

    def _source_changed(self, from_fleet: int) -> None:
        if from_fleet:
            self.side.set("players")
            self._propose_position()
        self._show_fields()

    def _show_fields(self) -> None:
        from_library = not self.source.currentIndex()
        is_person = from_library and isinstance(self.library.current(), Body)
        for widget, shown in (
            (self.count, from_library),
            (self.name, from_library),
            (self.speed, not is_person),
            (self.crewed, from_library and not is_person),
        ):
            self._fields.reveal(widget, shown)
        self.forget.setVisible(is_person and self._own_template() is not None)

    def _own_template(self) -> Record[Body] | None:
        return next(
            (each for each in self._campaign.templates.all() if each.body == self.library.current()), None
        )

    def _forget(self) -> None:
        if record := self._own_template():
            self._campaign.templates.set_binned(record, True)
            self._entries = [*self._campaign.designs.all(), *self._campaign.person_templates()]
            self._filter()

    def _join(self) -> Join:
        lineup = Lineup(
            self._steps, self.side.value(), self.speed.value(), self.hidden.isChecked(), self.position.value()
        )
        entry = self.library.current()
        if self.source.currentIndex():
            ticked = self.fleet.ticked
            lineup.add_fleet(filter(ticked, self.fleet.vehicles), filter(ticked, self.fleet.people))
        elif isinstance(entry, Body):
            lineup.add_template(entry, self.count.value(), self.name.value())
        elif entry:
            lineup.add_design(
                entry.body, self.count.value(), self.name.value(), crewed=self.crewed.isChecked()
            )
        if not lineup.vehicles and not lineup.people:
            raise Refused("Choose something to add.")
        return lineup.action()


def person_form(
    parent: QWidget, client: CombatClient, vehicle: Vehicle | None = None, seat: str | None = None
) -> None:
    form = Form(parent, _("Add a person") if vehicle else _("Add a person on foot"), _("Add"), FORM_WIDTH)
    body = BodyFields(form.rows, Body())
    side = form.add(side_choice(vehicle.side if vehicle else "players"))
    hidden = form.add(control_for(Person, "hidden"))

    def add() -> None:
        lineup = Lineup(
            client.view.steps, side.value(), position=arrival_position(client.state, side.value())
        )
        aboard = vehicle.id if vehicle else None
        lineup.add_person(Person(id="", vehicle=aboard, seat=seat, hidden=hidden.value(), **body.values()))
        client.play(lineup.action())

    form.run(add)
