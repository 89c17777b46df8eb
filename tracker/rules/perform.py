"""The one function: a state, an action and a source of answers in; events and the next state out."""

from collections.abc import Callable
from typing import Any

from tracker.model import actions as a
from tracker.model.answers import Source, Unanswered
from tracker.model.facts import Interrupted
from tracker.model.state import State
from tracker.model.step import Pause, Step
from tracker.rules import (
    attack,
    collisions,
    conditions,
    control,
    damage,
    effects,
    equipment,
    hazards,
    manoeuvres,
    pack,
    reminders,
    riders,
    road,
    roster,
    rulings,
    turns,
)
from tracker.rules.resolution import Resolution

_RULES: dict[type, Callable[[Resolution, Any], None]] = {
    a.Hit: attack.hit,
    a.Attack: attack.attack,
    a.Miss: attack.miss,
    a.Blast: attack.blast,
    a.Critical: damage.declare_critical,
    a.Repair: equipment.repair,
    a.Apply: effects.apply_by_gm,
    a.Use: effects.use,
    a.AddCondition: conditions.add_by_gm,
    a.RemoveCondition: conditions.remove_by_gm,
    a.Collide: collisions.collide,
    a.Fall: collisions.fall,
    a.Control: control.control,
    a.Wound: hazards.own_wound,
    a.Drown: hazards.drown,
    a.Surface: hazards.surface,
    a.Strike: hazards.strike,
    a.Poison: hazards.poison,
    a.NextRound: turns.next_round,
    a.NextTurn: turns.next_turn,
    a.Initiative: turns.initiative,
    a.Order: turns.order,
    a.Wait: turns.wait,
    a.TakeTurn: turns.take_turn,
    a.Pass: turns.pass_up,
    a.TryManoeuvre: manoeuvres.try_manoeuvre,
    a.Attach: riders.attach,
    a.SetRoute: pack.set_route,
    a.SetStretch: pack.set_stretch,
    a.SetEscape: road.set_escape,
    a.Place: road.move,
    a.Follow: road.follow,
    a.Speed: road.set_speed,
    a.Begin: roster.begin,
    a.Start: roster.start,
    a.Join: roster.join,
    a.Leave: roster.leave,
    a.Seat: roster.change_seat,
    a.Configure: roster.configure,
    a.Done: reminders.done,
    a.Announce: turns.announce,
    a.Describe: rulings.describe,
    a.Amend: rulings.amend,
    a.Set: rulings.set_figure,
    a.TearOff: rulings.tear_off,
    a.Wreck: rulings.wreck,
    a.Note: rulings.note,
}


_DURING_AN_INTERRUPT = (a.Shot, a.Blast, a.Pass, a.Done, a.Control, a.Note)


def perform(state: State, action: a.Action, source: Source) -> Step:
    """Raises Refused if the action is impossible. Pauses if the source runs out of answers."""
    res = Resolution(state, source)
    pause = None
    try:
        if state.turn.interrupted and not isinstance(action, _DURING_AN_INTERRUPT):
            res.record("held_fire", Interrupted(None))
        _RULES[type(action)](res, action)
        if state.order.in_progress:
            turns.spend(res, action, state)
            if res.state.people is not state.people:
                turns.count_a_turn_cut_short(res, action, state)
    except Unanswered as stop:
        pause = Pause(stop.question, res.depth, res.answers)
    return Step(action, tuple(res.events), state, res.state, pause)
