import sqlite3
from contextlib import closing
from random import Random

from sqlalchemy import event

from tests.rig import BEGIN, deepest_design, refusal, run, script
from tracker.campaign.campaign import Campaign
from tracker.history.corrections import correct_die
from tracker.model.actions import Hit, NextRound, Speed
from tracker.model.answers import random_dice, replay_in_order
from tracker.model.facts import Exploded
from tracker.rules.perform import perform


def reopened(campaign, combat):
    with closing(Campaign(campaign.path)) as again:
        return again.combat(combat.id)


def test_the_opening_line_up_cannot_be_undone(campaign):
    combat = campaign.new_combat("x", BEGIN)
    combat.do(Speed("a", 50))
    combat.start()
    assert "nothing to undo" in refusal(combat.undo)


def test_opening_a_combat_never_runs_the_rules(campaign, monkeypatch):
    combat = campaign.new_combat("x", BEGIN, running=True)
    combat.record(perform(combat.state, Hit("a", damage="9D"), random_dice(Random(1))))
    monkeypatch.setattr("tracker.rules.perform._RULES", {})
    assert reopened(campaign, combat).steps == combat.steps


def test_a_correction_of_the_past_is_one_undo_step_and_erases_nothing(campaign):
    combat = campaign.new_combat("x", BEGIN, running=True)
    for die in (2, 3):
        combat.record(
            perform(combat.state, Hit("a", damage=0, location="front"), replay_in_order([(die, "typed")]))
        )
    combat.replace_from(1, correct_die(0, combat.steps[1:], replay_in_order([(5, "typed")])).steps)
    armour = []
    for move in (combat.reload, combat.undo, combat.undo, combat.reload, combat.redo, combat.redo):
        move()
        armour.append(combat.state.vehicles["a"].armour["front"])
    assert armour == [2, 5, 8, 8, 5, 2]
    with closing(sqlite3.connect(campaign.path)) as raw:
        assert raw.execute("SELECT count(*) FROM entries").fetchone() == (5,)


def test_two_processes_cannot_trample_each_other(campaign):
    mine = campaign.new_combat("x", BEGIN, running=True)
    with closing(Campaign(campaign.path)) as other:
        other.combat(mine.id).do(Speed("a", 50))
    assert "has changed since" in refusal(mine.do, NextRound())
    assert (mine.state.round, mine.state.vehicles["a"].speed) == (1, 50)
    mine.do(NextRound())
    assert len(reopened(campaign, mine).steps) == 3


def test_the_work_for_one_hit_does_not_grow_with_the_log(campaign):
    combat = campaign.new_combat("x", BEGIN, running=True)
    counted = []

    @event.listens_for(campaign.database._writer, "begin")
    def count(connection):
        connection.connection.driver_connection.set_progress_handler(lambda: counted.append(1), 1)

    def sqlite_steps():
        counted.clear()
        for move in (lambda: combat.do(Speed("a", 1)), combat.undo, combat.redo):
            move()
        return len(counted)

    counts = [sqlite_steps() for _ in range(60)]
    assert counts[-1] == counts[2] > 0


def test_the_deepest_chain_is_saved_and_read_back(campaign):
    shot = {"do": "hit", "target": "a", "damage": 1000, "location": "l0"}
    played = run(
        script(shot, design=deepest_design(), overflow="spill", dead_critical="reroll") | {"people": []}
    )
    step = reopened(campaign, campaign.combat(campaign.save_played(played))).steps[-1]
    assert sum(isinstance(event.fact, Exploded) for event in step.events) == 100
    assert step.state == played.steps[-1].state
