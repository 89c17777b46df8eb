import pytest
from msgspec.structs import replace

from tests.rig import RIG, SILICIUM, after, do, hit, refusal, top_speed
from tracker.campaign.combats.lineup import Lineup
from tracker.campaign.designs import drafting
from tracker.campaign.fleet import repairs, workshop
from tracker.campaign.fleet.refit import refitted
from tracker.files.samples import sample_designs
from tracker.model.actions import AddCondition, Amend, Begin, Configure, Leave, Place, Set, TearOff
from tracker.model.combatants import Person, unscathed
from tracker.model.design import Crew
from tracker.model.prices import PriceList
from tracker.model.ruleset import Condition, Ruleset
from tracker.model.standing import lacks_driver
from tracker.storage.record_rows import RecordRows
from tracker.text.status import condition_tags


@pytest.fixture
def van(campaign):
    return campaign.enlist(replace(RIG, crew=(Crew(seat="wheel", name="Sam", hp=20),)), "Van", crewed=True)


def call_up(campaign, combat):
    lineup = Lineup(combat.steps, "players")
    lineup.add_fleet(campaign.vehicles.all(), campaign.people.all())
    combat.do(lineup.action())


def prepared(campaign):
    combat = campaign.new_combat("Raid", Begin(ruleset=SILICIUM))
    call_up(campaign, combat)
    return combat


def fought(campaign, armour=4):
    combat = prepared(campaign)
    combat.start()
    combat.do(Set("v1", "armour", armour, "front"))
    combat.do(Amend("p1", hp=7))
    return combat


def front(campaign, van):
    return campaign.vehicles.get(van.id).body.armour["front"]


def test_damage_is_written_back_at_the_finish_and_read_when_the_next_starts(campaign, van):
    later, first = prepared(campaign), fought(campaign)
    assert front(campaign, van) == 10
    first.finish()
    later.start()
    assert (
        later.state.vehicles["v1"].armour["front"],
        later.state.people["p1"].hp,
        later.state.people["p1"].seat,
    ) == (4, 7, "wheel")
    assert [each.text for each in campaign.vehicles.history(campaign.vehicles.get(van.id)).done] == [
        "the fight “Raid”",
        "create Van",
    ]


def test_writing_back_is_all_or_nothing(campaign, van, monkeypatch):
    combat, revise = fought(campaign), RecordRows.revise

    def fails_on_people(rows, id, *rest):
        if id != van.id:
            raise OSError(5, "Input/output error")
        return revise(rows, id, *rest)

    monkeypatch.setattr(RecordRows, "revise", fails_on_people)
    assert "Input/output" in refusal(combat.finish)
    assert (front(campaign, van), campaign.combats()[0].status) == (10, "running")


def test_a_member_is_in_one_running_combat_and_out_of_the_workshop(campaign, van):
    second = prepared(campaign)
    fought(campaign)
    assert "Van is already in a running combat" in refusal(second.start)
    assert "running combat" in refusal(campaign.vehicles.save, van, replace(van.body, kits=9), "change", "")
    assert second.row.status == "prepared"


def test_undoing_a_reinforcement_frees_it(campaign, van):
    combat = campaign.new_combat("x", Begin(ruleset=SILICIUM), running=True)
    call_up(campaign, combat)
    combat.undo()
    campaign.vehicles.save(van, replace(van.body, kits=9), "change", "")
    assert "has changed in the fleet" in refusal(combat.redo)


def test_a_combat_reopened_at_once_writes_back_again(campaign, van):
    combat = fought(campaign)
    combat.finish()
    combat.reopen()
    combat.do(Set("v1", "armour", 1, "front"))
    combat.finish()
    assert (combat.row.detached, front(campaign, van)) == (False, 1)
    assert len(campaign.vehicles.history(campaign.vehicles.get(van.id)).done) == 2


def test_a_combat_reopened_after_the_fleet_moved_on_is_a_detached_copy(campaign, van):
    old = fought(campaign)
    old.finish()
    fought(campaign, 2).finish()
    old.reopen()
    old.do(Set("v1", "armour", 9, "front"))
    old.finish()
    assert (old.row.detached, front(campaign, van)) == (True, 2)


def test_a_binned_combat_lets_go_of_the_fleet(campaign, van):
    combat = fought(campaign)
    combat.set_binned(True)
    assert campaign.vehicles.get(van.id).combat is None
    combat.set_binned(False)
    assert campaign.vehicles.get(van.id).combat == combat.id


def test_a_member_that_flees_keeps_its_damage(campaign, van):
    combat = fought(campaign)
    combat.do(Leave("v1"))
    assert campaign.vehicles.get(van.id).combat == combat.id
    combat.finish()
    assert (front(campaign, van), campaign.people.all()[0].body.hp) == (4, 7)


def test_a_member_removed_during_the_preparation_never_took_part(campaign, van):
    combat = prepared(campaign)
    combat.do(Leave("v1"))
    combat.start()
    combat.finish()
    assert campaign.vehicles.get(van.id).revision == van.revision


def test_an_override_ends_with_its_combat(campaign, van):
    combat = fought(campaign)
    combat.do(Set("v1", "max_speed", 0))
    combat.finish()
    assert campaign.vehicles.get(van.id).body.overrides == {}


def test_a_detached_combat_attaches_again_if_the_fleet_never_changed(campaign, van):
    first = fought(campaign)
    first.set_binned(True)
    second = fought(campaign)
    first.set_binned(False)
    assert first.row.detached
    second.set_binned(True)
    first.finish()
    first.reopen()
    assert not first.row.detached


def test_damage_that_is_undone_after_reopening_leaves_the_fleet_too(campaign, van):
    combat = campaign.new_combat("x", Begin(ruleset=SILICIUM), running=True)
    call_up(campaign, combat)
    combat.do(Set("v1", "armour", 4, "front"))
    for move in (combat.finish, combat.reopen, combat.undo, combat.undo, combat.finish):
        move()
    assert front(campaign, van) == 10


def test_a_binned_member_does_not_start(campaign, van):
    combat = prepared(campaign)
    campaign.vehicles.set_binned(van, True)
    assert "Van is in the bin" in refusal(combat.start)


def battered():
    actions = (
        hit(12, "front", 51, 1),
        do("miss", attacker="a", weapon="gun"),
        do("set", target="a", figure="degree", part="rack", value=3),
    )
    return after(*actions).vehicles["a"]


def test_a_refit_keeps_the_damage_of_the_parts_that_remain():
    newer = drafting.remove_location(drafting.with_location(RIG, "front", armour=15, structure=10), "side")
    vehicle = refitted(battered(), newer)
    assert (
        vehicle.armour["front"],
        vehicle.structure["front"],
        vehicle.degree["engine"],
        vehicle.stock["belt"],
    ) == (5, 8, 1, 2)
    assert "tank" not in vehicle.degree


def mended(vehicle, kind):
    faults = [each for each in repairs.faults_of(vehicle, PriceList()) if each.kind == kind]
    return repairs.quote(vehicle, (), PriceList(), repairs.everything(faults)).vehicle


def test_nobody_is_fielded_in_a_seat_that_was_torn_off_until_it_is_replaced(campaign, van):
    combat = fought(campaign)
    combat.do(TearOff("v1", RIG.item["wheel"].location))
    combat.finish()
    record = campaign.vehicles.get(van.id)
    record = campaign.vehicles.save(record, mended(record.body, "structure"), "patch", "")
    state = prepared(campaign).state
    assert (state.people["p1"].seat, lacks_driver(state, state.vehicles["v1"])) == (None, True)
    campaign.vehicles.save(record, mended(record.body, "item"), "replace", "")
    assert prepared(campaign).state.people["p1"].seat == "wheel"


def test_the_fleet_keeps_lasting_conditions_and_the_rules_that_it_fought_under(campaign, van):
    bent = Condition(id="bent", name="Bent axle", lasting=True, speed=50)
    combat = fought(campaign)
    combat.do(Configure(Ruleset(conditions=(bent, Condition(id="smoke")))))
    for action in (AddCondition("v1", id="bent"), AddCondition("v1", id="smoke"), Place("v1", position=40)):
        combat.do(action)
    combat.finish()
    home = campaign.vehicles.get(van.id).body
    assert (home.position, top_speed(home, workshop.ruleset_of(home))) == (None, 90)
    later = prepared(campaign).state
    assert condition_tags(later.ruleset, later.vehicles["v1"]) == [("Bent axle", "plain")]


def test_a_seat_destroyed_after_the_preparation_is_empty_at_the_start(campaign, van):
    combat = prepared(campaign)
    campaign.vehicles.save(van, replace(van.body, degree=van.body.degree | {"wheel": 3}), "change", "")
    combat.start()
    assert combat.state.people["p1"].seat is None


def test_a_member_who_left_cannot_come_back_undamaged(campaign, van):
    combat = fought(campaign)
    combat.do(Leave("v1"))
    assert "already in this combat" in refusal(call_up, campaign, combat)


def test_a_refit_does_not_recharge_a_shield():
    vehicle = replace(unscathed(replace(RIG, shield=10)), shield=2)
    assert refitted(vehicle, replace(RIG, shield=12)).shield == 4


def test_someone_who_is_given_hit_points_has_a_maximum():
    assert after(do("amend", who="pc", hp=10)).people["pc"].max_hp == 10


def test_a_write_inside_a_read_is_a_fault(campaign):
    with campaign.database.transaction(), pytest.raises(AssertionError):
        campaign.designs.add(RIG)


def test_a_character_who_takes_a_mere_drivers_seat_sends_them_to_the_bin_until_it_is_undone(campaign):
    van = campaign.enlist(sample_designs()["packhorse"], "Van", crewed=True)
    seat, before = van.body.design.crew[0].seat, {each.name for each in campaign.people.all()}
    for name in ("Mara", "Ilya"):
        campaign.dealings.keep_person(None, Person(id="p", name=name, vehicle=str(van.id), seat=seat))
    assert {each.name for each in campaign.people.all()} ^ before == {"Driver (Van)", "Mara", "Ilya"}
    for _each in range(2):
        campaign.batches.toggle(campaign.dealings.latest())
    assert {each.name for each in campaign.people.all()} == before


def test_a_character_who_is_named_after_their_vehicle_only_gives_up_the_seat(campaign):
    van = campaign.enlist(sample_designs()["packhorse"], "Van", crewed=False)
    seat = van.body.design.crew[0].seat
    for name in ("Mara (Van)", "Ilya"):
        campaign.dealings.keep_person(None, Person(id="p", name=name, vehicle=str(van.id), seat=seat))
    assert {each.name: each.body.seat for each in campaign.people.all()} == {"Mara (Van)": None, "Ilya": seat}


def test_the_history_says_what_was_repaired(campaign, van):
    fought(campaign).finish()
    campaign.dealings.repair(campaign.vehicles.get(van.id), {("armour", "front"): 6})
    assert campaign.vehicles.history(campaign.vehicles.get(van.id)).done[0].text == "repair Van: front"
