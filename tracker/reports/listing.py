"""The list of a campaign's combats."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from tracker.campaign.campaign import CombatRow
from tracker.reports.plain import one_line
from tracker.words import terms
from tracker.words.language import _


def day(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds)
    return _("{year}-{month}-{day}").format(year=when.year, month=f"{when:%m}", day=f"{when:%d}")


def moment(seconds: float) -> str:
    return f"{day(seconds)} {datetime.fromtimestamp(seconds):%H:%M}"


def standing(row: CombatRow) -> str:
    return _(terms.STATUSES[row.status]) + ", " + _("round {number}").format(number=row.round)


def listing(rows: Sequence[CombatRow]) -> Iterator[str]:
    if not rows:
        yield _("No combat has been saved yet.") + "\n"
    for row in reversed(rows):
        yield f"{row.id:>4}  {moment(row.created)}  {standing(row):<20}  {one_line(row.name)}\n"
