"""Who sits where, when a line-up is made."""

from tracker.campaign.combats.lineup import Lineup
from tracker.files.samples import sample_designs
from tracker.model.combatants import Person
from tracker.model.design import Body


def test_the_best_driver_takes_the_wheel_and_the_best_shot_the_gun():
    lineup, van = Lineup(side="players"), sample_designs()["packhorse"]
    lineup.add_design(van)
    for name, skill, driving in (("Cook", 20, 50), ("Ace", 70, 80), ("Hawk", 65, 10)):
        lineup.add_template(Body(name=name, skill=skill, driving=driving, game="silicium"))
    lineup.seat_characters()
    roles = {each.name: van.item[each.seat].role for each in lineup.people if each.game and each.seat}
    assert (roles["Ace"], roles["Hawk"]) == ("driver", "gunner")


def test_characters_with_no_seat_crew_a_vehicle_that_joins_the_fleet(campaign):
    campaign.people.add(Person(id="person", name="Margot", driving=70, side="players"))
    van = campaign.enlist(sample_designs()["packhorse"], "Van", crewed=True)
    roles = {x.name: van.body.design.item[x.seat].role for x in campaign.usual_crew(van)}
    assert roles == {"Margot": "driver", "Gunner (Van)": "gunner"}


def test_an_empty_second_vehicle_gets_a_character_at_its_wheel():
    lineup = Lineup(side="players")
    lineup.add_design(sample_designs()["packhorse"])
    lineup.add_design(sample_designs()["saloon"], crewed=False)
    for name, driving in (("Ace", 80), ("Kid", 50), ("Cook", 10)):
        lineup.add_template(Body(name=name, driving=driving, game="silicium"))
    lineup.seat_characters()
    vehicles = {each.id: each for each in lineup.vehicles}
    places = {
        x.name: (vehicles[x.vehicle].label, vehicles[x.vehicle].design.item[x.seat].role)
        for x in lineup.people
    }
    assert places == {
        "Ace": ("Packhorse", "driver"),
        "Kid": ("Saloon", "driver"),
        "Cook": ("Packhorse", "gunner"),
    }
