"""One campaign file from each released format, with all that it held when it was made. Never edit these."""

import gzip
import json
from contextlib import closing

import pytest
from msgspec import UNSET, Struct
from msgspec.structs import asdict

from tests.rig import DATA
from tracker.campaign.campaign import Campaign
from tracker.model.actions import NextRound
from tracker.reports.combat_log import CombatLog
from tracker.reports.export import WRITERS
from tracker.storage.schema import REVISION

RELEASED = DATA / "released"


def spelt_out(value):
    """With every default written, so that changing one shows."""
    if isinstance(value, Struct):
        return {"tag": value.__struct_config__.tag} | {
            name: spelt_out(each) for name, each in asdict(value).items()
        }
    if isinstance(value, dict):
        return {str(key): spelt_out(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [spelt_out(each) for each in value]
    return "unset" if value is UNSET else value


def contents(campaign):
    held = {}
    for binned in (False, True):
        for row in campaign.combats(binned=binned):
            combat = campaign.combat(row.id)
            log = [(step.action, step.events) for step in (*combat.steps, *filter(None, [combat.redo_step]))]
            held[f"combat {row.id}"] = (
                row.name,
                row.status,
                row.binned,
                row.detached,
                combat.aims,
                combat.state,
                log,
            )
        for store in (
            campaign.designs,
            campaign.vehicles,
            campaign.people,
            campaign.catalogues,
            campaign.harm_tables,
        ):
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
    return spelt_out(held)


def as_far_as(now, then):
    """Without the fields that were added since."""
    if isinstance(then, dict):
        return {key: as_far_as(now[key], each) for key, each in then.items()}
    return [as_far_as(*pair) for pair in zip(now, then, strict=True)] if isinstance(then, list) else now


@pytest.mark.parametrize("revision", [f"{number:04}" for number in range(1, int(REVISION) + 1)])
def test_a_released_campaign_opens_whole_and_plays_on(tmp_path, revision):
    (path := tmp_path / "campaign.sqlite").write_bytes(
        gzip.decompress((RELEASED / f"{revision}.sqlite.gz").read_bytes())
    )
    then = json.loads(gzip.decompress((RELEASED / f"{revision}.json.gz").read_bytes()))
    with closing(Campaign(path)) as campaign:
        assert as_far_as(contents(campaign), then) == then
        for row in campaign.combats():
            assert row.name in "".join(WRITERS["text"](CombatLog(row.name, campaign.combat(row.id).steps)))
        combat = campaign.latest_open()
        before = combat.state
        combat.do(NextRound())
        combat.undo()
        assert combat.state == before
