"""Faults, their costs and the store's parts, in words."""

from tracker.campaign.fleet.parts import rounds_in
from tracker.campaign.fleet.party import Part, Party
from tracker.campaign.fleet.repairs import Cost, Fault, Quote, comes_with_a_location
from tracker.campaign.fleet.workshop import ruleset_of
from tracker.model.combatants import Vehicle
from tracker.model.design import Design
from tracker.model.prices import PriceList
from tracker.text import terms
from tracker.text.game_words import figure_name
from tracker.text.language import _, dotted, labelled, listed, ngettext
from tracker.text.measure_words import amount_text
from tracker.text.ruleset_words import condition_name, track_name
from tracker.text.status import shots_text


def fault_name(vehicle: Vehicle, fault: Fault) -> str:
    """Names what is wrong, without its figures."""
    design, ruleset = vehicle.design, ruleset_of(vehicle)
    match fault.kind:
        case "wreck":
            return _("Wreck")
        case "structure" | "armour":
            return design.location[fault.id].label
        case "item" | "stock":
            return design.item[fault.id].label
        case "condition":
            held = vehicle.conditions[int(fault.id)]
            return held.text or condition_name(ruleset, held)
        case "track":
            return track_name(ruleset, fault.id)
    return figure_name(ruleset, fault.kind, Design)


def fault_text(vehicle: Vehicle, fault: Fault) -> str:
    design, ruleset, name = vehicle.design, ruleset_of(vehicle), fault_name(vehicle, fault)
    left = _("{marks} of {size}").format(marks=fault.now, size=fault.whole)
    match fault.kind:
        case "wreck":
            return _("A wreck: rebuild it")
        case "structure" | "armour":
            figure = figure_name(ruleset, fault.kind, Design).lower()
            ailments = (
                (x.text or condition_name(ruleset, x)).lower()
                for x in vehicle.conditions
                if fault.kind == "structure" and x.location == fault.id and comes_with_a_location(vehicle, x)
            )
            return labelled(name, ", ".join((f"{figure} {left}", *ailments)))
        case "item":
            return labelled(name, _(terms.DEGREES[vehicle.degree[fault.id]]).lower())
        case "condition":
            place = design.location.get(vehicle.conditions[int(fault.id)].location or "")
            return dotted(name, place.label.lower() if place else "")
        case "track":
            return labelled(name, ngettext("{n} marked", "{n} marked", fault.missing))
    return labelled(name, left)


def kits_text(kits: int) -> str:
    return ngettext("{n} kit", "{n} kits", kits)


def _spent(money: float, kits: int, prices: PriceList) -> list[str]:
    return [*[amount_text(money, prices.unit)] * bool(money), *[kits_text(kits)] * bool(kits)]


def cost_text(cost: Cost, prices: PriceList) -> str:
    return " + ".join([*[_("the store")] * bool(cost.from_store), *_spent(cost.money, cost.kits, prices)])


def bill_text(quote: Quote, prices: PriceList) -> str:
    spent = _spent(quote.money, quote.kits, prices)
    return _("Repair for {cost}").format(cost=listed(spent)) if spent else _("Make the repairs")


def left_text(quote: Quote, party: Party, prices: PriceList) -> str:
    """What the party would have left, of whatever the repairs spend."""
    money = (party.money or 0) - quote.money
    if quote.money and money < 0:
        return _("Leaves a debt of {amount}").format(amount=amount_text(-money, prices.unit))
    left = [
        *[amount_text(money, prices.unit)] * bool(quote.money),
        *[kits_text(quote.vehicle.kits)] * bool(quote.kits),
    ]
    if not left:
        return ""
    text = _("Leaves {left}").format(left=listed(left))
    is_partly_free = not prices.has_money and any(not each.kits for each in quote.costs.values())
    return dotted(text, _("the rest is free until you open a purse") if is_partly_free else "")


def part_text(part: Part) -> str:
    """“Harpoon 3D · 4 shots · light damage”."""
    first = part.items[0]
    rounds = [rounds_in(part, each) or 0 for each in part.items if each.kind == "ammo"]
    degree = part.degree.get(first.id)
    return dotted(
        f"{first.label} {first.damage}" if first.kind == "weapon" else first.label,
        shots_text(sum(rounds)) if rounds else "",
        _(terms.DEGREES[degree]).lower() if degree else "",
    )
