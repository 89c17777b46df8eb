"""The families that an item can be given."""

from tracker.text import terms
from tracker.text.language import _
from tracker.text.ruleset_words import family_name
from tracker.ui.widgets.fields import with_none


def family_options(current: str | None) -> dict[str | None, str]:
    families = [*terms.FAMILIES, *filter(None, [current])]
    return with_none(_("None"), ((each, family_name(each)) for each in families))
