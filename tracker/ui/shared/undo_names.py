"""What undo and redo would do to a combat, in words."""

from tracker.campaign.combats.combat import Combat
from tracker.text.language import _
from tracker.text.story import title


def undo_names(combat: Combat | None) -> tuple[str | None, str | None]:
    undo = redo = None
    if combat and combat.can_undo:
        undo = _("the correction") if combat.is_correction() else title(combat.steps[-1])
    if combat and (step := combat.redo_step):
        redo = _("the correction") if combat.is_correction(redo=True) else title(step)
    return undo, redo
