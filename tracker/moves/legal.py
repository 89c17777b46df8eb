"""The one list of what someone may do: the window warns by it, a phone refuses, and tactics pick."""

from typing import NamedTuple

from tracker.model.actions import Action, TryManoeuvre
from tracker.model.combatants import Person, Ref
from tracker.model.refusal import N_, Problem, problem
from tracker.model.standing import are_foes, is_beaten
from tracker.model.state import State
from tracker.moves.aiming import FairAim
from tracker.moves.kinds import DoNothing, HoldFire, Move, Shoot, Target, Try
from tracker.moves.shots import ShotModifiers, ShotPlan, UsableWeapon, default_dodge, shot_of
from tracker.moves.stations import Station, is_done, station_of
from tracker.moves.targets import is_idle
from tracker.rules.geometry import gap_between
from tracker.rules.held_fire import held_shot_of


class LegalMove(NamedTuple):
    move: Move
    why_not: Problem | None
    targets: dict[Target, Problem | None]  # each with why it cannot be chosen; empty if it takes none

    def allows(self, target: Target | None) -> bool:
        is_open = target in self.targets and not self.targets[target] if target else not self.targets
        return is_open and not self.why_not


def legal(state: State, actor: Ref) -> list[LegalMove]:
    """Lists someone's moves, each with its targets or why not. Out of their turn, they have none."""
    station, held = station_of(state, state[actor]), held_shot_of(state, actor)
    if station and held:
        foe, last = Target(held.foe), LegalMove(station.others["pass"], None, {})
        obstacles = {each: why_not(state, station, each, foe) for each in station.weapons}
        shots = (LegalMove(each, why, {foe: why}) for each, why in obstacles.items())
        return sorted([*shots, last], key=lambda each: each.why_not is not None)
    is_their_turn = state.place_of(state[actor]) == state.order.current
    if station is None or not is_their_turn or is_done(state, station) or can_go_on(state):
        return []
    return [assessed(state, station, each) for each in station.moves]


def can_go_on(state: State) -> bool:
    """Whether the action that was announced is still possible."""
    action = state.turn.interrupted
    if not isinstance(action, TryManoeuvre):
        return action is not None
    station = station_of(state, actor) if (actor := state.get(action.actor)) else None
    move = station.others.get(f"m:{action.id}") if station else None
    if not (station and move and action.aimed_at and action.aimed_at in state):
        return False
    return not why_not(state, station, move, Target(action.aimed_at))


def waiting_move(state: State, actor: Ref | None) -> TryManoeuvre | None:
    """The move of this actor's that held fire has interrupted, if it can go on."""
    coming = state.turn.interrupted
    return coming if isinstance(coming, TryManoeuvre) and coming.actor == actor and can_go_on(state) else None


def assessed(state: State, station: Station, move: Move) -> LegalMove:
    """Works out a move's targets, the likeliest first."""
    found = why_not_at_all(state, station, move)
    if found or not move.takes_target:
        return LegalMove(move, found, {})
    actor = state[station.actor]

    def unlikelihood(target: Target) -> tuple[bool, bool, int]:
        aimed = state[target.ref]
        if isinstance(move, Try) and move.purpose == "heal":
            return are_foes(actor, aimed), not is_beaten(state, aimed), 0
        return is_idle(state, aimed), not are_foes(actor, aimed), gap_between(state, actor, aimed)

    targets = {
        each: move.obstacle_on(state, each) for each in sorted(move.candidates(state), key=unlikelihood)
    }
    if all(targets.values()):
        found = next((why for x, why in targets.items() if x.ref != station.actor), None) or problem(
            _nothing_for(move)
        )
    return LegalMove(move, found, targets)


def _nothing_for(move: Move) -> str:
    if isinstance(move, Try) and move.purpose == "mend":
        return N_("Nothing at hand needs a repair.")
    if isinstance(move, Try) and move.manoeuvre.on in ("pace", "straggler"):
        return (
            N_("The quarry sets the pace.") if move.purpose == "pace" else N_("Nobody has been left behind.")
        )
    return N_("There is none at hand.") if move.lists_targets else N_("There is no target in sight.")


def why_not(state: State, station: Station, move: Move, target: Target | None = None) -> Problem | None:
    """Says what stands in the way of one move on one target, if anything does."""
    if found := why_not_at_all(state, station, move):
        return found
    if not move.takes_target:
        return None
    return move.obstacle_on(state, target) if target else assessed(state, station, move).why_not


def why_not_at_all(state: State, station: Station, move: Move) -> Problem | None:
    """Says what stands in the way of a move, whatever its target."""
    if found := move.obstacle(state):
        return found
    deeds, actor = state.turn.deeds, station.actor
    if state.turn.interrupted and held_shot_of(state, actor):
        return None
    has_acted = (
        actor in deeds
        and (is_done(state, station) or (type(move) is Try and not move.manoeuvre.instant))
        and type(move) is not DoNothing
    )
    if has_acted and state.place_of(state[actor]) == state.order.current:
        return problem("{name} has acted this turn.", name=state[actor].label)
    gunner = station.gunners.get(move.key)
    if gunner and gunner not in deeds:
        return problem("That is {name}’s weapon.", name=state[gunner].label)
    if type(move) is HoldFire and all(each.obstacle(state) for each in station.weapons):
        return problem("{name} has nothing to fire.", name=state[actor].label)
    return None


def action_for(
    state: State,
    move: Move,
    target: Target | None,
    *,
    aim: FairAim | None = None,
    rolls: bool = True,
    dodges: bool = False,
) -> Action:
    """Makes the action of a move. A shot is built as the GM's own is."""
    if not isinstance(move, Shoot) or target is None:
        return move.action(target)
    aimed, held = state[target.ref], held_shot_of(state, move.actor) if state.turn.interrupted else None
    is_inside = type(aimed) is Person and aimed.vehicle
    if rolls and not (aim or dodges or held or is_inside):
        return move.action(target)
    plan = ShotPlan(
        attacker=state[move.actor],
        target=aimed,
        arm=UsableWeapon(move.weapon, state[move.owner]),
        figures=ShotModifiers(
            dodge=default_dodge(state, aimed) if dodges else None, distance=held.distance if held else None
        ),
        aimed_at=aim.location if aim else None,
        item=aim.item if aim else None,
    )
    return shot_of(state, plan, "attack" if rolls else "hit")
