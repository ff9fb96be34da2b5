"""What a press, a drag and a release make with the pen, the terrain pens and the wash."""

import math
import random

import numpy as np
from PySide6.QtGui import QColor

from indelible.refusal import Refusal
from indelible.ui.canvas.input.drag import Drag
from indelible.ui.canvas.live_line import LiveLine
from indelible.ui.canvas.smoothing import Sample, Smoother
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.tools import Tools
from indelible.ui.canvas.view import View
from indelible.world.marks import FIRST_SHEET
from indelible.world.palette import ink_colour
from indelible.world.stroke import MIN_WIDTH, Stroke, pack

# In map units, for the medium width.
RING_SIZE = 60
# In widths of the pen: how wide a dot is, and half the width of a band of wash.
DOT, BAND = 3.5, 9
# A wash's line is a loop if its ends are nearer than this share of its size.
LOOP_GAP = 0.45


def fineness(view: View) -> float:
    """Zooming in is for detail, so lines get finer on the map, though more slowly than the map grows."""
    return min(1.0, math.sqrt(view.scale_to_fit(FIRST_SHEET) / view.scale))


class LineDrag(Drag):
    def __init__(self, start: Sample, view: View, state: CanvasState, tools: Tools) -> None:
        super().__init__(start)
        self._state, self._ink, self._pen = state, tools.ink, tools.line_pen
        self._width = max(tools.width * fineness(view), MIN_WIDTH)
        # Fixed now, so that the trees shown while drawing are the trees that stay.
        self._seed = random.getrandbits(32)
        self.path = Smoother(*view.to_map(start.at), start)
        colour = QColor(ink_colour(self._ink, state.scene.paper))
        if self._pen in ("pen", "dotted"):
            state.line = LiveLine(self.path, colour, self._width)
        else:
            state.line = LiveLine(self.path, colour, 2 / view.scale, self._so_far)

    def _move(self, sample: Sample, view: View) -> None:
        self.path.add(*view.to_map(sample.at), sample, view.scale)

    def finish(self) -> tuple[Stroke, ...]:
        if self._pen == "wash":
            return (self._wash() if self.strayed else self._fill(),)
        if self._pen in ("pen", "dotted") and not self.strayed:
            return (Stroke(pack(self.path.settled[:1]), self._ink, self._width * DOT, seed=self._seed),)
        stroke = self._stroke()
        if self._pen == "coast":
            from indelible.drawing.pens.shore import fitted_coast

            return (fitted_coast(stroke, self._state.scene, self._state.wet),)
        return (stroke,)

    def _stroke(self) -> Stroke:
        return Stroke(pack(self.path.points), self._ink, self._width, self._pen, seed=self._seed)

    def _so_far(self) -> Stroke | None:
        try:
            return None if not self.strayed else self._wash() if self._pen == "wash" else self._stroke()
        except Refusal:
            return None

    def _drawn(self) -> tuple[Stroke, ...]:
        return (
            *(stroke for mark in self._state.scene.marks for stroke in mark.strokes),
            *self._state.wet,
        )

    def _fill(self) -> Stroke:
        from indelible.drawing.pens.wash import wash_inside

        x, y, _ = self.path.settled[0]
        return wash_inside(
            x,
            y,
            self._drawn(),
            self._state.scene.sheet,
            self._ink,
            self._state.scene.kind if self._state.scene.edition > 1 else None,
        )

    def _wash(self) -> Stroke:
        """A loop is tinted inside, and any other line is a band of colour."""
        import shapely

        from indelible.drawing.pens.wash import wash_loop

        at = np.array(self.path.points)[:, :2]
        size, radius = float(np.hypot(*np.ptp(at, axis=0))), BAND * self._width
        x, y = (at - at[0]).T
        area = abs(x[:-1] @ y[1:] - y[:-1] @ x[1:]) / 2
        if math.dist(at[0], at[-1]) < LOOP_GAP * size and area > 0.03 * size * size:
            return wash_loop(at, self._ink)
        band = shapely.LineString(at).simplify(radius / 20, preserve_topology=False).buffer(radius)
        return wash_loop(shapely.get_coordinates(band.exterior.segmentize(radius)), self._ink)


def ring_at(x: float, y: float, view: View, tools: Tools) -> Stroke:
    """The simplest Mark, for drawing by keyboard."""
    turns, radius = np.linspace(0, math.tau * 1.05, 40), RING_SIZE / 2 * fineness(view)
    points = np.column_stack([x + radius * np.cos(turns), y + radius * np.sin(turns)])
    return Stroke(pack(points), tools.ink, max(tools.width * fineness(view), MIN_WIDTH))
