"""The list of a campaign's combats."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from tracker.campaign.campaign import CombatRow
from tracker.reports.plain import one_line
from tracker.words import terms
from tracker.words.language import _


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).strftime("%Y-%m-%d %H:%M")


def standing(row: CombatRow) -> str:
    return _(terms.STATUSES[row.status]) + ", " + _("round {number}").format(number=row.round)


def listing(rows: Sequence[CombatRow]) -> Iterator[str]:
    if not rows:
        yield _("No combat has been saved yet.") + "\n"
    for row in reversed(rows):
        yield f"{row.id:>4}  {moment(row.created)}  {standing(row):<20}  {one_line(row.name)}\n"
