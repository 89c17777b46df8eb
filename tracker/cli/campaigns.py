"""Opening a campaign for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tracker.campaign.campaign import Campaign
from tracker.campaign.corruption import damage_report
from tracker.cli.output import tell


@contextmanager
def opened(path: Path, *, create: bool = True) -> Iterator[Campaign]:
    """Opens a campaign, and says on standard error whatever was found damaged in it."""
    with closing(Campaign(path, create=create)) as campaign:
        try:
            yield campaign
        finally:
            if report := damage_report(campaign):
                tell(report)
