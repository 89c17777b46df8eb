"""Draws an SVG as a Windows icon: icon.py SOURCE.svg TARGET.ico"""

import sys

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

source, target = sys.argv[1:]
image = QImage(256, 256, QImage.Format.Format_ARGB32)
image.fill(0)
with QPainter(image) as painter:
    QSvgRenderer(source).render(painter)
if not image.save(target):
    sys.exit(f"Could not write {target}")
