"""What anyone can do with their turn, road or no road."""

import pytest
from msgspec.structs import replace

from tests.rig import after, do, refusal
from tracker.files.samples import sample_designs
from tracker.model.actions import Attack
from tracker.model.combatants import Vehicle, default_crew, has_stock_name
from tracker.moves.shots import score_of
from tracker.text.language import speaking

THUG = {"id": "thug", "hp": 20, "side": "players"}
BOARDS = do("attach", who="thug", to="a", how="clinging")


def tries(id, who, *dice, **fields):
    return do("manoeuvre", *dice, id=id, who=who, skill=50, **fields)


@pytest.mark.parametrize(("die", "is_mended"), [(50, True), (51, False)])
def test_a_repair_spends_kits_only_if_it_passes(die, is_mended):
    broken = do("set", target="a", figure="degree", part="engine", value=1)
    vehicle = after(broken, tries("repair", "pc", die, target="a", item="engine")).vehicles["a"]
    assert (vehicle.degree["engine"] == 0, vehicle.kits < 3) == (is_mended, is_mended)


def test_first_aid_gets_someone_up_once_a_fight():
    down, aid = do("amend", who="npc", hp=0), tries("first_aid", "pc", 10, 4, victim="npc")
    assert after(down, aid).people["npc"].hp == 4
    assert "npc" in refusal(after, down, aid, aid)


def test_a_passenger_takes_the_wheel_of_a_driver_who_is_down():
    state = after(do("amend", who="npc", hp=0), tries("take_wheel", "pc"))
    assert (state.people["pc"].seat, state.people["npc"].vehicle) == ("wheel", "a")


def test_everybody_gets_out_in_one_move():
    state = after(do("speed", target="a", speed=0), tries("everybody_out", "pc"))
    assert (list(state.aboard("a")), state.people["npc"].hp) == ([], 30)


@pytest.mark.parametrize(("dice", "holds_on"), [((40, 90), False), ((90,), True)])
def test_a_boarder_is_thrown_off_by_an_opposed_test(dice, holds_on):
    stop = do("speed", target="a", speed=0)
    state = after(stop, BOARDS, tries("throw_off", "npc", *dice, victim="thug"), people=[THUG])
    assert bool(state.attached_to("a", "clinging")) == holds_on


def test_help_is_worth_20_to_the_next_test_only():
    broken, helps = (
        do("set", target="a", figure="degree", part="engine", value=1),
        tries("help", "npc", victim="pc"),
    )
    state = after(broken, helps, tries("repair", "pc", 70, target="a", item="engine"))
    assert (state.vehicles["a"].degree["engine"], state.people["pc"].conditions) == (0, ())


@pytest.mark.parametrize(("moves", "turns_lost"), [([], [0, 0]), ([do("pass", who="pc")], [0, 1])])
def test_a_stun_in_ones_own_turn_costs_one_move_and_not_two(moves, turns_lost):
    spin = do("control", 100, 5, target="a")
    state = after(do("next_turn"), *moves, spin)
    assert [state.people[id].conditions[0].turns for id in ("npc", "pc")] == turns_lost
    state = after(do("next_turn"), *moves, spin, do("next_turn"))
    assert [len(state.people[id].conditions) for id in ("npc", "pc")] == turns_lost


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_character_written_into_a_design_is_no_mere_driver(language):
    with speaking(language):
        for design in sample_designs().values():
            van = Vehicle(id="v", design=design)
            assert all(has_stock_name(van, replace(x, side="players")) for x in default_crew(design, "v"))
    van = replace(van, design=replace(design, crew=(replace(design.crew[0], name="Maëlle"),)))
    (person,) = default_crew(van.design, "v")
    assert [has_stock_name(van, replace(person, side=x)) for x in ("players", "enemies")] == [False, True]


@pytest.mark.parametrize(
    ("modifier", "terms"), [(-30, {"aim": -20, "modifier": -10}), (10, {"modifier": 10}), (0, {})]
)
def test_a_score_names_what_aiming_costs(modifier, terms):
    shot = Attack(target="a", attacker="b", weapon="gun", location="front", skill=50, modifier=modifier)
    assert dict(score_of(after(), shot).terms) == {"skill": 50, **terms}
