"""Files that are given with no command, as a double click or Open with gives them."""

import argparse
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from tracker.model.refusal import Refused


def split_files(arguments: Sequence[str], commands: Collection[str]) -> tuple[list[Path], list[str]]:
    """The files, and the other arguments. A mere word is left to be refused as a mistyped command."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    for option in ("--db", "--phones"):
        parser.add_argument(option, nargs="?")
    parser.add_argument("files", nargs="*")
    names = parser.parse_known_args(arguments)[0].files
    if not names or names[0] in commands or not (Path(names[0]).suffix or Path(names[0]).is_file()):
        return [], list(arguments)
    others = list(arguments)
    for name in names:
        others.remove(name)
    return [Path(name) for name in names], others


def campaign_among(files: Sequence[Path], db: Path | None) -> Path | None:
    campaigns = [*filter(_is_campaign, files), *([db] if db else [])]
    if len(campaigns) > 1:
        raise Refused("A window opens one campaign. Give only one.")
    return campaigns[0] if campaigns else None


def _is_campaign(path: Path) -> bool:
    """By its suffix too, so that a missing or damaged one is offered its backups."""
    with suppress(OSError), path.open("rb") as file:
        if file.read(15) == b"SQLite format 3":
            return True
    return path.suffix.lower() == ".sqlite"
