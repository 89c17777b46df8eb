"""A campaign: one file with its combats, designs, fleet and house tables."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from tracker.campaign.combats.combat import Combat
from tracker.campaign.combats.lineup import check_ready
from tracker.campaign.combats.sample import sample_lineup, sample_opening
from tracker.campaign.fleet.fleet_sync import parked
from tracker.campaign.house_tables import Catalogue, HarmTables
from tracker.campaign.records import Record, RecordStore
from tracker.files.ruleset_file import shipped_rulesets
from tracker.files.samples import sample_catalogue, sample_designs, sample_people
from tracker.files.script import Played
from tracker.model import limits
from tracker.model.actions import Begin
from tracker.model.answers import wait
from tracker.model.combatants import Person, Vehicle, default_crew, unscathed
from tracker.model.design import Body, Design
from tracker.model.ruleset import Ruleset
from tracker.play.rewrite import append
from tracker.storage.combat_rows import CombatRow as CombatRow
from tracker.storage.database import Database, Transaction
from tracker.text.language import _, folded

T = TypeVar("T")


class Campaign:
    def __init__(self, path: Path, *, create: bool = True, patience: float = 10) -> None:
        """`patience` is how long to wait, in seconds, for another process that is writing."""
        self.path = path
        self.database = database = Database(path, create=create, patience=patience)
        self.designs = RecordStore(database, "design", Design, lambda each: each.name)
        self.vehicles = RecordStore(database, "vehicle", Vehicle, lambda each: each.label)
        self.people = RecordStore(database, "person", Person, lambda each: each.label)
        self.templates = RecordStore(database, "template", Body, lambda each: each.name)
        self.catalogues = RecordStore(database, "catalogue", Catalogue, lambda _each: "")
        self.harm_tables = RecordStore(database, "harm_tables", HarmTables, lambda _each: "")
        self._combats: WeakValueDictionary[int, Combat] = WeakValueDictionary()

    def close(self) -> None:
        self.database.close()

    def add_samples(self) -> None:
        """Gives a new campaign its samples, once, in the language of the GM who first opens it."""
        if self.catalogues.all():
            return
        with self.database.transaction(writes=True) as tx:
            self.catalogues.add_within(tx, Catalogue(sample_catalogue()))
            self.harm_tables.add_within(tx, HarmTables())
            for design in sample_designs().values():
                self.designs.add_within(tx, design)

    def catalogue(self) -> Record[Catalogue]:
        return self._only_record(self.catalogues)

    def house_harms(self) -> Record[HarmTables]:
        return self._only_record(self.harm_tables)

    def _only_record(self, store: RecordStore[T]) -> Record[T]:
        """The one record of a store that `add_samples` fills."""
        if records := store.all():
            return records[0]
        self.add_samples()
        return store.all()[0]

    def playable_rulesets(self, *first: Ruleset | None) -> list[Ruleset]:
        """Those that a combat can be given, after any that are already in use."""
        return list(dict.fromkeys([*filter(None, first), *shipped_rulesets()]))

    def combats(self, *, binned: bool = False) -> list[CombatRow]:
        with self.database.transaction() as tx:
            return [row for row in tx.combats.all() if row.binned == binned]

    def combat(self, id: int) -> Combat:
        """Every view shares one object for each combat."""
        combat = self._combats.get(id)
        if combat is None:
            combat = self._combats[id] = Combat(self.database, id)
        else:
            with self.database.transaction() as tx:
                stale = tx.combats.get(id) != combat.row
            if stale:
                combat.reload()
        return combat

    def latest_open(self) -> Combat | None:
        """The running combat that was last played; failing that, the last prepared."""
        rows = [row for row in self.combats() if row.status != "finished"]
        return (
            self.combat(max(rows, key=lambda row: (row.status == "running", row.updated)).id)
            if rows
            else None
        )

    def new_combat(self, name: str, begin: Begin, *, running: bool = False) -> Combat:
        combat = Combat.create(self.database, name, begin, "running" if running else "prepared")
        self._combats[combat.id] = combat
        return combat

    def save_played(self, played: Played) -> Combat:
        begin = played.steps[0].action
        assert isinstance(begin, Begin)
        combat = self.new_combat(played.name or _("Combat"), begin, running=True)
        for move in played.moves:
            if move == "undo":
                combat.undo()
            elif move == "redo":
                combat.redo()
            else:
                combat.record(replace(move, prior=combat.state))
        return combat

    def sample_combat(self) -> Combat:
        """Its dice are all rolled, so that a newcomer need not have any."""
        lineup = sample_lineup()
        combat = self.new_combat(_("Chase on the ring road"), lineup, running=True)
        for each in combat.state.combatants:
            combat.aims.remember(each.ref, typed=False)
        combat.replace_from(1, append(combat.state, sample_opening(lineup), wait).steps)
        return combat

    def person_templates(self) -> list[Body]:
        """The GM's own, then the shipped ones whose names are still free."""
        own = [each.body for each in self.templates.all()]
        taken = {folded(each.name) for each in own}
        return [*own, *(each for each in sample_people().values() if folded(each.name) not in taken)]

    def keep_template(self, body: Body) -> None:
        """It takes the place of the GM's own one of that name."""
        same = next((each for each in self.templates.all() if each.key == folded(body.name)), None)
        if same:
            self.templates.save(same, body, "change", body.name)
        else:
            self.templates.add(body)

    def finish(self, combat: Combat, captured: Iterable[Vehicle] = ()) -> None:
        """Captured vehicles join the fleet as they stand."""

        def capture(tx: Transaction) -> None:
            for vehicle in captured:
                prize = replace(parked(vehicle, combat.state.ruleset), side="players")
                self.vehicles.add_within(tx, prize, "capture")

        combat.finish(capture)

    def add_design(self, design: Design, edit: str = "create") -> Record[Design]:
        """Under a name that no other design has, so that nothing is ever overwritten."""
        taken = {each.key for each in self.designs.all()}
        names = (f"{design.name[: limits.NAME - 8]} ({number})" for number in range(2, len(taken) + 3))
        name = next(each for each in (design.name, *names) if folded(each) not in taken)
        return self.designs.add(replace(design, name=name), edit)

    def enlist(self, design: Design, name: str, *, crewed: bool) -> Record[Vehicle]:
        """A new fleet vehicle. A fleet person's `vehicle` is the id of that record."""
        check_ready(design)
        vehicle = replace(unscathed(design), name=name or design.name, side="players")
        with self.database.transaction(writes=True) as tx:
            record = self.vehicles.add_within(tx, vehicle)
            for person in default_crew(design, str(record.id)) if crewed else ():
                label = f"{person.name} ({vehicle.name})"[: limits.NAME]
                self.people.add_within(tx, replace(person, name=label, side="players"))
        return record
