"""How a vehicle, an item or a person stands, in a few words."""

from tracker.model.design import Item
from tracker.model.performance import lacks_driver, performance, power_share, steering_degree
from tracker.model.state import DESTROYED, Override, Person, State, Vehicle
from tracker.text import terms
from tracker.text.language import _, ngettext, signed
from tracker.text.names import labelled
from tracker.text.trail import Tone

Tag = tuple[str, Tone]


def conditions(state: State, vehicle: Vehicle) -> list[Tag]:
    """The gravest first."""
    if vehicle.wreck:
        return [(_("Wreck"), "bad")]
    figures, design = performance(vehicle), vehicle.design
    engine = max([vehicle.degree[each.id] for each in design.of_kind("engine")], default=0)
    steering = steering_degree(vehicle)
    tags: list[Tag] = [(_("In reserve"), "dim")] if vehicle.reserve else []
    if design.max_speed and not figures.max_speed:
        tags.append((_("Coasting") if vehicle.speed else _("Immobilised"), "bad"))
    if not figures.can_steer:
        tags.append((_("Cannot steer"), "bad"))
    if lacks_driver(state, vehicle):
        tags.append((_("No driver"), "bad"))
    if engine and figures.max_speed:
        tags.append((_("Engine") + f" {engine}", "warn"))
    if steering and figures.can_steer:
        tags.append((_("Steering") + f" {steering}", "warn"))
    return tags


def vague_condition(vehicle: Vehicle) -> Tag:
    locations = vehicle.design.locations
    left = sum(vehicle.armour.values()) + sum(vehicle.structure.values())
    share = left / sum(each.armour + each.structure for each in locations)
    if vehicle.wreck:
        return _("Wreck"), "bad"
    if share < 0.4 or (vehicle.design.max_speed and not performance(vehicle).max_speed):
        return _("Crippled"), "bad"
    if share < 0.75 or 0 in vehicle.structure.values() or max(vehicle.degree.values(), default=0) > 1:
        return _("Battered"), "warn"
    return (_("Scratched"), "plain") if share < 1 else (_("Unscathed"), "good")


def item_tag(vehicle: Vehicle, item: Item) -> Tag:
    degree, stock = vehicle.degree[item.id], vehicle.stock.get(item.id)
    text = item.label if stock is None else f"{item.label} {stock}/{item.stock}"
    if degree == DESTROYED:
        return text, "bad"
    if degree:
        return f"{text} {'●' * degree}{'○' * (DESTROYED - degree)}", "warn"
    lost_units = item.kind == "battery" and stock != item.stock
    return text, "warn" if lost_units else "dim" if stock == 0 else "plain"


def person_tag(state: State, person: Person) -> Tag:
    text = person.label if not person.hp else f"{person.label} {person.hp}/{person.max_hp or person.hp}"
    if person.breath is not None:
        text += " ≈"
    if any(each.who == person.id for run in state.reminder_runs for each in run):
        return f"{text} ⚠", "bad"
    if person.down:
        return f"{text} ✕", "bad"
    return text, "warn" if person.hp is not None and person.hp < (person.max_hp or 0) else "plain"


def item_details(item: Item) -> str:
    parts = [_(terms.KINDS[item.kind]), ngettext("{n} space", "{n} spaces", item.spaces)]
    if item.damage is not None:
        parts.append(_("{amount} damage").format(amount=item.damage))
    if item.specific:
        parts.append(f"+ {item.specific.damage} {_(terms.SPECIFICS[item.specific.kind])}")
    if item.family:
        parts.append(_(terms.FAMILIES[item.family]))
    if item.kind == "seat":
        parts.append(_(terms.ROLES[item.role or "passenger"]))
    return " · ".join(parts)


def explain_figure(vehicle: Vehicle, figure: Override) -> str:
    """Where a derived figure comes from."""
    if figure in vehicle.overrides:
        return _("Set by the GM.")
    design = vehicle.design
    lines = [labelled(_("As designed"), signed(getattr(design, figure)))]
    if figure != "range":
        items = design.of_kind("engine" if figure == "max_speed" else "steering")
        lines += [labelled(each.label, _(terms.DEGREES[vehicle.degree[each.id]])) for each in items]
    if figure != "handling":
        lines.append(labelled(_("Power left"), "{}/{}".format(*power_share(vehicle))))
    return "\n".join(lines)


def sheet_text(hp: int | None, full: int | None) -> str:
    return _("a player keeps the sheet") if hp is None else labelled(_("Hit points"), f"{hp}/{full}")


def repair_offer(degree: int) -> str:
    cost = ngettext("Repair with {n} kit", "Repair with {n} kits", degree)
    return cost if 0 < degree < DESTROYED else _("Repair")
