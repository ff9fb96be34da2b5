"""What a press, a drag and a release make with each tool that leaves ink."""

import math
import random
from abc import ABC, abstractmethod

import numpy as np
from msgspec.structs import replace
from PySide6.QtGui import QColor

from indelible.ui.canvas.input.gestures import distance
from indelible.ui.canvas.live_line import LiveLine
from indelible.ui.canvas.smoothing import Sample, Smoother
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.tools import WIDTHS, Tools
from indelible.ui.canvas.view import View
from indelible.world.marks import FIRST_SHEET
from indelible.world.palette import ink_colour
from indelible.world.stroke import MIN_WIDTH, Pen, Stroke, pack

# In points: a press that strays no further than this is a click.
CLICK = 5
# In map units, for the medium width.
STAMP_SIZE = 140
RING_SIZE = 60
# A stamp dragged out within this many degrees of level stays upright.
UPRIGHT = 12


class Drag(ABC):
    """From a press until its release."""

    def __init__(self, start: Sample) -> None:
        self.start = start
        self.strayed = False

    def move(self, sample: Sample, view: View) -> None:
        self.strayed = self.strayed or distance(sample.at, self.start.at) > CLICK
        self._move(sample, view)

    @abstractmethod
    def _move(self, sample: Sample, view: View) -> None: ...

    @abstractmethod
    def finish(self) -> tuple[Stroke, ...]:
        """Returns the ink that it made, if any, or raises a Refusal."""


def fineness(view: View) -> float:
    """Zooming in is for detail, so lines get finer on the map, though more slowly than the map grows."""
    return min(1.0, math.sqrt(view.scale_to_fit(FIRST_SHEET) / view.scale))


class LineDrag(Drag):
    def __init__(self, start: Sample, view: View, state: CanvasState, tools: Tools) -> None:
        super().__init__(start)
        self._state, self._ink = state, tools.ink
        self._pen: Pen = tools.pen if tools.tool == "terrain" else "wash" if tools.tool == "wash" else "pen"
        self._width = max(tools.width * fineness(view), MIN_WIDTH)
        self.path = Smoother(*view.to_map(start.at), start)
        shown = 2 / view.scale if self._pen == "wash" else self._width
        state.line = LiveLine(self.path, QColor(ink_colour(self._ink, state.scene.paper)), shown)

    def _move(self, sample: Sample, view: View) -> None:
        self.path.add(*view.to_map(sample.at), sample, view.scale)

    def finish(self) -> tuple[Stroke, ...]:
        if self._pen == "wash":
            return (self._wash(),)
        stroke = Stroke(pack(self.path.points), self._ink, self._width, self._pen, seed=random.getrandbits(32))
        if self._pen == "coast":
            from indelible.drawing.pens.shore import fitted_coast

            return fitted_coast(stroke, self._drawn(), self._state.scene.sheet)
        return (stroke,)

    def _drawn(self) -> tuple[Stroke, ...]:
        return (
            *(stroke for mark in self._state.scene.marks for stroke in mark.strokes),
            *self._state.wet,
        )

    def _wash(self) -> Stroke:
        from indelible.drawing.pens.wash import wash_inside, wash_loop

        if self.strayed:
            return wash_loop(np.array(self.path.points)[:, :2], self._ink)
        x, y, _ = self.path.settled[0]
        return wash_inside(x, y, self._drawn(), self._state.scene.sheet, self._ink)


class StampDrag(Drag):
    """A click places a stamp. Dragging pulls its right-hand edge, which sizes it and turns it."""

    def __init__(self, start: Sample, view: View, state: CanvasState, tools: Tools) -> None:
        super().__init__(start)
        self._state, self._centre = state, view.to_map(start.at)
        self._stamp = state.stamp = stamp_at(*self._centre, view, tools)

    def _move(self, sample: Sample, view: View) -> None:
        if not self.strayed:
            return
        (x, y), (to_x, to_y) = self._centre, view.to_map(sample.at)
        reach = min(max(math.hypot(to_x - x, to_y - y), 2 * CLICK / view.scale), FIRST_SHEET.height)
        turn = math.atan2(to_y - y, to_x - x)
        turn = 0 if abs(turn) < math.radians(UPRIGHT) else turn
        edge = x + reach * math.cos(turn), y + reach * math.sin(turn)
        self._stamp = self._state.stamp = replace(self._stamp, packed=pack([(x, y), edge]))

    def finish(self) -> tuple[Stroke, ...]:
        return (self._stamp,)


def stamp_at(x: float, y: float, view: View, tools: Tools) -> Stroke:
    from indelible.drawing.stamps import stamped

    size = STAMP_SIZE * fineness(view) * (tools.width / WIDTHS["Medium"]) ** 0.7
    return stamped(tools.stamp, x, y, size, tools.ink)


def ring_at(x: float, y: float, view: View, tools: Tools) -> Stroke:
    """The simplest Mark, for drawing by keyboard."""
    turns, radius = np.linspace(0, math.tau * 1.05, 40), RING_SIZE / 2 * fineness(view)
    points = np.column_stack([x + radius * np.cos(turns), y + radius * np.sin(turns)])
    return Stroke(pack(points), tools.ink, max(tools.width * fineness(view), MIN_WIDTH))
