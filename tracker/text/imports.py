"""What an import says that it took."""

from tracker.text.language import _, ngettext


def taken_as(name: str, stored_as: str, is_new: bool) -> str:
    if not is_new:
        return _("{name} is already here, the same in every way.").format(name=stored_as)
    if stored_as == name:
        return _("{name} is imported.").format(name=name)
    return _("{name} is already in the library, so this one came in as {new}.").format(
        name=name, new=stored_as
    )


def gear_counts(new: int, updated: int) -> str:
    counts = [ngettext("{n} new item", "{n} new items", new)] if new or not updated else []
    if updated:
        counts.append(ngettext("{n} item updated", "{n} items updated", updated))
    return ", ".join(counts)
