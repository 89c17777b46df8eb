"""The canvas over a QPainter: a widget, an image, a PDF or a printer."""

from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen

from tracker.drawing.canvas import GLYPH, Align, Font, Ink, Outline, Strokes
from tracker.model.rect import Point, Rect

_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}


@lru_cache(maxsize=256)
def _font(type: Font) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, round(type.size)))
    font.setBold(type.bold)
    font.setStrikeOut(type.struck)
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


@lru_cache(maxsize=8192)
def _width(text: str, type: Font) -> float:
    return QFontMetricsF(_font(type)).horizontalAdvance(text)


@lru_cache(maxsize=256)
def _pen(colour: str | None, width: float = 1, dashed: bool = False) -> QPen:
    if colour is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(QColor(colour))
    pen.setWidthF(width)
    pen.setStyle(Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
    return pen


@lru_cache(maxsize=256)
def _colour(colour: str | None) -> QColor:
    return QColor(colour or "transparent")


@lru_cache(maxsize=1024)
def _path(outline: Outline) -> QPainterPath:
    path = QPainterPath(QPointF(*outline[0][0]))
    for start, one, other, end in outline:
        path.lineTo(*start)
        path.cubicTo(*one, *other, *end)
    path.closeSubpath()
    return path


@lru_cache(maxsize=64)
def _strokes(strokes: Strokes) -> QPainterPath:
    path = QPainterPath()
    for first, *rest in strokes:
        path.moveTo(*first)
        for point in rest:
            path.lineTo(*point)
    return path


@lru_cache(maxsize=64)
def _round_pen(colour: str) -> QPen:
    pen = QPen(_pen(colour, 1.7))
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    return pen


@lru_cache(maxsize=64)
def _image(data: bytes, width: int = 0) -> QImage:
    from tracker.drawing.pictures import decoded

    return (
        _image(data).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        if width
        else decoded(data)
    )


class QtCanvas:
    """Without a painter it can only measure."""

    def __init__(self, painter: QPainter | None = None) -> None:
        if painter:
            self.painter = painter
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def shape(
        self, outline: Outline, fill: Ink, stroke: Ink = None, width: float = 1, hatched: bool = False
    ) -> None:
        path = _path(outline)
        self.painter.setPen(_pen(stroke, width))
        self.painter.setBrush(_colour(fill))
        self.painter.drawPath(path)
        if hatched and stroke:
            from PySide6.QtGui import QBrush  # slow to load, and not needed until something is destroyed

            ink = QColor(stroke)
            ink.setAlpha(50)
            self.painter.fillPath(path, QBrush(ink, Qt.BrushStyle.BDiagPattern))

    def box(self, rect: Rect, radius: float, fill: str | None, stroke: str | None = None) -> None:
        self.painter.setPen(_pen(stroke))
        self.painter.setBrush(_colour(fill))
        self.painter.drawRoundedRect(QRectF(*rect), radius, radius)

    def line(self, points: Iterable[Point], colour: str, width: float = 1, dashed: bool = False) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.drawPolyline([QPointF(*point) for point in points])

    def glyph(self, strokes: Strokes, centre: Point, size: float, colour: str) -> None:
        self.painter.save()
        self.painter.translate(centre[0] - size / 2, centre[1] - size / 2)
        self.painter.scale(size / GLYPH, size / GLYPH)
        self.painter.strokePath(_strokes(strokes), _round_pen(colour))
        self.painter.restore()

    def text(self, x: float, y: float, text: str, type: Font, colour: str, align: Align = "left") -> None:
        self.painter.setFont(_font(type))
        self.painter.setPen(_pen(colour))
        self.painter.drawText(QPointF(x - _SHIFT[align] * _width(text, type), y + type.size * 0.36), text)

    def image(self, data: bytes, rect: Rect) -> None:
        image = _image(data)
        if scale := min(rect.width / max(1, image.width()), rect.height / max(1, image.height())):
            (x, y), width, height = rect.centre, image.width() * scale, image.height() * scale
            # Qt's own smoothing reads only four pixels for each, which makes a thumbnail grainy.
            shown = _image(data, round(3 * width)) if scale < 1 / 3 else image
            self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            self.painter.drawImage(QRectF(x - width / 2, y - height / 2, width, height), shown)

    def width(self, text: str, type: Font) -> float:
        return _width(text, type)
