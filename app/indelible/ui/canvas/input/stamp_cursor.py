"""The pointer as the stamp that it would leave. The system moves a cursor, so this costs no painting."""

from functools import partial

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QCursor, QPixmap

from indelible import worker
from indelible.drawing.style import MapStyle
from indelible.ui.canvas.input.stamping import side_of, stamp_at
from indelible.ui.canvas.painting.tile import strokes_tile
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
    half = round(side * view.ratio / 2)
    rect = QRect(-half, -half, 2 * half, 2 * half)
    pixels = QPixmap.fromImage(worker.call(partial(strokes_tile, strokes, style, rect, view.density)).pixels)
    pixels.setDevicePixelRatio(view.ratio)
    return QCursor(pixels)
