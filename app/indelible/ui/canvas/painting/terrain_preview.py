"""Terrain or a wash as it would look if the pen lifted now, painted in the gaps between the pointer's moves."""

from collections.abc import Generator
from time import perf_counter

from PySide6.QtCore import QObject, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QPainter

from indelible.drawing.ground.piece import Finish
from indelible.drawing.style import MapStyle
from indelible.render.brush import Brush
from indelible.render.ink import ink_steps
from indelible.render.painter import stroke_extent
from indelible.ui.canvas.live_line import LiveLine
from indelible.ui.canvas.painting.tile import Tile, TileJob
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View, on_grid
from indelible.world.stroke import Stroke

SLICE_SECONDS = 0.001
# Between two pictures it rests at least this long, and this many times as long as the last one took.
REST_MILLISECONDS, REST_FACTOR = 70, 4
# A tangle of more points than this would hold the pen up, so its picture stays as it was.
MOST_POINTS = 3_000


class TerrainPreview(QObject):
    # The part of the widget that looks different.
    changed = Signal(QRect)

    def __init__(self, state: CanvasState, parent: QObject) -> None:
        super().__init__(parent)
        self._state, self._view = state, View()
        self._line: LiveLine | None = None
        self._tile: Tile | None = None
        self._job: TileJob | None = None
        self._points = 0
        self._spent = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)

    def catch_up(self, view: View) -> None:
        self._view = view
        if self._state.line is not self._line:
            self.stop()
            self._line = self._state.line
        if self._line and self._line.dressed and not self._timer.isActive():
            self._timer.start(REST_MILLISECONDS)

    def stop(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.steps.close()
        self._line, self._job, self._points = None, None, 0
        self._show(None)

    def paint(self, painter: QPainter) -> None:
        if self._tile:
            painter.save()
            painter.setTransform(self._view.from_grid)
            self._tile.draw(painter, self._view.density)
            painter.restore()

    def _work(self) -> None:
        began = perf_counter()
        if not self._job:
            self._job, self._spent = self._begin(), 0
            if self._job:
                self._timer.start(0)
            return
        while (busy := self._job.step()) and perf_counter() < began + SLICE_SECONDS:
            pass
        self._spent += perf_counter() - began
        if not busy:
            self._show(self._job.tile)
            self._job = None
        self._timer.start(0 if busy else max(REST_MILLISECONDS, round(1000 * REST_FACTOR * self._spent)))

    def _begin(self) -> TileJob | None:
        line, view = self._line, self._view
        if not (line and line.dressed and self._points < len(line.path.settled) < MOST_POINTS):
            return None
        self._points = len(line.path.settled)
        if (stroke := line.dressed()) is None:
            return None
        rect = on_grid(stroke_extent((stroke,)).clipped(self._state.scene.sheet), view.density) & view.window
        if rect.isEmpty():
            return None
        tile = Tile(rect, view.density)
        return TileJob(tile, _steps(tile, stroke, self._state.style))

    def _show(self, tile: Tile | None) -> None:
        before, self._tile = self._tile, tile
        for each in filter(None, (before, tile)):
            self.changed.emit(self._view.rect_of(each.box).toAlignedRect().adjusted(-1, -1, 1, 1))


def _steps(tile: Tile, stroke: Stroke, style: MapStyle) -> Generator[None, None, None]:
    tile.pixels.fill(Qt.GlobalColor.transparent)
    yield
    with tile.on_map() as painter:
        brush = Brush(painter, tile.box)
        brush.ready()
        yield from ink_steps(brush, [(stroke, Finish())], style)
