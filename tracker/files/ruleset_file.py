"""Ruleset files, and the ones that come with the program."""

import json
from functools import cache
from pathlib import Path

from msgspec import convert, to_builtins
from msgspec.structs import replace

from tracker.files.disk import about
from tracker.files.document import Document, parse_checked, read_json, unwrap, wrap
from tracker.model import limits
from tracker.model.ruleset import Ruleset
from tracker.model.ruleset_check import ruleset_problems
from tracker.paths import shipped


def parse_ruleset(raw: object) -> Ruleset:
    return parse_checked(unwrap(raw, "ruleset"), Ruleset, ruleset_problems)


def read_ruleset(path: Path) -> Ruleset:
    with about(path):
        ruleset = parse_ruleset(read_json(path, limits.DESIGN_BYTES))
    return ruleset if ruleset.name else replace(ruleset, name=path.stem[: limits.NAME])


def ruleset_document(ruleset: Ruleset) -> Document:
    return wrap(to_builtins(ruleset), "ruleset")


@cache
def _index() -> Document:
    """Lists the shipped rulesets, the default first, and says which each value of `criticals` stands for."""
    index: Document = json.loads((shipped("resources") / "rulesets.json").read_text("utf-8"))
    return index


@cache
def shipped_ruleset(name: str) -> Ruleset:
    text = (shipped("resources") / "rulesets" / f"{name}.json").read_text("utf-8")
    return convert(json.loads(text), Ruleset)


def shipped_rulesets() -> list[Ruleset]:
    return [shipped_ruleset(name) for name in _index()["rulesets"]]


def default_ruleset() -> Ruleset:
    return shipped_ruleset(_index()["rulesets"][0])


def rulesets_by_criticals() -> dict[str, Ruleset]:
    return {value: shipped_ruleset(name) for value, name in _index()["criticals"].items()}
