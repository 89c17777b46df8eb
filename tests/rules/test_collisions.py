import pytest

from tests.rig import after, do, refusal
from tracker.model.actions import Collide, Collider, Fall
from tracker.model.answers import wait
from tracker.model.options import Bands
from tracker.rules.collisions import fall_harm
from tracker.rules.perform import perform

STARTS = {
    "fall": [2, 3, 6, 9, 14, 20, 40, 90, 150],
    "violent": [20, 25, 40, 50, 60, 75, 100, 150, 200],
    "cushioned": [30, 40, 60, 75, 90, 110, 150, 220, 300],
}


def dice_asked(table, measure):
    fall, collision = Fall(measure, "a", "core"), Collide(measure, table, (Collider("a", "core"),))
    pause = perform(after(), fall if table == "fall" else collision, wait).pause
    return pause.question.dice.count if pause else 0


@pytest.mark.parametrize(
    ("table", "dice", "start"),
    [(table, *band) for table, starts in STARTS.items() for band in enumerate(starts, 1)],
)
def test_a_boundary_is_in_the_higher_band(table, dice, start):
    assert (dice_asked(table, start - 0.01), dice_asked(table, start)) == (dice - 1, dice)


@pytest.mark.parametrize(
    ("heights", "on_feet", "in_a_heap"),
    [
        ((0, 1.99), ("0", 0), ("d6-1", 1)),
        ((2, 2.99), ("d6-4", 2), ("d6", 3)),
        ((3, 3.99), ("d6-2", 3), ("2d6", 4)),
        ((4, 4.99), ("3d6", 5), ("3d6", 5)),
        ((5, 5.99), ("4d6", 6), ("4d6", 6)),
        ((1001, 1001.9), ("1000d6", 1002), ("1000d6", 1002)),
    ],
)
def test_cops_falls_go_by_whole_metres(heights, on_feet, in_a_heap):
    for height in heights:
        harms = [
            fall_harm(Bands(), Fall(height, who="npc", rules="cops", good_landing=feet))[1]
            for feet in (True, False)
        ]
        assert [(str(harm.code), harm.fa) for harm in harms] == [on_feet, in_a_heap]


def test_extra_dice_count_below_the_first_band_and_never_go_under_none():
    state = after(
        do("fall", 4, who="npc", height=0, extra_dice=1), do("fall", who="npc", height=9, extra_dice=-9)
    )
    assert state.people["npc"].hp == 26


def test_a_ram_gives_each_vehicle_its_own_dice_and_speed():
    targets = [
        {"target": "a", "location": "front", "extra_dice": -1, "new_speed": 30},
        {"target": "b", "location": "front"},
    ]
    a, b = after(do("collide", 1, 9, speed=25, kind="violent", targets=targets)).vehicles.values()
    assert (a.armour["front"], a.speed, b.armour["front"]) == (9, 30, 1)


def test_a_thrown_rider_leaves_the_seat():
    rider = after(
        do("collide", 3, speed=20, kind="violent", targets=[{"who": "npc", "thrown": True}])
    ).people["npc"]
    assert (rider.vehicle, rider.hp) == (None, 27)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (do("fall", who="npc", height=-1), "height: -1 is not from 0"),
        (do("fall", who="npc", height=1002, rules="cops"), "1001 dice, past the limit"),
        (do("fall", who="npc", height=3, rules="cops", extra_dice=1), "no extra dice"),
        (do("fall", who="npc", target="a", height=3), "either a vehicle"),
        (do("fall", target="a", height=0, location="roof"), "“roof” is unknown"),
        (
            do("collide", speed=300, kind="violent", targets=[{"target": "a"}], extra_dice=992),
            "past the limit",
        ),
        (do("collide", speed=1, kind="violent", targets=[{"who": "ghost"}]), "targets[0].who: “ghost”"),
    ],
)
def test_an_impossible_impact_is_refused(action, cause):
    assert cause in refusal(after, action)
