"""What undo and redo would do to a combat, in words."""

from tracker.campaign.combats.combat import Fight
from tracker.text.language import _
from tracker.text.story import title


def undo_names(fight: Fight | None) -> tuple[str | None, str | None]:
    undo = redo = None
    if fight and fight.can_undo:
        undo = _("the correction") if fight.is_correction() else title(fight.steps[-1])
    if fight and (step := fight.redo_step):
        redo = _("the correction") if fight.is_correction(redo=True) else title(step)
    return undo, redo
