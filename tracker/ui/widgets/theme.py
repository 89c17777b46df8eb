"""The theme, the text size and whether things move."""

from string import Template

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QApplication

from tracker.drawing.palette import DARK, LIGHT, blend
from tracker.paths import shipped

THEMES = {"dark": DARK, "light": LIGHT}
TEXT_SIZES = (90, 100, 115, 130)

palette = DARK
zoom = 1.0
animated = True


def px(size: float) -> int:
    return round(size * zoom)


def _faint() -> str:
    return blend(palette.dim, palette.panel, 0.4)


def apply(app: QApplication, name: str, text_size: int, animation: bool) -> None:
    global palette, zoom, animated
    palette, zoom, animated = THEMES[name], text_size / 100, animation
    # A palette over Fusion: Qt's own colour schemes do nothing under X.
    colours, role = QPalette(QColor(palette.card), QColor(palette.panel)), QPalette.ColorRole
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.HighlightedText, role.ToolTipText), palette.text),
        ((role.Base, role.AlternateBase, role.ToolTipBase), palette.card),
        ((role.PlaceholderText,), palette.dim),
        ((role.Highlight,), palette.selected),
        ((role.Link, role.Accent), palette.accent),
    ):
        for each in roles:
            colours.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        colours.setColor(QPalette.ColorGroup.Disabled, each, QColor(_faint()))
    app.setPalette(colours)
    font = app.font()
    font.setPixelSize(px(13))
    app.setFont(font)


def style_sheet() -> str:
    resources = shipped("resources")
    sizes = {"small": 12, "strong": 14, "title": 21, "figure": 18, "score": 26}
    values = {"faint": _faint()} | {rank: str(px(size)) for rank, size in sizes.items()}
    sheet = Template((resources / "window.qss").read_text("utf-8"))
    return sheet.substitute(palette._asdict(), icons=(resources / "icons").as_posix(), **values)
