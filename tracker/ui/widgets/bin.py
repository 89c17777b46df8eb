"""The bin, where deleted designs, fleet members and combats wait."""

from collections.abc import Callable

from tracker.text.language import _
from tracker.ui.widgets.basics import Button


def bin_button(refresh: Callable[[], object]) -> Button:
    button = Button(_("Bin"), refresh, name=_("Show what is in the bin"))
    button.setCheckable(True)
    return button


def binned_notice(name: str, binned: bool) -> str:
    text = (
        _("{name} is in the bin. Open the bin to put it back.") if binned else _("{name} is out of the bin.")
    )
    return text.format(name=name)


def binning_verb(binned: bool | None) -> str:
    """None is for the menu bar, which is built before anything is chosen."""
    if binned is None:
        return _("Move to the bin, or put back")
    return _("Put back") if binned else _("Move to the bin")
