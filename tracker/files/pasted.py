"""Table rows as they are typed, or pasted from a spreadsheet."""

import re
from collections.abc import Mapping

from tracker.files.disk import check_size
from tracker.model import limits
from tracker.model.dice import Dice, read_face
from tracker.model.refusal import Problem, Refused, excerpt, refuse_any, unknown
from tracker.model.tables import Row
from tracker.text.language import _, folded

_RANGE = re.compile(r"([0-9]{1,4})(?:\s*(?:[-‐‑–—−]|\.\.|to|à)\s*([0-9]{1,4}))?")
_RANGE_THEN_NAME = re.compile(rf"({_RANGE.pattern})\s*[\s,:]\s*(?P<name>\D.*)")
_NOTHING = ("", "-", "–", "—", "nothing", "none", "empty", "rien", "vide", "aucun")


def parse_range(text: str, dice: Dice) -> tuple[int, int]:
    match = _RANGE.fullmatch(text.strip())
    if not match:
        raise Refused("“{value}” is not a range. Try 7, 01-50 or 96-00.", value=excerpt(text))
    low = read_face(match[1], dice)
    high = read_face(match[2], dice) if match[2] else low
    if low > high:
        raise Refused("The range {rolls} runs backwards.", rolls=text.strip())
    return low, high


def parse_rows(text: str, dice: Dice, targets: Mapping[str, str]) -> list[Row]:
    """`targets` gives the name of each id. A row with no name is left empty."""
    check_size(len(text), limits.DESIGN_BYTES)
    named: dict[str, list[str]] = {folded(id): [id] for id in targets}
    for name in set(targets.values()):
        named[folded(name)] = [id for id, each in targets.items() if folded(each) == folded(name)]
    rows: list[Row] = []
    found: list[Problem] = []
    for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        rolls, name = _split(line)
        names_a_part = any(folded(cell.strip()) in named for cell in re.split(r"[\t;]", line))
        if not rolls and (not name or not (rows or found or names_a_part)):
            continue  # a blank line, or a title or headings above the rows
        try:
            rows.append(Row(*parse_range(rolls or name, dice), _target(name, named, targets)))
        except Refused as refusal:
            found += refusal.at(_("line {number}").format(number=number)).problems
    refuse_any(found)
    if not rows:
        raise Refused("No range was found in what was pasted. Try 7, 01-50 or 96-00.")
    return rows


def _split(line: str) -> tuple[str, str]:
    """The range and the name on a line."""
    cells = [cell for each in re.split(r"[\t;]", line) if (cell := " ".join(each.strip(' "').split()))]
    if len(cells) == 1 and not _RANGE.fullmatch(cells[0]) and (match := _RANGE_THEN_NAME.fullmatch(cells[0])):
        return match[1], match["name"].strip('"')
    if len(cells) > 2 and cells[0].isdecimal() and cells[1].isdecimal():
        return f"{cells[0]}-{cells[1]}", cells[2]
    if len(cells) > 2 and not cells[0][0].isdecimal() and cells[1].isdecimal() and cells[2].isdecimal():
        return f"{cells[1]}-{cells[2]}", cells[0]
    first, second = (*cells, "", "")[:2]
    if _RANGE.fullmatch(second) and not _RANGE.fullmatch(first):
        return second, first
    is_range = _RANGE.fullmatch(first) or re.match(r"[0-9]+[-/.]", first)
    return (first, second) if is_range else ("", first)


def _target(name: str, named: dict[str, list[str]], targets: Mapping[str, str]) -> str | None:
    ids = named.get(folded(name), [])
    if len(ids) > 1:
        raise Refused("The name “{name}” is used twice.", name=name)
    if not ids and folded(name) not in _NOTHING:
        refuse_any([unknown(name, targets.values())])
    return ids[0] if ids else None
