"""A picture of what the hand is making or carrying: terrain as it is drawn, a stamp, or ink that is being moved."""

import math
from collections.abc import Callable, Hashable
from functools import partial
from time import perf_counter

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtGui import QPainter, QTransform

from indelible.drawing.style import MapStyle
from indelible.render.brush import saved
from indelible.render.ink import stroke_extent
from indelible.ui.background import BackgroundTask
from indelible.ui.canvas.painting.tile import Tile, paint_in_view, strokes_tile
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.view import View, around, as_rect, on_grid
from indelible.worker import Priority
from indelible.world.stroke import STILL, Stroke

# Between two pictures of a line it rests at least this long, and as long as the last one took.
REST_MILLISECONDS = 50
# The picture of a tangle of more points than this stays as it was.
MOST_POINTS = 3_000
MOST_CARRIED_PIXELS = 1_000_000


class Preview(QObject):
    # The part of the widget that looks different.
    changed = Signal(QRect)

    def __init__(self, state: CanvasState, parent: QObject) -> None:
        super().__init__(parent)
        self._state, self._view = state, View()
        self.tile: Tile | None = None
        # What is being shown: a line, a stamp being sized, or strokes being carried. None if there is nothing.
        self._subject: object = None
        # The state of that subject which was last given to the worker.
        self._asked: Hashable = None
        # What is carried is painted once and then only moved, so dragging a forest costs no more than dragging a dot.
        self._move = QTransform()
        self._began = 0.0
        self._task = BackgroundTask(self, Priority.PREVIEW)
        self._task.finished.connect(self._take)
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._ask)

    @property
    def is_outdated(self) -> bool:
        """Whether the drag that its picture shows has ended."""
        return self._subject != self._present_subject()

    def catch_up(self, view: View) -> None:
        self._view, state = view, self._state
        if self.is_outdated:
            self.stop()
            self._subject = self._present_subject()
        if (move := QTransform(*(state.wet_move or state.stamp_move or STILL))) != self._move:
            self._repaint()
            self._move = move
            self._repaint()
        self._ask()

    def settle(self) -> None:
        """Blocks until the picture is up to date."""
        while self._task.busy or self._rest.isActive():
            self._task.wait()
            self._rest.stop()
            self._ask()

    def stop(self) -> None:
        self._task.cancel()
        self._rest.stop()
        self._repaint()
        self.tile = self._subject = self._asked = None

    def paint(self, painter: QPainter) -> None:
        """Paints in map units."""
        if self.tile:
            with saved(painter):
                painter.setTransform(self._move, combine=True)
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._move.isScaling())
                painter.drawImage(as_rect(self.tile.box), self.tile.pixels)

    def _present_subject(self) -> object:
        state = self._state
        if state.line:
            return state.line if state.line.stroke_of else None
        return self._carried() or ("stamp" if state.stamp else None)

    def _carried(self) -> tuple[Stroke, ...]:
        state = self._state
        return state.wet if state.wet_move else state.stamp if state.stamp_move else ()

    def _ask(self) -> None:
        if self._subject is None or self.is_outdated or self._task.busy or self._rest.isActive():
            return
        state, view, line = self._state, self._view, self._state.line
        if line and line.stroke_of:
            if len(line.path.settled) < MOST_POINTS:
                stroke = partial(line.stroke_of, line.path.points)
                self._start(len(line.path.settled), partial(_paint_line, stroke, state.style, view))
        elif carried := self._carried():
            self._start("carried", partial(_paint_carried, carried, state.style, view))
        else:
            self._start(state.stamp, partial(paint_in_view, state.stamp, state.style, view, glow=True))

    def _start(self, stage: Hashable, paint: Callable[[], Tile | None]) -> None:
        if stage != self._asked:
            self._asked, self._began = stage, perf_counter()
            self._task.start(paint)

    def _take(self, tile: Tile | None) -> None:
        self._repaint()
        self.tile = tile
        self._repaint()
        if self._state.line:
            self._rest.start(max(REST_MILLISECONDS, round(1000 * (perf_counter() - self._began))))
        self._ask()

    def _repaint(self) -> None:
        if self.tile:
            self.changed.emit(around((self._move * self._view.from_map).mapRect(as_rect(self.tile.box))))


def _paint_line(stroke: Callable[[], Stroke | None], style: MapStyle, view: View) -> Tile | None:
    return paint_in_view((made,), style, view, glow=False) if (made := stroke()) else None


def _paint_carried(strokes: tuple[Stroke, ...], style: MapStyle, view: View) -> Tile:
    box = stroke_extent(strokes)
    density = min(view.density, math.sqrt(MOST_CARRIED_PIXELS / max(box.width * box.height, 1)))
    return strokes_tile(strokes, style, on_grid(box, density), density, glow=True)
