"""A report as text and as Markdown."""

import re
from collections.abc import Iterator

from tracker.reports.report import Entry, Report

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
# Only what Markdown would read as markup where it stands.
_MARKUP = re.compile(
    r"""[`*\[|] | \\(?=\W|$) | (?<!\w)_ | _(?!\w) | <(?=[A-Za-z/!?]) | &(?=\#?\w+;) | (?<=\w):(?=//)
    | [~$](?=.*[~$]) | ^[-+>=\#] | \#$""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^([0-9]+)([.)](?: |$))")


def one_line(text: str) -> str:
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def _headline(entry: Entry) -> str:
    number = "" if entry.number is None else f"{entry.number}. "
    joint = " " if entry.title.endswith(".") else " — "
    return number + joint.join(filter(None, (entry.title, entry.sentence)))


def as_text(report: Report) -> Iterator[str]:
    yield from (f"{one_line(line)}\n" for line in (report.title, report.subtitle, report.warning) if line)
    for entry in report.entries:
        yield f"\n== {entry.title} ==\n" if entry.is_round else f"\n{one_line(_headline(entry))}\n"
        for detail in entry.details:
            die = f"[{detail.die}] " if detail.die else ""
            yield f"    {'  ' * detail.depth}{die}{one_line(detail.text)}\n"


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line(text).strip()))


def as_markdown(report: Report) -> Iterator[str]:
    summary = report.summarise()
    headings, *rows = summary.table
    yield f"# {_escaped(report.title)}\n\n{_escaped(report.subtitle)}\n\n"
    if report.warning:
        yield f"> {report.warning}\n\n"
    yield f"| {' | '.join(headings)} |\n|{'---|' * len(headings)}\n"
    yield from (f"| {' | '.join(map(_escaped, row))} |\n" for row in rows)
    yield from (f"\n{_escaped(remark)}\n" for remark in summary.remarks)
    for entry in report.entries:
        if entry.is_round:
            yield f"\n## {entry.title}\n"
        else:
            number = "" if entry.number is None else f"{entry.number}. "
            yield f"\n**{number}{_escaped(entry.title)}** {_escaped(entry.sentence)}".rstrip() + "\n"
        if entry.details:
            yield "\n"
        for detail in entry.details:
            die = f"`{detail.die}` " if detail.die else ""
            yield f"{'  ' * detail.depth}- {die}{_escaped(detail.text)}\n"
