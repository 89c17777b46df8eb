"""One player's part in a fight: what they may choose, and the roll that they are in the middle of.

A roll is saved in the combat's settings before its dice are shown, and played again whenever the log moves.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from tracker.campaign.backups import Unsaved
from tracker.campaign.combats.settings import SavedRoll
from tracker.controller.session import Session
from tracker.history.pending import PendingAction
from tracker.model import limits
from tracker.model.actions import Action, NextTurn
from tracker.model.answers import Question, Reply, random_dice, replay_matching, wait
from tracker.model.combatants import Ref
from tracker.model.refusal import N_, Refused, excerpt
from tracker.model.standing import can_act
from tracker.model.state import State
from tracker.model.step import Step
from tracker.model.visibility import visibility
from tracker.moves.kinds import DoNothing
from tracker.moves.legal import LegalMove, legal
from tracker.moves.stations import is_turn_played, station_of
from tracker.rules.held_fire import announced
from tracker.rules.outcome import fight_outcome
from tracker.rules.perform import perform
from tracker.tactics.suggestions import likeliest_moves, suggested
from tracker.text.language import _, dotted

CORRECTING = N_("The GM is correcting something. Try again in a moment.")
STALE = N_("The fight has moved on. Look again.")
_OWN_PURPOSES = ("to_hit", "damage", "specific", "special", "healing")
_WITH_REAL_DICE = ("location", "body", "wound", "impact")  # a critical's dice would tell what a foe holds


class Player:
    def __init__(self, gm: Session, character: Ref, seen: Callable[[], State]) -> None:
        """`seen` gives the state without what is hidden."""
        self.gm, self.combat, self.character, self.seen = gm, gm.combat, character, seen
        self.pending: PendingAction | None = None
        # The log's end after their last action, and its dice.
        self._done: tuple[Step, SavedRoll] | None = None
        self.follow_log()

    @property
    def roll(self) -> SavedRoll | None:
        return next((each for each in self.combat.settings.rolls if each.character == self.character), None)

    @property
    def deed(self) -> str:
        return self.combat.state.turn.deeds.get(self.character) or ""

    def choices(self) -> list[LegalMove]:
        """Lists this player's legal moves, the likeliest first, as if all that is hidden were not there."""
        combat, seen = self.combat, self.seen()
        is_running = combat.row.status == "running" and "turns" in combat.uses
        if self.pending or not is_running or self.character not in seen or fight_outcome(seen):
            return []
        moves, station = legal(seen, self.character), station_of(seen, seen[self.character])
        if not (moves and station):
            return []
        pick = suggested(seen, station)
        first = [pick.move] if pick and not isinstance(pick.move, DoNothing) else []
        ranks = [each.key for each in (*first, *station.own, *likeliest_moves(seen, station), *station.moves)]
        return sorted(moves, key=lambda each: ranks.index(each.move.key))

    def is_own(self, question: Question) -> bool:
        """Whether a die of their own action is theirs to roll."""
        if question.roller:
            return question.roller == self.character
        if question.purpose in _WITH_REAL_DICE and self.combat.settings.types_dice:
            return question.depth == 0 or (question.depth == 1 and self._is_in_sight(question.about))
        return question.purpose in _OWN_PURPOSES

    def _is_in_sight(self, id: str) -> bool:
        """A die for each of a foe's crew, or for someone in hiding, would tell that they are there."""
        seen = self.seen()
        person = seen.people.get(id)
        return id in seen.vehicles or bool(
            person and (not person.vehicle or visibility(seen, person) == "exact")
        )

    @property
    def awaits_the_gm(self) -> bool:
        """Whether their action waits for a die that is neither theirs nor another phone's."""
        question = self.pending.question if self.pending else None
        return bool(question and not self.is_own(question) and question.roller not in self.gm.on_phones)

    def begin(self, actions: Sequence[Action], *, own_dice: bool) -> None:
        self.go_on(SavedRoll(self.character, self.combat.state.round, self.deed, own_dice, tuple(actions)))

    def go_on(self, roll: SavedRoll, typed: str | None = None, *, rolls_the_rest: bool = False) -> None:
        """Plays a roll up to the next die that is asked for, and saves it: to the log, if it is whole."""
        if self.gm.is_correcting:
            raise Refused(CORRECTING)
        pending = self._played(roll)
        if typed is not None:
            if typed and pending.question and not self.is_own(pending.question):
                roll = replace(roll, settled=len(pending.answers) + 1)
            pending.type(typed, self.gm.rng)
        if rolls_the_rest:
            roll = replace(roll, own_dice=False, answers=tuple(pending.answers))
            pending = self._played(roll)
        before = self.combat.settings
        try:
            if pending.question:
                self._keep(replace(roll, answers=tuple(pending.answers)))
                self.combat.save_settings()
            else:
                self._keep(None)
                self._save(pending)
                self._done = self.combat.steps[-1], replace(roll, answers=tuple(pending.answers))
        except Unsaved:
            self.combat.settings = before
            raise
        self.pending = pending if pending.question else None

    @property
    def _retractable(self) -> SavedRoll | None:
        """The roll whose last typed die they may take back, while nothing else has happened."""
        roll = self.roll if self.pending else None
        if self._done and not (self.pending or self.gm.pending) and self.combat.row.status == "running":
            roll = self._done[1] if self._done[0] is self.combat.steps[-1] else None
        is_theirs = roll and any(answer.origin == "typed" for _depth, answer in roll.answers[roll.settled :])
        return roll if is_theirs else None

    @property
    def can_take_back(self) -> bool:
        return self._retractable is not None

    def take_back(self) -> None:
        """Asks again for the last die that they typed. What the program has rolled since then stands."""
        if (roll := self._retractable) is None:
            raise Refused(STALE)
        at = max(index for index, (_depth, answer) in enumerate(roll.answers) if answer.origin == "typed")
        later = (*roll.answers[at + 1 :], *roll.later)
        if self.pending is None:
            self.combat.undo()
        first, *others = roll.actions  # the GM can see that it was done
        said = _("{value} was typed, and taken back.").format(value=roll.answers[at][1].value)
        actions = (replace(first, note=excerpt(dotted(first.note, said), limits.TEXT)), *others)
        self.go_on(replace(roll, own_dice=True, actions=actions, answers=roll.answers[:at], later=later))

    def drop(self) -> None:
        self.combat.change_settings(rolls=self._others_rolls())
        self.pending = None

    def follow_log(self) -> None:
        """Keeps the dice that still fit. The roll lapses once the GM acts for them, or the round ends."""
        roll, state = self.roll, self.combat.state
        if roll is None or self.combat.row.status != "running":
            self.pending = None
        elif self.pending is None or self.pending.last is not self.combat.steps[-1]:
            earlier, self.pending, actor = self.pending, None, state.get(self.character)
            if actor and can_act(state, actor) and (roll.round, roll.deed) == (state.round, self.deed):
                with suppress(Refused):
                    self.pending = self._played(roll)
                    if earlier and (actions := earlier.at_its_score(self.pending)):
                        self.pending = self._played(roll := replace(roll, actions=actions))
            self._keep(replace(roll, answers=tuple(self.pending.answers)) if self.pending else None)

    def _played(self, roll: SavedRoll) -> PendingAction:
        others = replay_matching(roll.later, self.gm.dice(asks_tests=self.combat.settings.types_dice))
        replay = replay_matching(roll.later, wait)  # at a table with real dice, the GM gives the rest
        own = wait if roll.own_dice else replay_matching(roll.later, random_dice(self.gm.rng))

        def source(question: Question) -> Reply:
            if self.is_own(question):
                return own(question)
            is_real = roll.own_dice and self.combat.settings.types_dice and question.dice.count
            return (replay if is_real else others)(question)

        return PendingAction.resumed(roll.actions, self.combat.steps, roll.answers, source)

    def _others_rolls(self) -> tuple[SavedRoll, ...]:
        return tuple(each for each in self.combat.settings.rolls if each.character != self.character)

    def _keep(self, roll: SavedRoll | None) -> None:
        """The combat's next write saves it."""
        rolls = self._others_rolls() + ((roll,) if roll else ())
        self.combat.settings = replace(self.combat.settings, rolls=rolls)

    def _save(self, pending: PendingAction) -> None:
        """The last of a crew to act passes the turn, in the same undo step. Held fire is offered first."""
        steps, place = list(pending.result.steps), pending.base.place_of(pending.base[self.character])
        state = steps[-1].state
        waits = state.turn.interrupted or any(each.kind == "request" for each in state.reminders)
        passing, typed = None, self.combat.settings.types_dice
        if place == state.order.current and not waits and is_turn_played(state, place):
            passing = perform(state, announced(state, NextTurn()), wait if typed else self.gm.dice())
        self.combat.replace_from(pending.index, [*steps, passing] if passing and not passing.pause else steps)
        self.gm.passed_by_phone = self.combat.row.head if passing and not passing.pause else None
        if passing and passing.pause and self.gm.pending is None:  # the road asks a driver for a die
            self.gm.take_over(passing, typed=typed)
        self.gm.changes.step = steps[0]
