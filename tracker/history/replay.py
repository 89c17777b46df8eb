"""Plays the rest of a log again after a change, keeping each action in the turn that it was made in."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tracker.history.log_change import LogChange, answers_with_depth
from tracker.history.typed_totals import at_its_margin
from tracker.model import actions as a
from tracker.model.answers import Answer, Source, replay_matching, wait
from tracker.model.combatants import Ref
from tracker.model.refusal import Problem, Refused
from tracker.model.standing import (
    can_act,
    has_a_turn,
    has_a_turn_left,
    is_gutted,
    is_moving,
    is_steered,
    is_turn_fresh,
    quarry_of,
)
from tracker.model.state import State
from tracker.model.step import Step
from tracker.rules.control import upsets
from tracker.rules.perform import perform

_ENDS_A_TURN = a.NextTurn | a.Wait
_PASSES_TIME = _ENDS_A_TURN | a.NextRound | a.TakeTurn


def recorded(
    action: a.Action, state: State, own: Sequence[tuple[int, Answer]], others: Sequence[Step], source: Source
) -> Source:
    """Gives an action its own answers again and then, if it passes time, those of the others that did.

    A turn or a round may now end in another step, and after more or fewer rolls.
    """
    if not isinstance(action, _PASSES_TIME):
        return replay_matching(own, source)
    alike = (x for x in others if x.prior.round == state.round and isinstance(x.action, _PASSES_TIME))
    answers = [each for step in alike for each in answers_with_depth(step)]
    return replay_matching([*own, *answers], source, by_group=False)


def played_again(first: Step, past: Sequence[Step], source: Source) -> LogChange:
    """Follows a step that replaces the first of these with all the others."""
    replay = _Replay(first, past, source)
    for old in past[1:]:
        if replay.is_paused:
            break
        replay.take(old)
    replay.finish_rounds(past[-1].state)
    return LogChange(tuple(replay.steps), tuple(replay.dropped), tuple(replay.missed))


class _Replay:
    def __init__(self, first: Step, past: Sequence[Step], source: Source) -> None:
        self.steps, self._source = [first], source
        self.dropped: list[tuple[Step, Problem]] = []
        self.missed: list[tuple[Ref, int]] = []
        self._times: defaultdict[int, list[Step]] = defaultdict(list)  # the steps that passed time, by round
        for step in past[1:]:
            self._times[step.prior.round] += [step] * isinstance(step.action, _PASSES_TIME)
        # Whom the old steps have left a control test to make, and whom the new ones have.
        self._upset, self._upset_now = _upset_in(past[0]), _upset_in(first)
        # A GM who strikes out a “Next turn” means the turns to shift.
        was = past[0].action
        self._keeps_turns = first.action == was or not isinstance(was, _PASSES_TIME)

    @property
    def _state(self) -> State:
        return self.steps[-1].state

    @property
    def is_paused(self) -> bool:
        return self.steps[-1].pause is not None

    def take(self, old: Step) -> None:
        """Plays one old step, unless it is now impossible, or ends a turn that no longer comes."""
        action = _announced(old.action)
        self.finish_rounds(old.prior)
        if self.is_paused:
            return
        if self._keeps_turns and old.prior.order.current:
            ends_a_turn = isinstance(action, _ENDS_A_TURN)
            if ends_a_turn or any(
                _place_of(old.prior, x) == old.prior.order.current for x in _actors(action)
            ):
                self._catch_up(old.prior)
            is_over = self._state.round > old.prior.round
            is_anothers = is_over or self._state.order.current != old.prior.order.current
            if self.is_paused or (
                is_anothers if ends_a_turn else is_over and isinstance(action, a.NextRound)
            ):
                return
        try:
            self._check_still_upset(old)
            _check_still_called_for(old, self._state)
            self._play(_again(old, self._state), old)
        except Refused as refusal:
            self.dropped.append((old, refusal.problems[0]))
        self._upset |= _upset_in(old)

    def _check_still_upset(self, old: Step) -> None:
        """Refuses a control test that only the old steps called for."""
        if isinstance(action := old.action, a.Control) and action.target in self._upset:
            self._upset.discard(action.target)
            if action.target not in self._upset_now:
                raise Refused("What called for it no longer happens.")
            self._upset_now.discard(action.target)

    def finish_rounds(self, then: State) -> None:
        """Ends the rounds that were over by then. Whoever now has a turn left in one misses it."""
        while self._keeps_turns and not self.is_paused and self._state.round < then.round:
            if (place := self._state.order.current) and is_turn_fresh(self._state):
                self.missed.append((place, self._state.round))
            self._play(a.NextTurn())

    def _catch_up(self, then: State) -> None:
        """Moves on to an old turn. Whoever had none before it, and has one now, waits for the others."""
        while not self.is_paused and _is_still_to_come(self._state, then):
            self._play(a.Wait() if self._state.order.current and is_turn_fresh(self._state) else a.NextTurn())

    def _play(self, action: a.Action, old: Step | None = None) -> None:
        state, own = self._state, answers_with_depth(old) if old else []
        others = [each for each in self._times[state.round] if each is not old] if self._keeps_turns else []
        if old:
            action = at_its_margin(action, old, partial(perform, state, action, replay_matching(own, wait)))
        self.steps.append(perform(state, action, recorded(action, state, own, others, self._source)))
        self._upset_now |= _upset_in(self.steps[-1])


def _upset_in(step: Step) -> set[str]:
    return set(upsets(step.events))


def _place_of(state: State, ref: Ref) -> Ref | None:
    return state.place_of(state[ref]) if ref in state else None


def _is_still_to_come(state: State, then: State) -> bool:
    """Whether the turn that was in hand `then` has yet to begin."""
    place = then.order.current
    if place is None or place == state.order.current or state.round != then.round:
        return False
    return place in state.order.waiting() and has_a_turn_left(state, place)


def _announced(action: a.Action) -> a.Action:
    return action.action if isinstance(action, a.Announce) else action


def _actors(action: a.Action) -> list[Ref]:
    """Who does it and, for a shot, the vehicle that fires."""
    vehicle = action.attacker if isinstance(action, a.Shot | a.Blast) else None
    return list(filter(None, (a.actor_of(action), Ref("vehicle", vehicle) if vehicle else None)))


def _is_able(state: State, ref: Ref) -> bool:
    place = _place_of(state, ref)
    return place is not None and can_act(state, state[ref]) and has_a_turn(state, state[place])


def _check_still_called_for(old: Step, state: State) -> None:
    """Refuses the deed of someone who can no longer act, and the sequel of what no longer happens."""
    action = _announced(old.action)
    for ref in _actors(action):
        if ref in state and _is_able(old.prior, ref) and not _is_able(state, ref):
            raise Refused("By then, {name} can no longer act.", name=state[ref].label)
    if _has_lost_its_cause(action, old.prior, state):
        raise Refused("What called for it no longer happens.")
    if isinstance(action, a.TryManoeuvre) and action.speed == 0:
        was, now = quarry_of(old.prior), quarry_of(state)
        if was and now and is_moving(now) and not is_moving(was):
            raise Refused("It pulled up for {name}, which now drives on.", name=now.label)


def _has_lost_its_cause(action: a.Action, then: State, now: State) -> bool:
    """Whether it settled the fate of a runaway that is now steered, or of a ruin that now stands."""
    if not isinstance(action, a.Apply | a.Speed | a.Wreck) or action.target not in now.vehicles:
        return False
    was, vehicle = then.vehicles[action.target], now.vehicles[action.target]
    if isinstance(action, a.Wreck):
        return is_gutted(was) and not is_gutted(vehicle)
    table = then.ruleset.table.get(action.table) if isinstance(action, a.Apply) else None
    is_a_fate = not action.speed if isinstance(action, a.Speed) else table and table.offered == "no_driver"
    return bool(is_a_fate) and not is_steered(then, was) and is_steered(now, vehicle)


def _again(old: Step, state: State) -> a.Action:
    """The old step's action, for a changed state: a reminder's number may now be another's."""
    action = old.action
    if not isinstance(action, a.Done):
        return action
    was, now = ([each for each in at.reminders if each.ref == action.ref] for at in (old.prior, state))
    ticked = was[action.number - 1]
    return replace(action, number=(now.index(ticked) if ticked in now else len(now)) + 1)
