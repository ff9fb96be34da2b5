"""A surveyor's border round the map, with the letters and numbers of its grid."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.export.layout.grid import Grid
from indelible.export.layout.paragraph import Paragraph
from indelible.render.brush import rect
from indelible.world.stroke import Box

# Shares of the border's depth: the chequered rule, and the height of the letters.
_CHEQUER, _LETTERS = 0.16, 0.5


def paint_frame(painter: QPainter, place: Box, area: Box, grid: Grid, depth: float, ink: QColor) -> None:
    """The border lies outside `place`, which shows `area` of the map."""
    scale, bar = place.width / area.width, _CHEQUER * depth
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for out, width in ((0, 0.03), (bar, 0.03), (depth, 0.075)):
        painter.setPen(QPen(ink, width * depth, j=Qt.PenJoinStyle.MiterJoin))
        painter.drawRect(rect(place.grown(out)))
    middle = (bar + depth) / 2
    for across, strips in ((True, grid.columns), (False, grid.rows)):
        origin, low, high = (area.left, place.left, place.right) if across else (area.top, place.top, place.bottom)
        sides = ((place.top, -1), (place.bottom, 1)) if across else ((place.left, -1), (place.right, 1))
        for number, (name, *ends) in enumerate(strips):
            start, end = (min(max(low + (at - origin) * scale, low), high) for at in ends)
            label = Paragraph(name, _LETTERS * depth, depth, align="centre")
            for edge, outward in sides:
                near, far = QPointF(start, edge), QPointF(end, edge + outward * bar)
                at = QPointF((start + end) / 2, edge + outward * middle)
                if not across:
                    near, far, at = near.transposed(), far.transposed(), at.transposed()
                if number % 2 == 0 and end > start:
                    painter.fillRect(QRectF(near, far).normalized(), ink)
                if end - start > depth:
                    label.paint(painter, at.x() - depth / 2, at.y() - 0.52 * label.height, ink)
    corners = place.grown(middle)
    for x in (corners.left, corners.right):
        for y in (corners.top, corners.bottom):
            _paint_lozenge(painter, QPointF(x, y), 0.19 * depth, ink)
    painter.restore()


def paint_flourish(painter: QPainter, middle: QPointF, reach: float, size: float, ink: QColor) -> None:
    """A rule with a lozenge at its heart."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(ink, size / 6))
    for side in (-1, 1):
        painter.drawLine(QLineF(middle + QPointF(side * 2.2 * size, 0), middle + QPointF(side * reach, 0)))
    _paint_lozenge(painter, middle, size, ink)
    painter.restore()


def _paint_lozenge(painter: QPainter, at: QPointF, size: float, ink: QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawPolygon([at + QPointF(x, y) * size for x, y in ((-1, 0), (0, -1), (1, 0), (0, 1))])
