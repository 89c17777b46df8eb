"""The command line, and the way into the window."""

import argparse
import sys
from collections.abc import Sequence

from tracker.cli.arguments import make_parser
from tracker.cli.opening import split_files
from tracker.cli.output import Output, tell
from tracker.model.refusal import Refused
from tracker.text.language import LANGUAGES, explain, set_language, system_language


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    if argv == ["--odds-worker"]:
        from tracker.odds import worker

        return worker.main()
    if argv[:1] == ["--workbook-worker"]:
        from tracker.files.spreadsheets import workbooks

        return workbooks.main(*argv[1:])
    output = Output()
    early = argparse.ArgumentParser(prog="vehicle-tracker", add_help=False, allow_abbrev=False)
    early.add_argument("--lang", choices=LANGUAGES)
    chosen, rest = early.parse_known_args(argv)
    set_language(chosen.lang or system_language())
    try:
        parser, commands = make_parser()
        files, rest = split_files(rest, commands)
        args = parser.parse_args(rest, argparse.Namespace(db=None, lang=chosen.lang, files=files))
        status: int = args.run(args, output)
    except Refused as refusal:
        tell(explain(refusal))
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        output.flush()
    return status or int(output.has_failed)
