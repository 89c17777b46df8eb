"""What the screens show of each of a crew: a name, what they will use, and whether they have acted."""

from collections.abc import Mapping
from typing import NamedTuple

from tracker.choices.options import Shoot
from tracker.choices.stations import TurnRecord, stations_of
from tracker.model.combatants import Ref
from tracker.model.state import State
from tracker.text.language import _


class StationCard(NamedTuple):
    actor: Ref
    name: str
    detail: str
    is_done: bool


def station_cards(
    state: State, place: Ref, record: TurnRecord, chosen: Mapping[Ref, str]
) -> list[StationCard]:
    """`chosen` has the key of what each has chosen, if they have."""
    deeds = {"shot": _("fired"), "manoeuvre": _("drove"), "free": _("drove"), "other": _("done")}
    cards = []
    for station in stations_of(state, place):
        is_done, key = record.is_done(station), chosen.get(station.actor)
        options = (*station.weapons, *station.others.values())
        usual = None if station.drives and not station.is_alone else next(iter(station.own), None)
        option = next((each for each in options if each.key == key), usual)
        detail = _("drives") if station.drives else "—"
        if is_done:
            deed = record.deeds.get(station.actor, "shot")
            detail = deeds[deed if station.drives or deed == "shot" else "other"]
        elif option:
            detail = option.weapon.label if isinstance(option, Shoot) else option.label(state)
        cards.append(StationCard(station.actor, state[station.actor].label, detail, is_done))
    return cards
