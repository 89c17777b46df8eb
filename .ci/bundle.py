"""Builds dist/vehicle-tracker/, a folder that runs without Python."""

import os
import sys
from pathlib import Path

import PyInstaller.__main__
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

ROOT = Path(__file__).resolve().parent.parent


def draw_icon(path):
    image = QImage(256, 256, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer("resources/icons/tracker.svg").render(painter)
    path.parent.mkdir(exist_ok=True)
    if not image.save(str(path)):
        sys.exit(f"Could not write {path}")


os.chdir(ROOT)
draw_icon(Path("build", "tracker.icns" if sys.platform == "darwin" else "tracker.ico"))
PyInstaller.__main__.run([".ci/bundle.spec", "--noconfirm"])
