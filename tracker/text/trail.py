"""A step as an indented tree of lines: each die, its arithmetic, and before → after."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.model import facts as e
from tracker.model.actions import Blast, Collide, Hit, NextRound, NextTurn, Shot
from tracker.model.answers import Answer
from tracker.model.options import CRITICAL_CHECK
from tracker.model.ruleset import Ruleset
from tracker.rules.perform import Step
from tracker.text.fact_words import event_text
from tracker.text.language import _, labelled
from tracker.text.names import Names
from tracker.text.rulebook import Rule, rule_of
from tracker.text.terms import Tone

_CONFIRMATIONS = ("confirm", "confirm_test")


class TrailLine(Struct, frozen=True, gc=False):
    depth: int
    text: str
    tone: Tone = "plain"
    rule: Rule | None = None
    answer: Answer | None = None
    die: int = -1  # the answer's number within its step


def trail(step: Step) -> list[TrailLine]:
    """An event's last die stands beside it; the dice before that have lines of their own."""
    names = Names(step.state, step.prior)
    rules: dict[str, Rule] = {}
    lines = []
    die = 0
    advances = _advances(step, names) if opens_a_round(step) else []
    for event, heading in zip(step.events, _headings(step, names), strict=True):
        if event.rule not in rules:
            rules[event.rule] = rule_behind(event, step.state.ruleset)
        rule, earlier, last = rules[event.rule], event.answers, None
        if event.rule == "advance":
            lines += [TrailLine(0, text, "plain", rule) for text in advances]
            advances = []
            continue
        # A failed confirmation says its own “no”; any other last die is what the event is about.
        if earlier and earlier[-1].purpose not in _CONFIRMATIONS:
            earlier, last = earlier[:-1], earlier[-1]
        for answer in earlier:
            lines.append(TrailLine(event.depth, names.answer(answer), "dim", rule, answer, die))
            die += 1
        text, tone = event_text(event, names)
        if heading:
            text = labelled(heading, text)
        if last:
            lines.append(TrailLine(event.depth, text, tone, rule, last, die))
            die += 1
        else:
            lines.append(TrailLine(event.depth, text, tone, rule))
    if step.action.note:
        lines.append(
            TrailLine(0, labelled(_("Private note"), step.action.note), "dim", rule_of(names.ruleset, "gm"))
        )
    if step.pause:
        for number, answer in enumerate(step.pause.answers, die):
            lines.append(TrailLine(step.pause.depth, names.answer(answer), "dim", None, answer, number))
    return lines


def _advances(step: Step, names: Names) -> list[str]:
    """Those who cover the same distance share a line, so that a round's other news stays in sight."""
    movers: dict[int, list[str]] = {}
    for event in step.events:
        match event.rule, event.fact:
            case "advance", e.VehicleChanged(vehicle=id, before=int(before), after=int(after)):
                movers.setdefault(after - before, []).append(names.vehicle(id))
    text = _("{metres} m further on: {names}")
    return [text.format(metres=metres, names=", ".join(group)) for metres, group in movers.items()]


def rule_behind(event: e.Event, ruleset: Ruleset) -> Rule:
    is_own_check = event.rule == "critical_check" and ruleset.options.critical_check != CRITICAL_CHECK
    return rule_of(ruleset, "own_check" if is_own_check else event.rule)


def starts_a_hit(shot: Shot, event: e.Event) -> bool:
    """Whether this is the first event of one of a shot's hits."""
    if event.depth:
        return False
    if not isinstance(shot, Hit):
        return event.rule == "to_hit"
    return isinstance(event.fact, e.LocationHit) if shot.target else event.rule == "damage"


def _headings(step: Step, names: Names) -> Iterator[str]:
    """For each event, which hit of a burst or which vehicle of several it opens, if any."""
    action, hits = step.action, 0
    for event in step.events:
        fact = event.fact
        if isinstance(action, Shot) and action.hits > 1 and starts_a_hit(action, event):
            hits += 1
            yield _("hit {number} of {hits}").format(number=hits, hits=action.hits)
        elif isinstance(action, Collide | Blast) and isinstance(fact, e.LocationHit) and not event.depth:
            yield names.vehicle(fact.vehicle)
        else:
            yield ""


def opens_a_round(step: Step) -> bool:
    return isinstance(step.action, NextRound | NextTurn) and step.state.round > step.prior.round
