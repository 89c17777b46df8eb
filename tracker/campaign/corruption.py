"""Naming what is damaged in a campaign, keeping what can be read, and finding a backup that is whole."""

import shutil
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tracker.campaign.campaign import Campaign
from tracker.campaign.combats.salvage import salvage_combat
from tracker.campaign.records import RecordStore
from tracker.model.refusal import Refused
from tracker.storage.backups import Backup, backups_of
from tracker.storage.connection import Damaged
from tracker.text.language import _


def _stores(campaign: Campaign) -> list[tuple[RecordStore[Any], str]]:
    return [
        (campaign.designs, _("the design “{name}”")),
        (campaign.vehicles, _("the fleet’s “{name}”")),
        (campaign.people, _("the fleet’s “{name}”")),
        (campaign.templates, _("the template “{name}”")),
        (campaign.rulesets, _("the rules “{name}”")),
        (campaign.catalogues, _("the catalogue")),
        (campaign.harm_tables, _("the strike tables and poisons")),
    ]


def known_damage(campaign: Campaign) -> list[str]:
    """What has been found so far, by reading it."""
    combats = [_("the combat “{name}”").format(name=name) for name in campaign.damaged_combats.values()]
    return combats + [
        text.format(name=name) for store, text in _stores(campaign) for name in store.damaged.values()
    ]


def all_damage(campaign: Campaign) -> list[str]:
    """Reads everything but the bin, and names what is damaged."""
    for row in campaign.combats():
        with suppress(Damaged):
            campaign.combat(row.id)
    for store, _text in _stores(campaign):
        store.all()
    return known_damage(campaign)


def salvage(campaign: Campaign) -> None:
    """Takes each damaged thing back to where it last reads."""
    all_damage(campaign)
    with campaign.database.transaction(writes=True) as tx:
        for id in campaign.damaged_combats:
            salvage_combat(tx, id)
        for store, _text in _stores(campaign):
            store.salvage()
    campaign.damaged_combats.clear()


def backup_damage(backup: Backup) -> int | None:
    """How many things are damaged in it; None if it does not open."""
    with TemporaryDirectory() as folder:  # opening may upgrade it, and a backup is never changed
        try:
            copy = Path(shutil.copyfile(backup.path, Path(folder, "backup.sqlite")))
            with closing(Campaign(copy, create=False)) as campaign:
                return len(all_damage(campaign))
        except (Refused, OSError):
            return None


def best_backup(campaign: Path) -> Backup | None:
    """The last one that reads whole or, if none does, the least damaged."""
    best, least = None, 0
    for backup in backups_of(campaign):
        damage = backup_damage(backup)
        if damage == 0:
            return backup
        if damage and (best is None or damage < least):
            best, least = backup, damage
    return best
