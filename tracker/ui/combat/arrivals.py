"""Adding vehicles and people to a combat, before it or in the middle of it."""

import re
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTabWidget, QWidget

from tracker.campaign.combats.lineup import Lineup
from tracker.campaign.records import Record
from tracker.model import limits
from tracker.model.combatants import Person, Side, Vehicle
from tracker.model.design import Body, Design
from tracker.model.refusal import Refused
from tracker.text import terms
from tracker.text.language import _, dotted, matches
from tracker.ui.combat.session import Session
from tracker.ui.shared.design_cards import design_card
from tracker.ui.widgets import theme
from tracker.ui.widgets.basics import Label, column, frame, row
from tracker.ui.widgets.body_fields import BodyFields
from tracker.ui.widgets.cards import CardList
from tracker.ui.widgets.fields import Choice, name_field, number_field, search_field, tick_box, translated
from tracker.ui.widgets.forms import Form, Rows

_SEVERAL = re.compile(r"\s*([0-9]{1,3})\s*[x×*](?:\s+|$|(?=[A-Z]))(.*)")  # “3 × Raider”


def side_choice(side: Side) -> Choice[Any]:
    return Choice(_("Side"), translated(terms.SIDES), side)


class FleetPicker(QListWidget):
    """Ticking a vehicle ticks its usual crew."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName(_("Fleet"))
        campaign, state = session.context.campaign, session.state
        here = {each.fleet.member for each in state.combatants if each.fleet}
        self.vehicles = [each for each in campaign.vehicles.all() if each.id not in here]
        self.people = [each for each in campaign.people.all() if each.id not in here]
        self._items: dict[int, QListWidgetItem] = {}
        records: list[Record[Any]] = [*self.vehicles, *self.people]
        for record in records:
            # One that is fighting elsewhere can be planned for, and is read when this combat starts.
            busy = record.combat is not None and session.combat.row.status == "running"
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
    def __init__(self, parent: QWidget, session: Session, design: int | None = None) -> None:
        super().__init__(parent, _("Add vehicles"), _("Add"), 680)
        self._session = session
        self._designs = session.context.campaign.designs.all()
        self.search = search_field(_("Search"), self._filter)
        self.library: CardList[Record[Design]] = CardList(
            _("Designs"), design_card, _("No design has that name.")
        )
        self.library.fill(self._designs, lambda each: each.id == design)
        self.library.follow_arrows(self.search)
        self.search.setPlaceholderText(_("Search, or type 3 x Raider"))
        self.library.doubleClicked.connect(self.accept)
        self.fleet = FleetPicker(session)
        advice = (
            _("Tick those who come. Their damage is read when the combat starts.")
            if self.fleet.count()
            else _("Nobody is waiting in the fleet. Add vehicles and people in Fleet.")
        )
        self.source = QTabWidget()
        self.source.tabBar().setAccessibleName(_("From"))
        self.source.addTab(frame(column(self.search, self.library), "bare"), _("Designs"))
        self.source.addTab(
            frame(column(Label(advice, "small", "dim", wrap=True), self.fleet), "bare"), _("Fleet")
        )
        self.source.setMinimumHeight(theme.px(380))
        self._fields = rows = Rows()
        self.count = rows.add(number_field(_("How many"), 1, 1, limits.VEHICLES))
        self.name = rows.add(name_field(_("Name"), required=False))
        self.name.setPlaceholderText(_("the design’s"))
        self.side = rows.add(side_choice("enemies" if session.state.vehicles else "players"))
        self.speed = rows.add(number_field(_("Speed"), session.target.speed if session.target else 0))
        self.crewed = rows.add(tick_box(_("With its default crew"), True))
        self.reserve = rows.add(tick_box(_("Hidden, in reserve")))
        self.fleet.itemChanged.connect(lambda _item: self.error.hide())
        self.source.currentChanged.connect(self._source_changed)
        self.attach(row((self.source, 1), (column(rows, 1), 1), spacing=16), 1)
        self.run(self._add)
        first = self.search if design is None else self.count
        first.setFocus()
        first.selectAll()

    def _filter(self) -> None:
        query = self.search.text()
        if several := _SEVERAL.fullmatch(query):
            self.count.set(several[1])
            query = several[2]
        self.library.fill([each for each in self._designs if matches(query, each.key)])

    def _source_changed(self, from_fleet: int) -> None:
        for widget in (self.count, self.name, self.crewed):
            self._fields.reveal(widget, not from_fleet)
        if from_fleet:
            self.side.set("players")

    def _add(self) -> None:
        lineup = Lineup(
            self._session.combat.steps, self.side.value(), self.speed.value(), self.reserve.isChecked()
        )
        if self.source.currentIndex():
            lineup.add_fleet(
                filter(self.fleet.ticked, self.fleet.vehicles), filter(self.fleet.ticked, self.fleet.people)
            )
        elif record := self.library.current():
            lineup.add_design(
                record.body, self.count.value(), self.name.value(), crewed=self.crewed.isChecked()
            )
        if not lineup.vehicles and not lineup.people:
            raise Refused("Choose something to add.")
        self._session.begin(lineup.action())


def person_form(
    parent: QWidget, session: Session, vehicle: Vehicle | None = None, seat: str | None = None
) -> None:
    form = Form(parent, _("Add a person") if vehicle else _("Add a person on foot"), _("Add"))
    body = BodyFields(form.rows, Body())
    side = form.add(side_choice(vehicle.side if vehicle else "players"))
    hidden = form.add(tick_box(_("Hidden from the players")))

    def add() -> None:
        lineup = Lineup(session.combat.steps, side.value())
        lineup.add_person(
            Person(
                id="",
                vehicle=vehicle.id if vehicle else None,
                seat=seat,
                hidden=hidden.isChecked(),
                **body.values(),
            )
        )
        session.begin(lineup.action())

    form.run(add)
