"""Where the program's own files and the user's data are."""

import sys
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def shipped(folder: str) -> Path:
    """`resources` or `migrations`: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / folder
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def data_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("vehicle-tracker", appauthor=False)


def default_campaign() -> Path:
    return data_folder() / "campaign.sqlite"


def package_folder() -> str:
    """Where a worker starts, so that it finds the same program."""
    return str(Path(__file__).parents[1])


def own_command(*arguments: str) -> list[str]:
    """The command line that starts this program again, as a worker."""
    return [sys.executable, *([] if getattr(sys, "frozen", False) else ["-m", "tracker"]), *arguments]
