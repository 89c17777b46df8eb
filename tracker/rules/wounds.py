"""A wound on a person: rolled if they are tracked, left as a reminder if a player keeps the sheet."""

from msgspec import Struct

from tracker.model.dice import Dice
from tracker.model.facts import CrewHit, DamageRolled, PartHit, Reminded, Wounded
from tracker.model.options import PARTS
from tracker.model.refusal import refuse_any, unknown
from tracker.model.state import Person, Reminder
from tracker.rules.resolution import Resolution


class Harm(Struct, frozen=True, gc=False):
    cause: str  # also the id of its rule
    dice: Dice
    located: bool = False
    part: str | None = None
    ignore_armour: bool = False
    non_lethal: bool = False
    fa: int = 0
    open_die: bool = False


def check_part(part: str | None) -> None:
    if part is not None and part not in PARTS:
        refuse_any([unknown(part, PARTS, "part")])


def crew_hit(res: Resolution, vehicle: str, seat: str, force: int) -> None:
    person = res.state.occupant(vehicle, seat)
    assert person is not None  # an empty seat is a dead result
    res.record("crew_force", CrewHit(vehicle, person.id, force))
    res.depth += 1
    harm = Harm("crew_hit", Dice(0, 6, force), located=True, open_die=res.state.options.open_die)
    wound(res, person.id, harm)
    res.depth -= 1


def wound(res: Resolution, who: str, harm: Harm) -> None:
    person = res.person(who)
    if not (harm.dice.count or harm.dice.modifier or harm.fa or harm.cause == "crew_hit"):
        return
    if person.hp is None:
        res.record("untracked", Reminded(_reminder(who, harm)))
        return
    part = _locate(res, who, harm) if harm.located else None
    terms = (res.amount("wound", harm.dice, who), *(res.open_die(who, None) if harm.open_die else ()))
    amount = sum(terms)
    res.record(harm.cause, DamageRolled(harm.cause, str(harm.dice), terms, amount))
    _take(res, person, person.hp, harm, part, amount)
    if harm.fa:
        res.record("soak", Reminded(Reminder(who, "soak", harm.cause, fa=harm.fa)))


def _locate(res: Resolution, who: str, harm: Harm) -> str:
    body = res.state.options.body
    part = harm.part or res.ask("body", body.dice, who, body.results, PARTS).outcome or ""
    res.record("body", PartHit(who, part))
    return part


def _take(res: Resolution, person: Person, hp: int, harm: Harm, part: str | None, amount: int) -> None:
    endurance = protection = 0
    if not harm.ignore_armour:
        endurance, protection = person.endurance, person.helmet if part == "head" else person.armour
    doubled = res.state.options.head_doubles and part == "head" and person.organic and not person.helmet
    taken = max(0, amount - endurance - protection) * (2 if doubled else 1)
    left = max(min(hp, 1) if harm.non_lethal else 0, hp - taken)
    rule = "bare_head" if doubled else "non_lethal" if harm.non_lethal else "protection"
    res.record(rule, Wounded(person.id, amount, endurance, protection, doubled, taken, (hp, left)))


def _reminder(who: str, harm: Harm) -> Reminder:
    if harm.cause == "crew_hit":
        return Reminder(who, "crew_hit", harm.cause, harm.dice.modifier, located=True, open_die=harm.open_die)
    return Reminder(
        who,
        "harm",
        harm.cause,
        code=str(harm.dice),
        fa=harm.fa,
        located=harm.located,
        part=harm.part,
        ignore_armour=harm.ignore_armour,
        non_lethal=harm.non_lethal,
    )
