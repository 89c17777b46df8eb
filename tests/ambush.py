"""A combat of the first release's designs, with no road, no turns and no skills."""

from msgspec.structs import replace

from tests.rig import SILICIUM
from tracker.campaign.combats.lineup import Lineup
from tracker.files.samples import sample_designs
from tracker.model.actions import Begin


def ambush(campaign):
    designs = sample_designs()
    lineup = Lineup(side="players", speed=90)
    lineup.add_design(designs["coursier"])
    lineup.add_design(designs["mule"])
    names = ("Ilan", "Noor", "Basile", "Marie")
    lineup.people = [
        replace(each, name=name, hp=None) for each, name in zip(lineup.people, names, strict=True)
    ]
    lineup.side = "enemies"
    lineup.add_design(designs["raider"], 3)
    lineup.add_design(designs["war-rig"])
    begin = Begin(tuple(lineup.vehicles), tuple(lineup.people), ruleset=SILICIUM)
    return campaign.new_combat("Ambush on the ring road", begin, running=True)
