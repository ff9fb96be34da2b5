"""An ivory die, for the map and for the tracker."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QTransform

from indelible.render.fonts import SERIF, font
from indelible.world.style_file import TABLE

IVORY, SHADED, DARK, LAST_WEEK = TABLE.die.face, TABLE.die.shade, TABLE.die.marks, TABLE.die.last_week

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def paint_die(painter: QPainter, rect: QRectF, value: int) -> None:
    """Paints a die in the largest square in the middle of `rect`. One to six are pips, and the rest numerals."""
    side = min(rect.width(), rect.height())
    if side <= 0:
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(rect.center())
    painter.scale(side / 100, side / 100)
    body = QRectF(-48, -48, 96, 96)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(SHADED))
    painter.drawRoundedRect(body, 19, 19)
    painter.setBrush(QColor(IVORY))
    painter.drawRoundedRect(body.adjusted(0, 0, -4, -7), 19, 19)
    painter.setPen(QPen(QColor(DARK), 4))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(body, 19, 19)
    painter.translate(-0.5, -1.5)
    painter.fillPath(_face(value), QColor(LAST_WEEK if value == 1 else DARK))
    painter.restore()


def _face(value: int) -> QPainterPath:
    """The pips or the numeral, on a die that is 100 units wide and centred on the origin."""
    face = QPainterPath()
    if value in _PIPS:
        radius = 12 if value == 1 else 8.5
        for x, y in _PIPS[value]:
            face.addEllipse(QPointF(x * 22, y * 22), radius, radius)
        return face
    face.setFillRule(Qt.FillRule.WindingFill)
    figures = font(SERIF, 92)
    figures.setVariableAxis(QFont.Tag("wght"), 700)
    figures.setFeature(QFont.Tag("lnum"), 1)
    face.addText(0, 0, figures, str(value))
    ink = face.boundingRect()
    fit = min(1.0, 68 / max(ink.width(), 1))
    return QTransform.fromScale(fit, fit).map(face.translated(-ink.center()))
