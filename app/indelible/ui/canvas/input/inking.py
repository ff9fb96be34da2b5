"""What a press, a drag and a release make with the pen, the terrain pens and the wash."""

import math
import random
from functools import partial

import numpy as np
from PySide6.QtGui import QColor

from indelible import worker
from indelible.drawing.washes import wash_along, wash_inside
from indelible.refusal import Refusal
from indelible.ui.canvas.input.drag import Drag
from indelible.ui.canvas.live_line import LiveLine
from indelible.ui.canvas.smoothing import PressurePoint, Sample, Smoother
from indelible.ui.canvas.state import CanvasState
from indelible.ui.canvas.tools import Tools
from indelible.ui.canvas.view import View
from indelible.world.marks import FIRST_SHEET
from indelible.world.stroke import MIN_WIDTH, Stroke, pack

# In map units, for the medium width.
RING_SIZE = 60
# In widths of the pen: how wide a dot is, and half the width of a band of wash.
DOT, BAND = 3.5, 9


def zoom_width_factor(view: View) -> float:
    """What to multiply a width by. Lines get finer as the view zooms in, but more slowly than the map grows."""
    return min(1.0, math.sqrt(view.scale_to_fit(FIRST_SHEET) / view.scale))


class LineDrag(Drag):
    def __init__(self, start: Sample, view: View, state: CanvasState, tools: Tools) -> None:
        super().__init__(start)
        self._state, self._ink, self._pen = state, tools.ink, tools.line_pen
        self._width = max(tools.width * zoom_width_factor(view), MIN_WIDTH)
        # Fixed now, so that the trees shown while drawing are the trees that stay.
        self._seed = random.getrandbits(32)
        self.path = Smoother(*view.to_map(start.at), start)
        colour = QColor(state.scene.palette.ink(self._ink))
        if self._pen in ("pen", "dotted"):
            state.line = LiveLine(self.path, colour, self._width)
        else:
            state.line = LiveLine(self.path, colour, 2 / view.scale, self._preview_of)

    def _move(self, sample: Sample, view: View) -> None:
        self.path.add(*view.to_map(sample.at), sample, view.scale)

    def finish(self) -> tuple[Stroke, ...]:
        scene, wet, start = self._state.scene, self._state.wet, self.path.settled[0]
        if self._pen == "wash" and not self.has_moved:
            drawn = (*(stroke for mark in scene.marks for stroke in mark.strokes), *wet)
            return (worker.call(partial(wash_inside, *start[:2], drawn, scene.sheet, self._ink, scene.kind)),)
        if self._pen in ("pen", "dotted") and not self.has_moved:
            return (Stroke(pack([start]), self._ink, self._width * DOT, seed=self._seed),)
        return (self._stroke_of(self.path.points),)

    def _stroke_of(self, points: list[PressurePoint]) -> Stroke:
        if self._pen == "wash":
            return wash_along(points, self._ink, BAND * self._width)
        return Stroke(pack(points), self._ink, self._width, self._pen, seed=self._seed)

    def _preview_of(self, points: list[PressurePoint]) -> Stroke | None:
        try:
            return self._stroke_of(points) if self.has_moved else None
        except Refusal:
            return None


def ring_at(x: float, y: float, view: View, tools: Tools) -> Stroke:
    """A small ring, which is what the keyboard draws."""
    turns, radius = np.linspace(0, math.tau * 1.05, 40), RING_SIZE / 2 * zoom_width_factor(view)
    points = np.column_stack([x + radius * np.cos(turns), y + radius * np.sin(turns)])
    return Stroke(pack(points), tools.ink, max(tools.width * zoom_width_factor(view), MIN_WIDTH))
