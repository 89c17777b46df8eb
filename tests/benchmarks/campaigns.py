"""Campaign files to measure."""

from contextlib import closing
from random import Random

from msgspec.structs import replace

from tests.rig import SILICIUM
from tracker.campaign.campaign import Campaign
from tracker.campaign.combats.lineup import Lineup
from tracker.files.samples import sample_designs
from tracker.history.log_change import append
from tracker.model.actions import Attack, Begin, NextTurn, Set
from tracker.model.answers import random_dice
from tracker.model.combatants import HeldCondition


def fought(folder, actions):
    """The sample chase after so many turns and attacks, which are too weak to end it."""
    path = folder / f"{actions}.sqlite"
    if not path.exists():
        with closing(Campaign(path)) as campaign:
            campaign.add_samples()
            combat, rng = campaign.sample_combat(), Random(1)
            moves = [Set("v5", "armour", 99, "rear")]  # it is the one that burns
            while len(moves) < actions or len(moves) % 14 != 1:  # whole rounds of seven turns
                moves += [Attack(f"v{rng.randint(3, 6)}", damage=0, open_die=False), NextTurn()]
            combat.replace_from(len(combat.steps), append(combat.state, moves, random_dice(rng)).steps)
    return path


def burning(campaign, count):
    lineup = Lineup(speed=100, position=0)
    lineup.add_design(sample_designs()["packhorse"], count)
    fire = (HeldCondition("fire", rounds=3, location="rear"),)
    vehicles = tuple(replace(each, conditions=fire) for each in lineup.vehicles)
    return campaign.new_combat("Blaze", Begin(vehicles, tuple(lineup.people), ruleset=SILICIUM), running=True)
