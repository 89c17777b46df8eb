"""A campaign's games: which is in view, what each lists, and taking in lists of their things."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from tracker.campaign.combats.combat import Combat
from tracker.campaign.records import Record, RecordStore
from tracker.files.catalogue import Gear, gear_from
from tracker.files.game_file import OwnEncounter
from tracker.files.ruleset_file import default_ruleset
from tracker.model.actions import Attach, Note
from tracker.model.design import Body, Design
from tracker.model.folding import folded
from tracker.model.ruleset import Ruleset
from tracker.text.ruleset_words import rules_name

if TYPE_CHECKING:
    from tracker.campaign.campaign import Campaign
    from tracker.files.spreadsheets.lists import Thing

T = TypeVar("T", Design, Body, OwnEncounter)


class Games:
    def __init__(self, campaign: "Campaign") -> None:
        self._campaign = campaign
        self.fallback = ""  # the name of the rules that were in view before a campaign kept its own choice

    def current(self) -> Ruleset:
        """The game in view. While its rules are a draft, it is the default one."""
        key = self._campaign.chosen().game
        playable = self._campaign.playable_rulesets() if key or self.fallback else []
        found = (each for each in playable if (each.key == key if key else each.name == self.fallback))
        return next(found, None) or default_ruleset()

    def choose(self, ruleset: Ruleset) -> None:
        """Brings a game into view. The first time, a shipped one brings its designs and equipment."""
        campaign, stocked = self._campaign, self._campaign.chosen().stocked
        with campaign.database.transaction(writes=True):
            wanted = [
                each
                for each in campaign.missing_samples(ruleset)
                if each.game not in (*stocked, default_ruleset().key)
            ]
            campaign.add_designs(wanted)
            if wanted and not campaign.catalogue(ruleset).body.gear:
                gear = (gear_from(item) for design in wanted for item in design.equipment)
                campaign.import_gear(gear, rules_name(ruleset), ruleset)
            campaign.choose(game=ruleset.key, stocked=stocked | {each.game for each in wanted})

    def rules_for(self, game: str) -> Ruleset:
        """The rules to read a thing of that game under: the game in view's, if it lists it."""
        current = self.current()
        if current.lists(game):
            return current
        return next((each for each in self._campaign.playable_rulesets() if each.key == game), current)

    def home_of(self, game: str) -> str:
        """The game that a new thing goes to: the one that it names if that is here, or the one in view."""
        is_here = game and any(each.key == game for each in self._campaign.playable_rulesets())
        return game if is_here else self.current().key

    @staticmethod
    def listed(store: RecordStore[T], ruleset: Ruleset, *, binned: bool = False) -> list[Record[T]]:
        return [each for each in store.all(binned=binned) if ruleset.lists(each.game)]

    def things(self, ruleset: Ruleset) -> list["Thing"]:
        """All that a line of a list could clash with."""
        campaign = self._campaign
        designs, people = self.listed(campaign.designs, ruleset), self.listed(campaign.templates, ruleset)
        return [
            *campaign.catalogue(ruleset).body.gear,
            *(each.body for each in designs),
            *(each.body for each in people),
        ]

    def import_things(self, things: Sequence["Thing"], source: str, ruleset: Ruleset) -> None:
        """Takes in what a list gave. Each replaces the one that has its name, and keeps its picture."""
        campaign = self._campaign
        stores: list[tuple[RecordStore[Any], type]] = [(campaign.designs, Design), (campaign.templates, Body)]
        with campaign.database.transaction(writes=True):
            if gear := [each for each in things if isinstance(each, Gear)]:
                campaign.import_gear(gear, source, ruleset)
            for store, kind in stores:
                held = {each.key: each for each in self.listed(store, ruleset)}
                for thing in (each for each in things if type(each) is kind):
                    if old := held.get(folded(thing.name)):
                        store.save(
                            old,
                            replace(thing, game=old.body.game, picture=old.body.picture),
                            "import",
                            source,
                        )
                    else:
                        store.add(thing, "import")

    def keep_encounter(self, combat: Combat) -> None:
        """Keeps a combat's line-up as it stands, apart from the fleet, under the combat's name."""
        state, store = combat.state, self._campaign.encounters
        notes = (each.action.text for each in combat.steps if isinstance(each.action, Note))
        encounter = OwnEncounter(
            name=combat.row.name,
            note=next(notes, ""),
            game=self.home_of(state.ruleset.key),
            vehicles=tuple(replace(each, fleet=None, last_ruleset=None) for each in state.vehicles.values()),
            people=tuple(replace(each, fleet=None) for each in state.people.values()),
            attached=tuple(Attach(id, each.vehicle, each.how) for id, each in state.attached.items()),
            escape=state.escape,
            uses=tuple(sorted(combat.uses)),
        )
        same = (
            each for each in store.all() if (each.key, each.game) == (folded(encounter.name), encounter.game)
        )
        if old := next(same, None):
            store.save(old, encounter, "change", encounter.name)
        else:
            store.add(encounter)

    def toggle_binned(self, record: Record[Ruleset]) -> None:
        """Moves a game and all that is only its own to the bin, or back. Fights hold their own copies."""
        campaign, key = self._campaign, record.body.key
        stores: list[RecordStore[Any]] = [
            campaign.designs,
            campaign.templates,
            campaign.encounters,
            campaign.catalogues,
        ]
        with campaign.database.transaction(writes=True):
            for store in stores:
                for each in store.all(binned=record.binned):
                    if each.game == key:
                        store.set_binned(each, not record.binned)
            campaign.rulesets.set_binned(record, not record.binned)
