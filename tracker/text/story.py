"""A step at a glance: who did what, and a sentence to read aloud."""

from tracker.model import actions as a
from tracker.model import facts as e
from tracker.model.refusal import excerpt
from tracker.model.state import DESTROYED
from tracker.rules.perform import Step
from tracker.text import terms
from tracker.text.language import _, few, listed
from tracker.text.names import Names, labelled
from tracker.text.trail import Tone, event_text


def title(step: Step) -> str:
    names = Names(step.state, step.prior)
    match action := step.action:
        case a.Hit():
            return _hit(step, action, names)
        case a.Miss():
            weapon = names.item(action.attacker, action.weapon)
            return _("{name} misses with {weapon}").format(name=names.vehicle(action.attacker), weapon=weapon)
        case a.Critical():
            return labelled(_("Declared critical"), names.vehicle(action.target))
        case a.Collide(targets=[a.Collider(thrown=True, who=str(rider))]):
            return labelled(_("Thrown off"), names.person(rider))
        case a.Collide():
            return labelled(
                _("Collision"), few(_either(each.target, each.who, names) for each in action.targets)
            )
        case a.Fall():
            return labelled(_("Fall"), _either(action.target, action.who, names))
        case a.Wound():
            return labelled(_("Wound"), names.person(action.who))
        case a.Blast():
            return labelled(_("Explosion"), few(names.person(each.who) for each in action.victims))
        case a.Drown() | a.Surface():
            return labelled(_("Drowning"), names.person(action.who))
        case a.Strike():
            struck = names.person(action.who) if action.who else _("something hard")
            return _("{name} strikes {struck}").format(name=names.person(action.attacker), struck=struck)
        case a.Poison():
            return labelled(action.name or _("Poison"), names.person(action.who))
        case a.Repair():
            return labelled(_("Repair"), names.vehicle(action.target))
        case a.NextRound():
            return _("Round {number}").format(number=step.state.round)
        case a.Begin():
            return _("Line-up")
        case a.Start():
            return _("The combat starts")
        case a.Join():
            entrants = [each.label for each in action.vehicles]
            entrants += [each.label for each in action.people if not (action.vehicles and each.vehicle)]
            return labelled(_("Arrival"), few(entrants))
        case a.Leave():
            return labelled(_("Departure"), _either(action.target, action.who, names))
        case a.Order():
            return _("Order of play")
        case a.Configure():
            return _("Change of rules")
        case a.Speed():
            return labelled(_("Speed"), names.vehicle(action.target))
        case a.Describe():
            return labelled(_("Change"), names.vehicle(action.target))
        case a.Done():
            return labelled(_("Reminder"), names.person(action.who))
        case a.Note():
            return _("Private note")
        case a.Seat() | a.Amend():
            return labelled(_("Ruling"), names.person(action.who))
        case a.TearOff():
            where = names.location(action.target, action.location)
            return labelled(_("Torn off"), f"{names.vehicle(action.target)}, {where}")
        case a.Wreck():
            return labelled(_("Wreck"), names.vehicle(action.target))
        case a.Set():
            return labelled(_("Ruling"), f"{names.vehicle(action.target)}, {_(terms.FIGURES[action.figure])}")


def _either(vehicle: str | None, who: str | None, names: Names) -> str:
    return names.vehicle(vehicle) if vehicle else names.person(who or "")


def _hit(step: Step, hit: a.Hit, names: Names) -> str:
    places = [
        names.location(hit.target, event.fact.location)
        for event in step.events
        if isinstance(event.fact, e.LocationHit) and not event.depth
    ]
    target = ", ".join(filter(None, (names.vehicle(hit.target), few(places, 2))))
    if hit.attacker or hit.shooter:
        return f"{_either(hit.attacker, hit.shooter, names)} → {target}"
    return f"{hit.name} → {target}" if hit.name else _("Hit on {target}").format(target=target)


def summary(step: Step) -> tuple[str, Tone]:
    """The few things that matter, however long the cascade was."""
    names = Names(step.state, step.prior)
    if isinstance(step.action, a.Join):
        return few((each.label for each in step.state.vehicles.values()), 6) if step.is_opening else "", "dim"
    exploded: list[str] = []
    destroyed: list[str] = []
    damaged: list[str] = []
    hurt: list[str] = []
    down: list[str] = []
    effects = []
    for event in step.events:
        # In a collision, “Rear” alone would not say whose.
        id = getattr(event.fact, "vehicle", None) if isinstance(step.action, a.Collide) else None
        whose = f" ({names.vehicle(id)})" if id else ""
        match fact := event.fact:
            case e.PoisonRead() if fact.effect:
                effects.append(excerpt(" ".join(fact.effect.split())))
            case e.Exploded():
                exploded.append(names.item(fact.vehicle, fact.item) + whose)
            case e.Struck() if fact.destroys:
                destroyed.append(names.location(fact.vehicle, fact.location) + whose)
            case e.ItemChanged() if event.rule not in ("repair", "ruling"):
                (destroyed if fact.degree[1] == DESTROYED else damaged).append(
                    names.item(fact.vehicle, fact.item) + whose
                )
            case e.Wounded() if fact.taken:
                (hurt if fact.hp[1] else down).append(names.person(fact.who))
            case e.Reminded():
                hurt.append(names.person(fact.reminder.who))
    groups = (
        (_("{names} exploded."), exploded),
        (_("{names} destroyed."), [name for name in destroyed if name not in exploded]),
        (_("{names} damaged."), [name for name in damaged if name not in destroyed]),
        (_("{names} down."), down),
        (_("{names} hit."), [name for name in hurt if name not in down]),
    )
    if told := [text.format(names=listed(group)) for text, group in groups if group]:
        return " ".join(told + effects), "bad" if exploded or destroyed or down or hurt else "warn"
    return _quiet(step, names)


def _quiet(step: Step, names: Names) -> tuple[str, Tone]:
    blows = [each.fact for each in step.events if isinstance(each.fact, e.Struck) and each.rule != "ruling"]
    if blows:
        amount = sum(each.fact.total for each in step.events if isinstance(each.fact, e.DamageRolled))
        if through := sum(each.through for each in blows):
            return _("{amount} damage, {through} through the armour.").format(
                amount=amount, through=through
            ), "warn"
        return _("{amount} damage. The armour holds.").format(amount=amount), "plain"
    rest = [each for each in step.events if not isinstance(each.fact, e.RoundBegan)]
    if not rest or step.pause:
        return "", "dim"
    text = " ".join(event_text(rest[0], names)[0].split())
    return (text[:200] + "…" if len(text) > 200 else text + " …" * (len(rest) > 1)), "plain"


def headline(step: Step) -> str:
    return " — ".join(filter(None, (title(step), summary(step)[0])))


def question_subject(step: Step) -> str:
    """Which hit of a burst, which vehicle or which person the next die is for, where that is not plain."""
    assert step.pause
    action, question, names = step.action, step.pause.question, Names(step.state)
    if question.purpose in ("body", "wound", "strength"):
        return names.person(question.about)
    if isinstance(action, a.Collide) and question.about in step.state.vehicles:
        return names.vehicle(question.about)
    if isinstance(action, a.Hit) and action.hits > 1:
        landed = sum(isinstance(each.fact, e.LocationHit) and not each.depth for each in step.events)
        number = landed + (question.purpose == "location" and not question.depth)
        return _("hit {number} of {hits}").format(number=number, hits=action.hits)
    return ""
