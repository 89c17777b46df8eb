"""Dates, and how far a combat has got."""

from datetime import datetime

from tracker.text import terms
from tracker.text.language import _


def day(seconds: float) -> str:
    when = datetime.fromtimestamp(seconds)
    return _("{year}-{month}-{day}").format(year=when.year, month=f"{when:%m}", day=f"{when:%d}")


def moment(seconds: float) -> str:
    return f"{day(seconds)} {datetime.fromtimestamp(seconds):%H:%M}"


def standing(status: str, round: int) -> str:
    return _(terms.STATUSES[status]) + ", " + _("round {number}").format(number=round)
