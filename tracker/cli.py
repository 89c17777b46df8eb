"""The commands. Each imports what it needs when it runs: only the window and PDF output load Qt."""

import argparse
import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from importlib import import_module
from pathlib import Path

from tracker.model.refusal import N_, Refused
from tracker.paths import default_campaign
from tracker.text.language import (
    LANGUAGES,
    _,
    explain,
    percent,
    sampled_percent,
    set_language,
    system_language,
)

_FORMATS = ("text", "md", "html", "csv", "pdf", "state", "script")
_BEFORE_QT = (
    "campaign.campaign",
    "play.pending",
    "drawing.schematic",
    "odds.worker",
    "text.story",
    "text.rulebook",
)
_ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    if argv == ["--odds-worker"]:
        from tracker.odds import worker

        return worker.main()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    early = argparse.ArgumentParser(prog="vehicle-tracker", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES)
    chosen, rest = early.parse_known_args(argv)
    set_language(chosen.lang or system_language())
    args = _parser().parse_args(rest, argparse.Namespace(db=None, lang=chosen.lang))
    try:
        status: int = args.run(args)
        if sys.stdout:  # a windowed build has none
            sys.stdout.flush()
    except Refused as refusal:
        print(explain(refusal), file=sys.stderr)
        return 2
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again at exit
        return 1
    except KeyboardInterrupt:
        return 130
    return status


def _parser() -> argparse.ArgumentParser:
    vars(argparse)["_"] = _  # its own messages have no other way into our catalogue
    common = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    common.add_argument("--lang", choices=LANGUAGES, help=_("the language; by default, the system’s"))
    campaign = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS, parents=[common])
    campaign.add_argument("--db", type=Path, metavar="FILE", help=_("the campaign file"))
    seeded = argparse.ArgumentParser(add_help=False)
    seeded.add_argument("--json", action="store_true", help=_("print JSON instead of words"))
    seeded.add_argument("--seed", type=int, metavar="N", help=_("roll the same dice each time"))

    ruled = argparse.ArgumentParser(add_help=False)
    ruled.add_argument(
        "--ruleset", type=Path, metavar="FILE", help=_("a ruleset file, in place of the default")
    )

    about = _("With no command, opens the window.")
    parser = argparse.ArgumentParser(
        "vehicle-tracker", description=about, parents=[campaign], allow_abbrev=False
    )
    parser.set_defaults(run=_window)
    commands = parser.add_subparsers()

    def command(
        name: str, run: object, help: str, *parents: argparse.ArgumentParser
    ) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=help, description=help, parents=parents, allow_abbrev=False)
        added.set_defaults(run=run)
        return added

    play = command("play", _play, _("play scripts; with --db, save each as a combat"), campaign, seeded)
    play.add_argument("scripts", nargs="+", type=Path, metavar="SCRIPT")

    log = command("log", _log, _("list the saved combats, or write one"), campaign)
    log.add_argument("id", nargs="?", metavar="ID", help=_("a combat’s number, or “last”"))
    log.add_argument("--format", choices=_FORMATS, help=_("by default, what the file’s name says, or text"))
    log.add_argument("-o", dest="output", type=Path, metavar="FILE", help=_("the file to write"))

    odds = command("odds", _odds, _("the odds of one hit on a fresh vehicle"), common, seeded, ruled)
    odds.add_argument("design", type=Path, metavar="DESIGN")
    odds.add_argument("--damage", required=True, metavar="CODE", help=_("a dice code, such as 3D+5"))
    odds.add_argument(
        "--chance", type=int, default=50, metavar="N", help=_("the attack’s chance, 50 by default")
    )
    odds.add_argument("--location", metavar="ID", help=_("aim at this location"))

    sheet = command("sheet", _sheet, _("write a record sheet as a PDF"), common, ruled)
    sheet.add_argument("design", type=Path, metavar="DESIGN")
    sheet.add_argument(
        "-o", dest="output", type=Path, required=True, metavar="FILE", help=_("the file to write")
    )
    sheet.add_argument("--paper", choices=("a4", "letter"), type=str.lower, default="a4")
    return parser


def _window(args: argparse.Namespace) -> int:
    from tracker.ui.app.display import missing_display

    if advice := missing_display():
        print(advice, file=sys.stderr)
        return 1
    gc.disable()  # start-up makes many objects and no garbage; the window turns it back on
    # PySide inspects every module imported after it, so what needs no Qt is quicker to import first.
    for module in ("sqlalchemy.dialects.sqlite", "platformdirs", *(f"tracker.{each}" for each in _BEFORE_QT)):
        import_module(module)
    from tracker.ui.app.application import run

    return run(args.db, args.lang)


def _play(args: argparse.Namespace) -> int:
    """A bad script is reported, and the others are still played."""
    from tracker.files.script import play_file
    from tracker.reports.combat_log import CombatLog
    from tracker.reports.export import as_state
    from tracker.reports.plain import as_text

    status = 0
    for path in args.scripts:
        try:
            played = play_file(path, args.seed)
        except Refused as refusal:
            print(explain(refusal), file=sys.stderr)
            status = 2
            continue
        if args.db:
            from tracker.campaign.campaign import Campaign

            with closing(Campaign(args.db)) as campaign:
                campaign.save_played(played)
        sys.stdout.writelines((as_state if args.json else as_text)(CombatLog(played.name, played.steps)))
    return status


def _log(args: argparse.Namespace) -> int:
    from tracker.campaign.backups import guard
    from tracker.campaign.campaign import Campaign
    from tracker.reports.combat_log import CombatLog
    from tracker.reports.export import WRITERS, export
    from tracker.reports.listing import listing

    path = args.db or default_campaign()
    with closing(Campaign(path, create=False)) as campaign:
        rows = campaign.combats()
        if args.id is None:
            if args.output or args.format not in (None, "text"):
                raise Refused("Say which combat to write: its number, or “last”.")
            sys.stdout.writelines(listing(rows))
            return 0
        row = next((each for each in rows if args.id.lower() in (str(each.id), "last")), None)
        if row is None:
            raise Refused("There is no combat {id}.", id=args.id).at(file=str(path))
        log = CombatLog(row.name, campaign.combat(row.id).steps)
    suffix = args.output.suffix[1:].lower() if args.output else ""
    format = args.format or (suffix if suffix in _FORMATS else "text")
    if args.output:
        guard(path, args.output)
        export(log, format, args.output)
    elif format == "pdf":
        raise Refused("A PDF needs a file: add -o FILE.pdf.")
    else:
        if isinstance(sys.stdout, io.TextIOWrapper) and format == "csv":
            sys.stdout.reconfigure(newline="")
        sys.stdout.writelines(WRITERS[format](log))
    return 0


def _odds(args: argparse.Namespace) -> int:
    from tracker import hit_odds
    from tracker.text.language import labelled

    odds = hit_odds(
        args.design,
        args.damage,
        chance=args.chance,
        location=args.location,
        seed=args.seed,
        ruleset=args.ruleset,
    )
    if args.json:
        print(json.dumps(odds))
        return 0
    for key, label in (("penetrates", _("penetrates")), ("critical", _("critical"))):
        print(labelled(label, percent(odds[key], 1)))
    for key, label in (
        ("explosion", _("explosion")),
        ("crew_hit", _("crew hit")),
        ("immobilised", _("immobilised")),
    ):
        print(labelled(label, sampled_percent(odds[key], 1)))
    print(_("≈ is sampled, from {count} hits.").format(count=odds["samples"]))
    return 0


def _sheet(args: argparse.Namespace) -> int:
    from tracker.files.design_file import read_design
    from tracker.files.ruleset_file import default_ruleset, read_ruleset
    from tracker.model.combatants import unscathed

    design = read_design(args.design)
    ruleset = read_ruleset(args.ruleset) if args.ruleset else default_ruleset()
    if args.output.exists() and any(map(args.output.samefile, filter(None, (args.design, args.ruleset)))):
        raise Refused("That is one of the files that were read. Choose another name.").at(
            file=str(args.output)
        )
    from tracker.drawing.sheet import write_sheet

    write_sheet(unscathed(design), ruleset, args.output, args.paper)
    return 0
