"""Taking a damaged combat back to the last action that can be read."""

from time import time

from tracker.campaign.combats.log_tree import LogTree
from tracker.campaign.fleet import fleet_sync
from tracker.storage.checksums import is_a_time
from tracker.storage.combat_rows import CombatRow
from tracker.storage.database import Transaction


def salvage_combat(tx: Transaction, id: int) -> None:
    """No entry is removed. If not even the line-up reads, the combat is put away, and its fleet is freed."""
    row, entries = tx.combats.get(id), tx.combats.entries(id)
    if row is None:
        return  # an entry names a combat that never was
    tree = LogTree(entries)
    known = {each.id for each in entries}
    head = tree.readable_up_to(row.head if row.head in known else max(known, default=0))
    state = tree.steps[-1].state if head else None
    status = row.status if row.status in ("prepared", "finished") else "running"
    created = row.created if is_a_time(row.created) else time()
    returned = row.returned if row.is_sound else "{}"
    round = state.round if state else 1
    binned = row.binned or head is None
    salvaged = CombatRow(
        id, str(row.name), status, head or 0, round, created, time(), binned, row.detached, "{}", returned
    )._replace(settings=row.settings if row.is_sound else "")
    tx.combats.overwrite(salvaged)
    tx.records.release(id, fleet_sync.links(state) if state else ())
