"""Prints each dependency, pinned to the lowest version that is declared for it."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
for requirement in (*project["dependencies"], *project["optional-dependencies"]["dev"]):
    print(requirement.split(",")[0].replace(">=", "=="))
