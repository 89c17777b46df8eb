"""Playing a script."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.files.disk import about
from tracker.files.document import read_json
from tracker.files.script_file import Redo, Script, ScriptEntry, Undo, WrittenRules, parse_script
from tracker.model import limits
from tracker.model.actions import Action, Configure
from tracker.model.answers import Reply, random_dice, replay_queue, wait
from tracker.model.refusal import Refused, excerpt
from tracker.model.ruleset import Ruleset
from tracker.model.state import State
from tracker.rules.perform import Step, perform


class Played(Struct, frozen=True):
    name: str
    steps: list[Step]  # the log as it stands at the end
    moves: list[Step | Literal["undo", "redo"]]  # all that was done after the opening


def play_file(path: Path, seed: int | None) -> Played:
    with about(path):
        script = parse_script(read_json(path, limits.SCRIPT_BYTES), path.parent, excerpt(path.stem))
        return play(script, Random(seed))


def play(script: Script, rng: Random, tick: Callable[[], None] = lambda: None) -> Played:
    player = _Player(script, rng)
    for index, entry in enumerate(script.entries):
        tick()
        try:
            player.play(entry)
        except Refused as refusal:
            raise refusal.at("actions", index) from None
    return player.played


class _Player:
    def __init__(self, script: Script, rng: Random) -> None:
        self.played = Played(script.name, [perform(State(), script.begin, wait)], [])
        self._random = random_dice(rng)
        self._undone: list[tuple[Step, Ruleset | None]] = []
        # For each step, the ruleset that the script has named by then. An “options” action keeps it.
        self._named = [script.rules.ruleset if script.rules.is_named else None]

    def play(self, entry: ScriptEntry) -> None:
        dice = deque(entry.dice or ())
        if isinstance(entry.action, Undo):
            self._undo()
        elif isinstance(entry.action, Redo):
            self._redo()
        elif isinstance(entry.action, Configure) and entry.rules:
            self._configure(entry.action, entry.rules)
        else:
            self._do(entry.action, None if entry.dice is None else dice, self._named[-1])
        if dice and entry.dice:
            given = len(entry.dice)
            raise Refused(
                "Too many dice: {given} given, {used} rolled.", "dice", given=given, used=given - len(dice)
            )

    def _undo(self) -> None:
        if self.played.steps[-1].is_opening:
            raise Refused("There is nothing to undo.")
        self._undone.append((self.played.steps.pop(), self._named.pop()))
        self.played.moves.append("undo")

    def _redo(self) -> None:
        if not self._undone:
            raise Refused("There is nothing to redo.")
        step, named = self._undone.pop()
        self.played.steps.append(step)
        self._named.append(named)
        self.played.moves.append("redo")

    def _configure(self, action: Configure, rules: WrittenRules) -> None:
        named = self._named[-1]
        action = replace(action, ruleset=rules.over(named))
        if rules.ruleset:
            named = rules.ruleset if rules.is_named else None
        self._do(action, None, named)

    def _do(self, action: Action, dice: deque[Reply] | None, named: Ruleset | None) -> None:
        given = len(dice or ())
        step = perform(
            self.played.steps[-1].state, action, self._random if dice is None else replay_queue(dice)
        )
        if step.pause:
            raise Refused(
                "Too few dice: after {count}, a roll of {dice} ({purpose}) is still due.",
                "dice",
                count=given,
                dice=step.pause.question.dice.bare,
                purpose=step.pause.question.purpose,
            )
        self._undone.clear()
        self.played.steps.append(step)
        self._named.append(named)
        self.played.moves.append(step)
