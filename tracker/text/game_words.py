"""Figures and units, in the words of the game that is played."""

import re

from tracker.model.cards import rank_and_suit
from tracker.model.checks import symbols_in
from tracker.model.design import Body, Design, Location
from tracker.model.ruleset import Ruleset
from tracker.model.stats import Owner, Stat
from tracker.text import terms
from tracker.text.fields import field_info, field_name
from tracker.text.language import _, capitalised, labelled, pgettext, signed

Ranges = tuple[tuple[str, int], ...]  # each band's name, with the metres that it reaches
_MEASURE = re.compile(r"(?:\{(\w+)\}|\b([0-9]+))\s(km/h|m)\b")


def translate_if_shipped(ruleset: Ruleset, text: str) -> str:
    """A ruleset's text in the reader's language if it is shipped. The GM's own stays as written."""
    return pgettext("sample", text) if ruleset.shipped and text else text


def owner_of(kind: type) -> Owner:
    return (
        "person" if issubclass(kind, Body) else "vehicle" if issubclass(kind, Design | Location) else "weapon"
    )


def own_name(ruleset: Ruleset, of: Owner, id: str) -> str:
    """What the game calls a figure, a kind of item or a role. Empty if it uses the usual word."""
    known = ruleset.stat.get((of, id))
    return translate_if_shipped(ruleset, known.name) if known else ""


def figure_name(ruleset: Ruleset, name: str, owner: type = object) -> str:
    return own_name(ruleset, owner_of(owner), name) or field_name(name, owner)


def figure_label(ruleset: Ruleset, name: str, owner: type = object) -> str:
    """Names a field, with its unit."""
    unit = field_info(name, owner).unit
    unit = speed_unit(ruleset) if unit == "km/h" else "" if unit == "m" and is_banded(ruleset, name) else unit
    return figure_name(ruleset, name, owner) + (f" ({unit})" if unit else "")


def is_banded(ruleset: Ruleset, field: str) -> bool:
    return field in ("range", "blast") and bool(ruleset.options.units.ranges)


def stat_name(ruleset: Ruleset, stat: Stat) -> str:
    if stat.name or stat.is_own:
        return translate_if_shipped(ruleset, stat.name) or stat.id
    if stat.of == "part":
        return capitalised(_({**terms.KINDS, **terms.ROLES}.get(stat.id, stat.id)))
    return field_name(stat.id, {"person": Body, "vehicle": Design}.get(stat.of, object))


def stat_label(ruleset: Ruleset, stat: Stat) -> str:
    return stat_name(ruleset, stat) + (f" ({stat.unit})" if stat.unit else "")


def stat_texts(ruleset: Ruleset, of: Owner, stats: dict[str, int] | None) -> list[str]:
    """Lists the game's own figures of a thing, bar those at 0 and the one that goes with its armour."""
    values = ((each, (stats or {}).get(each.id, each.default)) for each in ruleset.own_stats(of))
    return [
        stat_name(ruleset, each)
        if each.tick
        else labelled(stat_name(ruleset, each), f"{signed(value)} {each.unit}".strip())
        for each, value in values
        if value and each.id != ruleset.options.pierce_limit
    ]


def armour_text(ruleset: Ruleset, design: Design, armour: int) -> str:
    """“18 (4)”, where a game tells how much of it can be pierced."""
    limit = design.stats.get(ruleset.options.pierce_limit or "")
    return str(armour) if limit is None else f"{armour} ({limit})"


def kind_name(ruleset: Ruleset, kind: str) -> str:
    return own_name(ruleset, "part", kind) or _(terms.KINDS[kind])


def role_name(ruleset: Ruleset, role: str | None) -> str:
    return own_name(ruleset, "part", role or "passenger").lower() or _(terms.ROLES[role or "passenger"])


def speed_unit(ruleset: Ruleset) -> str:
    unit = ruleset.options.units.speed
    return "" if unit == "rating" else unit


def speed_label(ruleset: Ruleset) -> str:
    return _("Speed") + (f" ({unit})" if (unit := speed_unit(ruleset)) else "")


def speed_text(ruleset: Ruleset, speed: float) -> str:
    shown, unit = ruleset.options.units.shown(speed), speed_unit(ruleset)
    return f"{shown} {unit}" if unit else _("speed {rating}").format(rating=shown)


def distance_text(ruleset: Ruleset, metres: int) -> str:
    return range_name(ranges_of(ruleset), metres)


def ranges_of(ruleset: Ruleset) -> Ranges:
    return tuple(
        (translate_if_shipped(ruleset, x.name).lower(), x.metres) for x in ruleset.options.units.ranges
    )


def range_name(ranges: Ranges, metres: int) -> str:
    """Names the band that a distance is in. The last one has no end."""
    return (
        next((name for name, reach in ranges if abs(metres) <= reach), ranges[-1][0])
        if ranges
        else f"{metres} m"
    )


def measured(ruleset: Ruleset, text: str, **values: object) -> str:
    """Fills in one of the program's sentences, with its km/h and its metres put into the game's units."""
    units = ruleset.options.units

    def converted(found: re.Match[str]) -> str:
        is_speed, value = found[3] == "km/h", values[found[1]] if found[1] else int(found[2])
        if not isinstance(value, int | float) or (units.speed == "km/h" if is_speed else not units.ranges):
            return found[0]
        said = speed_text(ruleset, value) if is_speed else distance_text(ruleset, round(value))
        return said.replace("{", "{{").replace("}", "}}")

    return type(text)(_MEASURE.sub(converted, text)).format(**values)  # a French message stays one


def symbols_text(ruleset: Ruleset, outcome: str) -> str:
    """“2 × threat, triumph”."""
    known, said = {each.id: each for each in ruleset.options.test.symbols}, []
    for id, count in symbols_in(outcome).items():
        name = (known[id].opposite if count < 0 else known[id].name) if id in known else ""
        word = translate_if_shipped(ruleset, name).lower()
        said.append(
            f"{signed(count)} × {id}" if not name else f"{abs(count)} × {word}" if abs(count) > 1 else word
        )
    return ", ".join(said) or _("no other symbol")


def card_name(card: int) -> str:
    found = rank_and_suit(card)
    courts = {"J": pgettext("jack", "J"), "Q": pgettext("queen", "Q"), "K": pgettext("king", "K")}
    return courts.get(found[0], found[0]) + found[1] if found else _("Joker")


def initiative_text(ruleset: Ruleset, total: int) -> str:
    if ruleset.options.initiative_by != "cards":
        return signed(total)
    return card_name(total) if total else "—"  # whoever is out of the fight is dealt none
