"""A ready encounter as a line-up. It takes the shipped designs, not the campaign's copies of them."""

from msgspec.structs import replace

from tracker.campaign.combats.lineup import Lineup
from tracker.files.rescaling import rescaled_lineup
from tracker.files.ruleset_file import shipped_ruleset
from tracker.files.samples import Encounter, sample_designs, sample_people
from tracker.model.actions import Action, Attach, Begin


def encounter_lineup(encounter: Encounter) -> tuple[Begin, list[Action]]:
    """The line-up, and what sets the scene. Whoever moves keeps pace with the first vehicle."""
    designs, people, lineup = sample_designs(), sample_people(), Lineup()
    opening: list[Action] = []
    for group in encounter.groups:
        lineup.side, lineup.speed, lineup.place = group.side, group.speed, group.position
        lineup.hidden, vehicles, others = group.hidden, len(lineup.vehicles), len(lineup.people)
        if group.design:
            lineup.add_design(designs[group.design], group.count, crewed=group.crewed)
            role = {
                "orders": group.orders,
                "flees": group.flees,
                "arrives": group.arrives,
                "reserve": group.hidden or bool(group.arrives),
            }
            lineup.vehicles[vehicles:] = [
                replace(each, **role, name=group.name or each.name, parked=not each.speed)
                for each in lineup.vehicles[vehicles:]
            ]
        elif group.person:
            lineup.add_template(people[group.person], group.count)
            lineup.people[others:] = [replace(each, orders=group.orders) for each in lineup.people[others:]]
        for number, name in enumerate(group.names, others):
            lineup.people[number] = replace(lineup.people[number], name=name)
        if group.behind is not None:
            opening += [
                Attach(each.id, lineup.vehicles[group.behind].id, "behind") for each in lineup.people[others:]
            ]
    quarry, *rest = lineup.vehicles
    followers = (replace(each, leader=quarry.id) if each.speed else each for each in rest)
    ruleset = shipped_ruleset(encounter.ruleset)
    begin = Begin(
        (quarry, *followers),
        tuple(lineup.people),
        ruleset=ruleset,
        escape=encounter.escape,
        route=encounter.route,
    )
    return rescaled_lineup(begin, ruleset), opening
