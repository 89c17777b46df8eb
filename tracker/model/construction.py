"""What a design adds up to by its game's measures, and what its damage costs."""

from tracker.model.combatants import Vehicle
from tracker.model.design import DESTROYED, Design, Item
from tracker.model.ruleset import MeasureRule, Ruleset
from tracker.model.tracks import tracks_of

_KILOGRAMS = {"kg": 1, "t": 1000, "lb": 0.45359237}


def total_of(design: Design, measure: MeasureRule) -> float:
    points = sum(
        each.armour * measure.armour + each.structure * measure.structure for each in design.locations
    )
    items = sum(each.values.get(measure.id, 0) for each in design.equipment)
    return round(design.values.get(measure.id, 0) + points + items, 6)


def weights_of(ruleset: Ruleset) -> dict[MeasureRule, float]:
    """The game's measures that are weights, each with the kilograms in its unit."""
    units = {each: each.unit.strip().lower().removesuffix("s") for each in ruleset.measures}
    return {each: _KILOGRAMS[unit] for each, unit in units.items() if unit in _KILOGRAMS}


def mass_of(design: Design, ruleset: Ruleset) -> int:
    """In kilograms: its own mass, or what its game weighs it at if its chassis has a weight, or the usual."""
    if ruleset.measures and not design.mass:
        for measure, kilograms in weights_of(ruleset).items():
            if measure.id in design.values:
                return max(1, round(total_of(design, measure) * kilograms))
    return design.kilograms


def spaces_used(design: Design, location: str) -> int:
    return sum(each.spaces for each in design.items_in(location))


def _share_lost(vehicle: Vehicle, item: Item) -> float:
    """By its degree, or by the points or rounds that it lacks, if that is more."""
    lacking = 1 - vehicle.stock[item.id] / item.stock if item.stock else 0
    return max(vehicle.degree[item.id] / DESTROYED, lacking)


def repair_price(vehicle: Vehicle, ruleset: Ruleset) -> float:
    """What it costs to make whole. Marks take their share of the chassis, and a wreck takes all of it."""
    if (money := ruleset.money) is None:
        return 0
    design, tracks = vehicle.design, tracks_of(vehicle, ruleset)
    points = sum(
        max(0, each.armour - vehicle.armour[each.id]) * money.armour
        + max(0, each.structure - vehicle.structure[each.id]) * money.structure
        for each in design.locations
    )
    items = sum(each.values.get(money.id, 0) * _share_lost(vehicle, each) for each in design.equipment)
    marked = 1 if vehicle.wreck else sum(each.marked / each.size for each in tracks) / max(1, len(tracks))
    return round(points + items + marked * design.values.get(money.id, 0), 6)


def salvage_price(vehicle: Vehicle, ruleset: Ruleset) -> float:
    """What is left of its price."""
    return (
        max(0, total_of(vehicle.design, ruleset.money) - repair_price(vehicle, ruleset))
        if ruleset.money
        else 0
    )
