"""Each combat holds its own ruleset.

Format 0001 named one of two built-in sets of criticals. They are in 0001_rulesets/, and are never edited.
Its two kinds of roll for equipment become rolls on those rulesets' tables, so that a correction finds them.
"""

import json
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

FROZEN = Path(__file__).parent.parent / "0001_rulesets"
# What format 0001 called each ruleset's own options, bar the two tables.
DEFAULTS = {
    "open_die": True,
    "head_doubles": False,
    "overflow": "lost",
    "blast_location": "item",
    "dead_critical": "wasted",
    "crew_force": "through",
    "destroyed_location": "keeps_equipment",
    "rounds_per_minute": 6,
}
CRITICAL_CHECK = ("d100", [(1, 50, "0"), (51, 80, "1"), (81, 95, "2"), (96, 100, "4")])
LIMBS = [(7, 7, "right_arm"), (8, 8, "left_arm"), (9, 9, "right_leg"), (10, 10, "left_leg")]
BODY = ("d10", [(1, 1, "head"), (2, 6, "torso"), *LIMBS])
# The family of each weapon, by its vehicle's id and its own.
Families = dict[tuple[str, str], str]


def upgrade() -> None:
    connection = op.get_bind()
    # As bytes, so that one row that is not text does not stop the others.
    read = sa.text(
        "SELECT id, parent, CAST(action AS BLOB), CAST(events AS BLOB) FROM entries"
        " WHERE combat = :combat ORDER BY id"
    )
    write = sa.text("UPDATE entries SET action = :action, events = :events, version = 2 WHERE id = :id")
    for combat in connection.scalars(sa.text("SELECT id FROM combats")).all():
        families: dict[int | None, Families] = {}
        for id, parent, stored_action, stored_events in connection.execute(read, {"combat": combat}).all():
            families[id] = families.get(parent, {})
            try:
                action, events = json.loads(stored_action), json.loads(stored_events)
                families[id] = _with_entrants(families[id], events)
                changed = _hold_ruleset(action, events) | _roll_on_tables(events, families[id])
            except (ValueError, LookupError, TypeError, AttributeError):
                continue  # a damaged row is left as it is, and is reported when its combat is opened
            if changed:
                connection.execute(write, {"id": id, "action": _text(action), "events": _text(events)})


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _with_entrants(families: Families, events: list[Any]) -> Families:
    for *_rest, fact in events:
        if fact["is"] == "vehicle_entered":
            vehicle = fact["entrant"]
            items = vehicle["design"].get("equipment", ())
            families = families | {
                (vehicle["id"], each["id"]): each.get("family", "degree") for each in items
            }
    return families


def _hold_ruleset(action: dict[str, Any], events: list[Any]) -> bool:
    if action["do"] not in ("begin", "options"):
        return False
    fact = events[0][-1]
    action.pop("options", None)
    action["ruleset"] = fact["ruleset"] = _ruleset(fact.pop("options"))
    return True


def _ruleset(options: dict[str, Any]) -> dict[str, Any]:
    name = {"silicium": "silicium.json", "degrees": "degrees.json"}[options.pop("criticals")]
    ruleset: dict[str, Any] = json.loads((FROZEN / name).read_text("utf-8"))
    tables = {"critical_check": _table(*CRITICAL_CHECK), "body": _table(*BODY)}
    if options != DEFAULTS | tables | ruleset.get("options", {}):
        ruleset["name"] = ""
    return ruleset | {"options": options}


def _table(die: str, rows: list[tuple[int, int, str]]) -> dict[str, Any]:
    return {"die": die, "rows": [{"low": low, "high": high, "hits": hits} for low, high, hits in rows]}


def _roll_on_tables(events: list[Any], families: Families) -> bool:
    """An answer is a list that starts with its purpose, its count, its sides and what it is about."""
    changed = False
    for _depth, _rule, answers, fact in events:
        for answer in answers:
            if answer[0] in ("fuel", "degree"):
                table = "fuel" if answer[0] == "fuel" else families[fact["vehicle"], fact["item"]]
                answer[0], answer[3], changed = "table", table, True
    return changed
