"""The invented designs, templates and catalogue, named in the reader's language."""

import json
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from tracker.files.catalogue import Gear, read_catalogue
from tracker.model.design import Chassis, Design
from tracker.paths import shipped
from tracker.text.language import pgettext


def _translated(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {key: pgettext("sample", fields[key]) for key in ("name", "note") if key in fields}


def _load(folder: str, name: str) -> Design:
    text = (shipped("resources") / folder / f"{name}.json").read_text("utf-8")
    return convert(json.loads(text, object_hook=_translated), Design)


def sample_designs() -> dict[str, Design]:
    paths = sorted((shipped("resources") / "designs").glob("*.json"))
    return {path.stem: _load("designs", path.stem) for path in paths}


def template(chassis: Chassis) -> Design:
    return _load("templates", chassis)


def sample_catalogue() -> tuple[Gear, ...]:
    gear = read_catalogue(shipped("resources") / "catalogue.csv").gear
    return tuple(replace(each, name=pgettext("sample", each.name)) for each in gear)
