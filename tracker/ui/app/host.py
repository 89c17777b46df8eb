"""What the window's menus ask of the program around it."""

from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QSettings


class Host(Protocol):
    settings: QSettings

    def open(self, path: Path, *, create: bool = True, anyway: bool = False) -> None: ...

    def keep_own_version(self, target: Path | None = None) -> None: ...

    def open_other_version(self) -> None: ...

    def restore(self, path: Path, backup: Path) -> None: ...

    def recent(self) -> list[Path]: ...

    def preference(self, key: str) -> str: ...

    def prefer(self, key: str, value: str) -> None: ...
