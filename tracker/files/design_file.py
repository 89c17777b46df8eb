"""Design files."""

from pathlib import Path

from msgspec import ValidationError, convert, to_builtins
from msgspec.structs import replace

from tracker.files.disk import about, check_size, replacing
from tracker.files.document import as_text, read_json, unwrap, wrap
from tracker.files.validation import MOST_PROBLEMS, type_problems
from tracker.model import limits
from tracker.model.design import Design
from tracker.model.design_check import design_problems
from tracker.model.refusal import Problem, refuse_any


def _with_meaning(found: list[Problem], design: Design) -> list[Problem]:
    """Adds the mistakes of meaning to those of shape, one problem a place."""
    told = {each.place for each in found}
    if len(design.locations) <= limits.LOCATIONS and len(design.equipment) <= limits.ITEMS:
        found += [each for each in design_problems(design) if each.place not in told or not each.place]
    return found[:MOST_PROBLEMS]


def all_problems(draft: Design) -> list[Problem]:
    return _with_meaning(type_problems(to_builtins(draft), Design), draft)


def parse_design(raw: object) -> Design:
    body = unwrap(raw, "design")
    found = type_problems(body, Design)
    try:
        design = convert(body, Design)
    except (ValidationError, UnicodeError):
        refuse_any(found)
        raise
    refuse_any(_with_meaning(found, design))
    return design


def read_design(path: Path) -> Design:
    with about(path):
        design = parse_design(read_json(path, limits.DESIGN_BYTES))
    return design if design.name else replace(design, name=path.stem[: limits.NAME])


def write_design(design: Design, path: Path) -> None:
    refuse_any(all_problems(design))
    data = as_text(wrap(to_builtins(design), "design")).encode()
    with replacing(path) as scratch:
        check_size(len(data), limits.DESIGN_BYTES)
        scratch.write_bytes(data)
