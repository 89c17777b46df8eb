"""Builds the .mo files into every wheel and editable install."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Translations(BuildHookInterface):
    def initialize(self, version, build_data):
        runpy.run_path(str(Path(self.root, ".ci", "messages.py")))["compile_all"]()
