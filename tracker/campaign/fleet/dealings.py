"""What moves money or parts between fights. Each dealing is one transaction, and one undo step."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.campaign.batches import Batch
from tracker.campaign.designs.drafting import with_location
from tracker.campaign.fleet import parts
from tracker.campaign.fleet.keeping import is_stock_crew
from tracker.campaign.fleet.party import Part, Party
from tracker.campaign.fleet.refit import dropped_items, kept_seats, refitted
from tracker.campaign.fleet.repair_words import fault_name
from tracker.campaign.fleet.repairs import Amounts, faults_of, quote
from tracker.campaign.fleet.workshop import Member, ruleset_of
from tracker.campaign.records import Record, RecordStore
from tracker.files.catalogue import Gear
from tracker.files.rescaling import rescaled
from tracker.files.validation import check_limits
from tracker.model.combatants import Person, Vehicle
from tracker.model.design import Design
from tracker.model.prices import PriceList, price_list
from tracker.model.ruleset import Ruleset
from tracker.model.standing import is_destroyed
from tracker.text.language import _, dotted, few, labelled
from tracker.text.measure_words import payment_text

if TYPE_CHECKING:
    from tracker.campaign.campaign import Campaign

_OF_THE_FLEET = ("vehicle", "person", "party")


class Dealings:
    def __init__(self, campaign: "Campaign") -> None:
        self._campaign = campaign

    @property
    def party(self) -> Party:
        return self._campaign.parties.only(Party())

    def rules(self, vehicle: Vehicle | None = None) -> Ruleset:
        """The game in view, unless the vehicle is another's: then that one, as it is today."""
        games = self._campaign.games
        if vehicle is None or games.current().lists(ruleset_of(vehicle).key):
            return games.current()
        return next(
            (each for each in games.all() if each.key == ruleset_of(vehicle).key), ruleset_of(vehicle)
        )

    def prices(self, vehicle: Vehicle | None = None) -> PriceList:
        return price_list(self.rules(vehicle), has_purse=self.party.money is not None)

    @contextmanager
    def _dealing(
        self, edit: str, subject: str, gain: float = 0, unit: str = "", store: Sequence[Part] | None = None
    ) -> Iterator[str]:
        """Gives the party its money and its store, and yields the subject for each history."""
        parties, party = self._campaign.parties, self.party
        subject = dotted(subject, payment_text(gain, unit) if gain else "")
        money = round((party.money or 0) + gain, 2) if gain or edit == "purse" else party.money
        new = Party(money, party.store if store is None else tuple(store))
        record = next(iter(parties.all()), None) or parties.add(Party())
        with self._campaign.batches.recording(edit, subject):
            parties.save(record, new, edit, subject)
            yield subject

    def pay(self, gain: float, why: str) -> None:
        """Adds money to the purse, or takes some out. The first time, it opens one."""
        with self._dealing("purse", why, gain, price_list(self.rules(), has_purse=True).unit):
            pass

    def change(
        self, store: RecordStore[Member], record: Record[Member], body: Member, edit: str, subject: str
    ) -> None:
        """Changes one member, in its place among the dealings that Undo takes back."""
        with self._campaign.batches.recording(edit, subject):
            store.save(record, body, edit, subject)

    def keep_person(self, record: Record[Person] | None, person: Person) -> Record[Person]:
        """Adds or changes someone. Whoever had their seat gives it up, and a mere “Driver” is binned."""
        people = self._campaign.people
        with self._campaign.batches.recording("change" if record else "add", person.label):
            for other in (each for each in people.all() if not record or each.id != record.id):
                if person.seat and (other.body.vehicle, other.body.seat) == (person.vehicle, person.seat):
                    self._unseat(other)
            return people.save(record, person, "change", person.label) if record else people.add(person)

    def _unseat(self, record: Record[Person]) -> None:
        people, person = self._campaign.people, record.body
        ride = next((x for x in self._campaign.vehicles.all() if str(x.id) == person.vehicle), None)
        record = people.save(record, replace(person, vehicle=None, seat=None), "change", _("Usual seat"))
        if ride and is_stock_crew(person, ride.body):
            people.set_binned(record, True)

    def repair(self, record: Record[Vehicle], amounts: Amounts) -> None:
        prices = self.prices(record.body)
        after = quote(record.body, self.party.store, prices, amounts)
        mended = (fault_name(record.body, x) for x in faults_of(record.body, prices) if amounts.get(x.key))
        what = labelled(record.name, few(dict.fromkeys(mended), 4))
        with self._dealing("workshop", what, -after.money, prices.unit, after.store) as subject:
            self._campaign.vehicles.save(record, after.vehicle, "workshop", subject)

    def strip(self, record: Record[Vehicle], item: str) -> None:
        left, part = parts.stripped(record.body, item)
        with self._dealing("strip", part.label, store=(*self.party.store, part)) as subject:
            self._campaign.vehicles.save(record, left, "strip", subject)

    def fit(self, record: Record[Vehicle], index: int, location: str) -> None:
        store = list(self.party.store)
        part = store.pop(index)
        with self._dealing("fit", part.label, store=store) as subject:
            self._campaign.vehicles.save(record, parts.fitted(record.body, part, location), "fit", subject)

    def move(self, source: Record[Vehicle], item: str, record: Record[Vehicle], location: str) -> None:
        """Moves a part within a vehicle, or straight to another."""
        save, name = self._campaign.vehicles.save, source.body.design.item[item].label
        with self._dealing("move", name if source.id == record.id else f"{name} → {record.name}"):
            if source.id == record.id:
                save(record, parts.moved(record.body, item, location), "move", name)
                return
            left, part = parts.stripped(source.body, item)
            save(source, left, "strip", name)
            save(record, parts.fitted(record.body, part, location), "fit", name)

    def plate(self, record: Record[Vehicle], location: str, points: int) -> None:
        """Adds armour to a location, beyond what it was built with."""
        vehicle, prices = record.body, self.prices(record.body)
        place = vehicle.design.location[location]
        design = with_location(vehicle.design, location, armour=place.armour + points)
        check_limits(design)
        armour = {location: 0 if is_destroyed(vehicle, location) else vehicle.armour[location] + points}
        with self._dealing("plate", place.label, -points * prices.armour, prices.unit) as subject:
            plated = replace(vehicle, design=design, armour=vehicle.armour | armour, altered=True)
            self._campaign.vehicles.save(record, plated, "plate", subject)

    def refit(self, record: Record[Vehicle], design: Design, crew: Sequence[Record[Person]]) -> None:
        """Its crew keep their seats. What an altered vehicle loses by it goes to the store."""
        left, store, design = record.body, list(self.party.store), rescaled(design, self.rules(record.body))
        for id in dropped_items(left.design, design) if left.altered else ():
            if id in left.design.item:
                left, part = parts.stripped(left, id)
                store.append(part)
        seats = kept_seats(left.design, design)
        with self._dealing("refit", design.name, store=store):
            self._campaign.vehicles.save(
                record, replace(refitted(left, design), altered=False), "refit", design.name
            )
            for each in crew:
                seat = seats.get(each.body.seat or "", each.body.seat)
                self._campaign.people.save(each, replace(each.body, seat=seat), "refit", design.name)

    def buy(self, gear: Gear, price: float) -> None:
        with self._dealing(
            "buy", gear.name, -price, self.prices().unit, (*self.party.store, parts.new_part(gear))
        ):
            pass

    def sell(self, index: int, price: float) -> None:
        store = list(self.party.store)
        part = store.pop(index)
        with self._dealing("sell" if price else "remove", part.label, price, self.prices().unit, store):
            pass

    def sell_vehicle(self, record: Record[Vehicle], price: float) -> None:
        with self._dealing("sell", record.name, price, self.prices(record.body).unit):
            self._campaign.vehicles.set_binned(record, True)

    def _all(self, *, undone: bool) -> list[Record[Batch]]:
        batches = self._campaign.batches.store.all(binned=undone)
        own = (x for x in batches if any(now.kind in _OF_THE_FLEET for _was, now in x.body.changes.values()))
        return sorted(own, key=lambda each: each.id)

    def latest(self) -> Record[Batch] | None:
        """The last dealing, unless what it changed has been changed since."""
        return next(filter(self._campaign.batches.can_toggle, self._all(undone=False)[-1:]), None)

    def next_undone(self) -> Record[Batch] | None:
        """The dealing that Redo would bring back: the first undone since the last that stands."""
        last = max((each.id for each in self._all(undone=False)), default=0)
        undone = (each for each in self._all(undone=True) if each.id > last)
        return next(filter(self._campaign.batches.can_toggle, undone), None)

    def shared_revisions(self) -> set[int]:
        """The revisions that came with a change to something else, and so never move alone."""
        shared = (x.body.changes for undone in (False, True) for x in self._all(undone=undone))
        return {
            now.revision
            for changes in shared
            if len(changes) > 1
            for was, now in changes.values()
            if now.revision != was.revision
        }
