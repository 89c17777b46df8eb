"""The two sample fights: a first hit, and a chase that shows turns, rolls to hit, the road and an ambush."""

from msgspec.structs import replace

from tracker.campaign.combats.lineup import Lineup
from tracker.files.ruleset_file import default_ruleset
from tracker.files.samples import sample_designs, sample_people
from tracker.model.actions import Action, Begin, NextTurn, Note
from tracker.model.combatants import HeldCondition
from tracker.model.route import Route
from tracker.moves.ordering import ranked
from tracker.text.key_names import native_keys
from tracker.text.language import _

_SPEED = 100
_CHARACTERS = ("Ilan", "Noor", "Basile", "Marie")


def depot_lineup() -> Begin:
    designs, lineup = sample_designs(), Lineup(side="players")
    lineup.add_design(designs["packhorse"])
    lineup.people = [
        replace(each, name=name) for each, name in zip(lineup.people, _CHARACTERS[2:], strict=True)
    ]
    lineup.side = "enemies"
    lineup.add_design(designs["juggernaut"])
    lineup.add_design(designs["jackal"], 2)
    return Begin(tuple(lineup.vehicles), tuple(lineup.people), ruleset=default_ruleset())


def sample_lineup() -> Begin:
    designs = sample_designs()
    lineup = Lineup(side="players", speed=_SPEED, position=190)
    lineup.add_design(designs["greyhound"])
    lineup.place = 130
    lineup.add_design(designs["packhorse"])
    # The players keep their own sheets.
    lineup.people = [
        replace(each, name=name, hp=None, max_hp=None)
        for each, name in zip(lineup.people, _CHARACTERS, strict=True)
    ]
    lineup.side, lineup.place = "enemies", 105
    lineup.add_design(designs["jackal"], 3)
    lineup.add_design(designs["juggernaut"])
    lineup.hidden, lineup.place = True, 480
    lineup.add_template(sample_people()["rocketeer"])
    car, van, *gang = lineup.vehicles
    car, gang = replace(car, leader=van.id), [replace(each, leader=van.id, orders="hunt") for each in gang]
    gang[2] = replace(gang[2], conditions=(HeldCondition("fire", rounds=3, location="rear"),), flees=True)
    return Begin(
        (car, van, *gang), tuple(lineup.people), ruleset=default_ruleset(), route=Route("highway", 8)
    )


def sample_opening(begin: Begin) -> list[Action]:
    car, van, first, second, third, truck = (each.ref for each in begin.vehicles)
    totals = {first: 12, van: 11, truck: 9, car: 8, second: 6, third: 5, begin.people[-1].ref: 3}
    situation = _(
        "The gang has caught up with the players’ van. One bike is already burning, and a rocketeer lies "
        "hidden down the road. Press Enter to fire, or G to play the gang. Ctrl+Z takes anything back."
    )
    order = ranked(totals.items())
    return [order, Note(native_keys(situation)), NextTurn()]
