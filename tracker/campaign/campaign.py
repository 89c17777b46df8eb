"""A campaign: one file with its combats, designs, fleet and house tables."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_args
from uuid import uuid4
from weakref import WeakValueDictionary

from msgspec.structs import asdict, replace

from tracker.campaign.batches import Batches
from tracker.campaign.combats.combat import Combat
from tracker.campaign.combats.creation import create_combat
from tracker.campaign.combats.encounters import encounter_lineup
from tracker.campaign.combats.lineup import check_ready, lineup_name, seating, template_of
from tracker.campaign.combats.sample import depot_lineup, sample_lineup, sample_opening
from tracker.campaign.combats.settings import Feature, Settings, read_settings
from tracker.campaign.fleet.dealings import Dealings
from tracker.campaign.fleet.fleet_sync import with_members
from tracker.campaign.fleet.keeping import Keeper, fleet_name, has_moved_on
from tracker.campaign.fleet.party import Party
from tracker.campaign.games import Games
from tracker.campaign.house_tables import Catalogue, Choices, HarmTables
from tracker.campaign.phone_settings import PhoneSettings
from tracker.campaign.pictures import PictureStore
from tracker.campaign.records import Record, RecordStore, free_name, unnumbered
from tracker.campaign.rulesets.drafting import own_copy
from tracker.files.catalogue import Gear
from tracker.files.game_file import OwnEncounter
from tracker.files.rescaling import rescaled, rescaled_lineup
from tracker.files.ruleset_file import default_ruleset, problems_in, shipped_rulesets
from tracker.files.samples import Encounter, designs_of, sample_names, sample_people
from tracker.files.script import Played, Tick
from tracker.files.validation import check_limits
from tracker.history.log_change import append
from tracker.model import limits
from tracker.model.actions import Begin, Join, Note
from tracker.model.answers import wait
from tracker.model.combatants import Person, Ref, Vehicle, default_crew, unscathed
from tracker.model.design import Body, Design
from tracker.model.folding import folded
from tracker.model.refusal import Refused
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.rules.perform import perform
from tracker.storage.combat_rows import CombatRow as CombatRow
from tracker.storage.connection import Damaged
from tracker.storage.database import Database, Transaction
from tracker.storage.record_rows import FailedRecord
from tracker.text.language import _, current_language
from tracker.text.ruleset_words import rules_name

T = TypeVar("T")
_WHOLE_FIGHT = Settings(frozenset(get_args(Feature)))


class Imported(NamedTuple):
    record: Record[Any]
    written: str  # the name in the file
    is_new: bool


class Campaign:
    def __init__(
        self, path: Path, *, create: bool = True, patience: float = 10, mirrored: bool = False
    ) -> None:
        """`patience` is how long to wait, in seconds, for another process that is writing.

        One that is `mirrored` keeps its own version in memory, in case the file is replaced or deleted.
        """
        self.database = database = Database(path, create=create, patience=patience, mirrored=mirrored)
        self.designs = RecordStore(database, "design", Design, lambda each: each.name)
        self.vehicles = RecordStore(database, "vehicle", Vehicle, lambda each: each.label)
        self.people = RecordStore(database, "person", Person, lambda each: each.label)
        self.templates = RecordStore(database, "template", Body, lambda each: each.name)
        self.rulesets = RecordStore(database, "ruleset", Ruleset, lambda each: each.name)
        self.catalogues = RecordStore(database, "catalogue", Catalogue, lambda _each: "")
        self.harm_tables = RecordStore(database, "harm_tables", HarmTables, lambda _each: "")
        self.encounters = RecordStore(database, "encounter", OwnEncounter, lambda each: each.name)
        self.choices = RecordStore(database, "choices", Choices, lambda _each: "")
        self.parties = RecordStore(database, "party", Party, lambda _each: "")
        self.dealings = Dealings(self)
        self.phones = RecordStore(database, "phones", PhoneSettings, lambda _each: "")
        self.pictures, self.games, self.batches = PictureStore(database), Games(self), Batches(database)
        self._combats: WeakValueDictionary[int, Combat] = WeakValueDictionary()
        self.damaged_combats: dict[int, str] = {}  # the names of those found so far, by id
        self.failed_records: list[FailedRecord] = []
        self.verify()

    @property
    def path(self) -> Path:
        return self.database.path

    def close(self) -> None:
        self.database.close()

    def verify(self) -> None:
        """Looks for rows whose checksum fails. A combat with one still opens, if it can be read."""
        with self.database.transaction() as tx:
            names = {row.id: str(row.name) for row in tx.combats.all()}
            self.damaged_combats = {id: names.get(id, "") for id in tx.combats.failed()}
            self.failed_records = tx.records.failed()

    def add_samples(self) -> None:
        """Gives a new campaign its samples, once, in the language of the GM who first opens it."""
        if self.catalogues.exist():
            return
        from tracker.files.spreadsheets.lists import sample_catalogue  # most starts do without it

        with self.database.transaction(writes=True) as tx:
            ruleset = default_ruleset()
            self.catalogues.add_within(
                tx, Catalogue(sample_catalogue(), language=current_language(), game=ruleset.key)
            )
            self.harm_tables.add_within(tx, HarmTables())
            for design in designs_of(ruleset).values():
                self.designs.add_within(tx, design)

    def catalogue(self, ruleset: Ruleset | None = None) -> Record[Catalogue]:
        """A game's own, or the one that it shares. By default, the game in view's."""
        ruleset = ruleset or self.games.current()
        held = {each.game: each for each in reversed(self._stocked(self.catalogues, Catalogue()))}
        found = [held[key] for key in (ruleset.key, *reversed(ruleset.based_on), "") if key in held]
        # One that was never filled only stood in for a catalogue that was in the bin.
        filled = (each for each in found if each.body.gear or each.body.binned)
        return next(filled, next(iter(found), None)) or self.catalogues.add(Catalogue(game=ruleset.key))

    def import_gear(self, gear: Iterable[Gear], source: str, ruleset: Ruleset | None = None) -> None:
        """Merges gear into a game's catalogue. A game that shared another's now gets its own."""
        ruleset = ruleset or self.games.current()
        if (record := self.catalogue(ruleset)).game in ruleset.based_on:
            record = self.catalogues.add(Catalogue(record.body.gear, game=ruleset.key))
        self.catalogues.save(
            record, record.body.merged(gear), "import", _("{name} (catalogue)").format(name=source)
        )

    def chosen(self) -> Choices:
        return self.choices.only(Choices())

    def choose(self, **fields: Any) -> None:
        self.choices.save_only(replace(self.chosen(), **fields))

    def house_harms(self) -> Record[HarmTables]:
        return self._stocked(self.harm_tables, HarmTables())[0]

    def _stocked(self, store: RecordStore[T], empty: T) -> list[Record[T]]:
        """The records of a store that `add_samples` fills. An empty one stands in for a damaged one."""
        if records := store.all():
            return records
        self.add_samples()
        return store.all() or [store.add(empty)]

    def playable_rulesets(self, *first: Ruleset | None) -> list[Ruleset]:
        """Those that a combat can be given, after any that are already in use."""
        own = (each.body for each in self.rulesets.all() if not problems_in(each.body))
        return list(dict.fromkeys([*filter(None, first), *shipped_rulesets(), *own]))

    def add_ruleset(self, ruleset: Ruleset, edit: str = "create") -> Record[Ruleset]:
        """Under a name and a key that no other has. A copy also lists the things of its original."""
        own, others = own_copy(ruleset), [*shipped_rulesets(), *(each.body for each in self.rulesets.all())]
        own = replace(own, name=free_name(own.name, map(rules_name, others)))
        if edit == "create" or any(each.key in (own.key, ruleset.key) for each in others):
            is_copy = edit == "create" and ruleset in others and not ruleset.shipped
            own = replace(
                own,
                id=uuid4().hex[:12],
                based_on=(*ruleset.based_on, ruleset.key) if is_copy else own.based_on,
            )
        return self.rulesets.add(own, edit)

    def combats(self, *, binned: bool = False) -> list[CombatRow]:
        """Without those that cannot even be listed."""
        with self.database.transaction() as tx:
            rows = [row for row in tx.combats.all() if row.binned == binned]
        self.damaged_combats |= {row.id: str(row.name) for row in rows if not (row.is_sound or binned)}
        return [row for row in rows if row.is_sound]

    def combat(self, id: int) -> Combat:
        """Every view shares one object for each combat."""
        with self.database.transaction() as tx:
            row, combat = tx.combats.get(id), self._combats.get(id)
            try:
                if combat is None:
                    combat = self._combats[id] = Combat(self.database, id)
                elif combat.row != row:
                    combat.reload()
            except Damaged as damage:
                self.damaged_combats[id] = name = str(row.name if row else id)
                refusal = Damaged("“{name}” is damaged, and cannot be read.", name=name)
                raise refusal.at(file=str(self.path)) from damage
        return combat

    def latest_open(self) -> Combat | None:
        """The running combat that was last played; failing that, the last prepared. None if it is damaged."""
        rows = [row for row in self.combats() if row.status != "finished"]
        with suppress(Damaged):
            if rows:
                return self.combat(max(rows, key=lambda row: (row.status == "running", row.updated)).id)
        return None

    def combat_to_open(self, left: int | None) -> Combat | None:
        """The combat that the GM left, unless a script has added one since, or it is over and one runs."""
        rows = {row.id: row for row in self.combats()}
        is_over = left in rows and rows[left].status == "finished"
        newer = (
            row.updated for row in rows.values() if not row.settings or (is_over and row.status == "running")
        )
        if left in rows and rows[left].updated >= max(newer, default=0):
            with suppress(Damaged):
                return self.combat(left)
        return self.latest_open()

    def new_combat(
        self, name: str, begin: Begin, *, running: bool = False, settings: Settings | None = None
    ) -> Combat:
        check_limits(begin)
        opening = perform(State(), begin, wait)
        with self.database.transaction(writes=True):
            combat = self.combat(
                create_combat(self.database, name, "running" if running else "prepared", opening)
            )
            if settings:
                combat.change_settings(**asdict(settings))
        return combat

    def own_combat(self, lineup: Join, ruleset: Ruleset) -> Combat:
        """Creates a combat that is named for its line-up, and uses what the GM's last own one did."""
        rows = self.combats()
        own = (each for row in rows if (each := read_settings(row.settings)) and each.own)
        last = next(own, Settings())
        name = free_name(lineup_name(lineup)[: limits.NAME], (row.name for row in rows))
        begin = rescaled_lineup(Begin(lineup.vehicles, lineup.people, ruleset=ruleset), ruleset)
        # Who chases whom is this fight's own story, so the road waits to be asked for.
        settings = Settings(last.uses - {"road"}, own=True, types_dice=last.types_dice)
        return self.new_combat(name, begin, settings=settings)

    def first_hit(self) -> Combat:
        """Creates the sample for a first hit: a few vehicles, and damage only."""
        return self.new_combat(_("Ambush at the depot"), depot_lineup(), settings=Settings())

    def save_played(self, played: Played, tick: Tick = lambda: None) -> int:
        """Returns the new combat's id."""
        return create_combat(
            self.database, played.name or _("Combat"), "running", played.steps[0], played.moves, tick
        )

    def sample_combat(self) -> Combat:
        """Creates the sample chase."""
        lineup = sample_lineup()
        with self.database.transaction(writes=True):
            combat = self.new_combat(_("Chase on the ring road"), lineup, running=True, settings=_WHOLE_FIGHT)
            combat.replace_from(1, append(combat.state, sample_opening(lineup), wait).steps)
        return combat

    def prepare(self, encounter: Encounter | OwnEncounter) -> Combat:
        """Creates a prepared combat from an encounter, whose situation becomes its first note."""
        if isinstance(encounter, OwnEncounter):
            (begin, opening), settings = (
                encounter.opening(self.games.rules_for(encounter.game)),
                Settings(frozenset(encounter.uses)),
            )
            stores: dict[str, RecordStore[Any]] = {"vehicle": self.vehicles, "person": self.people}
            members = {(kind, x.key): x.id for kind, store in stores.items() for x in store.all()}
            with self.database.transaction(writes=False) as tx:
                begin = with_members(tx, begin, members)
        else:
            (begin, opening), settings = encounter_lineup(encounter), _WHOLE_FIGHT
        with self.database.transaction(writes=True):
            combat = self.new_combat(encounter.name, begin, settings=settings)
            if opening := opening + [Note(encounter.note)] * bool(encounter.note):
                combat.replace_from(1, append(combat.state, opening, wait).steps)
        return combat

    def duplicate(self, combat: Combat) -> Combat:
        if combat.row.status != "prepared":
            raise Refused("Only a combat that is being prepared can be duplicated.")
        name = free_name(combat.row.name, (row.name for row in self.combats()))
        with self.database.transaction(writes=True):
            copy = self.combat(
                create_combat(self.database, name, "prepared", combat.steps[0], combat.steps[1:])
            )
            copy.change_settings(uses=combat.settings.uses, own=combat.settings.own)
        return copy

    def missing_samples(self, ruleset: Ruleset) -> list[Design]:
        """A game's shipped designs that it has under neither language's name, nor in its bin."""
        had = {each.key for binned in (False, True) for each in self.designs.all(binned=binned)}
        missing = [id for id, names in sample_names().items() if not had & set(map(folded, names))]
        return [each for id, each in designs_of(ruleset).items() if id in missing]

    def add_designs(self, designs: Iterable[Design]) -> list[Record[Design]]:
        with self.database.transaction(writes=True):
            return [self.designs.add(each) for each in designs]

    def person_templates(self, ruleset: Ruleset | None = None) -> list[Body]:
        """The GM's own, then the shipped ones whose names are free. With a game, only those it lists."""
        own = [each.body for each in self.templates.all() if ruleset is None or ruleset.lists(each.body.game)]
        taken = {folded(each.name) for each in own}
        shipped = sample_people().values() if ruleset is None or ruleset.lists(default_ruleset().key) else ()
        return [*own, *(each for each in shipped if folded(each.name) not in taken)]

    def keep_template(self, person: Person, game: str) -> str:
        """Stores a person as a template, and returns its name. “Guard 2” never takes the place of “Guard”."""
        ruleset = self.games.rules_for(game)
        body = replace(template_of(person), game=ruleset.key)
        rival = next(
            (each for each in self.person_templates(ruleset) if folded(each.name) == folded(body.name)), None
        )
        if rival and replace(rival, name=body.name, game=body.game) != body:
            body = replace(body, name=person.label)
        same = next(
            (each for each in self.games.listed(self.templates, ruleset) if each.key == folded(body.name)),
            None,
        )
        with self.batches.recording("replace" if same else "add", body.name):
            self.games.put(self.templates, same, body, ruleset, "change", body.name)
        return body.name

    def finish(self, combat: Combat, captured: Iterable[Vehicle] = ()) -> None:
        """Ends a combat. What the players own or captured joins the fleet as it stands."""
        was = combat.settings

        def keep(_tx: Transaction) -> None:
            keeper = Keeper(self.batches, self.vehicles, self.people, combat)
            combat.settings = replace(was, kept=keeper.keep(captured))
            self.batches.made = None  # a capture is undone in the Fleet, and not from the fight

        try:
            combat.finish(keep)
        except Refused:
            combat.settings = was
            raise

    def moved_on(self, combat: Combat) -> set[Ref]:
        """Lists those of a reopened combat whom a finish will leave as they are in the fleet."""
        found = {each.ref for each in combat.state.combatants if each.fleet and combat.row.detached}
        for each in combat.state.combatants:
            store: RecordStore[Any] = self.vehicles if isinstance(each, Vehicle) else self.people
            kept = combat.settings.kept.get(f"{each.ref.kind}:{each.id}")
            if kept and has_moved_on(store.get(kept[0]), kept[1]):
                found.add(each.ref)
        return found

    def add_design(self, design: Design, edit: str = "create") -> Record[Design]:
        """Under a name that no other design has, so that nothing is ever overwritten."""
        name = free_name(design.name, (each.name for each in self.designs.all()))
        return self.designs.add(replace(design, name=name, game=self.games.home_of(design.game)), edit)

    def import_body(self, body: Design | Ruleset) -> Imported:
        """Adds a design or a ruleset, unless the very same is here, under its name or a numbered one."""
        own, written = (body, body.name) if isinstance(body, Design) else (own_copy(body), rules_name(body))
        store: RecordStore[Any] = self.designs if isinstance(body, Design) else self.rulesets
        for each in store.all():
            if unnumbered(each.key) == unnumbered(folded(own.name)) and _with_identity(each.body, own) == own:
                return Imported(each, written, False)
        with self.batches.recording("import", written):
            record = (
                self.add_design(body, "import")
                if isinstance(body, Design)
                else self.add_ruleset(body, "import")
            )
        return Imported(record, written, True)

    def usual_crew(self, vehicle: Record[Vehicle]) -> list[Person]:
        """As they would sit in it."""
        crew = (each for each in self.people.all() if each.body.vehicle == str(vehicle.id))
        return [replace(each.body, id=str(each.id), vehicle=vehicle.body.id) for each in crew]

    def enlist(self, design: Design, name: str, *, crewed: bool) -> Record[Vehicle]:
        """Adds a vehicle to the fleet. Characters who have no seat take the places of its default crew.

        A fleet person's `vehicle` is the id of that record.
        """
        check_ready(design)
        design = rescaled(design, ruleset := self.games.rules_for(design.game))
        vehicle = replace(unscathed(design), name=name or design.name, side="players")
        if ruleset != default_ruleset():
            vehicle = replace(vehicle, last_ruleset=ruleset)
        with self.database.transaction(writes=True) as tx:
            record = self.vehicles.add_within(tx, vehicle)
            crew = default_crew(design, str(record.id)) if crewed else []
            idle = {x.id: x for x in self.people.all() if not x.body.vehicle and x.combat is None}
            seats = [design.item[each.seat or ""] for each in crew]
            taken = seating(seats, {id: each.body for id, each in idle.items()})
            for person in crew:
                if (id := taken.get(person.seat or "")) is None:
                    label = fleet_name(person.name, vehicle)
                    self.people.add_within(tx, replace(person, name=label, side="players"))
                else:
                    seated = replace(idle[id].body, vehicle=person.vehicle, seat=person.seat)
                    self.people.save(idle[id], seated, "change", _("Usual seat"))
        return record


def _with_identity(body: Any, other: Design | Ruleset) -> Any:
    """With the other's name, and whatever else an import gives anew."""
    return replace(
        body, name=other.name, **({"game": other.game} if isinstance(other, Design) else {"id": other.id})
    )
