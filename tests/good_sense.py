"""Random fights, and the list of good sense that each must hold.

`python -m tests.good_sense FIGHTS [SEED...]` plays so many, and prints the logs of those seeds.
"""

import re
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random
from traceback import extract_tb

from msgspec.structs import asdict, replace

from tracker.files.rescaling import rescaled_lineup
from tracker.files.ruleset_file import shipped_rulesets
from tracker.files.samples import designs_of, hand_weapons, sample_people
from tracker.model import actions as a
from tracker.model import facts as e
from tracker.model.answers import random_dice
from tracker.model.arms import is_armed
from tracker.model.combatants import Person, Ref, Vehicle, default_crew
from tracker.model.design import DESTROYED
from tracker.model.performance import performance
from tracker.model.route import STEP, Route
from tracker.model.standing import (
    CAMPS,
    are_friends,
    can_act,
    in_the_open,
    is_away,
    is_beaten,
    is_burnt_out,
    is_destroyed,
    is_left_behind,
    is_moving,
    is_out,
    is_ruined,
    is_stopped,
    quarry_of,
)
from tracker.model.state import State
from tracker.moves.chase import starting_a_chase
from tracker.moves.kinds import Shoot, Target, Try
from tracker.moves.legal import action_for, legal
from tracker.moves.purposes import HOSTILE, purpose_of
from tracker.moves.shots import weapon_key
from tracker.moves.stations import is_turn_played, stations_of
from tracker.rules.geometry import lead, on_the_road
from tracker.rules.held_fire import announced, held_shot_of, owed_shots
from tracker.rules.outcome import fight_outcome
from tracker.rules.perform import perform
from tracker.story.beats import beats_of, is_routine
from tracker.story.narrator import Narrator, headline
from tracker.tactics.others import awaits_a_player
from tracker.tactics.simulation import Simulation
from tracker.tactics.turn import play_turn
from tracker.text.language import speaking

ROUNDS = 15
NOT_FRENCH = re.compile(
    r"\w_\w|\b[vp]\d+\b|[{}]|\b(the|is|are|hits|takes|with|from|fires|for|hunt|ram|board)\b"
)


@cache
def library(ruleset):
    return list(designs_of(ruleset).values()), list(sample_people().values()), hand_weapons(ruleset)


def line_up(rng, ruleset):
    designs, bodies, weapons = library(ruleset)
    vehicles, people = [], []
    for side in (
        "players",
        "enemies",
        *rng.sample(["enemies", "enemies", "allies", "neutral"], rng.randrange(3)),
    ):
        if rng.random() < 0.85:
            design, id = rng.choice(designs), f"v{len(vehicles)}"
            orders = (
                rng.choice([None, "hold", "hunt", "disable", "ram", "board"]) if design.max_speed else None
            )
            arrives = rng.choice([2, 3]) if len(vehicles) > 1 and rng.random() < 0.2 else None
            vehicle = Vehicle(id=id, name=f"{design.name} {len(vehicles) + 1}", design=design, side=side)
            vehicles.append(
                replace(vehicle, kits=design.kits, orders=orders, reserve=bool(arrives), arrives=arrives)
            )
            for person in default_crew(design, id) if side != "neutral" else ():
                carried = person.weapons or tuple(rng.sample(weapons, rng.randrange(2)))
                people.append(replace(person, id=f"{id}-{person.id}", hp=person.hp or 14, weapons=carried))
        else:
            for _ in range(rng.randint(1, 3)):
                body, id = rng.choice(bodies), f"p{len(people)}"
                fields = asdict(body) | {"name": f"{body.name} {len(people) + 1}"}
                fields |= {"skill": None, "driving": None} if not ruleset.books else {}
                people.append(Person(id=id, side=side, orders=rng.choice([None, "hunt", "board"]), **fields))
    return rescaled_lineup(a.Begin(tuple(vehicles), tuple(people), ruleset=ruleset), ruleset)


class RandomFight:
    """The players make random legal moves, and the program plays everyone else."""

    def __init__(self, seed):
        self.rng = rng = Random(seed)
        games = shipped_rulesets()
        self.steps = [perform(State(), line_up(rng, games[seed % len(games)]), random_dice(rng))]
        self.acted = Counter()
        self.offered = set()
        movers = [each for each in self.state.vehicles.values() if each.design.max_speed and not each.reserve]
        opening = []
        if movers and rng.random() < 0.75:
            quarry = rng.choice(movers)
            speed = min(quarry.design.max_speed, rng.choice([0, 60, 90]))
            opening = [
                *starting_a_chase(self.state, quarry, speed),
                rng.choice(
                    [a.SetEscape(300), *(a.SetRoute(Route(id, 8)) for id in self.state.ruleset.terrains)]
                ),
            ]
        for action in (*opening, a.Initiative()):
            self.steps.append(perform(self.state, action, random_dice(rng)))
        self.sim = Simulation(self.state, rng)

    @property
    def state(self):
        return self.steps[-1].state

    def do(self, action):
        step = perform(self.state, action, random_dice(self.rng))
        self.steps.append(step)
        self.sim.note(step)
        for check in CHECKS:
            check(self, step)

    def players_move(self):
        """Makes one move, for any player who has one."""
        state, rng = self.state, self.rng
        holders = [each.holder for each in owed_shots(state)]
        crew = [each.actor for each in stations_of(state, state.order.current)] if state.order.current else []
        for actor in (each for each in holders or crew if state[each].side == "players"):
            if moves := [each for each in legal(state, actor) if not each.why_not]:
                weights = [
                    20 if isinstance(each.move, Shoot) else 0.2 if gives_up(each.move) else 1
                    for each in moves
                ]
                ((move, _why, targets),) = rng.choices(moves, weights)
                target = rng.choice([each for each, why in targets.items() if not why] or [None])
                self.do(announced(state, action_for(state, move, target)))
                return True
        return False

    def play(self):
        while self.state.round <= ROUNDS and not fight_outcome(self.state):
            if self.players_move():
                continue
            for action in play_turn(self.sim, lambda each: each.side != "players" or self.is_reacting()):
                self.do(action)
                if fight_outcome(self.state) or (
                    isinstance(action, a.Announce) and awaits_a_player(self.state)
                ):
                    break
        return self

    def is_reacting(self):
        """The players' soak rolls and control tests are made as anyone's, once they have moved."""
        place = self.state.order.current
        return place is None or self.state[place].side != "players" or is_turn_played(self.state, place)


def gives_up(move):
    return isinstance(move, Try) and move.purpose == "give_up"


def doer(action):
    if isinstance(action, a.Shot):
        return Ref("person", action.shooter) if action.shooter else action.firer
    return action.actor if isinstance(action, a.TryManoeuvre) else None


def nobody_attacks_their_own(_fight, step):
    action, state = step.action, step.prior
    is_try = isinstance(action, a.TryManoeuvre)
    if isinstance(action, a.Shot) or (
        is_try
        and action.aimed_at
        and purpose_of(state.ruleset.manoeuvre[action.id], state.ruleset) in HOSTILE
    ):
        actor, target = state[doer(action)], state[action.aimed_at]
        assert not are_friends(actor, target) and target is not state.carrier_of(actor)
        is_ram = any(isinstance(each, e.ImpactBandFound) for each in step.facts) and is_try
        for fact in (each.fact for each in step.events if each.depth <= 1 and not is_ram):
            if isinstance(fact, e.LocationHit) and not is_try:
                assert not are_friends(actor, state.vehicles[fact.vehicle])


def every_move_is_on_the_list(_fight, step):
    action, state = step.action, step.prior
    if (actor := doer(action)) and action != state.turn.interrupted:
        key = f"m:{action.id}" if isinstance(action, a.TryManoeuvre) else weapon_key(action)
        (listed,) = (each for each in legal(state, actor) if each.move.key == key)
        item = action.item if isinstance(action, a.TryManoeuvre) else None
        sitting = state.occupant(action.target, action.item) if isinstance(action, a.Shot) else None
        targets = [
            Target(action.aimed_at, item) if action.aimed_at else None,
            sitting and Target(sitting.ref),
        ]
        is_pace = getattr(action, "speed", None) is not None
        assert is_pace or any(map(listed.allows, targets))


def nobody_acts_twice(fight, step):
    actor, state = doer(step.action), step.prior
    is_pace = getattr(step.action, "speed", None) is not None
    if actor and actor.kind == "person" and not (is_pace or held_shot_of(state, actor)):
        is_free = isinstance(step.action, a.TryManoeuvre) and state.ruleset.manoeuvre[step.action.id].free
        fight.acted[state.round, actor, is_free] += 1
        assert fight.acted[state.round, actor, is_free] == 1


def nobody_is_skipped(fight, step):
    """Whoever could act from the start of a round to its end has been offered a turn."""
    state, prior = step.state, step.prior
    if state.round > prior.round and prior.order.in_progress:
        round = [each.prior for each in fight.steps[1:] if each.state.round >= prior.round]
        facts = (fact for each in fight.steps if each.state.round >= prior.round for fact in each.facts)
        stunned = {
            x.holder
            for x in facts
            if isinstance(x, e.ConditionChanged) and x.before and x.before.id in prior.ruleset.stopping
        }
        for person in prior.people.values():
            if person.ref not in stunned and all(is_able(each, each.people[person.id]) for each in round):
                assert (prior.round, person.ref) in fight.offered, person.label
    if place := state.order.current:
        fight.offered |= {(state.round, each.actor) for each in stations_of(state, place)}


def is_able(state, person):
    unit = state.unit_of(person)
    return not (person.down or is_stopped(state, person) or is_stopped(state, unit) or is_away(state, unit))


def nobody_who_can_act_is_beaten(fight, step):
    state = step.state
    for person in (each for each in state.people.values() if is_able(state, each)):
        assert not is_beaten(state, person)
        if person.side in CAMPS and (outcome := fight_outcome(state)) and outcome.how == "beaten":
            assert outcome.winner == CAMPS[person.side]
        vehicle = state.vehicle_of(person)
        assert not (vehicle and is_beaten(state, vehicle) and is_armed(vehicle) and not is_ruined(vehicle))
    afresh = Simulation(state, None)
    assert list(map(set, fight.sim.standing)) == list(map(set, afresh.standing))
    if place := state.order.current:
        kept, fresh = (
            [(x.actor, [*x.others], x.gunners) for x in sim.stations(place)] for sim in (fight.sim, afresh)
        )
        assert kept == fresh


def nothing_is_rolled_in_vain(_fight, step):
    action, state = step.action, step.prior
    if isinstance(action, a.Shot):
        assert not is_out(state, state[action.ref])
    for fact in step.facts:
        if isinstance(fact, e.CriticalsCounted | e.Struck):
            vehicle = state.vehicles[fact.vehicle]
            assert not is_burnt_out(state, vehicle)
        if isinstance(fact, e.Tested) and fact.purpose == "soak":
            assert can_act(state, state[fact.combatant])


def nobody_takes_the_wheel(_fight, step):
    """In a pack, a gap or a speed changes by a step, and for a reason that the rules name."""
    before, after = step.prior, step.state
    quarry = quarry_of(before)
    if not (before.chase and quarry and after.round > before.round):
        return
    for vehicle in (each for each in before.vehicles.values() if each.leader and is_moving(each)):
        now, rules = (
            after.vehicles[vehicle.id],
            {x.rule for x in step.events if vehicle.ref in e.subjects_of(x.fact)},
        )
        is_plain = rules <= {"advance", "pace", "falls_back", "turn", "turns", "duration", "initiative"}
        if (
            is_plain
            and not is_moving(quarry)
            and vehicle.speed <= performance(vehicle, before.ruleset).max_speed
        ):
            assert (now.speed, lead(after, now, after[quarry.ref])) == (
                vehicle.speed,
                lead(before, vehicle, quarry),
            )
        elif is_plain and not any(x.rule.startswith("stretch:") and x.depth for x in step.events):
            change = lead(after, now, after[quarry.ref]) - lead(before, vehicle, quarry)
            assert -STEP <= change <= 0 and (not change or "falls_back" in rules)


def a_beat_says_why_a_gap_changed(_fight, step):
    before, after = step.prior, step.state
    if before.chase and (quarry := quarry_of(before)) and after.round > before.round:
        told = {each.subject for each in beats_of(step)}
        for vehicle in filter(is_moving, after.vehicles.values()):
            was = lead(before, before[vehicle.ref], quarry)
            if is_moving(before[vehicle.ref]) and lead(after, vehicle, after[quarry.ref]) != was:
                assert told & {vehicle.ref, quarry.ref}


def those_left_behind_are_out_of_play(_fight, step):
    action, before, after = step.action, step.prior, step.state
    for ref in filter(None, (doer(action), action.ref if isinstance(action, a.Shot) else None)):
        assert not is_left_behind(before, before[ref])
    if isinstance(action, a.NextTurn) and after.order.current:
        assert not is_left_behind(after, after[after.order.current])
    assert not any(is_left_behind(after, each) for each in on_the_road(after))


def guns_keep_to_their_arcs(_fight, step):
    action, state = step.action, step.prior
    if isinstance(action, a.Shot) and action.attacker and (firer := state.vehicles[action.attacker]).speed:
        ahead, arc = lead(state, state[action.ref], firer), firer.design.item[action.weapon].arc
        if state.turn.interrupted and action.distance:  # held fire is as the foe comes, or once it is past
            ahead = -action.distance
        assert ahead is None or {"front": ahead > 0, "rear": ahead < 0, "sides": abs(ahead) <= 10}.get(
            arc, True
        )


def every_beat_is_true(_fight, step):
    state = step.state
    for kind, ref, what, *_rest in Narrator(step).outcomes:
        subject = state[ref]
        if kind == "down":
            assert subject.down
        elif kind == "wreck":
            assert subject.wreck
        elif kind == "crashes":
            assert subject.speed == 0
        elif kind == "left":
            assert subject.left_behind
        elif kind in ("knocked_out", "explodes"):
            assert any(subject.degree[x.id] == DESTROYED for x in subject.design.equipment if x.label in what)
        elif kind == "torn":
            assert any(is_destroyed(subject, x.id) for x in subject.design.locations if x.label in what)


def nothing_goes_untold(_fight, step):
    """Whatever broke, and whoever fell, is named in a beat."""
    before, after, lost = step.prior, step.state, []
    for id, was in before.vehicles.items():
        if (now := after.vehicles[id]) is not was and not (was.left_behind and is_out(after, now)):
            lost += [now.label] * (now.wreck and not was.wreck)
            items = now.design.equipment
            lost += [x.label for x in items if was.degree[x.id] < now.degree[x.id] == DESTROYED]
            places = now.design.locations
            lost += [x.label for x in places if is_destroyed(now, x.id) and not is_destroyed(was, x.id)]
    lost += [x.label for x in after.people.values() if x.down and not before.people[x.id].down]
    if lost and not isinstance(step.action, a.Use):
        told = " ".join(each.text for each in beats_of(step)).lower()
        assert all(each.lower() in told for each in lost), (lost, told)


def french_is_french(fight, step):
    if len(fight.steps) % 3 == 0:
        with speaking("fr"):
            told = " ".join(each.text for seen in (False, True) for each in beats_of(step, for_players=seen))
        assert not NOT_FRENCH.search(told), told


def the_simulation_keeps_up(fight, step):
    kept, fresh = fight.sim, Simulation(step.state, fight.rng)
    assert (kept.standing, kept.quarry) == (fresh.standing, fresh.quarry)
    assert kept.may_be_boarded >= fresh.may_be_boarded
    for unit in (step.state[ref] for side in fresh.standing for ref in side):
        if unit.side in CAMPS:
            assert set(kept.foes_near(unit)) == set(fresh.foes_near(unit))


CHECKS = [
    the_simulation_keeps_up,
    every_beat_is_true,
    nothing_goes_untold,
    french_is_french,
    nobody_takes_the_wheel,
    a_beat_says_why_a_gap_changed,
    those_left_behind_are_out_of_play,
    guns_keep_to_their_arcs,
    nobody_attacks_their_own,
    every_move_is_on_the_list,
    nobody_acts_twice,
    nobody_is_skipped,
    nobody_who_can_act_is_beaten,
    nothing_is_rolled_in_vain,
]


def ending(seed):
    try:
        outcome = fight_outcome(RandomFight(seed).play().state)
    except Exception as error:
        *_, frame = (each for each in extract_tb(error.__traceback__) if "good_sense" in each.filename)
        return f"{frame.name}: {frame.line} {type(error).__name__}"
    return outcome.how if outcome else "unfinished"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        seeds = {}
        for seed, found in enumerate(pool.map(ending, range(int(sys.argv[1])), chunksize=20)):
            seeds.setdefault(found, []).append(seed)
    for found, listed in seeds.items():
        print(len(listed), found, listed[:6])
    for seed in map(int, sys.argv[2:]):
        fight = RandomFight(seed)
        try:
            fight.play()
        finally:
            print(
                f"\n{seed}:",
                *(f"{each.label} ({each.side}, {each.orders})" for each in in_the_open(fight.steps[0].state)),
            )
            print(*(headline(each) for each in fight.steps if not is_routine(each)), sep="\n")
