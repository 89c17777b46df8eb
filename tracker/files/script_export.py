"""A combat written as a script that plays it again."""

from collections.abc import Iterable
from typing import Any

from msgspec import to_builtins

from tracker.files.document import Document, wrap
from tracker.files.ruleset_file import ruleset_document
from tracker.files.script_file import FLEET_FIELDS
from tracker.files.validation import type_problems
from tracker.model import limits
from tracker.model.actions import Action, Begin, Configure, Join
from tracker.model.answers import Answer
from tracker.model.dice_code import parse
from tracker.model.facts import answers_of
from tracker.model.step import Step


def script_document(name: str, steps: Iterable[Step]) -> Document:
    opening, *rest = steps
    head = _written(opening.action)
    del head["do"]
    actions = [
        {**_written(step.action), "dice": [_written_die(each) for each in answers_of(step.events)]}
        for step in rest
    ]
    return wrap({"name": name, **head, "actions": actions}, "script")


def _written_die(answer: Answer) -> object:
    if answer.origin == "ruled":
        return {"ruled": answer.outcome}
    return None if answer.origin == "read" else answer.value


def _with_plain_codes(node: Any, field: str = "") -> Any:
    """A stored code may have a space that a file may not. It is written as it was played."""
    if isinstance(node, dict):
        return {key: _with_plain_codes(value, key) for key, value in node.items()}
    if isinstance(node, list | tuple):
        return [_with_plain_codes(each) for each in node]
    is_code = field in ("damage", "recoil", "strength", "die") and isinstance(node, str)
    return str(parse(node)) if is_code and type_problems(node, limits.Code) else node


def _written(action: Action) -> Document:
    written: Document = _with_plain_codes(to_builtins(action))
    if isinstance(action, Begin | Configure):
        written["ruleset"] = ruleset_document(action.ruleset)
    if isinstance(action, Join):
        for entrant in (*written.get("vehicles", ()), *written.get("people", ())):
            for field in FLEET_FIELDS:
                entrant.pop(field, None)
        for vehicle in written.get("vehicles", ()):
            vehicle["design"] = wrap(vehicle["design"], "design")
    return written
