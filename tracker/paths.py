"""Where the program's own files and the user's data are."""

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
