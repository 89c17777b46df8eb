"""A step as an indented tree of lines: each die, its arithmetic, and before → after."""

from typing import Literal

from msgspec import Struct

from tracker.model import facts as e
from tracker.model.actions import Collide, Hit
from tracker.model.answers import Answer
from tracker.model.options import CRITICAL_CHECK
from tracker.model.state import DESTROYED
from tracker.rules.hazards import COLUMN_WIDTH
from tracker.rules.perform import Step
from tracker.text import terms
from tracker.text.language import _, decimal, ngettext, signed
from tracker.text.names import Names, criticals, labelled
from tracker.text.reminders import reminder_text
from tracker.text.rulebook import rules_name

Tone = Literal["plain", "dim", "warn", "bad", "good"]


class TrailLine(Struct, frozen=True, gc=False):
    depth: int
    text: str
    tone: Tone = "plain"
    rule: str = ""
    answer: Answer | None = None
    die: int = -1  # the answer's number within its step


def trail(step: Step) -> list[TrailLine]:
    """An event's last die stands beside it; the dice before that have lines of their own."""
    names = Names(step.state, step.prior)
    lines = []
    die = hits = 0
    for event in step.events:
        rule = event.rule
        if rule == "critical_check" and step.state.options.critical_check != CRITICAL_CHECK:
            rule = "own_check"
        # A failed confirmation says its own “no”; any other last die is what the event is about.
        last = event.answers[-1] if event.answers and event.answers[-1].purpose != "confirm" else None
        for answer in event.answers[: -1 if last else None]:
            lines.append(TrailLine(event.depth, names.answer(answer), "dim", rule, answer, die))
            die += 1
        text, tone = event_text(event, names)
        if isinstance(event.fact, e.LocationHit) and not event.depth:
            hits += 1
            if isinstance(step.action, Collide):
                text = labelled(names.vehicle(event.fact.vehicle), text)
            elif isinstance(step.action, Hit) and step.action.hits > 1:
                text = labelled(_("hit {number} of {hits}").format(number=hits, hits=step.action.hits), text)
        lines.append(TrailLine(event.depth, text, tone, rule, last, die if last else -1))
        die += last is not None
    if step.pause:
        for number, answer in enumerate(step.pause.answers, die):
            lines.append(TrailLine(step.pause.depth, names.answer(answer), "dim", "", answer, number))
    return lines


def change(pair: tuple[object, object]) -> str:
    return (
        f"{pair[0]} → {pair[1]}".replace("-", "−") if isinstance(pair[0], int) else f"{pair[0]} → {pair[1]}"
    )


def event_text(event: e.Event, names: Names) -> tuple[str, Tone]:
    match fact := event.fact:
        case e.LocationHit():
            where = names.location(fact.vehicle, fact.location)
            if event.rule == "aimed":
                return _("{location} (chosen)").format(location=where), "plain"
            return where, "plain"
        case e.DamageRolled():
            return _summed(fact), "plain"
        case e.Struck():
            return _struck(fact, event, names), "bad" if fact.destroys else "dim"
        case e.CriticalsCounted():
            text = criticals(fact.count)
            if event.rule == "at_least_one":
                text = _("1 critical: the location was already destroyed")
            return text, "warn" if fact.count else "dim"
        case e.CriticalWasted():
            return _spared(fact, event.rule, names), "dim"
        case e.ItemChanged():
            mended = fact.degree[1] < fact.degree[0]
            return _item(fact, names), "good" if mended else "bad" if fact.degree[1] == DESTROYED else "warn"
        case e.Exploded():
            code = fact.code if fact.code.isdecimal() or fact.times == 1 else f"({fact.code})"
            return _("Explosion of {item} on {location}: {sum} = {total}").format(
                item=names.item(fact.vehicle, fact.item),
                location=names.location(fact.vehicle, fact.location),
                sum=f"{fact.times} × {code}",
                total=fact.total,
            ), "bad"
        case e.Spilled():
            where = names.location(fact.vehicle, fact.location)
            return _("{amount} spills to {location}").format(amount=fact.amount, location=where), "warn"
        case e.Fired():
            rounds = _("rounds {change}").format(change=change(fact.rounds))
            return labelled(names.item(fact.vehicle, fact.weapon), rounds), "dim"
        case e.ImpactBandFound():
            return _banded(fact), "plain"
        case e.CrewHit():
            return _("{name}: hit, force {force}").format(
                name=names.person(fact.who), force=fact.force
            ), "bad"
        case e.PartHit():
            return _(terms.PARTS[fact.part]), "plain"
        case e.Wounded():
            return _wounded(fact, names), "bad" if fact.taken else "dim"
        case e.Reminded() if fact.reminder.kind == "crew_hit":
            return _("Their player rolls the wound."), "warn"
        case e.Reminded():
            return ". ".join(reminder_text(fact.reminder, names)), "warn"
        case e.ColumnRead() if fact.column:
            return _("Strength {roll}: column {column}").format(
                roll=fact.strength, column=f"{fact.column} ({fact.column * COLUMN_WIDTH}+)"
            ), "plain"
        case e.ColumnRead():
            return _("Strength {roll}: too weak to harm").format(roll=fact.strength), "dim"
        case e.PoisonRead():
            roll = ngettext("{n} success", "{n} successes", fact.successes)
            return labelled(roll, fact.effect) if fact.effect else roll, "warn"
    return _bookkeeping(event.fact, names), "plain"


def _summed(fact: e.DamageRolled) -> str:
    first, *rest = fact.terms
    sum_ = "".join([str(first), *(f" {'−' if term < 0 else '+'} {abs(term)}" for term in rest)])
    amount = f"{sum_} = {fact.total}" if rest else str(fact.total)
    text = _("{amount} damage").format(amount=amount)
    details = [] if fact.cause == "weapon" else [_(terms.CAUSES[fact.cause])]
    if not fact.code.strip().isdecimal():
        details.append(fact.code)
    return f"{text} ({', '.join(details)})" if details else text


def _struck(fact: e.Struck, event: e.Event, names: Names) -> str:
    parts = []
    if fact.armour[0] != fact.armour[1]:
        parts.append(_("armour {change}").format(change=change(fact.armour)))
    if fact.structure[0] != fact.structure[1]:
        parts.append(_("structure {change}").format(change=change(fact.structure)))
    if fact.overflow and not fact.structure[0]:
        parts.append(_("no structure left"))
    if fact.overflow:
        parts.append(_("{amount} over").format(amount=fact.overflow))
    if event.rule == "ignore_armour":
        parts.append(_("armour ignored"))
    if fact.destroys:
        parts.append(_("location destroyed"))
    text = ", ".join(parts) or _("no effect")
    return labelled(names.location(fact.vehicle, fact.location), text) if event.rule == "ruling" else text


def _spared(fact: e.CriticalWasted, rule: str, names: Names) -> str:
    if not fact.item:
        text = _("nothing left to strike") if rule == "nothing_left" else _("nothing there")
    else:
        why = _("holds") if rule == "fuel_holds" else _("empty or already destroyed")
        text = labelled(names.item(fact.vehicle, fact.item), why)
    return _("{result}; roll again").format(result=text) if rule == "reroll" else text


def _item(fact: e.ItemChanged, names: Names) -> str:
    parts = []
    if fact.degree[0] != fact.degree[1]:
        parts.append(_(terms.DEGREES[fact.degree[1]]))
    if fact.stock and fact.stock[0] != fact.stock[1]:
        is_ammo = names.vehicle_of(fact.vehicle).design.item[fact.item].kind == "ammo"
        parts.append(
            (_("rounds {change}") if is_ammo else _("units {change}")).format(change=change(fact.stock))
        )
    for figure, before, after in fact.effects:
        if figure == "can_steer":
            parts.append(_("can steer again") if after else _("cannot steer"))
        else:
            parts.append(f"{_(terms.FIGURES[figure]).lower()} {change((before, after))}")
    return labelled(names.item(fact.vehicle, fact.item), ", ".join(parts) or _("no effect"))


def _banded(fact: e.ImpactBandFound) -> str:
    dice = _("no dice") if fact.code == "0" else fact.code
    if fact.table in terms.IMPACTS:
        text = _("{impact} at {speed} km/h (band {band}): {dice}")
        return text.format(
            impact=_(terms.IMPACTS[fact.table]), speed=decimal(fact.measure), band=fact.band, dice=dice
        )
    return _("Fall of {height} m (band {band}): {dice}").format(
        height=decimal(fact.measure), band=fact.band, dice=dice
    )


def _wounded(fact: e.Wounded, names: Names) -> str:
    sum_ = str(fact.amount)
    if fact.endurance:
        sum_ += " − " + _("{amount} endurance").format(amount=fact.endurance)
    if fact.protection:
        sum_ += " − " + _("{amount} protection").format(amount=fact.protection)
    if fact.doubled:
        sum_ = _("({sum}) × 2 for a bare head").format(sum=sum_)
    parts = [f"{sum_} = {fact.taken}"] if sum_ != str(fact.taken) else []
    parts.append(_("hit points {change}").format(change=change(fact.hp)))
    if fact.hp[1] == 0:
        parts.append(_("down"))
    return labelled(names.person(fact.who), ", ".join(parts))


def _value(field: str, value: e.Value) -> str:
    if value is None or value == "":
        return "—"
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, int):
        return signed(value)
    words = {"side": terms.SIDES, "shown": terms.SHOWN}.get(field)
    return _(words[value]) if words else value


def _changed(name: str, field: str, before: e.Value, after: e.Value) -> str:
    figure = _(terms.FIGURES[field]).lower()
    return labelled(name, f"{figure} {_value(field, before)} → {_value(field, after)}")


def _bookkeeping(fact: e.AnyFact, names: Names) -> str:
    match fact:
        case e.OptionsSet():
            return labelled(_("Rules"), rules_name(fact.options))
        case e.VehicleEntered():
            text = _("{name} waits in reserve") if fact.entrant.reserve else _("{name} enters")
            return text.format(name=fact.entrant.label)
        case e.PersonEntered():
            return _place(fact.entrant.id, fact.entrant.vehicle, fact.entrant.seat, names)
        case e.Seated():
            return _place(fact.who, fact.vehicle, fact.seat, names)
        case e.VehicleLeft():
            return _("{name} leaves").format(name=names.vehicle(fact.vehicle))
        case e.PersonLeft():
            return _("{name} leaves").format(name=names.person(fact.who))
        case e.Started():
            return _("Round {number}").format(number=names.state.round)
        case e.Ordered():
            return ", ".join(map(names.vehicle, fact.vehicles))
        case e.RoundBegan():
            return _("Round {number}").format(number=fact.round)
        case e.VehicleChanged(field="wreck"):
            text = _("{name} is a wreck") if fact.after else _("{name} is no longer a wreck")
            return text.format(name=names.vehicle(fact.vehicle))
        case e.VehicleChanged():
            return _changed(names.vehicle(fact.vehicle), fact.field, fact.before, fact.after)
        case e.PersonChanged(field="breath", after=int(rounds)):
            breath = ngettext("{n} round of breath left", "{n} rounds of breath left", rounds)
            return labelled(names.person(fact.who), breath)
        case e.PersonChanged(field="breath"):
            return _("{name} breathes again").format(name=names.person(fact.who))
        case e.PersonChanged():
            field = "protection" if fact.field == "armour" else fact.field
            return _changed(names.person(fact.who), field, fact.before, fact.after)
        case e.Overridden(after=None):
            figure = _(terms.FIGURES[fact.figure])
            return _("{figure}: follows the damage again").format(figure=figure)
        case e.Overridden():
            cast = bool if fact.figure == "can_steer" else int
            return _changed(
                names.vehicle(fact.vehicle), fact.figure, cast(fact.before), cast(fact.after or 0)
            )
        case e.TickedOff():
            return _("Reminder done for {name}").format(name=names.person(fact.who))
        case e.Noted():
            return fact.text
    raise NotImplementedError(type(fact).__name__)


def _place(who: str, vehicle: str | None, seat: str | None, names: Names) -> str:
    name = names.person_of(who).label
    if vehicle is None or seat is None:
        return _("{name} is on foot").format(name=name)
    return labelled(name, f"{names.vehicle(vehicle)}, {names.item(vehicle, seat)}")
