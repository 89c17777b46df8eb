from random import Random

import pytest
from msgspec.structs import replace

from tests.rig import HYBRID, RIG, SILICIUM
from tracker.files.ruleset_file import default_ruleset, shipped_ruleset
from tracker.files.samples import designs_of
from tracker.model.actions import Hit
from tracker.model.answers import random_dice
from tracker.model.facts import CriticalsCounted, Struck
from tracker.model.options import Options
from tracker.model.tables import Row, Table
from tracker.model.weapon import Specific
from tracker.odds.exact import exact_odds
from tracker.odds.firing_range import TARGET, firing_range, fresh_odds
from tracker.odds.sampling import MOST_HITS, OneHit, RepeatedHit, shot_odds, weak_spots
from tracker.rules.perform import perform


def all_criticals_on(item):
    return replace(RIG, internal_table=Table("d6", (Row(1, 6, item),)))


@pytest.mark.parametrize(("item", "figure"), [("belt", "explosion"), ("wheel", "crew_hit")])
def test_sampled_odds_match_the_exact_ones(item, figure):
    odds = fresh_odds(all_criticals_on(item), SILICIUM, Hit(TARGET, damage="1D"), seed=3)
    assert 0.2 < odds["critical"] < 0.5
    assert odds[figure] == pytest.approx(odds["critical"], abs=0.01)


def test_only_four_criticals_break_a_large_engine():
    odds = fresh_odds(all_criticals_on("engine"), SILICIUM, Hit(TARGET, damage=20), seed=3)
    assert odds["immobilised"] == pytest.approx(0.05, abs=0.01)


def test_sampling_follows_the_options_and_the_seed():
    def last(options, seed):
        return list(
            shot_odds(
                OneHit(firing_range(all_criticals_on("belt"), options), Hit(TARGET, damage=20), seed, 0.05)
            )
        )[-1]

    assert last(HYBRID, 1).explosion == 0
    assert last(SILICIUM, 1) == last(SILICIUM, 1) != last(SILICIUM, 2)


def test_a_vehicle_that_cannot_be_stopped_gives_an_answer():
    *_, result = weak_spots(
        RepeatedHit(
            firing_range(RIG, SILICIUM.with_options(Options(open_die=False))),
            Hit(TARGET, damage=0),
            1,
            rounds=2,
        )
    )
    assert (result.causes, result.hits_to_stop(0.5), set(result.aimed.values())) == (
        {"never": 1},
        None,
        {MOST_HITS},
    )


def test_thin_armour_is_the_weak_spot():
    *_, result = weak_spots(
        RepeatedHit(firing_range(all_criticals_on("engine"), SILICIUM), Hit(TARGET, damage=0), 1, rounds=100)
    )
    assert min(result.aimed, key=result.aimed.get) == "side"
    assert result.causes == {"engine": 1}


@pytest.mark.parametrize("design", designs_of(default_ruleset()).values(), ids=lambda each: each.name)
def test_a_weapon_of_its_class_shows_a_critical_within_a_few_hits(design):
    heavy = {"Heron": "6D", "Pangolin": "6D", "Tortoise": "6D", "Aurochs": "6D", "Narwhal": "9D"}
    hit = Hit(TARGET, damage=heavy.get(design.name, "2D"))
    fresh, source = firing_range(design, SILICIUM), random_dice(Random(1))
    shown = 0
    for _combat in range(100):
        state, counts = fresh, []
        for _hit in range(6):
            step = perform(state, hit, source)
            state = step.state
            counts += [event.fact.count for event in step.events if isinstance(event.fact, CriticalsCounted)]
        shown += any(counts)
    assert shown > 75
    assert exact_odds(fresh, hit).penetrates > 0.3


def test_a_design_that_never_moved_is_never_immobilised():
    assert fresh_odds(replace(RIG, max_speed=0), SILICIUM, Hit(TARGET, damage=40), seed=3)["immobilised"] == 0


@pytest.mark.parametrize("game", ["silicium", "road-duels", "armour-dice", "wounds-and-raises", "layers"])
@pytest.mark.parametrize("shield", [0, 3])
def test_the_chance_to_get_through_counts_the_specific_damage(game, shield):
    fresh, source = firing_range(replace(RIG, shield=shield), shipped_ruleset(game)), random_dice(Random(1))
    hit = Hit(TARGET, damage="1D", pierce=1, specific=Specific("shock", "2D"), open_die=False)
    steps = (perform(fresh, hit, source) for _ in range(1500))
    through = sum(any(isinstance(x, Struck) and x.through for x in step.facts) for step in steps)
    assert exact_odds(fresh, hit).penetrates == pytest.approx(through / 1500, abs=0.04)
