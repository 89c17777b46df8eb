"""The `import` command. Each file is taken whole or not at all."""

import json
from argparse import Namespace
from pathlib import Path
from typing import NamedTuple

from tracker.campaign.campaign import Campaign
from tracker.cli.campaigns import opened
from tracker.cli.output import Output, tell
from tracker.files.design_file import read_design
from tracker.files.disk import about
from tracker.files.document import is_ruleset
from tracker.files.ruleset_file import read_ruleset
from tracker.files.spreadsheets.gear_list import gear_in, open_lists, readings
from tracker.files.spreadsheets.remarks import remarks
from tracker.model.refusal import Refused
from tracker.paths import default_campaign
from tracker.text.imports import gear_counts, taken_as
from tracker.text.language import explain, labelled
from tracker.text.status import gear_details


class Taken(NamedTuple):
    lines: list[str]
    objects: list[dict[str, object]]


def import_files(args: Namespace, output: Output) -> int:
    status, objects = 0, []
    path = args.db or default_campaign()
    with about(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with opened(path) as campaign:
        campaign.add_samples()
        for file in args.files:
            try:
                taken = _take(campaign, file, args.keep_both)
            except Refused as refusal:
                tell(explain(refusal))
                status = 2
                continue
            objects += taken.objects
            if not args.json:
                output.line(labelled(str(file), "\n  ".join(taken.lines)))
    if args.json:
        output.line(json.dumps(objects, ensure_ascii=False))
    return status


def _take(campaign: Campaign, file: Path, keep_both: bool) -> Taken:
    if file.suffix.lower() != ".json":
        return _gear(campaign, file, keep_both)
    stored = campaign.import_body(read_ruleset(file) if is_ruleset(file) else read_design(file))
    return Taken(
        [taken_as(stored.written, stored.record.name, stored.is_new)], [{"name": stored.record.name}]
    )


def _gear(campaign: Campaign, file: Path, keep_both: bool) -> Taken:
    lists, catalogue = open_lists(file), campaign.catalogue().body
    for sheet in lists if keep_both else ():
        sheet.clashes = dict.fromkeys(range(len(sheet.lines)), "keep_both")
    with about(file):
        gear = gear_in(lists, catalogue.gear)
    campaign.import_gear(gear, file.name)
    for remark in remarks(lists, readings(lists, catalogue.gear)):
        tell(labelled(str(file), remark))
    updated = catalogue.count_known(gear)
    lines = [
        gear_counts(len(gear) - updated, updated),
        *(labelled(each.name, gear_details(each.as_item(), each.rounds)) for each in gear),
    ]
    fields = ("name", "kind", "damage", "rounds", "range", "spaces", "note")
    return Taken(lines, [{field: getattr(each, field) for field in fields} for each in gear])
