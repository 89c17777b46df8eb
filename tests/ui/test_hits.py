import pytest
from PySide6.QtCore import QPoint, Qt

from tests.rig import deepest_design, do, script
from tracker.model.facts import CriticalsCounted, answers_of
from tracker.moves.shots import ShotModifiers


def answers(gm):
    return [(each.value, each.origin) for each in answers_of(gm.combat.steps[-1].events)]


def front(gm):
    vehicle = gm.state.vehicles["a"]
    return vehicle.armour["front"], vehicle.structure["front"]


def test_a_new_campaign_offers_a_sample_fight_in_one_click_ready_for_keys(gm):
    gm.ambush()
    gm.type("3\r")
    assert gm.screen.feed.story.title.text().startswith("Raider 1 takes 3 in the")
    roster = gm.screen.order
    assert (roster.model().rowCount(), roster.verticalScrollBar().maximum()) == (6, 0)


@pytest.mark.parametrize(
    "fire", [lambda gm: gm.press("Return"), lambda gm: gm.click_spot("front")], ids=["enter", "click"]
)
def test_a_whole_rolled_hit_with_its_cascade_is_one_input(rig, fire):
    rig.press("D")
    rig.type("6D")
    rig.context.rng.seed(3)
    rig.inputs = 0
    fire(rig)
    counts = [
        event.fact.count for event in rig.combat.steps[-1].events if isinstance(event.fact, CriticalsCounted)
    ]
    assert (rig.inputs, len(rig.combat.steps), sum(counts) > 0) == (1, 2, True)


def test_a_typed_hit_is_its_aim_and_enter_plus_each_value_and_its_enter(rig):
    rig.fire_at("front")
    assert rig.screen.feed.prompt.question.text() == "Extra d6, added to the damage: d6"
    rig.dice(5, 51)
    assert (rig.screen.feed.prompt.question.text(), front(rig)) == ("What the critical strikes: d20", (10, 8))
    rig.dice(1)
    assert (rig.inputs, front(rig)) == (2 + 3 * 2, (0, 7))
    assert rig.trail()[-1] == "engine light damage, top speed 180 → 162 km/h"
    assert "[L’Âge du Silicium · book]" in rig.screen.feed.story.trail.tip(len(rig.trail()) - 1)


def test_typed_ruled_and_rolled_dice_mix_within_a_hit(rig):
    rig.press("Return")
    rig.dice("00", 6, "y", "")
    rig.type("r")
    assert answers(rig)[:3] == [(100, "typed"), (6, "typed"), (None, "ruled")]
    assert {origin for _value, origin in answers(rig)[3:]} == {"rolled"}


def test_an_impossible_value_is_refused_and_the_hit_goes_on(rig):
    rig.fire_at("front")
    rig.dice(7)
    assert (rig.screen.feed.prompt.error.text(), rig.screen.feed.prompt.box.text()) == (
        "d6 cannot show 7: it goes from 1 to 6.",
        "7",
    )
    rig.dice(2)
    assert front(rig) == (2, 8)


def test_ctrl_z_takes_back_one_die_and_esc_drops_the_hit(rig):
    rig.fire_at("front")
    rig.dice(5, 51)
    rig.press("Ctrl+Z")
    assert rig.screen.feed.prompt.question.text() == "Critical check: d100"
    rig.press("F2", "Ctrl+R", "Ctrl+2")
    assert (rig.view.target.id, rig.state.round, rig.window.tabs.value) == ("a", 1, "combat")
    rig.press("Esc")
    assert (len(rig.combat.steps), rig.screen.feed.prompt.isVisible()) == (1, False)


def test_the_azerty_top_row_counts_as_digits(rig):
    rig.type("&")
    rig.type("-\r")
    rig.dice("éà", "(à")
    assert (answers(rig), front(rig)) == ([(20, "typed"), (50, "typed")], (0, 2))


def test_correcting_a_die_keeps_a_reminder_that_was_ticked_off_since(rig):
    rig.fire_at("front")
    rig.dice(5, 51, 9)
    rig.fire_at("core")
    rig.dice(1, 1)
    rig.press("T")
    rig.click_die(rig.screen.feed.story.trail, 0)
    rig.dice(2)
    assert ([type(step.action).__name__ for step in rig.combat.steps[1:]], rig.state.reminders) == (
        ["Hit", "Hit", "Done"],
        (),
    )


def test_correcting_a_die_keeps_the_earlier_ones_and_is_one_undo_step(rig):
    rig.fire_at("front")
    rig.dice(5, 51, 9)
    rig.press("T")
    rig.click_die(rig.screen.feed.story.trail, 1)
    rig.type("g")
    rig.pick("no critical")
    assert answers(rig) == [(5, "typed"), (None, "ruled")]
    assert rig.window.undo_button.accessibleName().startswith("Undo: the correction")
    rig.press("Ctrl+Z", "Ctrl+Z")
    assert len(rig.state.reminders) == 1


def test_the_gm_chooses_the_item_by_keyboard(rig):
    rig.press("Right", "Return")
    rig.dice(5, 51, 16)
    rig.press("K")
    rig.pick("16 on d20")
    rig.type("g")
    rig.pick("radio")
    assert rig.state.vehicles["a"].degree["radio"] == 3


def test_automatic_fire_is_one_undo_step_and_its_figures_reset(rig):
    rig.adjust(Shots_fired=3, Hits=2, Chance=70)
    rig.press("Return")
    rig.dice(1, 1)
    assert rig.screen.feed.prompt.question.text() == "Where it hits: d100 — hit 2 of 2"
    rig.dice(100, 1, 1)
    assert (rig.state.vehicles["b"].stock["belt"], rig.view.modifiers, rig.view.aim.chance) == (
        0,
        ShotModifiers(),
        70,
    )
    assert rig.screen.attack.weapons.text() == "laser"
    assert "can fire no more" in rig.notice
    rig.press("Ctrl+Z")
    assert rig.state == rig.combat.steps[0].state


def test_weapon_chance_and_dice_are_remembered_for_each_attacker_across_a_restart(rig):
    rig.press("W")
    rig.adjust(Chance=65)
    rig.press("A")
    assert (rig.view.attacker, rig.view.aim.chance) == (None, 50)
    rig.press("Shift+F2")
    rig.restart()
    assert (rig.screen.attack.weapons.text(), rig.view.aim.chance, rig.view.aim.typed) == ("laser", 65, True)


def test_a_bad_damage_says_so_keeps_its_text_and_does_not_fire(rig):
    rig.type("3")
    rig.type("D+")
    rig.click_spot("front")
    assert (rig.screen.attack.box.text(), rig.view.pending, len(rig.combat.steps)) == ("3D+", None, 1)
    assert "3D+" in rig.screen.attack.advice.text()


def test_undo_and_redo_name_their_action_and_survive_a_restart(rig):
    rig.fire_at("front")
    rig.dice(2)
    rig.restart()
    assert "ace (b), gun → a, front" in rig.window.undo_button.accessibleName()
    rig.press("Ctrl+Z")
    rig.restart()
    assert front(rig) == (10, 8)
    rig.press("Ctrl+Y")
    assert front(rig) == (2, 8)


def test_the_odds_follow_the_pointer_and_the_sampled_ones_come_later(rig):
    rig.use("Turns")
    rig.pick("View", "All the odds")
    odds = rig.screen.attack.shot.odds
    rig.press("Right")
    assert odds.exact.text() == "33% to get through"
    rig.qtbot.waitUntil(lambda: "critical 17% · explosion ≈" in odds.sampled.text(), timeout=20_000)


def test_a_huge_blast_offers_a_wreck_and_its_long_trail_folds(gm):
    shot = {"do": "hit", "target": "a", "damage": 1000, "location": "l0"}
    gm.play(script(shot, design=deepest_design(), overflow="spill", dead_critical="reroll") | {"people": []})
    story = gm.screen.feed.story
    assert len(gm.combat.steps[-1].events) > 10_000
    assert len(story.sentence.text()) < 100
    shown = len(story.trail.rows)
    assert shown < 300
    row = next(index for index, each in enumerate(story.trail.rows) if each.folded)
    gm.click(story.trail.viewport(), QPoint(200, int(story.trail.places[row].y) + 8))
    assert len(story.trail.rows) > shown
    assert "a has nothing left standing" in gm.texts()
    gm.click("Declare a wreck")
    assert gm.state.vehicles["a"].wreck


def test_rulings_from_the_menus_of_a_location_an_item_and_a_person(rig):
    view = rig.screen.target.schematic
    rig.click(view, rig.spot(view, "front"), Qt.MouseButton.RightButton)
    rig.pick("Set armour")
    rig.type("3\r")
    rig.right_click_spot("npc", "person")
    rig.pick("Where they are", "Move to a seat", "a", "bench")
    assert "No driver" in rig.screen.order.model().index(0).data()
    rig.right_click_spot("engine", "item")
    rig.pick("Declare a critical")
    rig.right_click_spot("engine", "item")
    rig.pick("Repair with 1 kit")
    rig.press("Left", "X")
    rig.pick("Tear off")
    rig.right_click_card("a")
    rig.pick("More", "Set a figure", "Top speed")
    rig.type("77\r")
    assert [type(step.action).__name__ for step in rig.combat.steps[1:]] == [
        "Set",
        "Seat",
        "Critical",
        "Repair",
        "TearOff",
        "Set",
    ]
    assert (
        front(rig),
        rig.state.vehicles["a"].kits,
        rig.screen.target.header.figures[0].parts[1],
    ) == (
        (3, 8),
        2,
        "77",
    )


def test_a_reminder_waits_in_view_until_it_is_ticked_off(gm):
    gm.play(script(do("critical", target="a", item="hatch", force=9)))
    gm.press("F2", "Ctrl+R")
    gm.restart()
    assert "pc: automatic hit, force 9" in gm.texts()
    gm.click("Done")
    assert "automatic hit" not in gm.texts()


def test_a_table_with_real_dice_says_so_once_for_everyone_and_for_the_next_fight(gm):
    gm.add("Mule", "Scarab", "Hyena")
    gm.use("Rolls to hit")
    gm.click_card("Scarab", shift=True)
    gm.click("More")
    gm.pick("Type everyone’s dice")
    gm.click_card("Hyena", shift=True)
    gm.click_card("Mule")
    gm.press("Return")
    assert gm.view.pending.question.purpose == "to_hit"
    gm.press("Escape", "D")
    assert [gm.view.types_dice(gm.vehicle(x)) for x in ("Scarab", "Hyena")] == [
        True,
        gm.view.attacker != gm.vehicle("Hyena"),
    ]
    gm.press("Ctrl+N")
    gm.type("Taxi\r\r")
    assert gm.view.has_real_dice
