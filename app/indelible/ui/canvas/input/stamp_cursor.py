"""The pointer as the stamp that it would leave. The system moves a cursor, so this costs no painting."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor, QPainter, QPixmap

from indelible.drawing.style import MapStyle
from indelible.render.painter import paint_strokes
from indelible.ui.canvas.input.stamping import side_of, stamp_at
from indelible.ui.canvas.tools import Tools
from indelible.ui.canvas.view import View

# In points. Some systems refuse larger cursors.
LARGEST = 96
MOST_STROKES = 60


def stamp_cursor(view: View, tools: Tools, style: MapStyle) -> QCursor:
    if sum(len(mark.strokes) for mark in tools.drawing) > MOST_STROKES:
        return QCursor(Qt.CursorShape.CrossCursor)
    strokes = stamp_at(0, 0, view, tools)
    side = round(side_of(strokes) * view.scale) + 12
    if side > LARGEST:
        return QCursor(Qt.CursorShape.CrossCursor)
    pixels = QPixmap(round(side * view.ratio), round(side * view.ratio))
    pixels.setDevicePixelRatio(view.ratio)
    pixels.fill(Qt.GlobalColor.transparent)
    with QPainter(pixels) as painter:
        painter.translate(side / 2, side / 2)
        painter.scale(view.scale, view.scale)
        paint_strokes(painter, strokes, style)
    return QCursor(pixels)
