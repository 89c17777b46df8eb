"""Builds dist/vehicle-tracker/, a folder that runs without Python."""

import os
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parent.parent
os.chdir(ROOT)
PyInstaller.__main__.run(
    [
        "tracker/__main__.py",
        *("--name", "vehicle-tracker", "--noconfirm", "--specpath", "build", "--paths", "."),
        *("--copy-metadata", "vehicle-tracker", "--hide-console", "hide-early"),
        # Only the migrations import these, and they are read as files.
        *("--hidden-import", "alembic.op", "--hidden-import", "alembic.context"),
        *(f"--add-data={ROOT / folder}:tracker/{folder}" for folder in ("resources", "migrations")),
        *(f"--exclude-module={name}" for name in ("babel", "mypy", "pytest", "tkinter", "pygments")),
    ]
)
