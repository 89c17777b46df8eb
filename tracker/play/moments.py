"""What the players saw happen in a step. With their view of a state, it is all that they get."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tracker.model import actions as a
from tracker.model import facts as e
from tracker.model.combatants import Combatant, HeldCondition, Person, Ref, Shown, has_stock_name
from tracker.model.standing import is_beaten
from tracker.play.cascade import StruckPart, struck_parts
from tracker.play.sight import public_name, visibility
from tracker.rules.perform import Step
from tracker.text.grammar import sentence, the
from tracker.text.language import _, listed, ngettext
from tracker.text.names import Names
from tracker.text.outcomes import WEIGHTS, Outcome, outcomes_of, told
from tracker.text.ruleset_words import condition_name
from tracker.text.shot_words import Result, result_of, shot_sentence
from tracker.text.story import harms_several, weapon_name

_MOST_DICE = 6


class SeenShot(NamedTuple):
    firer: str
    target: str
    weapon: str
    result: Result


class Moment(NamedTuple):
    round: int
    weight: int  # in the story: the lightest are left out first
    opening: str  # who did what
    outcome: str  # what came of it
    shot: SeenShot | None
    dice: list[tuple[str, int]]
    struck: str  # the name of whom to look at
    parts: list[StruckPart]

    @property
    def is_grave(self) -> bool:
        return self.weight > WEIGHTS["damaged"]

    @property
    def is_plain_hit(self) -> bool:
        """A shot that broke nothing."""
        return self.shot is not None and self.weight == 1

    @property
    def text(self) -> str:
        return f"{self.opening} {self.outcome}".strip()


def moments_of(steps: Iterable[Step], *, started: bool) -> Iterator[Moment]:
    """If the combat had a start, what came before it was the GM's preparation."""
    played = (step for step in steps if step.prior.started == started and not step.is_opening)
    return filter(None, (_MomentBuilder(step).moment() for step in played))


def last_moment(steps: Sequence[Step]) -> Moment | None:
    return next(moments_of(reversed(steps), started=steps[-1].state.started), None)


class _MomentBuilder:
    def __init__(self, step: Step) -> None:
        self.step, self.action = step, step.action

    def _find(self, ref: Ref | None) -> tuple[Combatant | None, Shown]:
        """The crew of a vague vehicle count as hidden."""
        state = self.step.state if ref in self.step.state else self.step.prior
        combatant = state.get(ref)
        shown = visibility(state, combatant) if combatant else "hidden"
        is_aboard = isinstance(combatant, Person) and combatant.vehicle
        return combatant, "hidden" if is_aboard and shown == "vague" else shown

    def shown(self, ref: Ref | None) -> Shown:
        return self._find(ref)[1]

    def name(self, ref: Ref | None) -> str:
        combatant, shown = self._find(ref)
        state = self.step.state if ref in self.step.state else self.step.prior
        return public_name(state, combatant) if combatant and shown != "hidden" else ""

    def moment(self) -> Moment | None:
        if isinstance(self.action, a.Set | a.Amend | a.Describe | a.Join):
            return self._arrival()
        outcomes, shot = list(self._outcomes()), self._shot()
        opening = shot_sentence(*shot) if shot else self._opening()
        outcome = " ".join(told(outcomes, self.name, says_whose=harms_several(self.step) or not opening)[:5])
        if not (opening or outcome):
            return None
        struck = self._struck(outcomes)
        is_exact = struck and self.shown(struck) == "exact"
        lightest = int(shot.result == "hit" if shot else not isinstance(self.action, a.Control))
        return Moment(
            self.step.state.round,
            max([lightest, *(WEIGHTS[each.kind] for each in outcomes)]),
            opening,
            outcome or (self._blow() if shot else ""),
            shot,
            list(self._dice(shot))[:_MOST_DICE] if opening else [],
            self.name(struck),
            struck_parts(self.step, struck) if struck and is_exact else [],
        )

    def _arrival(self) -> Moment | None:
        before, after = self.step.prior, self.step.state
        refs = [ref for event in self.step.events for ref in e.subjects_of(event.fact)]
        new = [
            after[ref].label
            for ref in dict.fromkeys(refs)
            if ref in after and ref in after.order.places and self.shown(ref) != "hidden"
            if ref not in before or visibility(before, before[ref]) == "hidden"
        ]
        if not new:
            return None
        text = ngettext("{what} appears.", "{what} appear.", len(new)).format(what=listed(new))
        return Moment(after.round, 3, text, "", None, [], new[0], [])

    def _outcomes(self) -> Iterator[Outcome]:
        """Of a vague vehicle, only what shows from outside. A label that the GM typed does not."""
        ruleset = self.step.state.ruleset
        known = {condition_name(ruleset, HeldCondition(id)) for id in ruleset.condition}
        for outcome in outcomes_of(self.step):
            shown = self.shown(outcome.subject)
            is_label = outcome.kind in ("condition", "ablaze", "smoke") and outcome.what not in known
            is_inside = is_label or outcome.kind in ("damaged", "knocked_out")
            if shown == "vague" and outcome.kind == "explodes":
                yield Outcome("blast", outcome.subject, outcome.where)
            elif shown == "exact" or (shown == "vague" and not is_inside):
                yield outcome
        yield from self._newly_beaten()

    def _newly_beaten(self) -> Iterator[Outcome]:
        """They see that a vague vehicle stops fighting, if not why."""
        before, after = self.step.prior, self.step.state
        refs = dict.fromkeys(ref for event in self.step.events for ref in e.subjects_of(event.fact))
        touched = (after.vehicle_of(after[ref]) for ref in refs if ref in after)
        for vehicle in {each.id: each for each in touched if each and each.visibility == "vague"}.values():
            was = before.get(vehicle.ref)
            if was and is_beaten(after, vehicle) and not is_beaten(before, was):
                yield Outcome("beaten", vehicle.ref)

    def _firer(self, action: a.Shot | a.Blast) -> tuple[str, str]:
        """Their name and their weapon's, as far as each can be seen."""
        vehicle, _shown = self._find(Ref("vehicle", action.attacker or ""))
        person, person_shown = self._find(Ref("person", action.shooter or ""))
        source = vehicle or person
        if source is None or not self.name(self.step.state.unit_of(source).ref):
            return "", ""
        weapon = (
            weapon_name(action, Names(self.step.state, self.step.prior))
            if self.shown(source.ref) == "exact"
            else ""
        )
        carrier = self.step.state.vehicle_of(source)
        is_named = person and person_shown != "hidden" and not (carrier and has_stock_name(carrier, person))
        if person and is_named:
            return person.label, weapon
        return (carrier.label, weapon) if carrier else ("", "")

    def _shot(self) -> SeenShot | None:
        action = self.action
        if not isinstance(action, a.Shot):
            return None
        aimed, _shown = self._find(action.aimed_at)
        carrier = self.step.prior.vehicle_of(aimed) if aimed else None
        target = self.name(action.aimed_at) or self.name(carrier.ref if carrier else None)
        firer, weapon = self._firer(action)
        if not target and (aimed or not firer):
            return None
        return SeenShot(firer, target, weapon, result_of(self.step))

    def _opening(self) -> str:
        facts = [event.fact for event in self.step.events]
        match action := self.action:
            case a.Blast():
                return self._blast(action)
            case a.Collide():
                names = [
                    self.name(a.ref_of(each.target, each.who)) for each in action.targets if not each.thrown
                ]
                if names := list(filter(None, names)):
                    return _collision(names)
            case a.Fall() if name := self.name(a.ref_of(action.target, action.who)):
                return _("{name} falls.").format(name=name)
            case a.Strike() if (name := self.name(Ref("person", action.attacker))) and (
                struck := self.name(Ref("person", action.who or ""))
            ):
                return _("{name} strikes {struck}").format(name=name, struck=struck) + "."
            case a.Use() if self.shown(Ref("vehicle", action.target)) == "exact":
                item = the(Names(self.step.state).item(action.target, action.item)).text
                return sentence(
                    _("{name} uses {item}").format(name=self.name(Ref("vehicle", action.target)), item=item)
                    + "."
                )
            case a.Control() if name := self.name(Ref("vehicle", action.target)):
                kept = any(isinstance(each, e.Tested) and each.passed for each in facts)
                return (_("{name} keeps control.") if kept else _("{name} loses control.")).format(name=name)
        return ""

    def _blast(self, blast: a.Blast) -> str:
        names = [name for each in blast.victims if (name := self.name(each.ref))]
        if not names:
            return ""
        caught, (firer, weapon) = listed(names), self._firer(blast)
        if firer:
            return shot_sentence(firer, caught, weapon, "hit")
        return _("An explosion catches {names}.").format(names=caught)

    def _struck(self, outcomes: list[Outcome]) -> Ref | None:
        """The vehicle, or the person on foot."""
        aimed = [self.action.aimed_at] if isinstance(self.action, a.Shot) else []
        blows = [
            Ref("vehicle", each.fact.vehicle) for each in self.step.events if isinstance(each.fact, e.Struck)
        ]
        for ref in (*aimed, *(each.subject for each in outcomes), *blows):
            combatant = self.step.state.get(ref)
            whole = combatant and self.step.state.unit_of(combatant)
            if whole and self.name(whole.ref):
                return whole.ref
        return None

    def _blow(self) -> str:
        """For a hit that broke nothing."""
        blows = [each.fact for each in self.step.events if isinstance(each.fact, e.Struck)]
        if not blows:
            return _("The shield holds.") if any(each.rule == "shield" for each in self.step.events) else ""
        if not any(each.through for each in blows):
            return _("The armour holds.")
        holed = next(each for each in blows if each.through)
        place = the(Names(self.step.state).location(holed.vehicle, holed.location)).text
        return sentence(_("The shot goes through {place}.").format(place=place))

    def _dice(self, shot: SeenShot | None) -> Iterator[tuple[str, int]]:
        """Those that are rolled in the open."""
        for event in self.step.events:
            match fact := event.fact:
                case e.Tested(purpose="to_hit" | "control") if event.answers and (shot is None or shot.firer):
                    if (value := event.answers[-1].value) is not None:
                        yield _("roll to hit") if shot else _("control test"), value
                case e.DamageRolled() if shot and not event.depth and event.rule in ("damage", "specific"):
                    yield _("damage"), fact.total
                case e.Exploded() if self.shown(Ref("vehicle", fact.vehicle)) == "exact":
                    yield _("explosion"), fact.total


def _collision(names: list[str]) -> str:
    if len(names) == 1:
        return _("{name} smashes into an obstacle.").format(name=names[0])
    return _("{name} smashes into {others}.").format(name=names[0], others=listed(names[1:]))
