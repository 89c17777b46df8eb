"""The purse, the store and the list of repairs."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from tracker.campaign.designs.drafting import never_struck
from tracker.campaign.fleet import repairs
from tracker.campaign.fleet.parts import rounds_in
from tracker.files.catalogue import gear_from
from tracker.files.design_file import all_problems
from tracker.files.ruleset_file import shipped_rulesets
from tracker.files.samples import sample_designs
from tracker.model.prices import price_list
from tracker.model.refusal import Refused


def enlisted(campaign, id, **damage):
    record = campaign.enlist(sample_designs()[id], "", crewed=False)
    worn = {name: getattr(record.body, name) | value for name, value in damage.items()}
    return campaign.vehicles.save(record, replace(record.body, **worn).completed(), "change", "")


@pytest.fixture
def mule(campaign):
    return enlisted(
        campaign, "mule", armour={"left": 0}, structure={"left": 0}, degree={"engine": 1}, stock={"shells": 4}
    )


def faults(campaign, record):
    prices = campaign.dealings.prices(record.body)
    found = repairs.faults_of(record.body, prices)
    return found, repairs.quote(record.body, campaign.dealings.party.store, prices, repairs.everything(found))


def test_there_is_no_price_until_a_purse_is_opened(campaign, mule):
    assert (faults(campaign, mule)[1].money, faults(campaign, mule)[1].kits) == (0, 1)
    campaign.dealings.pay(500, "loot")
    left, shells = mule.body.design.location["left"], mule.body.design.item["shells"]
    assert (
        faults(campaign, mule)[1].money == 50 * left.armour + 100 * left.structure + 150 * shells.spaces / 2
    )


def test_half_and_what_we_can_afford_mend_the_most_urgent_first(campaign, mule):
    campaign.dealings.pay(350, "loot")
    found, whole = faults(campaign, mule)
    afforded = repairs.within(found, whole.costs, 350)
    assert [afforded[key] for key in (("item", "engine"), ("structure", "left"), ("armour", "left"))] == [
        1,
        3,
        1,
    ]
    campaign.dealings.repair(mule, repairs.half(found, whole.costs))
    assert 0 <= whole.money / 2 - (350 - campaign.dealings.party.money) < 50
    assert campaign.dealings.party.money < 0


def test_a_gun_comes_with_its_damage_and_its_rounds_and_can_be_struck(campaign, mule):
    buggy = enlisted(campaign, "scarab", stock={"spare-harpoons": 2})
    gun = next(each for each in buggy.body.design.equipment if each.magazines)
    buggy = campaign.vehicles.save(
        buggy, replace(buggy.body, degree=buggy.body.degree | {gun.id: 1}), "change", ""
    )
    campaign.dealings.move(buggy, gun.id, mule, "rear")
    van = campaign.vehicles.get(mule.id).body
    new = van.design.equipment[-1]
    assert (new.label, new.arc, van.degree[new.id], van.stock[new.ammo]) == (gun.label, "rear", 1, 2)
    assert never_struck(van.design) == [] and gun.id not in campaign.vehicles.get(buggy.id).body.design.item


def test_rounds_come_from_the_store_first(campaign, mule):
    other = enlisted(campaign, "mule")
    campaign.dealings.strip(other, next(x.id for x in other.body.design.equipment if x.ammo == "shells"))
    campaign.dealings.buy(gear_from(mule.body.design.item["shells"]), 0)
    campaign.dealings.repair(mule, {("stock", "shells"): 4})
    gun, spare = campaign.dealings.party.store
    assert (rounds_in(gun, gun.items[1]), rounds_in(spare, spare.items[0])) == (8, 4)


def holdings(campaign):
    """Every part that the party has, with its damage, and every round."""
    parts, rounds = Counter(), 0
    for holder in (*(each.body for each in campaign.vehicles.all()), *campaign.dealings.party.store):
        for item in holder.design.equipment if hasattr(holder, "design") else holder.items:
            parts[item.kind, str(item.damage), holder.degree.get(item.id, 0)] += 1
            rounds += holder.stock.get(item.id, item.stock) if item.kind == "ammo" else 0
    return parts, rounds


@pytest.mark.parametrize("seed", range(6))
def test_money_and_parts_are_conserved_across_any_dealings_and_undos(campaign, mule, seed):
    rng, dealings = Random(seed), campaign.dealings
    enlisted(campaign, "scarab", armour={"front": 0})
    dealings.pay(1000, "loot")

    def snapshot():
        return [each.body for each in campaign.vehicles.all()], dealings.party

    past = [snapshot()]
    for _ in range(40):
        one, other = rng.choice(campaign.vehicles.all()), rng.choice(campaign.vehicles.all())
        item, place = rng.choice(one.body.design.equipment).id, rng.choice(other.body.design.locations).id
        before, money, kind = holdings(campaign), dealings.party.money, rng.randrange(6)
        if kind == 0 and len(past) > 1:
            campaign.batches.toggle(dealings.latest())
            assert snapshot() == past[-2]
            past.pop()
            continue
        with suppress(Refused):
            if kind == 1:
                found = faults(campaign, one)[0]
                amounts = {
                    each.key: rng.randint(0, each.missing)
                    for each in found
                    if each.kind in ("armour", "structure")
                }
                dealings.repair(one, amounts)
                money -= sum((50 if key[0] == "armour" else 100) * points for key, points in amounts.items())
            elif kind == 2:
                dealings.strip(one, item)
            elif kind == 3 and dealings.party.store:
                dealings.fit(other, rng.randrange(len(dealings.party.store)), place)
            else:
                dealings.move(one, item, other, place)
        assert (holdings(campaign), dealings.party.money) == (before, money)
        assert not any(all_problems(each.body.design) for each in campaign.vehicles.all())
        past += [snapshot()] * (snapshot() != past[-1])


@pytest.mark.parametrize("ruleset", shipped_rulesets(), ids=lambda each: each.key)
def test_every_game_can_count_money(ruleset):
    assert price_list(ruleset, has_purse=True).armour > 0


def test_a_vehicle_takes_the_prices_of_the_gms_copy_of_its_game(campaign, mule):
    usual = campaign.games.current()
    own = replace(usual, id="own", name="Own", based_on=(usual.key,), prices=replace(usual.prices, armour=7))
    campaign.games.choose(campaign.rulesets.add(own).body)
    campaign.dealings.pay(500, "loot")
    assert campaign.dealings.prices(mule.body).armour == 7
