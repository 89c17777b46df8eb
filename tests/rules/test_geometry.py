"""Positions have one reader."""

import ast
from pathlib import Path

import tracker

SOURCE = Path(tracker.__file__).parent
# An action, a fact and a ready encounter's group carry the place that they set. A log's reader has an index.
NO_COMBATANTS = {"action", "self", "group", "self.reader"}


def reads_a_position(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}  # a Qt event's
    return any(
        isinstance(node, ast.Attribute)
        and node.attr == "position"
        and id(node) not in called
        and ast.unparse(node.value) not in NO_COMBATANTS
        for node in ast.walk(tree)
    )


def test_geometry_alone_reads_a_combatants_position():
    readers = [path.relative_to(SOURCE).as_posix() for path in SOURCE.rglob("*.py") if reads_a_position(path)]
    assert readers == ["rules/geometry.py"]
