"""A ready encounter as a line-up. It takes the shipped designs, not the campaign's copies of them."""

from msgspec.structs import replace

from tracker.campaign.combats.lineup import Lineup
from tracker.files.ruleset_file import shipped_ruleset
from tracker.files.samples import Encounter, sample_designs, sample_people
from tracker.model.actions import Begin


def encounter_lineup(encounter: Encounter) -> Begin:
    """Moving enemies keep pace with the players' first vehicle."""
    designs, people, lineup = sample_designs(), sample_people(), Lineup()
    for group in encounter.groups:
        lineup.side = group.side
        lineup.speed = group.speed
        lineup.hidden = group.hidden
        lineup.position = group.position
        if group.design:
            lineup.add_design(designs[group.design], group.count)
        elif group.person:
            lineup.add_template(people[group.person], group.count)
    quarry = lineup.vehicles[0]
    vehicles = (
        replace(each, leader=quarry.id) if each.side == "enemies" and each.speed else each
        for each in lineup.vehicles
    )
    return Begin(tuple(vehicles), tuple(lineup.people), ruleset=shipped_ruleset(encounter.ruleset))
