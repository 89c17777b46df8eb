"""A combat as text, as Markdown and as CSV."""

import re
from collections.abc import Iterator

from tracker.files.cells import csv_lines
from tracker.model import facts as e
from tracker.model.answers import Answer
from tracker.model.facts import subjects_of
from tracker.reports.combat_log import CombatLog
from tracker.reports.tally import Tally
from tracker.text import terms
from tracker.text.fact_words import event_text
from tracker.text.language import _
from tracker.text.names import Names, die_face
from tracker.text.rulebook import source_of
from tracker.text.story import headline, title
from tracker.text.trail import TrailLine, opens_a_round, rule_behind, trail

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_MARKUP = re.compile(r"([\\`*_\[\]<>|#~&!$]|^[-+=]|(?<=\d)[.)](?= |$)|(?<=\w):(?=//)|@)")


def one_line(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def die_text(answer: Answer) -> str:
    return (
        die_face(answer) if answer.value is None else f"{die_face(answer)}, {_(terms.ORIGINS[answer.origin])}"
    )


def line_text(line: TrailLine) -> str:
    return one_line(f"[{die_text(line.answer)}] {line.text}" if line.answer else line.text)


def as_text(log: CombatLog) -> Iterator[str]:
    yield f"{one_line(log.name)}\n"
    for number, step in log.numbered():
        if opens_a_round(step):
            yield f"\n== {title(step)} ==\n"
        else:
            yield f"\n{number}. {one_line(headline(step))}\n"
        for line in trail(step)[opens_a_round(step) :]:
            yield f"    {'  ' * line.depth}{line_text(line)}\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\1", one_line(text).strip())


def as_markdown(log: CombatLog) -> Iterator[str]:
    tally = Tally(log.steps)
    headings, *rows = tally.table()
    yield f"# {_escaped(log.name)}\n\n| {' | '.join(headings)} |\n|---|--:|--:|--:|\n"
    yield from (f"| {' | '.join(map(_escaped, row))} |\n" for row in rows)
    yield f"\n{_escaped(tally.longest_chain())}\n"
    for number, step in log.numbered():
        if opens_a_round(step):
            yield f"\n## {title(step)}\n\n"
        else:
            yield f"\n**{number}\\. {_escaped(headline(step))}**\n\n"
        for line in trail(step)[opens_a_round(step) :]:
            die = f"`{die_text(line.answer)}` " if line.answer else ""
            yield f"{'  ' * line.depth}- {die}{_escaped(line.text)}\n"


def _subjects(fact: e.AnyFact, names: Names) -> list[str]:
    """The vehicle, location, item and person that a fact is about."""
    ids = {ref.kind: ref.id for ref in subjects_of(fact)}
    vehicle, who = ids.get("vehicle"), ids.get("person")
    location = getattr(fact, "location", None)
    item = fact.weapon if isinstance(fact, e.Fired) else getattr(fact, "item", None)
    return [
        names.vehicle(vehicle) if vehicle else "",
        names.location(vehicle, location) if vehicle and location else "",
        names.item(vehicle, item) if vehicle and item else "",
        names.person(who) if who else "",
    ]


def _event_rows(log: CombatLog) -> Iterator[list[str | int | None]]:
    yield [
        *(
            _("Number"),
            _("Round"),
            _("Action"),
            _("Depth"),
            _("Vehicle"),
            _("Location"),
            _("Item"),
            _("Person"),
        ),
        *(_("Event"), _("Dice"), _("Armour lost"), _("Structure lost"), _("Rule")),
    ]
    for number, step in log.numbered():
        names, action = Names(step.state, step.prior), title(step)
        for event in step.events:
            fact = event.fact
            lost: list[int | None] = [None, None]
            if isinstance(fact, e.Struck):
                lost = [before - after for before, after in (fact.armour, fact.structure)]
            text, dice = event_text(event, names)[0], " / ".join(map(die_text, event.answers))
            subjects = _subjects(fact, names)
            yield [
                number,
                step.state.round,
                action,
                event.depth,
                *subjects,
                text,
                dice,
                *lost,
                source_of(rule_behind(event, names.ruleset)),
            ]


def as_csv(log: CombatLog) -> Iterator[str]:
    return csv_lines(_event_rows(log))
