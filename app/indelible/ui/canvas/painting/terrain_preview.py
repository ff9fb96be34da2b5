"""Terrain or a wash as it would look if the pen lifted now. A wood takes several frames, so a thread paints it."""

import sys
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter

from indelible.drawing.style import MapStyle
from indelible.render.painter import paint_strokes, stroke_extent
from indelible.ui.canvas.live_line import LiveLine
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View, as_rect, off_grid, on_grid
from indelible.world.stroke import Box, Stroke

POLL_MILLISECONDS = 15
# Between two pictures it rests at least this long, and as long as the last one took.
REST_MILLISECONDS = 50
# Python lets a busy thread keep the interpreter for 5 ms at a time, and one move of the pen needs it many times over.
SWITCH_SECONDS = 0.0001
# The picture of a tangle of more points than this stays as it was.
MOST_POINTS = 3_000


class _PreviewImage(NamedTuple):
    image: QImage
    box: Box


class TerrainPreview(QObject):
    # The part of the widget that looks different.
    changed = Signal(QRect)

    def __init__(self, state: CanvasState, parent: QObject) -> None:
        super().__init__(parent)
        self._state, self._view = state, View()
        self._line: LiveLine | None = None
        self._shown: _PreviewImage | None = None
        self._coming: Future[_PreviewImage | None] | None = None
        self._points = 0
        self._began = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._poll)

    def catch_up(self, view: View) -> None:
        self._view = view
        if self._state.line is not self._line:
            self._cancel()
            self._line = self._state.line
            if self._line:
                self._show(None)
        if self._line and self._line.dressed and not self._timer.isActive():
            self._timer.start(REST_MILLISECONDS)

    def clear_if_finished(self) -> None:
        """The last picture stays after the pen lifts, until the map under it has the real thing."""
        if not self._line:
            self._show(None)

    def stop(self) -> None:
        self._cancel()
        self._show(None)

    def _cancel(self) -> None:
        self._timer.stop()
        if self._coming:
            self._coming.cancel()
        self._line, self._coming, self._points = None, None, 0

    def paint(self, painter: QPainter) -> None:
        if self._shown:
            painter.save()
            painter.setTransform(self._view.from_map)
            painter.drawImage(as_rect(self._shown.box), self._shown.image)
            painter.restore()

    def _poll(self) -> None:
        line = self._line
        if self._coming and self._coming.done():
            coming, self._coming = self._coming, None
            self._show(coming.result())
            self._timer.start(max(REST_MILLISECONDS, round(1000 * (perf_counter() - self._began))))
            return
        if not self._coming and line and line.dressed and self._points < len(line.path.settled) < MOST_POINTS:
            self._points, self._began = len(line.path.settled), perf_counter()
            if stroke := line.dressed():
                self._coming = _thread().submit(_paint, stroke, self._state.style, self._state.scene.sheet, self._view)
        if self._coming:
            self._timer.start(POLL_MILLISECONDS)

    def _show(self, picture: _PreviewImage | None) -> None:
        before, self._shown = self._shown, picture
        for each in filter(None, (before, picture)):
            self.changed.emit(self._view.rect_of(each.box).toAlignedRect().adjusted(-1, -1, 1, 1))


@cache
def _thread() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "terrain-preview")


def _paint(stroke: Stroke, style: MapStyle, sheet: Box, view: View) -> _PreviewImage | None:
    rect = on_grid(stroke_extent((stroke,)).clipped(sheet), view.density) & view.window
    if rect.isEmpty():
        return None
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        image = QImage(rect.size(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.translate(-rect.topLeft())
            painter.scale(view.density, view.density)
            paint_strokes(painter, (stroke,), style)
        return _PreviewImage(image, off_grid(rect, view.density))
    finally:
        sys.setswitchinterval(usual)
