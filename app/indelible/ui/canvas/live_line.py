"""The line that is being drawn, as it looks until the pen lifts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from indelible.ui.canvas.smoothing import PressurePoint, Smoother
from indelible.world.stroke import Box, Stroke


@dataclass(eq=False)
class LiveLine:
    path: Smoother
    colour: QColor
    width: float
    # For terrain and washes: makes the stroke that some points would be. It is called on the worker.
    stroke_of: Callable[[list[PressurePoint]], Stroke | None] | None = None

    @property
    def narrow_width(self) -> float:
        return self._width_at((0, 0, 0.3))

    def extent(self, points: Sequence[PressurePoint]) -> Box:
        xs, ys, _ = zip(*points, strict=True)
        return Box(min(xs), min(ys), max(xs), max(ys)).grown(self.width)

    def paint(self, painter: QPainter, points: Sequence[PressurePoint]) -> None:
        pen = QPen(self.colour, self._width_at(points[0]), Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
        if len(points) == 1:
            painter.setPen(pen)
            painter.drawPoint(QPointF(*points[0][:2]))
        for start, end in pairwise(points):
            pen.setWidthF(self._width_at(end))
            painter.setPen(pen)
            painter.drawLine(QLineF(start[0], start[1], end[0], end[1]))

    def _width_at(self, point: PressurePoint) -> float:
        return self.width * (0.4 + 1.2 * point[2])
