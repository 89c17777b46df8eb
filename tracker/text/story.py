"""A step at a glance: who did what, and a sentence to read aloud."""

from tracker.model import actions as a
from tracker.model import facts as e
from tracker.model.combatants import has_stock_name
from tracker.model.refusal import excerpt
from tracker.rules.perform import Step
from tracker.text import terms
from tracker.text.fact_words import event_text, turn_text
from tracker.text.language import _, few, labelled, ngettext
from tracker.text.names import Names, with_vehicle
from tracker.text.outcomes import WEIGHTS, outcomes_of, told
from tracker.text.ruleset_words import table_name
from tracker.text.shot_words import result_of, shot_sentence
from tracker.text.terms import Tone
from tracker.text.trail import opens_a_round

# Their sentence needs no title.
_SAYS_IT_ALL = (
    a.Speed | a.Move | a.Follow | a.AddCondition | a.RemoveCondition | a.Describe | a.Amend
    | a.Wreck | a.Seat | a.Leave | a.Done
)  # fmt: skip


def title(step: Step) -> str:
    names = Names(step.state, step.prior)
    match action := step.action:
        case a.Miss():
            return _miss(action, names)
        case a.Hit() | a.Attack():
            return _shot(step, action, names)
        case a.Blast():
            victims = few(names.of(each.ref) for each in action.victims)
            source = _firer_and_weapon(action, names)
            return f"{source} → {victims}" if source else labelled(_("Explosion"), victims)
        case a.Critical():
            return labelled(_("Declared critical"), names.vehicle(action.target))
        case a.Collide(targets=[a.Collider(thrown=True, who=str(rider))]):
            return labelled(_("Thrown off"), names.person(rider))
        case a.Collide():
            return labelled(
                _("Collision"), few(names.of(a.ref_of(each.target, each.who)) for each in action.targets)
            )
        case a.Fall():
            return labelled(_("Fall"), names.of(a.ref_of(action.target, action.who)))
        case a.Wound():
            return labelled(_("Wound"), names.person(action.who))
        case a.Drown() | a.Surface():
            return labelled(_("Drowning"), names.person(action.who))
        case a.Strike():
            struck = names.person(action.who) if action.who else _("something hard")
            return _("{name} strikes {struck}").format(name=names.person(action.attacker), struck=struck)
        case a.Poison():
            return labelled(action.name or _("Poison"), names.person(action.who))
        case a.Repair():
            return labelled(_("Repair"), names.vehicle(action.target))
        case a.AddCondition() | a.RemoveCondition():
            return labelled(_("Condition"), names.of(action.ref))
        case a.Apply():
            return labelled(table_name(names.ruleset, action.table), names.of(action.ref))
        case a.Use():
            item = names.item(action.target, action.item)
            return _("{name} uses {item}").format(name=names.vehicle(action.target), item=item)
        case a.Control():
            return labelled(_("Control test"), names.vehicle(action.target))
        case a.NextRound() | a.NextTurn():
            return (
                _("Round {number}").format(number=step.state.round) if opens_a_round(step) else _turn(names)
            )
        case a.Initiative():
            return _("Initiative")
        case a.Order():
            return _("Order of play")
        case a.Move():
            return labelled(_("Position"), names.of(action.ref))
        case a.Speed() | a.Follow():
            return labelled(_("Speed"), names.vehicle(action.target))
        case a.Begin():
            return _("Line-up")
        case a.Start():
            return _("The combat starts")
        case a.Join():
            entrants = [each.label for each in action.vehicles]
            entrants += [each.label for each in action.people if not (action.vehicles and each.vehicle)]
            return labelled(_("Arrival"), few(entrants))
        case a.Leave():
            return labelled(_("Departure"), names.of(action.ref))
        case a.Configure():
            return _("Change of rules")
        case a.Describe():
            return labelled(_("Change"), names.vehicle(action.target))
        case a.Done():
            return labelled(_("Reminder"), names.of(action.ref))
        case a.Note():
            return _("Struck out") if action.struck_out else _("Private note")
        case a.Seat() | a.Amend():
            return labelled(_("Ruling"), names.person(action.who))
        case a.TearOff():
            where = names.location(action.target, action.location)
            return labelled(_("Torn off"), f"{names.vehicle(action.target)}, {where}")
        case a.Wreck():
            return labelled(_("Wreck"), names.vehicle(action.target))
        case a.Set():
            return labelled(_("Ruling"), f"{names.vehicle(action.target)}, {_(terms.FIGURES[action.figure])}")


def _turn(names: Names) -> str:
    current = names.state.order.current
    return turn_text(names.of(current) if current else None)


def firer_name(action: a.Shot | a.Blast, names: Names) -> str:
    """The shooter, the vehicle, or one in the other."""
    if action.shooter and action.attacker:
        shooter, vehicle = names.person_of(action.shooter), names.vehicle_of(action.attacker)
        return (
            vehicle.label if has_stock_name(vehicle, shooter) else with_vehicle(shooter.label, vehicle.label)
        )
    if action.shooter:
        return names.person(action.shooter)
    return names.vehicle(action.attacker) if action.attacker else ""


def weapon_name(action: a.Shot | a.Blast, names: Names) -> str:
    if action.weapon and action.attacker:
        return names.item(action.attacker, action.weapon)
    if action.weapon and action.shooter:
        return names.carried(action.shooter, action.weapon)
    return action.name


def _firer_and_weapon(action: a.Shot | a.Blast, names: Names) -> str:
    return ", ".join(filter(None, (firer_name(action, names), weapon_name(action, names))))


def _miss(miss: a.Miss, names: Names) -> str:
    target = names.of(miss.aimed_at) if miss.aimed_at else ""
    firer = firer_name(miss, names) or _("Someone")
    return shot_sentence(firer, target, weapon_name(miss, names), "miss").removesuffix(".")


def _shot(step: Step, shot: a.Shot, names: Names) -> str:
    places = []
    for fact in (event.fact for event in step.events if not event.depth):
        if isinstance(fact, e.LocationHit):
            places.append(names.location(fact.vehicle, fact.location))
        elif isinstance(fact, e.PartHit):
            places.append(_(terms.PARTS[fact.part]))
    target = ", ".join(filter(None, (names.of(shot.ref), few(places, 2))))
    if source := _firer_and_weapon(shot, names):
        return f"{source} → {target}"
    return (_("Hit on {target}") if isinstance(shot, a.Hit) else _("Attack on {target}")).format(
        target=target
    )


def summary(step: Step) -> tuple[str, Tone]:
    """The few things that matter, however long the cascade was."""
    names = Names(step.state, step.prior)
    if isinstance(step.action, a.Join):
        return few((each.label for each in step.state.vehicles.values()), 6) if step.is_opening else "", "dim"
    if isinstance(step.action, _SAYS_IT_ALL):
        return _quiet(step, names)
    outcomes = list(outcomes_of(step))
    poisons = [each.fact.effect for each in step.events if isinstance(each.fact, e.PoisonRead)]
    effects = [excerpt(" ".join(effect.split())) for effect in poisons if effect]
    if sentences := told(outcomes, names.of, says_whose=harms_several(step))[:6] + effects:
        return " ".join(sentences), "bad" if any(WEIGHTS[each.kind] > 2 for each in outcomes) else "warn"
    return _quiet(step, names)


def harms_several(step: Step) -> bool:
    """Then “the rear” alone would not say whose."""
    return isinstance(step.action, a.Collide | a.Blast | a.NextRound | a.NextTurn)


def _quiet(step: Step, names: Names) -> tuple[str, Tone]:
    """Nothing broke and nobody was hurt."""
    facts = [each.fact for each in step.events if each.rule != "ruling"]
    amount = sum(each.total for each in facts if isinstance(each, e.DamageRolled))
    if blows := [each for each in facts if isinstance(each, e.Struck)]:
        through = sum(each.through - each.overflow for each in blows)
        if not through and any(each.overflow for each in blows):
            text = ngettext(
                "{n} damage, where nothing was left to break.",
                "{n} damage, where nothing was left to break.",
                amount,
            )
            return text, "plain"
        text = (
            ngettext(
                "{n} damage, {through} through the armour.",
                "{n} damage, {through} through the armour.",
                amount,
            )
            if through
            else ngettext("{n} damage. The armour holds.", "{n} damage. The armour holds.", amount)
        ).format(through=through)
        if opens_a_round(step):  # its title names nobody
            text = labelled(few(names.vehicle(each.vehicle) for each in blows), text)
        return text, "warn" if through else "plain"
    if step.pause:
        return "", "dim"
    if any(each.rule == "shield" for each in step.events):
        return ngettext("{n} damage. The shield holds.", "{n} damage. The shield holds.", amount), "plain"
    if isinstance(step.action, a.Shot) and any(isinstance(each, e.DamageRolled) for each in facts):
        return ngettext("{n} damage, and no harm done.", "{n} damage, and no harm done.", amount), "plain"
    if isinstance(step.action, a.Miss):
        return "", "dim"
    if tests := [each for each in facts if isinstance(each, e.Tested)]:
        return _test_summary(tests), "dim"
    if isinstance(step.action, a.NextTurn | a.NextRound) and step.state.order.in_progress:
        return _turn(names) if opens_a_round(step) else "", "dim"
    untold = e.RoundBegan | e.InitiativeRolled | e.TableApplied
    rest = [each for each in step.events if not isinstance(each.fact, untold)]
    if not rest:
        return "", "dim"
    text = " ".join(event_text(rest[0], names)[0].split())
    if len(text) > 200:
        return text[:200] + "…", "plain"
    return text + " …" if len(rest) > 1 else text, "plain"


def _test_summary(tests: list[e.Tested]) -> str:
    if tests[0].purpose == "control":
        return _("Keeps control") + "." if tests[0].passed else _("Loses control") + "."
    return _("Dodged") + "." if any(each.purpose == "dodge" for each in tests) else _("It misses") + "."


def headline(step: Step) -> str:
    said = summary(step)[0]
    if said and isinstance(step.action, _SAYS_IT_ALL):
        return said
    return " — ".join(filter(None, (title(step), said)))


def brief(step: Step) -> str:
    """For one short line of the history."""
    names, action = Names(step.state, step.prior), step.action
    if not isinstance(action, a.Hit | a.Attack):
        return headline(step)
    result = result_of(step)
    opening = shot_sentence(firer_name(action, names), names.of(action.ref), "", result)
    return f"{opening} {summary(step)[0]}" if result == "hit" else opening
