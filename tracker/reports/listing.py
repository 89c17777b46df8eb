"""The list of a campaign's combats."""

from collections.abc import Iterator, Sequence

from tracker.campaign.campaign import CombatRow
from tracker.reports.plain import one_line
from tracker.text.dates import moment, standing
from tracker.text.language import _


def listing(rows: Sequence[CombatRow]) -> Iterator[str]:
    if not rows:
        yield _("No combat has been saved yet.") + "\n"
    for row in reversed(rows):
        status = standing(row.status, row.round)
        yield f"{row.id:>4}  {moment(row.created)}  {status:<20}  {one_line(row.name)}\n"
