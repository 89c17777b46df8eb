"""Reading and replacing one value deep inside frozen data, by the path that a problem gives as its place."""

from typing import Any, TypeVar

from msgspec.structs import replace

from tracker.model.refusal import FieldPath

T = TypeVar("T")


def value_at(root: Any, path: FieldPath) -> Any:
    for step in path:
        root = root[step] if isinstance(step, int) else getattr(root, step)
    return root


def with_value(root: T, path: FieldPath, value: Any) -> T:
    changed: T = _with_value(root, path, value)
    return changed


def _with_value(node: Any, path: FieldPath, value: Any) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(step, int):
        return (*node[:step], _with_value(node[step], rest, value), *node[step + 1 :])
    return replace(node, **{step: _with_value(getattr(node, step), rest, value)})
