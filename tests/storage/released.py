"""All that a campaign stores and shows, in a form that owes nothing to its layout in memory."""

import csv
import gzip
import json

from msgspec import to_builtins

from tests.rig import DATA
from tracker.files.state_file import state_document
from tracker.reports.combat_log import CombatLog
from tracker.reports.export import WRITERS
from tracker.text.rulebook import source_of
from tracker.text.trail import trail

STORES = (
    "designs", "vehicles", "people", "templates", "rulesets", "catalogues", "harm_tables",
    "encounters", "choices", "phones",
)  # fmt: skip
WORDING = (2, 8, 12)  # the columns of the spreadsheet that a release may phrase better

RELEASED = DATA / "released"


def unpacked(revision, folder):
    path = folder / f"{revision}.sqlite"
    path.write_bytes(gzip.decompress((RELEASED / f"{revision}.sqlite.gz").read_bytes()))
    return path


def shown(combat):
    steps = [*combat.steps, *filter(None, [combat.redo_step])]
    rows = list(csv.reader("".join(WRITERS["csv"](CombatLog("", steps))).splitlines(keepends=True)))
    return {
        "row": [combat.row.name, combat.row.status, combat.row.binned, combat.row.detached],
        "aims": combat.aims.stored,
        "uses": sorted(combat.uses),
        "actions": [{**to_builtins(step.action), "options": None} for step in steps],
        "states": [state_document(step.state) for step in steps],
        "combatants": [list(combat.state.vehicles.values()), list(combat.state.people.values())],
        "options": combat.state.options,
        "sources": [[source_of(line.rule) for line in trail(step)] for step in steps],
        "events": [[cell for column, cell in enumerate(row) if column not in WORDING] for row in rows[1:]],
    }


def contents(campaign):
    held = {}
    for binned in (False, True):
        for row in campaign.combats(binned=binned):
            held[f"combat {row.id}"] = shown(campaign.combat(row.id))
        for store in (getattr(campaign, name) for name in STORES):
            for record in store.all(binned=binned):
                history = store.history(record)
                times = [each.when for each in history.done]
                held[f"record {record.id}"] = (
                    record.body,
                    record.binned,
                    record.combat,
                    times,
                    bool(history.redo),
                )
    pictures = filter(None, (each.body.picture for each in campaign.designs.all()))
    held["pictures"] = {id: campaign.pictures.get(id) for id in pictures}
    return json.loads(json.dumps(to_builtins(held, order="deterministic")))
