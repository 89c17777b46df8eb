"""What a phone can do in a fight, and what happens when something else lands first."""

from random import Random

import pytest

from tests.rig import fail_next_write
from tracker.campaign.combats.encounters import encounter_lineup
from tracker.controller.answering import GiveDie, RollTheRest
from tracker.controller.controller import Controller
from tracker.controller.correcting import CorrectDie, UndoStep
from tracker.controller.playing import FinishCombat, PassTime, Play, PlayOthers
from tracker.controller.selecting import SelectAttacker
from tracker.controller.shooting import UseRealDice
from tracker.files.samples import hand_weapons, sample_encounters
from tracker.model.actions import (
    AddCondition,
    Amend,
    Attack,
    Control,
    Critical,
    Describe,
    Hit,
    Join,
    Leave,
    NextRound,
    NextTurn,
    Note,
    Order,
    Pass,
    Place,
    Ranked,
    SetRoute,
    TakeTurn,
    TryManoeuvre,
    ref_to_fields,
)
from tracker.model.combatants import Person
from tracker.model.facts import answers_of
from tracker.model.refusal import Refused
from tracker.model.route import Route
from tracker.rules.outcome import fight_outcome


def shots(table):
    return [step for step in table.combat.steps if isinstance(step.action, Attack)]


def typed(step):
    return [each.value for each in answers_of(step.events) if each.reply[1] == "typed"]


def test_the_turn_passes_when_the_whole_crew_has_acted_or_passed(table):
    crew = {name: table.player(name) for name in ("Basile", "Marie", "Sam", "Lou")}
    rig = table.state.order.current
    assert crew["Basile"].turn["choices"][0]["name"] == "Swerve"  # as the GM's window proposes
    crew["Marie"].choose("Autocannon")
    assert crew["Marie"].page["own"]["status"] == "Waiting for Basile, Sam and Lou."
    for name in ("Sam", "Basile", "Lou"):
        assert table.state.order.current == rig
        crew[name].choose("Do nothing")
    assert table.state.order.current == table.vehicle("Escort").ref
    table.submit(UndoStep())
    assert crew["Lou"].until(lambda: crew["Lou"].turn)["title"] == "Your turn"


def test_a_phone_is_asked_only_for_its_roll_to_hit_and_its_damage(table):
    marie = table.player("Marie")
    marie.choose("Autocannon", "Mule 1", own_dice=True)
    assert marie.roll["title"] == "Roll d100 to hit · 50 or less, before the target’s modifiers"
    marie.type_die(23)
    assert (marie.roll["so_far"], marie.roll["title"]) == (
        [[True, "You rolled 23: it hits."]],
        "Roll 3d6 for damage",
    )
    marie.type_die(18)
    (shot,) = shots(table)
    assert (typed(shot), marie.ask) == ([23, 18], {})
    assert len(answers_of(shot.events)) > 2


def test_a_die_that_cannot_show_that_is_asked_again(table):
    marie = table.player("Marie", language="fr-CA")
    marie.choose("Autocannon", own_dice=True)
    marie.type_die(101)
    assert (
        marie.roll["title"] == "Lancez d100 pour toucher · 50 ou moins, avant les modificateurs de la cible"
    )
    assert "100" in marie.page["notice"]


def test_a_tap_that_is_sent_twice_acts_once(table):
    marie = table.player("Marie")
    marie.choose("Autocannon", own_dice=True)
    marie.send(do="die", digits="9", stamp=marie.ask["stamp"])
    marie.answer(do="die", digits="9")
    marie.answer(do="die", digits="12")
    assert [typed(each) for each in shots(table)] == [[9, 12]]


def test_a_tap_on_last_rounds_screen_does_nothing(table):
    marie = table.player("Marie")
    stale = marie.choice("Autocannon", stamp=marie.ask["stamp"])
    table.running.submit(PassTime(NextRound()))  # the phone has not been told yet
    marie.send(**stale)
    marie.until(lambda: marie.ask.get("stamp") != stale["stamp"])
    assert shots(table) == []


def test_another_players_shot_does_not_make_a_screen_stale(table):
    marie, sam = table.player("Marie"), table.player("Sam")
    tap = sam.choice("Pistol", "Mule 2", stamp=sam.ask["stamp"])
    marie.choose("Autocannon", "Mule 1")
    sam.send(**tap)
    assert table.until(lambda: len(shots(table)) == 2)


def test_dice_that_were_shown_are_kept_after_a_reload_and_when_another_action_lands(table):
    marie, sam = table.player("Marie"), table.player("Sam")
    marie.choose("Autocannon", "Mule 1", own_dice=True)
    marie.type_die(23)
    sam.choose("Machine gun", "Mule 2")
    table.play(Note("Meanwhile"))
    marie = table.phone(cookie=marie.cookie)
    assert (marie.roll["so_far"], marie.roll["can_go_back"]) == ([[True, "You rolled 23: it hits."]], False)
    marie.type_die(7)
    assert typed(table.combat.steps[-1]) == [23, 7]


def test_a_shot_whose_target_has_left_lapses(table):
    marie = table.player("Marie")
    marie.choose("Autocannon", "Mule 1", own_dice=True)
    table.play(Leave(table.vehicle("Mule 1").id))
    assert marie.until(lambda: marie.turn)
    assert table.combat.settings.rolls == ()


def test_a_roll_lapses_when_the_gm_acts_for_them(table):
    marie = table.player("Marie")
    marie.choose("Autocannon", own_dice=True)
    table.play(Pass(who=table.person("Marie").id))
    marie.until(lambda: not marie.ask)
    assert table.running.awaited_rolls() == []


def test_a_dodge_is_asked_of_the_phone(table):
    basile = table.player("Basile")
    table.play(Attack(table.vehicle("Leviathan").id, skill=100, dodge=60, damage="1D"))
    assert basile.until(lambda: basile.roll)["title"] == "Roll d100 to dodge"
    basile.type_die(2)
    assert (typed(table.combat.steps[-1]), table.running.view().pending) == ([2], None)


def test_the_gm_can_give_a_test_that_a_phone_is_slow_to_give(table):
    basile = table.player("Basile")
    table.submit(Play([Control(table.vehicle("Leviathan").id)]))
    late = basile.until(lambda: basile.roll and basile.ask)["stamp"]
    table.submit(GiveDie("4"))
    basile.send(do="die", digits="99", stamp=late)
    basile.choose("Do nothing")
    assert typed(table.combat.steps[-2]) == [4]


def test_without_a_phone_the_same_test_is_asked_at_the_table(table):
    table.play(Control(table.vehicle("Leviathan").id))
    assert table.running.view().pending.question.roller == table.person("Basile").ref


def test_a_tap_that_cannot_be_saved_says_so_and_can_be_made_again(table):
    marie = table.player("Marie")
    fail_next_write(table.campaign, "query_only = ON")
    marie.choose("Autocannon")
    assert (shots(table), marie.page["notice"]) == ([], "The GM’s computer could not save that. Try again.")
    fail_next_write(table.campaign, "query_only = OFF")
    marie.choose("Autocannon")
    assert len(shots(table)) == 1


def test_a_second_phone_takes_the_characters_place_once_admitted(table):
    old, new = table.player("Marie"), table.player("Marie")
    old.until(lambda: old.page["join"])
    assert (old.ask, new.turn["title"]) == ({}, "Your turn")


def test_a_pass_from_a_phone_is_kept_when_the_gms_own_dice_come_in_after_it(table):
    lou = table.player("Lou")
    table.submit(Play([Control(table.vehicle("Mule 1").id)], typed=True))
    lou.choose("Do nothing")
    table.submit(GiveDie("4"))
    assert [type(each.action) for each in table.combat.steps[-2:]] == [Pass, Control]


def test_a_shot_that_their_own_figures_make_hopeless_says_so(table):
    lou = table.player("Lou")
    table.player("Basile").choose("Swerve", own_dice=True)
    table.opened[-1].type_die(1)
    lou.until(
        lambda: any(
            "out of reach" in each["why_not"] for each in lou.turn["choices"] if each["name"] == "Shotgun"
        )
    )


def test_the_others_keep_the_roll_that_led_to_a_players_test(table):
    table.player("Basile")
    truck = table.vehicle("Leviathan").id
    rammer = table.vehicle("Juggernaut").id
    chase = Describe(rammer, reserve=False, orders="ram", after=truck), Place(rammer, position=95)
    aces = (Amend(who=each.id, driving=200) for each in table.state.aboard(rammer))
    table.play(SetRoute(Route("open", 20)), *chase, *aces)
    table.submit(PassTime(NextTurn()))
    for _ in range(20):
        table.submit(PlayOthers())
        while (pending := table.running.view().pending) and isinstance(pending.actions[0], Control):
            table.submit(GiveDie("1"))
        if pending:
            break
        table.play(NextTurn())
    assert pending.question.roller == table.person("Basile").ref and pending.has_dice


@pytest.mark.parametrize("encounter", sample_encounters()[9:], ids=lambda each: each.ruleset)
@pytest.mark.parametrize("own_dice", [False, True])
def test_each_game_plays_a_whole_fight_on_a_phone(table, encounter, own_dice):
    begin, opening = encounter_lineup(encounter)
    gunner = next(
        each for each in begin.people if each.id and each.side == "players" and each.seat == "gunner"
    )
    table.begin(begin, *opening, Amend(gunner.id, name="Ana"))
    ana, shots = table.player("Ana"), 0
    for _ in range(200):
        if fight_outcome(table.state):
            break
        view = table.running.player_view(gunner.ref)
        if view.roll:
            ana.until(lambda: ana.roll)
            assert "{" not in ana.roll["title"]
            ana.answer(
                do="die", digits="1" if ana.roll["answers"] else "3" if "to hit" in ana.roll["title"] else ""
            )
        elif view.turn and (
            ready := [x.name for x in view.turn.choices if x.has_dice and x.targets and not x.why_not]
        ):
            ana.choose(ready[0], own_dice=own_dice)
            shots += 1
        elif table.running.view().pending:
            table.submit(RollTheRest())
        else:
            is_theirs = table.state[table.state.order.current].side == "players"
            table.submit(PassTime(NextTurn()) if is_theirs else PlayOthers())
    assert shots and fight_outcome(table.state)


def test_a_phone_cannot_act_during_the_gms_correction(table):
    marie = table.player("Marie")
    table.play(Hit(target="v3", damage="2D", location="frame"))
    table.submit(CorrectDie(len(table.combat.steps) - 1, 0))
    steps = len(table.combat.steps)
    marie.send(stamp=marie.until(lambda: marie.ask)["stamp"], **marie.choice("Autocannon", "Mule 1"))
    marie.until(lambda: "correcting" in (marie.page.get("notice") or ""))
    assert len(table.combat.steps) == steps


def test_a_phones_last_move_does_not_pass_over_held_fire(table):
    marie, truck = table.player("Marie"), table.vehicle("Leviathan")
    holder = Person(id="cop", name="Cop", side="enemies", position=200, weapons=hand_weapons()[:1])
    others = (Pass(who=each.id) for each in table.state.aboard(truck.id) if each.name != "Marie")
    table.play(SetRoute(None), Join(people=(holder,)), AddCondition(who="cop", id="holding_fire"))
    last = [Ranked(**ref_to_fields(ref)) for ref in table.state.order.places if ref != truck.ref]
    table.play(
        Order(combatants=(*last, Ranked(truck.id))), *(TakeTurn(each.target, each.who) for each in last)
    )
    table.play(TakeTurn(truck.id), AddCondition(who="cop", id="holding_fire"), *others)
    marie.choose("Do nothing")
    assert (table.state.round, table.state.turn.interrupted) == (1, NextTurn())


def test_the_window_and_a_phone_are_offered_the_same_moves(table):
    for person in table.state.aboard(table.vehicle("Leviathan").id):
        phone = table.player(person.name)
        table.submit(SelectAttacker(person.ref))
        view = table.running.view()
        window = {
            each.label(view.state).split(" · ")[0]: not view.assessed(each).why_not
            for each in view.station.moves
        }
        assert {
            x["name"]: not x["why_not"] for x in phone.until(lambda phone=phone: phone.turn)["choices"]
        } == window


def test_a_phone_is_told_that_the_fight_is_over(table):
    marie = table.player("Marie")
    table.submit(FinishCombat())
    marie.until(lambda: marie.page["own"]["status"].startswith("The fight is over. This is how"))
    assert marie.page["ask"] is None


def test_a_foes_action_that_awaits_a_players_die_survives_a_restart(table, campaign):
    hyena, rig = table.vehicle("Hyena"), table.vehicle("Leviathan")
    table.play(TryManoeuvre("ram", who=table.state.aboard(hyena.id)[0].id, target=rig.id))
    before = table.running.view().pending
    assert before.question.roller == table.person("Basile").ref and len(before.answers) == 1
    after = Controller(campaign, campaign.combat(table.combat.row.id), Random(2)).view().pending
    assert (after.question, after.answers) == (before.question, before.answers)


def test_a_typed_die_stands_when_the_rest_is_rolled(table):
    marie = table.player("Marie")
    marie.choose("Autocannon", "Mule 1", own_dice=True)
    marie.answer(do="die", digits="7", rest=True)
    assert answers_of(table.combat.steps[-1].events)[0].reply == (7, "typed")


def test_a_failed_test_is_told_before_the_control_test_that_follows(table):
    basile = table.player("Basile")
    basile.choose("Shake off", own_dice=True)
    basile.type_die(99)
    assert (
        basile.roll["so_far"] == [[False, "You rolled 99: it fails."]] and "may spin" in basile.roll["help"]
    )


def test_a_last_die_is_taken_back_and_what_the_program_rolled_stands(table):
    marie = table.player("Marie")
    marie.choose("Autocannon", "Mule 1", own_dice=True)
    marie.type_die(5)
    marie.type_die(4)
    steps, first = len(table.combat.steps), answers_of(table.combat.steps[-1].events)
    marie.send(do="back", **marie.until(lambda: marie.page["undo"]))
    marie.until(lambda: marie.roll)
    marie.type_die(14)
    second = {each.purpose: each.value for each in answers_of(table.combat.steps[-1].events)}
    assert (len(table.combat.steps), second["damage"]) == (steps, 14)
    assert all(second[x.purpose] == x.value for x in first if x.purpose in ("to_hit", "location"))
    assert table.combat.steps[-1].action.note == "4 was typed, and taken back."
    table.play(Note("Something else happens"))
    marie.until(lambda: not marie.page["undo"])


def test_an_aim_that_cannot_hit_says_so(table):
    table.play(Amend(table.person("Marie").id, skill=30))
    marie = table.player("Marie")
    aims = dict(marie.turn["choices"][0]["targets"][0]["aims"])
    assert "cannot hit" in aims["engine"] and "cannot hit" not in aims.get("wheel", "")


def test_whoever_joins_sees_each_role_who_is_taken_and_why_they_are_out(table):
    first, second = table.player("Marie"), table.phone()
    assert second.page["join"]["about"][:2] == ["driver", "gunner · taken"]
    table.player("Marie")
    first.until(lambda: first.page["join"] and first.page["join"]["note"] == "Another phone now plays Marie.")
    sam = table.player("Sam")
    sam.send(do="leave")
    sam.until(lambda: sam.page["join"])
    assert "Sam" not in table.phones.settings.admitted.values()


def test_a_hit_that_was_announced_stays_one_when_the_driver_swerves_meanwhile(table):
    marie = table.player("Marie")
    marie.choose("Autocannon", "Mule 1", own_dice=True)
    score = table.running.awaited_rolls()[0][1].pause.question.score
    marie.type_die(score)
    table.play(AddCondition(table.vehicle("Leviathan").id, id="swerving"))
    marie.until(lambda: marie.roll and "damage" in marie.roll["title"])
    marie.type_die(7)
    assert typed(table.combat.steps[-1]) == [score, 7]


def test_the_turn_does_not_pass_over_a_die_that_a_phone_has_given(table):
    marie = table.player("Marie")
    marie.choose("Autocannon", "Mule 1", own_dice=True)
    marie.type_die(23)
    for command in (PlayOthers(), PassTime(NextTurn())):
        with pytest.raises(Refused, match="Marie is rolling"):
            table.running.submit(command)
    marie.type_die(7)
    assert typed(table.combat.steps[-1]) == [23, 7]


def test_a_control_test_that_a_player_owes_is_asked_before_the_others_play(table):
    basile, truck = table.player("Basile"), table.vehicle("Leviathan")
    table.play(Critical(truck.id, truck.design.of_kind("steering")[0].id, 10))
    table.submit(PlayOthers())
    assert basile.until(lambda: basile.roll)["title"] == "Control test: d100 · 50 or less"


def test_a_phone_does_not_start_on_the_riskiest_pace(table):
    pace = next(x for x in table.player("Basile").turn["choices"] if x["name"] == "Set the pace")
    names = [each["name"] for each in pace["targets"]]
    assert 0 < names.index(pace["usual"]) < len(names) - 1


def test_at_a_table_with_real_dice_a_phone_gives_the_location_too(table):
    marie = table.player("Marie")
    table.submit(UseRealDice(True))
    marie.send(
        stamp=marie.until(lambda: marie.ask)["stamp"],
        **marie.choice("Autocannon", "Mule 1") | {"own_dice": True},
    )
    roll = marie.until(lambda: marie.ask and marie.ask["roll"])
    marie.send(do="die", digits="1", stamp=marie.ask["stamp"])
    assert marie.until(lambda: marie.ask["roll"] != roll and marie.ask["roll"])["title"].startswith(
        "Where it hits"
    )


def test_a_phone_stays_with_its_character_through_a_change_of_name_and_its_undoing(table):
    marie = table.player("Marie")
    table.play(Amend(table.person("Marie").id, name="Inez"))
    marie.until(lambda: marie.page["own"] and marie.page["own"]["name"] == "Inez")
    assert marie.turn and list(table.phones.settings.admitted.values()) == ["Inez"]
    table.combat.undo()
    table.phones.publish()
    marie.until(lambda: marie.page["own"] and marie.page["own"]["name"] == "Marie")
