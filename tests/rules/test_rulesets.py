"""What a ruleset can say, one rule at a time."""

import sys

import pytest

from tests.rig import after, deepest_design, do, document, hit, refusal, rig_document, run, script
from tracker.files.script_export import script_document
from tracker.history.corrections import correct_die
from tracker.model import limits
from tracker.model.answers import replay_in_order
from tracker.model.facts import answers_of
from tracker.text.trail import trail


def fx(name, **fields):
    return {"do": name, **fields}


def table(id, *effects):
    return {"id": id, "effects": list(effects)}


def rig(items=None, locations=None, **fields):
    """The test rig, with more fields on some of its parts."""
    design = rig_document() | fields
    design["equipment"] = [each | (items or {}).get(each["id"], {}) for each in design["equipment"]]
    design["locations"] = [each | (locations or {}).get(each["id"], {}) for each in design["locations"]]
    return design


def a(*actions, **settings):
    return document(*actions, **settings)["vehicles"]["a"]


def critical(item, *dice, **fields):
    return do("critical", *dice, target="a", item=item, **fields)


def gain(id, **fields):
    return do("condition", target="a", id=id, **fields)


ROUND = do("next_round")


def test_critical_and_stages_are_each_found_in_the_closest_entry():
    ruleset = {
        "equipment": [
            {"critical": [fx("worsen")]},
            {"kind": "option", "stages": [{"speed": 50}, {}, {}]},
            {"kind": "option", "family": "sealed", "critical": []},
        ]
    }
    assert a(critical("radio"), ruleset=ruleset)["max_speed"] == 90
    sealed = a(critical("radio"), ruleset=ruleset, design=rig({"radio": {"family": "sealed"}}))
    assert sealed["equipment"]["radio"] == {"degree": 0}


def test_with_no_entry_an_item_is_destroyed_and_a_seat_takes_a_crew_hit():
    ruleset = {"equipment": [{"critical": [fx("worsen")]}]}
    assert a(critical("engine"), ruleset={})["equipment"]["engine"] == {"degree": 3}
    assert document(critical("hatch", force=4), ruleset=ruleset)["reminders"] == [
        {"who": "pc", "kind": "crew_hit", "force": 4}
    ]


def test_speeds_multiply_and_are_rounded_once_and_handling_adds():
    ruleset = {
        "equipment": [{"kind": "engine", "critical": [fx("worsen")], "stages": [{"speed": 99}, {}, {}]}],
        "conditions": [{"id": "flat", "stacks": True, "speed": 75, "handling": -20}],
    }
    vehicle = a(critical("engine"), gain("flat"), gain("flat"), ruleset=ruleset)
    assert (vehicle["max_speed"], vehicle["handling"]) == (100, -20)  # 180 × 99% × 75% × 75% is 100.2


def test_drain_takes_the_force_from_an_items_own_points_and_a_repair_refills_them():
    settings = {
        "ruleset": {"equipment": [{"kind": "engine", "critical": [fx("drain", by="force")]}]},
        "design": rig({"engine": {"count": 10}}),
    }
    drained = critical("engine", force=4)
    assert a(drained, **settings)["equipment"]["engine"] == {"degree": 0, "count": 6}
    assert a(drained, drained, drained, **settings)["equipment"]["engine"] == {"degree": 3, "count": 0}
    mended = a(drained, do("repair", target="a", item="engine"), **settings)
    assert (mended["equipment"]["engine"]["count"], mended["kits"]) == (10, 2)


def test_armour_that_holds_is_lost_only_with_its_location():
    assert a(hit(12, "front", 1), armour="holds")["locations"]["front"] == {"armour": 10, "structure": 6}
    assert a(hit(18, "front", 1), armour="holds")["locations"]["front"] == {"armour": 0, "structure": 0}


def test_a_shield_absorbs_hits_but_not_collisions_and_recharges():
    design = rig(shield=8, recharge=3)
    struck = a(hit(10, "front"), design=design)
    assert (struck["shield"], struck["locations"]["front"]["armour"]) == (0, 8)
    assert a(hit(10, "front"), ROUND, design=design)["shield"] == 3
    assert a(hit(1, "front", 1, ignore_armour=True), design=design)["shield"] == 8
    crash = do("collide", 6, speed=20, kind="violent", targets=[{"target": "a", "location": "front"}])
    assert a(crash, design=design)["shield"] == 8


@pytest.mark.parametrize(("roll", "degree"), [((5, {"ruled": "radio"}), 3), ((6,), 0)])
def test_criticals_by_percent(roll, degree):
    assert a(hit(15, "front", *roll), critical_by="percent")["equipment"]["radio"]["degree"] == degree


BY_AMOUNT = {
    "critical_by": "amount",
    "critical_check": {
        "die": "d4",
        "rows": [{"low": 1, "high": 3, "hits": "0"}, {"low": 4, "high": 4, "hits": "1"}],
    },
}


def test_criticals_by_amount_take_no_roll_but_can_be_ruled():
    assert a(hit(13, "front"), **BY_AMOUNT)["equipment"]["radio"]["degree"] == 0
    assert a(hit(17, "front", {"ruled": "radio"}), **BY_AMOUNT)["equipment"]["radio"]["degree"] == 3
    assert a(hit(17, "front", {"ruled": "0"}), **BY_AMOUNT)["equipment"]["radio"]["degree"] == 0


def test_an_export_says_which_of_two_counts_by_amount_was_ruled():
    steps = run(script(hit(11, "front", None, {"ruled": "0"}, hits=2), **BY_AMOUNT)).steps
    assert script_document("x", steps)["actions"][0]["dice"] == [None, {"ruled": "0"}]
    assert run(script_document("x", steps)).steps[-1].state == steps[-1].state


def test_a_count_that_was_read_can_be_corrected():
    past = run(script(hit(13, "front"), **BY_AMOUNT)).steps[1:]
    assert correct_die(0, past, replay_in_order([])).pause.question.purpose == "critical_check"


def test_also_follows_the_row_that_was_rolled_and_then_the_action():
    ruleset = {"tables": [table(id, fx("remind", text=id)) for id in ("row", "action")]}
    design = rig()
    design["hit_tables"][0]["rows"][0]["also"] = "row"

    def told(location, *dice):
        state = document(hit(0, location, *dice, also="action"), ruleset=ruleset, design=design)
        return [each["text"] for each in state["reminders"]]

    assert told(None, 1) == ["row", "action"]
    assert told("front") == told(None, {"ruled": "front"}) == ["action"]


def test_when_destroyed_applies_once_and_never_for_a_set():
    settings = {
        "ruleset": {"tables": [table("lost", fx("remind", text="x"))]},
        "design": rig(locations={"front": {"when_destroyed": "lost"}}),
    }
    tear = do("tear_off", target="a", location="front")
    assert len(after(hit(99, "front", 1), tear, **settings).reminders) == 1
    assert len(after(tear, tear, **settings).reminders) == 1
    assert after(do("set", target="a", figure="structure", part="front", value=0), **settings).reminders == ()


def test_a_table_that_the_ruleset_lacks_does_nothing():
    design = rig({"radio": {"when_used": "smoke"}}, {"front": {"when_destroyed": "lost"}})
    assert a(do("use", target="a", item="radio"), design=design) == a(design=design)


def test_a_used_item_applies_its_table_until_it_is_spent():
    settings = {
        "ruleset": {
            "tables": [table("smoke", fx("condition", id="smoke"), fx("drain"))],
            "conditions": [{"id": "smoke", "rounds": 2}],
        },
        "design": rig({"radio": {"when_used": "smoke", "count": 1}}),
    }
    use = do("use", target="a", item="radio")
    assert a(use, **settings)["conditions"] == [{"id": "smoke", "rounds": 2}]
    assert "destroyed and cannot be used" in refusal(after, use, use, **settings)


FIRE = {"conditions": [{"id": "fire", "rounds": 2, "each_round": [fx("damage", damage=3)]}]}


def test_a_condition_acts_at_its_location_each_round_and_then_ends():
    burnt = a(gain("fire", location="front"), ROUND, ROUND, ROUND, ruleset=FIRE)
    assert (burnt["locations"]["front"]["armour"], "conditions" in burnt) == (4, False)


def test_gaining_a_condition_again_only_renews_it():
    state = after(gain("fire", location="front"), gain("fire", location="rear", rounds=5), ruleset=FIRE)
    assert [(each.location, each.rounds) for each in state.vehicles["a"].conditions] == [("front", 5)]


def test_a_stacked_condition_ends_itself_and_not_the_oldest():
    goes_out = {
        "id": "out",
        "die": "d2",
        "rows": [{"low": 1, "high": 1}, {"low": 2, "high": 2, "effects": [fx("end", id="fire")] * 2}],
    }
    ruleset = {
        "tables": [goes_out],
        "conditions": [{"id": "fire", "stacks": True, "each_round": [fx("roll", table="out")]}],
    }
    fires = [gain("fire", location=each) for each in ("front", "side", "rear")]
    state = after(*fires, do("next_round", 1, 2, 1), ruleset=ruleset)
    assert [each.location for each in state.vehicles["a"].conditions] == ["front", "rear"]


def test_a_condition_given_as_a_round_ends_waits_for_the_next():
    ruleset = {
        "conditions": [
            {"id": "gas", "rounds": 1, "each_round": [fx("condition", id="sick", everyone=True)]},
            {"id": "sick", "rounds": 2},
        ]
    }
    assert document(gain("gas"), ROUND, ruleset=ruleset)["people"]["pc"]["conditions"] == [
        {"id": "sick", "rounds": 2}
    ]


def test_a_label_needs_no_rule_and_a_combatant_holds_fifty_at_most():
    labels = [do("condition", who="pc", text=f"mark {number}") for number in range(60)]
    assert len(after(*labels).people["pc"].conditions) == 50
    assert "does not hold" in refusal(after, do("end", who="pc", text="mark 1"))


def test_a_crash_stops_the_vehicle_and_strikes_it_at_its_old_speed():
    crashed = a(do("apply", 1, 7, target="a", table="t"), ruleset={"tables": [table("t", fx("crash"))]})
    assert (crashed["speed"], crashed["locations"]["front"]["armour"]) == (0, 3)


def test_a_note_on_a_vehicle_is_ticked_off_by_its_target():
    ruleset, remind = (
        {"tables": [table("t", fx("remind", text="Jammed"))]},
        do("apply", target="a", table="t"),
    )
    assert document(remind, ruleset=ruleset)["reminders"] == [
        {"target": "a", "kind": "note", "text": "Jammed"}
    ]
    assert document(remind, do("done", target="a"), ruleset=ruleset)["reminders"] == []


def test_the_trail_says_when_a_ruling_hides_a_critical():
    steps = run(script(do("set", target="a", figure="handling", value=30), critical("steering"))).steps
    assert trail(steps[-1])[0].text.endswith("handling 20 → −30 by the rules, but the GM’s figure stands")


def test_a_scripts_options_override_the_rulesets_and_an_options_action_keeps_it():
    ruleset = {"name": "Mine", "options": {"armour": "holds", "open_die": False}}
    options = after(ruleset=ruleset, open_die=True).options
    assert (options.armour, options.open_die) == ("holds", True)
    state = after(do("options", options={"overflow": "spill"}), ruleset=ruleset)
    assert (state.ruleset.name, state.options.armour, state.options.overflow) == ("Mine", "holds", "spill")
    assert "options.criticals: “criticals” cannot be given" in refusal(after, ruleset={}, criticals="degrees")


def test_a_combat_keeps_its_own_stage_figures():
    slow = {"equipment": [{"kind": "engine", "critical": [fx("worsen")], "stages": [{"speed": 10}, {}, {}]}]}
    steps = run(script(critical("engine"), ruleset=slow)).steps
    assert steps[-1].events[0].fact.effects == (("max_speed", 180, 18),)
    assert document(critical("engine"), ruleset=slow)["vehicles"]["a"]["max_speed"] == 18


def test_a_ruling_that_no_longer_fits_is_asked_again():
    ruled = hit(11, "front", 51, {"ruled": "laser"}, {"ruled": "explodes"}, 3)
    past = run(script(ruled, criticals="degrees")).steps[1:]
    pause = correct_die(1, past, replay_in_order([("radio", "ruled")])).pause
    assert (pause.question.purpose, pause.question.about) == ("table", "degree")


def test_someone_in_a_destroyed_seat_can_be_hit():
    broken = do("set", target="a", figure="degree", part="hatch", value=3)
    assert len(after(broken, critical("hatch")).reminders) == 1


ROLL_SELF = [table("t", fx("roll", table="u")), table("u", fx("roll", table="t"))]


@pytest.mark.parametrize(
    ("ruleset", "said"),
    [
        ({"tables": ROLL_SELF}, "tables[0]: The tables roll each other in a loop: t → u → t"),
        (
            {"equipment": [{"critical": [fx("roll", table="t")]}], "tables": [table("t", fx("critical"))]},
            "equipment[0].critical: An item’s critical cannot lead",
        ),
        (
            {"tables": [table("t", *[fx("roll", table="u")] * 10), table("u", *[fx("wreck")] * 10)]},
            "tables[0].effects: This list can lead to more than 100",
        ),
        ({"tables": [table("t", fx("end", id="x"))]}, "tables[0].effects[0].id: “x” is unknown"),
        ({"equipment": [{"kind": "fuel"}, {"kind": "fuel"}]}, "equipment[1]: Duplicate entry"),
        ({"equipment": [{"family": "x"}]}, "equipment[0].family: The family “x” needs a kind"),
        ({"equipment": [{"stages": [{}]}]}, "equipment[0].stages: There must be 3 stages"),
        ({"conditions": [{"id": "x"}, {"id": "x"}]}, "conditions[1].id: Duplicate id"),
        ({"tables": [table("t", fx("drain", by="all"))]}, "tables[0].effects[0].by: “all” is unknown"),
        ({"conditions": [{"id": f"c{n}"} for n in range(201)]}, "conditions: 201 entries are past the limit"),
    ],
)
def test_a_bad_ruleset_is_refused_with_its_place_and_cause(ruleset, said):
    assert f"ruleset.{said}" in refusal(after, ruleset=ruleset)


def test_the_deepest_ruleset_on_the_deepest_design_leaves_room_on_the_stack():
    chain = [table(f"t{n}", fx("roll", table=f"t{n + 1}")) for n in range(98)]
    tables = [
        *chain,
        table("t98", fx("explode", damage=5)),
        table("lost", fx("critical"), fx("damage", damage=5)),
    ]
    design = deepest_design()
    design["locations"] = [each | {"when_destroyed": "lost"} for each in design["locations"]]
    ruleset = {"equipment": [{"critical": [fx("roll", table="t0")]}], "tables": tables}
    written = script(
        {"do": "hit", "target": "a", "damage": 50},
        design=design,
        ruleset=ruleset,
        dead_critical="reroll",
        blast_location="rolled",
    ) | {"people": []}
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit - 150)
    try:
        step = run(written).steps[-1]
    finally:
        sys.setrecursionlimit(limit)
    assert max(event.depth for event in step.events) > 150
    assert answers_of(step.events)


def test_an_action_past_the_limit_of_events_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_EVENTS", 50)
    ruleset = {"conditions": [{"id": "x", "each_round": [fx("remind", text="x")] * 51}]}
    assert "past the limit of 50 events" in refusal(after, gain("x"), ROUND, ruleset=ruleset)


def test_a_blast_past_the_limit_of_dice_is_refused():
    ruleset = {"equipment": [{"critical": [fx("explode", damage="1000d6", per_space=True)]}]}
    design = rig({"radio": {"spaces": 21}})
    assert "past the limit of 20000" in refusal(after, critical("radio"), ruleset=ruleset, design=design)
