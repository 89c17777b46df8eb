"""What the window's menus ask of the program around it."""

from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QSettings


class Host(Protocol):
    settings: QSettings

    def open(self, path: Path, *, create: bool = True) -> None: ...

    def restore(self, path: Path, backup: Path) -> None: ...

    def recent(self) -> list[Path]: ...

    def preference(self, key: str) -> str: ...

    def prefer(self, key: str, value: str) -> None: ...
