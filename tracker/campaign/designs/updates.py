"""Bringing an item up to date with the line of the catalogue that it was made from."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from tracker.campaign.designs.drafting import add_gear, with_item, with_kind
from tracker.campaign.house_tables import Catalogue
from tracker.campaign.records import Record
from tracker.files.catalogue import Gear, magazine_for
from tracker.files.rescaling import rescaled
from tracker.model.design import Design, Item
from tracker.model.ruleset import Ruleset


def _is_made_from(design: Design, item: Item, gear: Gear) -> bool:
    """A second one has a number after its name, and its links and its arc are the design's own."""
    magazine = design.item.get(next(iter(item.magazines), ""))
    fresh = gear.as_item(item.id, item.location)
    plain = replace(item, name=gear.name, ammo=None, also=None, when_used=fresh.when_used, arc=fresh.arc)
    return (
        gear.name in (item.name, re.sub(r" [0-9]+$", "", item.name))
        and plain == fresh
        and (item.kind != "weapon" or gear.rounds == (magazine.rounds if magazine else None))
    )


def newer_gear(design: Design, item: Item, catalogue: Catalogue) -> Gear | None:
    """An item that the GM has changed since it was mounted is theirs, and is offered nothing."""
    names = {
        name for old, name in catalogue.earlier if old.name in item.name and _is_made_from(design, item, old)
    }
    return next(
        (each for each in catalogue.gear if each.name in names and not _is_made_from(design, item, each)),
        None,
    )


def updated(design: Design, item: Item, gear: Gear) -> Design:
    design = with_kind(design, item.id, gear.kind)
    item = design.item[item.id]
    name = item.name if item.name.startswith(gear.name) else gear.name
    fresh = gear.as_item(item.id, item.location)
    new = replace(
        fresh,
        name=name,
        ammo=item.ammo,
        also=item.also,
        when_used=item.when_used or fresh.when_used,
        arc=item.arc,
    )
    design = replace(design, equipment=tuple(new if each is item else each for each in design.equipment))
    if gear.kind != "weapon" or gear.rounds is None:
        return with_item(design, item.id, ammo=None)
    if item.ammo:
        return with_item(design, item.magazines[0], damage=gear.damage, rounds=gear.rounds)
    design = add_gear(design, magazine_for(gear), item.location)
    return with_item(design, item.id, ammo=design.equipment[-1].id)


def original_of(design: Design, library: Sequence[Record[Design]], ruleset: Ruleset) -> Record[Design] | None:
    """Finds the library's design that this is a copy of. Another game's may have the same name."""
    namesakes = [each for each in library if each.name == design.name]
    own = [each for each in namesakes if each.game == design.game]
    of_any_game = [each for each in namesakes if not (each.game and design.game)]
    adopted = [each for each in namesakes if rescaled(each.body, ruleset).game == design.game]
    return next(iter(own or adopted or of_any_game * (len(of_any_game) == 1)), None)


def differs(old: Design, new: Design) -> bool:
    """Whether a design has changed in more than its words, which may only have been translated."""
    return old != new and _figures(to_builtins(old)) != _figures(to_builtins(new))


def _figures(node: Any) -> Any:
    if isinstance(node, dict):
        return {key: _figures(each) for key, each in node.items() if key not in ("name", "note", "game")}
    return list(map(_figures, node)) if isinstance(node, list | tuple) else node
