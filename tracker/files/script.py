"""Scripts: a combat written down, read and played."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Literal

from msgspec import Struct, convert, to_builtins

from tracker.files.design_file import parse_design, read_design
from tracker.files.disk import about
from tracker.files.document import Document, read_json, unwrap, wrap
from tracker.files.validation import MOST_PROBLEMS, quoted, type_problems, unknown_field
from tracker.model import limits
from tracker.model.actions import Action, BaseAction, Begin, Join, Scripted
from tracker.model.answers import RandomDice, Reply, replay_in_order, wait
from tracker.model.design import Design
from tracker.model.facts import answers_of
from tracker.model.refusal import Problem, Refused, excerpt, problem, refuse_any, within
from tracker.model.state import State
from tracker.rules.perform import Step, perform


class Undo(BaseAction, frozen=True, tag="undo"):
    pass


class Redo(BaseAction, frozen=True, tag="redo"):
    pass


class ScriptEntry(Struct, frozen=True):
    action: Scripted | Undo | Redo
    dice: tuple[Reply, ...] | None


class Script(Struct, frozen=True):
    name: str
    begin: Begin
    entries: tuple[ScriptEntry, ...]


class Played(Struct, frozen=True):
    name: str
    steps: list[Step]  # the log as it stands at the end
    moves: list[Step | Literal["undo", "redo"]]  # all that was done after the opening


_Written = Scripted | Undo | Redo


def play_file(path: Path, seed: int | None) -> Played:
    with about(path):
        script = parse_script(read_json(path, limits.SCRIPT_BYTES), path.parent, excerpt(path.stem))
        return play(script, Random(seed))


def parse_script(raw: object, folder: Path, default_name: str = "") -> Script:
    head = unwrap(raw, "script")
    actions, name = head.pop("actions", []), head.pop("name", default_name)
    load = cache(lambda relative: read_design(folder / relative))
    found = list(within(type_problems(name, limits.Name), "name"))
    if "do" in head:
        found.append(unknown_field("do", []))
    begin = _action(head, Begin, load, found)
    if not isinstance(actions, list):
        found.append(problem("{value} is not a list.", "actions", value=quoted(actions)))
        actions = []
    entries = []
    for index, written in enumerate(actions):
        mistakes: list[Problem] = []
        dice = None
        if isinstance(written, dict) and "dice" in written:
            written = dict(written)
            dice = _dice(written.pop("dice"), mistakes)
        entries.append(ScriptEntry(_action(written, _Written, load, mistakes), dice))
        found += within(mistakes, "actions", index)
        if len(found) >= MOST_PROBLEMS:
            break
    refuse_any(found)
    return Script(name, begin, tuple(entries))


def _action(written: Any, hint: Any, load: Callable[[str], Design], found: list[Problem]) -> Any:
    """The action that was written; None if it has mistakes, which are added to `found`."""
    if isinstance(written, dict) and (hint is Begin or written.get("do") in ("join", "start")):
        try:
            written = _with_designs(written, load)
        except Refused as refusal:
            found += refusal.problems
            return None
    found += type_problems(written, hint)
    return None if found else convert(written, hint)


def _with_designs(written: Document, load: Callable[[str], Design]) -> Document:
    """A line-up with each design read and checked. Links to a fleet belong to a campaign, not to a script."""
    resolved = dict(written)
    for group in ("vehicles", "people"):
        entrants = written.get(group)
        if not isinstance(entrants, list | tuple) or (
            group == "vehicles" and len(entrants) > limits.VEHICLES
        ):
            continue
        resolved[group] = entrants = [dict(each) if isinstance(each, dict) else each for each in entrants]
        for index, entrant in enumerate(entrants):
            if isinstance(entrant, dict) and "fleet" in entrant:
                refuse_any([unknown_field("fleet", [], group, index)])
            if isinstance(entrant, dict) and "design" in entrant and group == "vehicles":
                try:
                    entrant["design"] = to_builtins(_design(entrant["design"], load))
                except Refused as refusal:
                    raise refusal.at(group, index, "design") from None
    return resolved


def _design(written: Any, load: Callable[[str], Design]) -> Design:
    if not isinstance(written, str):
        return parse_design(wrap(written, "design") if isinstance(written, dict) else written)
    refuse_any(type_problems(written, limits.Text))
    try:
        return load(written)
    except Refused as refusal:
        # Say both where the script names the file, and where the file is wrong.
        refusal.problems = (problem("The design “{name}” cannot be used.", name=written), *refusal.problems)
        raise


def _dice(written: object, found: list[Problem]) -> tuple[Reply, ...]:
    if not isinstance(written, list):
        found.append(problem("{value} is not a list.", "dice", value=quoted(written)))
        return ()
    replies: list[Reply] = []
    for index, value in enumerate(written):
        if type(value) is int:
            replies.append((value, "typed"))
        elif isinstance(value, dict) and list(value) == ["ruled"] and isinstance(value["ruled"], str):
            replies.append((value["ruled"], "ruled"))
        else:
            found.append(problem("{value} is not a whole number.", "dice", index, value=quoted(value)))
    return tuple(replies)


def play(script: Script, rng: Random, tick: Callable[[], None] = lambda: None) -> Played:
    played = Played(script.name, [perform(State(), script.begin, wait)], [])
    undone: list[Step] = []
    for index, entry in enumerate(script.entries):
        tick()
        try:
            _play_entry(entry, played, undone, rng)
        except Refused as refusal:
            raise refusal.at("actions", index) from None
    return played


def _play_entry(entry: ScriptEntry, played: Played, undone: list[Step], rng: Random) -> None:
    steps, used = played.steps, 0
    if isinstance(entry.action, Undo):
        if steps[-1].is_opening:
            raise Refused("There is nothing to undo.")
        undone.append(steps.pop())
        played.moves.append("undo")
    elif isinstance(entry.action, Redo):
        if not undone:
            raise Refused("There is nothing to redo.")
        steps.append(undone.pop())
        played.moves.append("redo")
    else:
        step = perform(
            steps[-1].state,
            entry.action,
            RandomDice(rng) if entry.dice is None else replay_in_order(entry.dice),
        )
        if step.pause:
            raise Refused(
                "Too few dice: after {count}, a roll of {dice} ({purpose}) is still due.",
                "dice",
                count=len(entry.dice or ()),
                dice=step.pause.question.dice.bare,
                purpose=step.pause.question.purpose,
            )
        undone.clear()
        steps.append(step)
        played.moves.append(step)
        used = len(answers_of(step.events))
    if entry.dice and len(entry.dice) > used:
        raise Refused(
            "Too many dice: {given} given, {used} rolled.", "dice", given=len(entry.dice), used=used
        )


def script_document(name: str, steps: Iterable[Step]) -> Document:
    opening, *rest = steps
    head = _written(opening.action)
    del head["do"]
    actions = []
    for step in rest:
        answers = answers_of(step.events)
        dice = [{"ruled": each.outcome} if each.value is None else each.value for each in answers]
        actions.append({**_written(step.action), "dice": dice})
    return wrap({"name": name, **head, "actions": actions}, "script")


def _written(action: Action) -> Document:
    written: Document = to_builtins(action)
    if isinstance(action, Join):
        for entrant in (*written.get("vehicles", ()), *written.get("people", ())):
            entrant.pop("fleet", None)
        for vehicle in written.get("vehicles", ()):
            vehicle["design"] = wrap(vehicle["design"], "design")
    return written
