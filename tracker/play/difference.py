"""What a correction of the past would change, in words."""

from collections.abc import Iterator

from tracker.model.performance import performance
from tracker.model.state import State, Vehicle
from tracker.play.rewrite import Rewrite
from tracker.text import terms
from tracker.text.language import _
from tracker.text.names import Names, labelled
from tracker.text.reminders import reminder_text
from tracker.text.story import title
from tracker.text.trail import TrailLine, change


def _figures(vehicle: Vehicle) -> dict[tuple[str, str, str], int | str]:
    """By the part's id, the part's name, and the figure."""
    now = performance(vehicle)
    figures: dict[tuple[str, str, str], int | str] = {
        ("", "", "speed"): vehicle.speed,
        ("", "", "kits"): vehicle.kits,
    }
    figures |= {("", "", figure): getattr(now, figure) for figure in ("max_speed", "handling", "range")}
    for each in vehicle.design.locations:
        figures[each.id, each.label, "armour"] = vehicle.armour[each.id]
        figures[each.id, each.label, "structure"] = vehicle.structure[each.id]
    for item in vehicle.design.equipment:
        figures[item.id, item.label, "degree"] = _(terms.DEGREES[vehicle.degree[item.id]])
        figures[item.id, item.label, "rounds" if item.kind == "ammo" else "count"] = vehicle.stock.get(
            item.id, 0
        )
    return figures


def _changes(was: State, now: State) -> Iterator[str]:
    for id, vehicle in now.vehicles.items():
        old = _figures(was.vehicles.get(id, vehicle))
        for key, value in _figures(vehicle).items():
            if old.get(key, value) != value:
                where = ", ".join(filter(None, (vehicle.label, key[1])))
                figure = "" if key[2] == "degree" else _(terms.FIGURES[key[2]]).lower() + " "
                yield labelled(where, figure + change((old[key], value)))
    names = Names(now, was)
    for id, person in now.people.items():
        if (hp := was.people.get(id, person).hp) != person.hp:
            yield labelled(names.person(id), _("hit points {change}").format(change=change((hp, person.hp))))
    for label, these, those in ((_("Reminder gone"), was, now), (_("New reminder"), now, was)):
        others = list(those.reminders)
        for reminder in these.reminders:
            if reminder in others:
                others.remove(reminder)
            else:
                yield f"{label} — {reminder_text(reminder, names)[0]}"


def difference(was: State, rewrite: Rewrite) -> list[TrailLine]:
    dropped = [
        TrailLine(
            0, _("Dropped: {action}. {cause}").format(action=title(step), cause=problem.cause(_)), "bad"
        )
        for step, problem in rewrite.dropped
    ]
    changes = [TrailLine(0, text) for text in _changes(was, rewrite.steps[-1].state)]
    return [*dropped, *(changes or [TrailLine(0, _("The combat would stand as it does now."), "dim")])]
