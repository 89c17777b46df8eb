"""The invented designs, templates, people and catalogue, named in the reader's language."""

import json
from pathlib import Path
from typing import Any, TypeVar

from msgspec import convert
from msgspec.structs import replace

from tracker.files.catalogue import Gear
from tracker.model.design import Body, Chassis, Design
from tracker.paths import shipped
from tracker.text.language import pgettext

T = TypeVar("T")


def _translated(fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {key: pgettext("sample", fields[key]) for key in ("name", "note") if key in fields}


def _read(path: Path, kind: type[T]) -> T:
    return convert(json.loads(path.read_text("utf-8"), object_hook=_translated), kind)


def sample_designs() -> dict[str, Design]:
    return {
        path.stem: _read(path, Design) for path in sorted((shipped("resources") / "designs").glob("*.json"))
    }


def template(chassis: Chassis | None) -> Design:
    return _read(shipped("resources") / "templates" / f"{chassis or 'blank'}.json", Design)


def sample_catalogue() -> tuple[Gear, ...]:
    from tracker.files.spreadsheets.gear_list import gear_in, pasted_lists

    gear = gear_in(pasted_lists((shipped("resources") / "catalogue.csv").read_text("utf-8")))
    return tuple(replace(each, name=pgettext("sample", each.name)) for each in gear)


def sample_people() -> dict[str, Body]:
    return {path.stem: _read(path, Body) for path in sorted((shipped("resources") / "people").glob("*.json"))}
