"""Placing a stamp, or a copy of a drawing that is already on the map."""

import math

import numpy as np
from msgspec.structs import replace
from PySide6.QtGui import QTransform

from indelible.drawing.pens.course import is_loop
from indelible.drawing.stamps import stamped, usual_size
from indelible.ui.canvas.input.drag import CLICK, Drag
from indelible.ui.canvas.input.inking import zoom_width_factor
from indelible.ui.canvas.smoothing import Sample
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.tools import WIDTHS, Tools
from indelible.ui.canvas.view import View
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import STILL, Box, Matrix, Stroke, bounds

# In map units: a drawing that is larger than this is repeated at this size.
LARGEST_COPY = 600
# In map units. A longer drag was most likely meant as a line, and a loop can still ask for a larger stamp.
LARGEST_DRAGGED = 800
# With Shift held, a stamp turns in steps of this many degrees.
TURN_STEP = 15


def side_of(strokes: tuple[Stroke, ...]) -> float:
    box = bounds(strokes)
    return max(box.width, box.height, 1)


def stamp_at(x: float, y: float, view: View, tools: Tools) -> tuple[Stroke, ...]:
    """What a click with the stamp tool leaves."""
    size = zoom_width_factor(view) * (tools.width / WIDTHS["Medium"]) ** 0.7
    if tools.drawing:
        strokes = tuple(stroke for mark in tools.drawing for stroke in mark.strokes)
        size *= min(1, LARGEST_COPY / side_of(strokes))
        from_x, from_y = bounds(strokes).centre
        return tuple(stroke.moved((size, 0, 0, size, x - size * from_x, y - size * from_y)) for stroke in strokes)
    return (stamped(tools.stamp, x, y, size * usual_size(tools.stamp, tools.kind), tools.ink),)


class StampDrag(Drag):
    """A click places a stamp. Dragging in any direction sizes it, Shift turns it too, and a loop is filled by it."""

    def __init__(self, start: Sample, view: View, state: CanvasState, tools: Tools) -> None:
        super().__init__(start)
        self._state, self._centre = state, view.to_map(start.at)
        self._strokes = state.stamp = stamp_at(*self._centre, view, tools)
        self._copy, self._matrix = bool(tools.drawing), STILL
        self._radius = side_of(self._strokes) / 2
        self._path = [complex(*self._centre)]
        state.stamp_move = STILL if self._copy else None

    def _move(self, sample: Sample, view: View) -> None:
        if not self.has_moved:
            return
        (x, y), (to_x, to_y) = self._centre, view.to_map(sample.at)
        reach = min(max(math.hypot(to_x - x, to_y - y), 2 * CLICK / view.scale), LARGEST_DRAGGED / 2)
        degrees = math.degrees(math.atan2(to_y - y, to_x - x)) if sample.shift else 0
        self._path.append(complex(to_x, to_y))
        middle = x, y
        if not sample.shift and is_loop(at := np.array(self._path)):
            loop = Box(at.real.min(), at.imag.min(), at.real.max(), at.imag.max())
            middle, reach = loop.centre, min(math.sqrt(loop.width * loop.height) / 2, FIRST_SHEET.height)
        size, move = reach / self._radius, QTransform().translate(*middle)
        move.rotate(TURN_STEP * round(degrees / TURN_STEP)).scale(size, size).translate(-x, -y)
        self._matrix = move.m11(), move.m12(), move.m21(), move.m22(), move.dx(), move.dy()
        if self._copy:
            self._state.stamp_move = self._matrix
        else:
            self._state.stamp = self.finish()

    def finish(self) -> tuple[Stroke, ...]:
        return tuple(self._sized(stroke, self._matrix) for stroke in self._strokes)

    def _sized(self, stroke: Stroke, matrix: Matrix) -> Stroke:
        """Moves and sizes a stroke. A stamp keeps its width, since its line is weighted by size when painted."""
        moved = stroke.moved(matrix)
        return moved if self._copy else replace(moved, width=stroke.width)
