"""The panel that holds a poster's title, and lies across the head of its frame."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from indelible.export.layout.frame import STYLES, paint_flourish
from indelible.export.layout.paragraph import Paragraph
from indelible.render.brush import saved
from indelible.world.marks import Kind
from indelible.world.scene import Scene

# In hundredths of the picture's width: the room round the words, the rule between them, and the ribbon's ends.
_SIDES, _ABOVE, _BELOW, _RULE, _TAIL = 4.2, 0.7, 1.1, 0.7, 5.0


class Cartouche(NamedTuple):
    title: Paragraph
    byline: Paragraph
    unit: float

    @classmethod
    def of(cls, title: str, byline: str, kind: Kind, unit: float) -> "Cartouche":
        style, measure = STYLES[kind], 72 * unit
        by = Paragraph.fitted(
            byline, 1.2 * unit, measure, italic=style.face == "serif", align="centre", face=style.face
        )
        return cls(style.title(title, 3.6 * unit, measure), by, unit)

    @property
    def height(self) -> float:
        return self.title.height + self.byline.height + (_ABOVE + _RULE + _BELOW) * self.unit

    def paint(self, painter: QPainter, middle: float, top: float, scene: Scene) -> None:
        unit, palette, title = self.unit, scene.palette, self.title
        ink, soft = (QColor(palette.ink(name)) for name in ("ink", STYLES[scene.kind].accent))
        half = max(title.width, self.byline.width, 16 * unit) / 2 + _SIDES * unit
        panel = QRectF(middle - half, top, 2 * half, self.height)
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(palette.background))
            for side in (-1, 1) if scene.kind != "stars" else ():
                _paint_tail(painter, panel, side, unit, QPen(ink, 0.09 * unit, j=Qt.PenJoinStyle.MiterJoin))
            for inset, width, colour in (0, 0.15, ink), (0.42, 0.05, soft):
                painter.setPen(QPen(colour, width * unit, j=Qt.PenJoinStyle.MiterJoin))
                painter.drawPath(_notched(panel, 1.1 * unit, inset * unit))
        y = top + _ABOVE * unit
        title.paint(painter, middle - title.measure / 2, y, ink)
        y += title.height
        paint_flourish(painter, QPointF(middle, y + 0.2 * _RULE * unit), 0.6 * half, 0.24 * unit, soft, scene.kind)
        self.byline.paint(painter, middle - self.byline.measure / 2, y + _RULE * unit, soft)


def _notched(panel: QRectF, notch: float, inset: float) -> QPainterPath:
    """The panel's outline, or a line inside it, with a quarter circle out of each corner."""
    shape, corners = QPainterPath(), QPainterPath()
    shape.addRect(panel.adjusted(inset, inset, -inset, -inset))
    for corner in panel.topLeft(), panel.topRight(), panel.bottomLeft(), panel.bottomRight():
        corners.addEllipse(corner, notch + inset, notch + inset)
    return shape.subtracted(corners)


def _paint_tail(painter: QPainter, panel: QRectF, side: int, unit: float, pen: QPen) -> None:
    """The forked end of a ribbon, which is shaded where it passes behind the panel."""
    root, half = QPointF(panel.center().x() + side * panel.width() / 2, panel.center().y() - 0.7 * unit), 1.3 * unit

    def at(out: float, down: float) -> QPointF:
        return root + QPointF(side * out * _TAIL * unit, down * half)

    tail = QPainterPath(at(0, -1))
    tail.cubicTo(at(0.35, -1.45), at(0.65, -0.6), at(1, -1))
    tail.lineTo(at(0.76, 0.08))
    tail.lineTo(at(1, 1))
    tail.cubicTo(at(0.65, 1.4), at(0.35, 0.55), at(0, 1))
    painter.setPen(pen)
    painter.drawPath(tail)
    painter.setPen(QPen(pen.color(), pen.widthF() / 2))
    for number in range(8):
        down, reach = number / 4 - 0.85, (0.3, 0.18)[number % 2]
        painter.drawLine(at(0, down), at(reach, down - 0.5 * reach))
