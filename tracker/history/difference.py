"""What a correction of the past would change, in words."""

from collections.abc import Iterator

from tracker.history.log_change import LogChange
from tracker.model.combatants import Combatant, Person, Ref
from tracker.model.design import Design
from tracker.model.performance import performance
from tracker.model.standing import quarry_of
from tracker.model.state import State
from tracker.model.tracks import tracks_of
from tracker.rules.geometry import has_own_place, lead
from tracker.text import terms
from tracker.text.fact_words import change, turn_text
from tracker.text.fields import field_name
from tracker.text.language import _, labelled
from tracker.text.names import Names
from tracker.text.reminders import reminder_text
from tracker.text.ruleset_words import track_name
from tracker.text.status import condition_tags, gap_text
from tracker.text.titles import title
from tracker.text.trail import TrailLine

Key = tuple[str, str, str]  # a part's id, its name, and the figure


def _figures(state: State, combatant: Combatant) -> dict[Key, object]:
    figures: dict[Key, object] = {}
    if isinstance(combatant, Person):
        figures["", "", "hp"] = None if state.options.harm else combatant.hp
        for track in tracks_of(combatant, state.ruleset):
            figures[track.id, track_name(state.ruleset, track.id), "track"] = track.marked
        return figures | {
            (each.id, each.label, "rounds"): combatant.rounds.get(each.id) for each in combatant.weapons
        }
    vehicle, now = combatant, performance(combatant, state.ruleset)
    figures |= {("", "", figure): getattr(vehicle, figure) for figure in ("kits", "shield")}
    figures |= {("", "", figure): getattr(now, figure) for figure in ("handling", "range")}
    shown = state.options.units.shown
    figures |= {("", "", "speed"): shown(vehicle.speed), ("", "", "max_speed"): shown(now.max_speed)}
    figures["", "", "wreck"] = _("yes") if vehicle.wreck else _("no")
    for each in vehicle.design.locations:
        figures[each.id, each.label, "armour"] = vehicle.armour[each.id]
        figures[each.id, each.label, "structure"] = vehicle.structure[each.id]
    for track in tracks_of(vehicle, state.ruleset):
        figures[track.id, track_name(state.ruleset, track.id), "track"] = track.marked
    for item in vehicle.design.equipment:
        figures[item.id, item.label, "degree"] = _(terms.DEGREES[vehicle.degree[item.id]])
        figures[item.id, item.label, item.stock_name] = vehicle.stock.get(item.id)
    return figures


def _place(state: State, combatant: Combatant) -> str:
    """Says where someone is as the cards do: from the quarry or, with none, from the first on the road."""
    mark = quarry_of(state) or next(filter(has_own_place, state.combatants), None)
    gap = lead(state, combatant, mark) if mark and has_own_place(combatant) else None
    return "—" if gap is None else gap_text(state.ruleset, gap) or _("alongside")


def _condition_changes(was: State, now: State, ref: Ref) -> Iterator[str]:
    before, after = ([text for text, _tone in condition_tags(x.ruleset, x[ref])] for x in (was, now))
    lost, gained = (
        ", ".join(x for x in one if x not in other) for one, other in ((before, after), (after, before))
    )
    if lost and gained:
        yield change((lost, gained))
    elif lost or gained:
        yield (_("no longer {conditions}") if lost else _("now {conditions}")).format(
            conditions=lost or gained
        )


def _figure_changes(was: State, now: State, names: Names) -> Iterator[str]:
    for combatant in now.combatants:
        name = names.of(combatant.ref)
        if combatant.ref not in was:
            yield _("{name} enters").format(name=name)
            continue
        yield from (labelled(name, each) for each in _condition_changes(was, now, combatant.ref))
        places = _place(was, was[combatant.ref]), _place(now, combatant)
        if places[0] != places[1]:
            yield labelled(name, change(places))
        old = _figures(was, was[combatant.ref])
        for key, value in _figures(now, combatant).items():
            if old.get(key, value) != value:
                _id, part, figure = key
                values = change(
                    ("—" if old[key] in (None, "") else old[key], "—" if value in (None, "") else value)
                )
                text = (
                    values
                    if figure in ("degree", "track")
                    else f"{field_name(figure, Design).lower()} {values}"
                )
                yield labelled(f"{name}, {part}" if part else name, text)
    for gone in was.combatants:
        if gone.ref not in now:
            yield _("{name} leaves").format(name=names.of(gone.ref))


def _changes(was: State, now: State) -> Iterator[str]:
    names = Names(now, was)
    if was.round != now.round:
        yield labelled(_("Round"), change((was.round, now.round)))
    if was.order.current != now.order.current and now.order.current:
        yield turn_text(names.of(now.order.current))
    yield from _figure_changes(was, now, names)
    for label, these, those in ((_("Reminder gone"), was, now), (_("New reminder"), now, was)):
        others = list(those.reminders)
        for reminder in these.reminders:
            if reminder in others:
                others.remove(reminder)
            else:
                yield f"{label} — {reminder_text(reminder, names)[0]}"


def difference(was: State, rewrite: LogChange) -> list[TrailLine]:
    text = _("Dropped: {action}. {cause}")
    dropped = [
        TrailLine(0, text.format(action=title(step), cause=why.cause(_)), "bad")
        for step, why in rewrite.dropped
    ]
    names, text = (
        Names(rewrite.steps[-1].state, was),
        _("{name} could now act in round {round}, which is over."),
    )
    missed = [
        TrailLine(0, text.format(name=names.of(ref), round=round), "warn") for ref, round in rewrite.missed
    ]
    changes = [TrailLine(0, text) for text in _changes(was, rewrite.steps[-1].state)]
    return [
        *dropped,
        *missed,
        *(changes or [TrailLine(0, _("The combat would stand as it does now."), "dim")]),
    ]
